"""One browser tab, logged in to the stand-in as one user."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.seeds import Ref
from tests.support.standin.network import Fault
from tests.support.standin.records import Problem
from tests.support.writes import name_of


@dataclass(frozen=True)
class Download:
    """A file of the module's that a page or one of its Workers asked for."""

    path: str
    status: int
    bytes: int


class Tab:
    """`page` is Playwright's; `chat`, `windows` and `hud` are locators within it."""

    def __init__(self, server, page, *, name, user, url):
        self.page, self.name, self.user = page, name, user
        self.chat = page.locator(".chat-log > .chat-message")
        self.windows = page.locator(".application")
        self.hud = page.locator("#token-hud")
        self._server, self._hub, self._url = server, server.hub, url
        self._downloads = []
        self._scripts = set()  # the requests for the module's scripts that have not ended
        self._faults = {}  # the planned cut and hold, each with the description of its write
        page.on("pageerror", lambda error: self._problem(f"Page error: {error.stack or error.message}"))
        page.on("crash", lambda _: self._problem("The page crashed"))
        page.on("console", self._on_console)
        page.on("response", self._on_response)
        page.on("request", self._on_request)
        for end in ("requestfinished", "requestfailed"):
            page.on(end, lambda request: self._scripts.discard(request))
        page.on("framenavigated", lambda _: self._scripts.clear())

    def __repr__(self):
        return f"<Tab {self.name}>"

    def _problem(self, text):
        self._hub.records.problems.append(Problem(self.name, text))

    def _on_console(self, message):
        if message.type == "error":
            self._problem(f"Console error: {message.text} ({message.location['url']})")

    def _on_request(self, request):
        # The page keeps track of its other work, but cannot see an `import()`.
        if request.resource_type == "script" and self._server.files.module_root in request.url:
            self._scripts.add(request)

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

    def reload(self):
        """Load the page again, which ends a cut or a hold. Traffic that was held is lost."""
        self.end_faults()
        self.start_loading()
        self.wait_until_ready()

    def close(self):
        self._catch_up()
        self.end_faults()
        self.page.close()
        self._server.call(self._hub.leave, self.name)

    @property
    def is_open(self):
        return not self.page.is_closed()

    def busy(self, *, engines):
        """What the page is still working on."""
        loading = set(self._scripts)  # One that arrives during the call below may not have run yet.
        tasks = self.page.evaluate("async (engines) => (await standin).busy(engines)", engines)
        return tasks + [request.url for request in loading | self._scripts]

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

    def token(self, token):
        return self.page.locator(f'.token[data-token-id="{token.id}"]')

    def tool(self, name):
        return self.page.locator(f'#scene-controls [data-tool="{name}"]')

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

    def view(self, scene):
        self.eval("(scene) => void scene.view()", scene)

    def set_theme(self, theme):
        """Switch to `light` or `dark` until the next reload."""
        self.eval("(theme) => { document.body.className = `vtt game theme-${theme}`; }", theme)

    def screenshot(self, path, locator=None):
        """Save a picture of the page, or of one element."""
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        (locator or self.page).screenshot(path=path)

    @property
    def notifications(self):
        """Every notification that the module has shown here, across reloads: `type`, `text` and `html`."""
        return [each for each in self._notices() if not each.refusal]

    @property
    def refusals(self):
        """The text of each red notice that Foundry has shown here for a rejected write."""
        return [each.text for each in self._notices() if each.refusal]

    def _notices(self):
        self._catch_up()
        return [each for each in self._hub.records.notifications if each.tab == self.name]

    @property
    def dice_seen(self):
        """The 3D dice that this tab showed or was sent."""
        return [each for each in self._hub.records.dice3d if self.name in (each.tab, *each.others)]

    @property
    def downloads(self):
        self._catch_up()
        return list(self._downloads)

    @property
    def storage(self):
        """The browser's `localStorage`, which holds the client settings."""
        return self.page.evaluate("({...localStorage})")

    @storage.setter
    def storage(self, items):
        self.page.evaluate("(items) => { localStorage.clear(); Object.assign(localStorage, items); }", items)

    def _link(self, use):
        return self._server.call(lambda: use(self._hub.links[self.name]))

    def _plan(self, kind, write, **options):
        fault = Fault(write.fits, **options)
        self._faults[kind] = write, fault
        self._link(lambda link: setattr(link, kind, fault))

    def cut_off(self, write, *, applied):
        """Go silent, both ways, at a write from `writes`: after the server has applied it, or before.

        The tab gets no reply and no error, and still counts as connected until it reloads or closes.
        """
        self._plan("planned_cut", write, applied=applied)

    @property
    def is_cut_off(self):
        return self._link(lambda link: link.cut)

    def drop(self):
        """Lose the socket and all that is on its way. Both ends notice, as they do some time after a cut."""
        self._link(lambda link: self._hub.set_connected(link, False))

    def reconnect(self):
        """End a `drop`, without a reload. Nothing is replayed."""
        self._link(lambda link: self._hub.set_connected(link, True))

    def hold(self, *, outgoing=True):
        """Keep this tab's traffic waiting, in order, until `release`."""

        def hold(link):
            link.up.held |= outgoing
            link.down.held = True

        self._link(hold)

    def hold_at(self, write):
        """Begin a `hold` with a write from `writes`, which then reaches the server only on `release`."""
        self._plan("planned_hold", write)

    @property
    def is_held(self):
        return self._link(lambda link: link.up.held)

    @property
    def held_write(self):
        """The name of the write that `hold_at` has caught, or None."""
        _, fault = self._faults["planned_hold"]
        return fault.caught and name_of(fault.caught)

    def let_through(self):
        """Deliver the incoming traffic that is held so far, and go on holding."""
        self._link(lambda link: link.down.let_through())

    def release(self):
        self._end("planned_hold")
        self._link(lambda link: (link.up.release(), link.down.release()))

    def end_faults(self):
        """Stop waiting for the writes of `cut_off` and `hold_at`. Fail if a required one never came."""
        self._end("planned_cut", "planned_hold")

    def _end(self, *kinds):
        missed = []
        for kind in self._faults.keys() & kinds:
            write, fault = self._faults.pop(kind)
            self._link(lambda link, kind=kind: setattr(link, kind, None))
            if write.required and not fault.caught:
                missed.append(write.name)
        assert not missed, f"{self.name} never made this write: {' or '.join(missed)}"
