"""One tab with no page: the Python end of `browser.mjs`."""

import json
import zlib
from urllib.parse import urlencode

from mugging.protocol import handle
from tests.support.base_tab import BaseTab
from tests.support.seeds import Ref

EPOCH_MS = 1_800_000_000_000
ENGINE_SECONDS = 0.001  # for each answer


class PagelessTab(BaseTab):
    """A test acts with `press` and looks with `view`: see `gm.mjs` and `player.mjs`.

    Attributes:
        engine_calls: The `op` of each call to the engine since the tab was loaded.
        fatal_call: The number of the call at which the engine dies, if any.
        engine_loads: Whether an engine can be started.
    """

    def __init__(self, world, server, *, name, user, storage):
        super().__init__(server, name=name, user=user)
        self._storage, self.engine_loads = storage, True
        self._world, self._clock = world, server.clock
        self._load = None  # the number of the current page load

    @property
    def is_open(self):
        return self._load is not None

    @property
    def storage(self):
        return dict(self._storage)

    @storage.setter
    def storage(self, items):
        self._storage.clear()
        self._storage.update(items)

    def start_loading(self):
        self._unload()
        self.engine_calls, self.fatal_call = [], None
        self._tasks, self._is_ready = [], False
        self._load = load = self._server.node.next_page_load()

        def send(text):
            self._clock.call_at(self._clock.time(), self._send, load, "frame", text)

        self._own_link = self._hub.connect(self.name, self.user.id, send, self._clock)
        search = urlencode({"tab": self.name, "user": self.user.id})
        seed = zlib.crc32(f"{self.name} {self._clock.time()}".encode())
        self._send(load, "open", {"search": search, "storage": self._storage, "seed": seed})
        # Tabs load one after another, so that it is certain which is the oldest.
        self._world.wait_for(lambda: self._is_ready)

    start_afresh = start_loading

    def wait_until_ready(self):
        self._world.settle()

    def close(self):
        self.end_faults()
        self._unload()

    def _unload(self):
        if self.is_open:
            self._send(self._load, "pagehide")
            self._load = None
            self._hub.leave(self.name)

    def busy(self, **_):
        return self._tasks

    def eval(self, script, *arguments):
        """As `Tab.eval`. A person is slower than the network, so the world settles first."""
        self._world.settle()
        packed = [{"uuid": each.uuid} if isinstance(each, Ref) else {"value": each} for each in arguments]
        self._result = None
        self._send(self._load, "eval", script, packed)
        value, error = self._world.wait_for(lambda: self._result)
        assert not error, f"In {self.name}: {error}"
        return value

    def press(self, button, *arguments):
        """Do what a button does, and wait for all that follows. Fails if the button is not on offer."""
        self.eval("(name, ...values) => standin.press(name, ...values)", button, *arguments)
        self._world.settle()

    def view(self, name):
        """What a window would be given to show."""
        self.eval("(name) => standin.view(name)", name)  # The first look may set the engine to work.
        return self.eval("(name) => standin.view(name)", name)

    def hold(self, **options):
        self._world.settle()
        super().hold(**options)

    def _send(self, load, kind, *values):
        if load == self._load:
            now = EPOCH_MS + round(self._clock.time() * 1000)
            for posted in self._server.node.send(load, now, kind, *values):
                self._hear(*posted)

    def _answer(self, seconds, *answer, is_timer=False):
        due = self._clock.time() + seconds
        self._clock.call_at(due, self._send, self._load, "answer", *answer, is_timer=is_timer)

    def _hear(self, *posted):
        match posted:
            case "frame", text:
                self._hub.hear(self._own_link, text)
            case "timer", number, ms:
                self._answer(ms / 1000, number, is_timer=True)
            case "launch", number, _:
                failure = {"failure": "load_failed", "reason": "HTTP 404"}
                self._answer(ENGINE_SECONDS, number, '{"ok": true}' if self.engine_loads else failure)
            case "call", number, text:
                self.engine_calls.append(json.loads(text)["op"])
                is_fatal = len(self.engine_calls) == self.fatal_call
                failure = {"failure": "worker_died", "reason": "out of memory"}
                self._answer(ENGINE_SECONDS, number, failure if is_fatal else handle(text))
            case "store", key, value:
                self._storage[key] = value
            case "busy", label:
                self._tasks.append(label)
            case "done", label:
                self._tasks.remove(label)
            case ("ready",):
                self._is_ready = True
            case "result", value, error:
                self._result = value, error
            case "warning", text:
                print(f"[{self.name}] {text}")
            case "problem", text:
                self._problem(text)
