"""An address for worlds, and the browsers that have been there.

Starting a page and downloading the module cost three times as much as a reload. So a world that closes
leaves its site to the next, with each user's page blank and their storage empty, but their cache still full.
"""

import socket
from dataclasses import dataclass

from playwright.sync_api import BrowserContext, Page

from tests.support.standin.files import BLANK

VIEWPORT = (1366, 900)

# Playwright's methods that change a page, its context or its clock in a way that outlasts a reload.
LASTING_CHANGES = (
    *("add_cookies", "add_init_script", "emulate_media", "expose_binding", "expose_function"),
    *("grant_permissions", "install", "route", "route_web_socket", "set_default_timeout"),
    *("set_extra_http_headers", "set_fixed_time", "set_offline", "set_system_time", "set_viewport_size"),
)


@dataclass
class Visitor:
    """One user's browser. Once a test has made a lasting change to it, no other test gets it."""

    name: str
    context: BrowserContext
    is_changed: bool = False
    spare_page: Page | None = None

    def watch(self, target):
        """Note any lasting change that is made through one of Playwright's objects."""

        def noting(method):
            def change(*arguments, **options):
                self.is_changed = True
                return method(*arguments, **options)

            return change

        for name in LASTING_CHANGES:
            if hasattr(target, name):
                setattr(target, name, noting(getattr(target, name)))
        return target


class Site:
    """A loopback port, and a browser for each user. One world has it at a time."""

    def __init__(self, browser, timeout):
        self.socket = socket.create_server(("127.0.0.1", 0))
        # asyncio does not set this on a socket that it is handed. The second of two frames would wait 40 ms.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.visitors = {}  # by user
        self._browser, self._timeout = browser, timeout
        self._spares = {}  # by name, as a GM's browser has cached more than a player's

    def blank_page(self, user, name, host, viewport):
        """An empty page of this site in a user's browser."""
        if user not in self.visitors:
            spare = self._spares.pop(name, None) if viewport == VIEWPORT else None
            self.visitors[user] = spare or self._new_visitor(name, viewport)
        visitor = self.visitors[user]
        page, visitor.spare_page = visitor.spare_page or visitor.watch(visitor.context.new_page()), None
        if page.url != self._blank(host):
            page.goto(self._blank(host))
        return page

    def _blank(self, host):
        return f"http://{host}:{self.socket.getsockname()[1]}{BLANK}"

    def _new_visitor(self, name, viewport):
        context = self._browser.new_context(viewport={"width": viewport[0], "height": viewport[1]})
        context.set_default_timeout(self._timeout * 1000)
        visitor = Visitor(name, context, is_changed=viewport != VIEWPORT)
        visitor.watch(context)
        visitor.watch(context.clock)
        return visitor

    def send_away(self, user, host):
        """Leave nothing of a user's visit but their cache. The server must still be running."""
        visitor = self.visitors.pop(user)
        if visitor.is_changed or visitor.name in self._spares:
            visitor.context.close()
            return
        page, *others = visitor.context.pages or [visitor.watch(visitor.context.new_page())]
        for other in others:
            other.close()
        page.goto(self._blank(host))
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
        page.mouse.move(0, 0)
        visitor.spare_page = page
        self._spares[visitor.name] = visitor

    def close(self):
        for visitor in [*self.visitors.values(), *self._spares.values()]:
            visitor.context.close()
        self.socket.close()
