"""A world whose tabs have no page, for tests of what a GM's tab does rather than of what it shows.

    def test_undo_gives_the_hit_points_back(gather):
        party = gather("assistant")          # a `Party`, with the tabs `gm`, `player` and `assistant`
        party.mug()
        party.assistant.press("undo")        # calls what the button calls: see `gm.mjs`
        assert party.state() == (20,)

Each tab runs the built module and the stand-in's documents in Node, and is linked to the same hub as a
browser's tab would be. So seeds, permissions, faults and problems are all as `harness` describes them. The
engine is the real core. A reload is a new set of globals.

Time is simulated: lag and timers cost no waiting, and a test runs the same way every time. `settle` leaves
the module's own timers alone, while `wait_for` runs them, in order, until its condition is met.
"""

import json
from collections import defaultdict

from tests.support.harness import World
from tests.support.pageless.server import PagelessServer
from tests.support.pageless.tab import PagelessTab

PATIENCE = 300  # simulated seconds


class PagelessWorld(World):
    """Takes a `server.Node` in place of the browser."""

    def _start_server(self, hub, **_):
        self._storage = defaultdict(dict)
        return PagelessServer(hub, self._browser)

    def _new_tab(self, user, name, client_settings, _viewport):
        storage = self._storage[user]
        storage.update({key: json.dumps(value) for key, value in (client_settings or {}).items()})
        tab = PagelessTab(self, self._server, name=name, user=user, storage=storage)
        tab.start_loading()
        return tab

    def settle(self, **_):
        clock = self._server.clock
        self.wait_for(lambda: not clock.has_traffic and not any(tab.busy() for tab in self.tabs))

    def wait_for(self, predicate):
        clock = self._server.clock
        deadline = clock.time() + PATIENCE
        while not (result := predicate()):
            self._raise_unexpected()
            assert clock.step(deadline), "The condition was never met, or the world never settled"
        return result

    def run_timers(self):
        """Let some minutes go by, in which every timer that is due goes off."""
        clock = self._server.clock
        deadline = clock.time() + PATIENCE
        while clock.step(deadline):
            pass
        self.settle()

    def rewind(self):
        """Check for problems, and go back to `save`. The same tabs must be open as then."""
        self.check()
        self._hub.drop_tabs()
        self._restore(self._saved)

    def close(self):
        for tab in self.tabs:
            tab.close()
