"""One browser tab, logged in to the stand-in as one user."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from tests.support.base_tab import BaseTab
from tests.support.seeds import Ref

IN_THE_MENU = ("queue", "sleepers", "roster", "guide", "unaware", "alert", "clear")


@dataclass(frozen=True)
class Download:
    """A file of the module's that a page or one of its Workers asked for."""

    path: str
    status: int
    bytes: int


class Tab(BaseTab):
    """`page` is Playwright's; `chat`, `windows` and `hud` are locators within it."""

    def __init__(self, server, page, *, name, user, url, log_downloads):
        super().__init__(server, name=name, user=user)
        self.page, self._url = page, url
        self.chat = page.locator(".chat-log > .chat-message")
        self.windows = page.locator(".application")
        self.hud = page.locator("#token-hud")
        self._downloads = []
        self._listeners = {
            "pageerror": lambda error: self._problem(f"Page error: {error.stack or error.message}"),
            "crash": lambda _: self._problem("The page crashed"),
            "console": self._on_console,
            **({"response": self._on_response} if log_downloads else {}),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def give_up_page(self):
        """Count as closed, and leave the page for another tab to use."""
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        self._listeners.clear()

    def _on_console(self, message):
        if message.type == "error":
            self._problem(f"Console error: {message.text} ({message.location['url']})")

    def _on_response(self, response):
        _, inside, path = urlsplit(response.url).path.partition(self._server.files.module_root)
        if inside and response.status != 302:
            self._downloads.append(Download(path, response.status, int(response.headers["content-length"])))

    def start_loading(self):
        """Begin a page load, which `wait_until_ready` finishes."""
        self.page.goto(self._url, wait_until="commit")

    def start_afresh(self):
        """Begin a page load, and forget the downloads so far."""
        self._downloads.clear()
        self.start_loading()

    def wait_until_ready(self):
        self.page.wait_for_load_state("domcontentloaded")
        self.page.evaluate("standin.then(() => {})")

    def close(self):
        self._catch_up()
        self.end_faults()
        self.page.close()
        self._server.call(self._hub.leave, self.name)

    @property
    def is_open(self):
        return bool(self._listeners) and not self.page.is_closed()

    def busy(self, *, engines):
        """What the page is still working on."""
        return self.page.evaluate("async (engines) => (await standin).busy(engines)", engines)

    def _catch_up(self):
        if self.is_open:
            self.busy(engines=False)

    def eval(self, script, *arguments):
        """Evaluate an expression, or call a function. A `Ref` arrives as the live document.

        A promise is awaited, so start a write that a fault may strand with `void`.
        """
        packed = [{"uuid": each.uuid} if isinstance(each, Ref) else {"value": each} for each in arguments]
        return self.page.evaluate(
            """async ([script, packed]) => {
                let result = (0, eval)(`(${script}\\n)`);
                const unpack = (each) => (each.uuid ? fromUuidSync(each.uuid) : each.value);
                result = await (typeof result === "function" ? result(...packed.map(unpack)) : result);
                return JSON.parse(JSON.stringify(result ?? null));
            }""",
            [script, packed],
        )

    def bring_to_front(self):
        self.page.bring_to_front()

    def token(self, token):
        return self.page.locator(f'.token[data-token-id="{token.id}"]')

    def tool(self, name):
        """A token tool. If it is one that a GM has in the menu, this opens the menu and gives its button."""
        opener = self.page.locator('#scene-controls [data-tool="mugging-menu"]')
        action = name.removeprefix("mugging-")
        if action not in IN_THE_MENU or not opener.count():
            return self.page.locator(f'#scene-controls [data-tool="{name}"]')
        opener.dispatch_event("click")
        return self.page.locator(f'#mugging-menu [data-action="{action}"]')

    def card(self, message_id):
        return self.page.locator(f'.chat-message[data-message-id="{message_id}"]')

    def select(self, *tokens):
        """Control exactly these tokens."""
        script = """(...tokens) => {
            for (const token of canvas.tokens.controlled) token.release();
            return tokens.every((token) => token.object.control({releaseOthers: false}));
        }"""
        assert self.eval(script, *tokens), f"{self.name} cannot control a token that it does not own"

    def target(self, *tokens):
        """Target exactly these tokens."""
        script = """(...tokens) => {
            for (const token of game.user.targets) token.setTarget(false);
            for (const token of tokens) token.object.setTarget(true, {releaseOthers: false});
        }"""
        self.eval(script, *tokens)

    def open_hud(self, token):
        """Right-click a token, even under a window. The HUD opens only for its owners."""
        self.token(token).dispatch_event("contextmenu")
        return self.hud

    def open_settings(self):
        self.page.locator("#open-settings").dispatch_event("click")
        return self.page.locator("#settings-config")

    def detach(self, window_id):
        """Move an open window, or the `chat`, to a page of its own, as v14 can. Gives that page."""
        with self.page.expect_popup() as popup:
            self.page.evaluate("async (id) => (await standin).detach(id)", window_id)
        return popup.value

    def stop_timers(self):
        """Make each timer that the module sets from now on wait for `pass_time` or `restart_timers`."""
        self.page.evaluate("async () => (await standin).timers.stopTimers()")

    def pass_time(self, seconds):
        self.page.evaluate("async (ms) => (await standin).timers.passTime(ms)", seconds * 1000)

    def restart_timers(self):
        self.page.evaluate("async () => (await standin).timers.restartTimers()")

    def view(self, scene):
        self.eval("(scene) => void scene.view()", scene)

    @property
    def downloads(self):
        assert "response" in self._listeners, "Make the world with `log_downloads=True`."
        self._catch_up()
        return list(self._downloads)

    @property
    def storage(self):
        """The browser's `localStorage`, which holds the client settings."""
        return self.page.evaluate("({...localStorage})")

    @storage.setter
    def storage(self, items):
        self.page.evaluate("(items) => { localStorage.clear(); Object.assign(localStorage, items); }", items)
