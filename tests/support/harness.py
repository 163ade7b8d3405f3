"""Drives a built module on the Foundry stand-in, in real Chromium.

    def test_a_wound_reaches_the_player(world):
        town = world(system="ose")                 # on v14; with `@both_profiles` on v13 too
        alice = town.add_user("Alice")             # `town.gm` is there already
        guard = town.add_token(town.add_actor("Guard", "monster", {"hp.value": 7, "hp.max": 7}))
        gm, player = town.open_all(town.gm, alice)
        gm.eval("(token) => token.actor.update({'system.hp.value': 2})", guard)
        town.settle()
        assert town.value(guard, "system.hp.value") == 2
        assert player.eval("(token) => token.actor.system.hp.value", guard) == 2

Where to look:

- `World`, below: options, opening tabs, waiting, dice, logs, missing files and expected problems.
- `seeds.Seeds`, which a world inherits: adding, changing and reading documents on the server. Documents are
  named by `Ref`, which has `id` and `uuid`.
- `tab.Tab`: one page. Locators, `eval`, `select`, `target`, `open_hud`, `reload`, `notifications`,
  `downloads`, `stop_timers` and `pass_time`, and the faults `cut_off`, `drop`, `hold`, `hold_at`,
  `delay` and `release`.
- `writes`: the descriptions with which a fault names its write.
- `standin.profiles.Switches`: the unverified facts. The profiles take opposite sides of each.
- `worlds`: the fixtures. `kept_world` lets the tests of a file share one world, rewound for each.

A page error, a console error, a missing translation or the use of anything that is not modelled fails the
test, even if the module caught it, unless `World.expect_problem` named it.

The stand-in models what Foundry's documentation and `fvtt-types` record. It is not Foundry.
"""

import json
import os
import re
import time
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, replace
from urllib.parse import urlencode

import pytest

from tests.support.seeds import Ref, Seeds, item, live, rolled
from tests.support.site import VIEWPORT, Site
from tests.support.standin.database import Database
from tests.support.standin.dice import Dice
from tests.support.standin.files import Files
from tests.support.standin.hub import Hub
from tests.support.standin.network import Lag
from tests.support.standin.profiles import V13, V14
from tests.support.standin.records import Records
from tests.support.standin.server import Server
from tests.support.standin.systems import System, system_named
from tests.support.tab import Tab

__all__ = ["V13", "V14", "Ref", "System", "Tab", "World", "both_profiles", "item", "live", "rolled"]

PATIENCE = int(os.environ.get("MUG_PATIENCE", "60"))  # seconds; only a failing test waits this long
POLL = 0.01

both_profiles = pytest.mark.parametrize("profile", [V13, V14], ids=str)


@dataclass(frozen=True)
class _Saved:
    database: Database
    dice: Dice
    lag: Lag
    scene: Ref | None
    opened: Counter
    storage: dict  # each open tab's client settings


class World(Seeds):
    """A Foundry server with one module, one GM (`gm`), and the tabs that are opened on it.

    Args:
        browser: Playwright's browser, or None if people open the tabs themselves.
        module_zip: The built module, with its manifest at the root.
        profile: `V13` or `V14`.
        system: A game system's id, known or not, or a `System`.
        settings: World settings by full key, the module's or the game system's. Unless they say otherwise,
            the welcome card counts as already shown.
        switches: Values that replace the profile's `Switches`.
        prefix: Foundry's route prefix.
        cdn: Serve the module's files from a second origin, as The Forge does.
        insecure: Serve from a plain-http name, which is not a secure context.
        dice_so_nice: Provide `game.dice3d`.
        latency_ms: The least time that a message takes, each way. `lag` changes it later.
        cached: Let browsers keep the page's files.
        seed: Decides the server's ids, the jitter and the unscripted dice.
        log_downloads: Fill each tab's `downloads`, which makes a page slower to load.
        spare_sites: A list that worlds with one zip share. Each takes a `Site` from it, and puts it back.
    """

    def __init__(
        self,
        browser,
        module_zip,
        profile,
        *,
        system="ars",
        settings=None,
        switches=None,
        prefix="",
        cdn=False,
        insecure=False,
        dice_so_nice=False,
        latency_ms=1,
        cached=True,
        seed=0,
        log_downloads=False,
        spare_sites=None,
    ):
        self.profile = profile.switched(**(switches or {}))
        self.lag = Lag(latency_ms, 0)
        self._files = Files(module_zip, prefix, cached=cached)
        hub = Hub(
            profile=self.profile,
            system=system_named(system) if isinstance(system, str) else system,
            manifest=self._files.manifest,
            lag=self.lag,
            seed=seed,
            dice_so_nice=dice_so_nice,
        )
        self._browser, self._log_downloads = browser, log_downloads
        # A full cache would hide how the files are served.
        self._spare_sites = spare_sites if cached and not (cdn or insecure) else None
        super().__init__(self._start_server(hub, host="foundry.test" if insecure else "127.0.0.1", cdn=cdn))
        self._tabs, self._opened = [], Counter()
        self._expected = []
        self._saved = None
        self.gm = self.add_user("GM", "gm")
        for key, value in ({"mugging.welcomed": True} | (settings or {})).items():
            self.set_setting(key, value)

    def _start_server(self, hub, **options):
        self._site = self._spare_sites.pop() if self._spare_sites else Site(self._browser, PATIENCE)
        return Server(hub, self._files, self._site.socket, **options)

    @property
    def tabs(self):
        """The open tabs."""
        return [tab for tab in self._tabs if tab.is_open]

    def address(self, **query):
        """The game page's URL. Only `user`, a user's id, is needed: see `standin/client/boot.mjs`."""
        return f"{self._server.url}game?{urlencode(query)}"

    def open(self, user, **options):
        """Open a tab as a user, and wait for the `ready` hook. See `open_all`."""
        return self.open_all(user, **options)[0]

    def open_all(self, *users, client_settings=None, viewport=VIEWPORT):
        """Open a tab for each user, side by side.

        A user's tabs share one browser, and so their client settings. They are named `GM`, `GM 2`, and so on.
        """
        tabs = [self._new_tab(user, self._next_name(user), client_settings, viewport) for user in users]
        for tab in tabs:
            tab.wait_until_ready()
        self._tabs += tabs
        self.settle(engines=False)
        return tabs

    def _next_name(self, user):
        name = self.source(user)["name"]
        self._opened[name] += 1
        return f"{name} {self._opened[name]}" if self._opened[name] > 1 else name

    def _new_tab(self, user, name, client_settings, viewport):
        page = self._site.blank_page(user, name, self._server.host, viewport)
        query = {"tab": name, "user": user.id, "module": self._files.cdn or self._files.module_root}
        url = self.address(**query)
        tab = Tab(self._server, page, name=name, user=user, url=url, log_downloads=self._log_downloads)
        if client_settings:
            tab.storage |= {key: json.dumps(value) for key, value in client_settings.items()}
        tab.start_loading()
        return tab

    def settle(self, *, engines=True, timeout=PATIENCE):
        """Wait until no traffic is on its way, and no page is rendering, importing or has a debounced call.

        With `engines`, also wait until each Worker and websocket of the module's has started and has
        answered each text that it was sent. Held traffic and the module's own timers are not waited for.
        """
        busy = {}

        def quiet():
            before = self._server.call(lambda: (self._hub.frames, self._hub.in_flight()))
            busy.update({tab.name: tab.busy(engines=engines) for tab in self.tabs}, traffic=before[1])
            return not any(busy.values()) and self._server.call(lambda: self._hub.frames) == before[0]

        self._poll(quiet, timeout, lambda: f"The world did not settle: {busy}", pause=POLL / 5)

    def wait_for(self, predicate, *, timeout=PATIENCE):
        """Wait until a function gives a true value, and return that. An unexpected problem ends the wait."""

        def met():
            self._raise_unexpected()
            return predicate()

        return self._poll(met, timeout, lambda: "The condition was never met", pause=POLL)

    def _poll(self, attempt, timeout, complaint, pause):
        deadline = time.monotonic() + timeout
        while not (result := attempt()):
            assert time.monotonic() < deadline, complaint()
            # Playwright delivers its events only while it is being called.
            if self.tabs:
                self.tabs[0].page.wait_for_timeout(pause * 1000)
            else:
                time.sleep(pause)
            pause = min(pause * 1.5, POLL * 5)
        return result

    def script_rolls(self, user, *totals):
        """Decide the totals of the next rolls on this user's tabs. An impossible total is a problem."""
        self._server.call(lambda: self._hub.dice.scripts[user.id].extend(totals))

    def unscript_rolls(self):
        """Drop every scripted total that has not been used."""
        self._server.call(self._hub.dice.scripts.clear)

    def unrolled(self, user):
        """This user's scripted totals that have not been used."""
        return self._server.call(lambda: list(self._hub.dice.scripts[user.id]))

    @property
    def log(self):
        """What the server has recorded, in order: see `standin.records.Records`."""
        return self._hub.records

    def remove_files(self, *patterns):
        """Answer 404 for the module's files that match, such as `*.wasm`, until `restore_files`.

        To remove a script, a style or a template, make the world with `cached=False`.
        """
        self._files.missing = self._files.missing | set(patterns)
        self._expected.append(("Failed to load resource.*404", False))

    def restore_files(self):
        self._files.missing = set()

    def expect_problem(self, pattern, *, required=True):
        """Accept the problems that a regular expression finds. If `required`, there must be one."""
        self._expected.append((pattern, required))

    def _raise_unexpected(self):
        patterns = [pattern for pattern, _ in self._expected]
        found = [each for each in self.log.problems if not any(re.search(p, each.text) for p in patterns)]
        assert not found, "Unexpected problems:\n" + "\n".join(f"[{each.tab}] {each.text}" for each in found)

    def check(self):
        """Fail on an unexpected problem, an absent expected one or a fault whose write never came.

        Fixtures call this after each test. The problems and expectations are then forgotten.
        """
        for tab in self.tabs:
            tab.busy(engines=False)
        try:
            self._raise_unexpected()
            for tab in self.tabs:
                tab.end_faults()
            for pattern, required in self._expected:
                seen = any(re.search(pattern, each.text) for each in self.log.problems)
                assert seen or not required, f"No problem matched {pattern!r}"
        finally:
            self.log.problems.clear()
            self._expected.clear()

    def save(self):
        """Remember the world as it is, for `rewind`."""
        self.settle()
        self._saved = _Saved(
            database=self._server.call(deepcopy, self._hub.database),
            dice=self._server.call(deepcopy, self._hub.dice),
            lag=replace(self.lag),
            scene=self.scene,
            opened=self._opened.copy(),
            storage={tab: tab.storage for tab in self.tabs},
        )

    def rewind(self):
        """Go back to `save`: the documents, the world and client settings, the dice, the lag and the tabs.

        The logs are emptied. Every tab is reloaded, as nothing else clears what a page keeps in memory, so a
        GM on the Worker starts Pyodide again. Gives False, having done nothing, if a saved tab is closed
        or a browser has been changed for good.
        """
        saved = self._saved
        visitors = self._site.visitors
        if not all(tab.is_open and not visitors[tab.user].is_changed for tab in saved.storage):
            return False
        self.settle()
        for tab in self.tabs:
            tab.end_faults()
        self._server.call(self._hub.drop_tabs)
        users = {tab.user for tab in saved.storage}
        for tab in set(self.tabs) - saved.storage.keys():
            if tab.user in users:
                tab.close()
        self._send_away(visitors.keys() - users)
        self._restore(saved)
        return True

    def _restore(self, saved):
        self._hub.database = deepcopy(saved.database)
        vars(self.lag).update(vars(saved.lag))
        self.scene, self._opened = saved.scene, saved.opened.copy()
        self.restore_files()
        for tab, storage in saved.storage.items():
            tab.storage = storage
        for tab in self.tabs:
            tab.start_afresh()
        for tab in self.tabs:
            tab.wait_until_ready()
        self.settle()
        self._hub.dice = deepcopy(saved.dice)
        self._hub.records = Records(problems=self.log.problems)

    def _send_away(self, users):
        for tab in self.tabs:
            if tab.user in users:
                tab.give_up_page()
        for user in users:
            self._site.send_away(user, self._server.host)

    def close(self):
        try:
            if self._spare_sites is None:
                self._site.close()
            else:
                self._server.call(self._hub.drop_tabs)
                self._send_away(set(self._site.visitors))
                self._spare_sites.append(self._site)
        finally:
            self._server.stop()
