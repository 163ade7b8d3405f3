"""A long evening: two tabs of one GM on the bridge, an assistant on the Worker, and two players."""

import random
from collections import Counter

from tests.slow.soak.audit import audit
from tests.support.alley import bridge_settings
from tests.support.party import ROUND, Party
from tests.support.writes import nth_write

AUDIT_EVERY = 50
WORN_OUT = 3  # hit points at which a victim gives way to a fresh one
STUCK = 100  # turns in a row in which nothing happens
LONGEST_KNOCKOUT = 12 * ROUND

# Each control, with the chance of a click on it in a turn: at any time, and once nothing else is happening.
GM_CONTROLS = {
    "give-ups": ('[data-action="giveUp"]', 0.01, 0.04),
    "resumes": ('[data-action="resume"]', 0.06, 0.5),
    "rolls for a player": ('[data-action="rollFor"]', 0.04, 0.2),
    "clicks on Deny": ('[data-action="deny"]', 0.02, 0.02),
    "denials of the impossible": ('#mugging-prompt:has([data-state="broken"]) [data-action="deny"]', 0.3, 1),
    "clicks on Approve": ('[data-action="approve"][aria-disabled="false"]', 0.7, 1),
    "clicks on Wake": ('[data-action="wake"]', 0.01, 0),
    "rounds passed": ('[data-action="pass"]:enabled', 0.02, 0),
    "openings of the prompt": ('body:not(:has(#mugging-prompt)) [data-tool="mugging-queue"]', 0, 0.5),
    "openings of the panel": ('body:not(:has(#mugging-sleepers)) [data-tool="mugging-sleepers"]', 0.02, 0),
}
PLAYER_CONTROLS = {
    "roll prompts closed": ('.mugging-roll [data-action="close"]', 0.04, 0.04),
    "clicks on Roll": ('.mugging-roll [data-action="roll"]', 0.8, 0.9),
}
CLICK_FIRST = """(controls) => controls.find(([, selector]) => {
    const control = document.querySelector(selector);
    control?.click();
    return control;
})?.[0]"""
UNDO = """(back) => {
    const control = [...document.querySelectorAll('[data-mugging="undo"]')].at(-back);
    control?.click();
    return Boolean(control);
}"""


class Evening:
    def __init__(self, world, bridge, seed):
        self.world, self.random = world, random.Random(seed)
        self.party = party = Party(world, "ars")
        self.counts, self.requests, self.victims = Counter(), Counter(), {}
        self._answered = set()
        self._standing = []
        world.set_setting("mugging.waive-aware", True)
        self.gms = world.open_all(world.gm, world.gm, client_settings=bridge_settings(bridge))
        self.gms.append(world.open(party.asha))
        self.players = world.open_all(party.alice, party.bram)
        self._thieves = {"Shadow": party.thief, "Rogue": party.rogue}
        self._thieves["Cutpurse"] = party.add_token(party.add_actor("Cutpurse", party.game.thief()))

    def play(self, muggings):
        """Play this many, and yield the number so far after each audit."""
        played = 0
        while played < muggings:
            goal = min(played + AUDIT_EVERY, muggings)
            while played < goal:
                played += self._scene(min(self.random.choice((1, 2, 3)), goal - played))
            self.audit()
            yield played
        cards = self.party.cards
        self.counts.update(f"cards ({card['ending']})" for card in cards)
        self.counts["cards undone"] = sum(card["undone"] for card in cards)
        self.counts["wakings"] = len(self.party.announcements)
        self.counts["victims"] = len(self.victims)

    def audit(self):
        self.party.advance(LONGEST_KNOCKOUT)
        self._play_out()
        audit(self.party, self.victims, self.requests)
        self.world.check()

    def _chance(self, chance):
        return self.random.random() < chance

    def _scene(self, muggings):
        """A few requests at once, with some faults planted, played until all is finished."""
        lag = self.world.lag
        lag.latency_ms, lag.jitter_ms = self.random.choice(((0, 0), (1, 5), (5, 20), (15, 60)))
        self.world.set_setting("mugging.ruleset", self.random.choice(("kerry", "noah")))
        victims = self._victims()
        self.world.settle(engines=False)

        askers = {"Shadow": self.players[0], "Rogue": self.players[1], "Cutpurse": self.gms[0]}
        for thief in self.random.sample(list(askers), muggings):
            name = self.random.choice(victims)
            assert self.party.ask(self.victims[name][0], tab=askers[thief], thief=self._thieves[thief])
            self.requests[thief, name] += 1
        for tab in self.gms:
            if self._chance(0.15):
                tab.cut_off(self._any_write(), applied=self._chance(0.5))
            elif self._chance(0.2):
                tab.hold_at(self._any_write())
        self._play_out()
        self._check_dice_and_errors()
        return muggings

    def _any_write(self):
        """One of a tab's next writes. The tab may make too few to reach it."""
        return nth_write(self.random.randint(1, 14), required=False)

    def _victims(self):
        """Three who are on their feet: unlinked guards, and now and then a player's linked character."""
        states = {name: self.party.state(self.victims[name][0]) for name in self._standing}
        self._standing = [name for name, (hp, *_) in states.items() if hp > WORN_OUT]
        ready = [name for name in self._standing if len(states[name]) == 1]
        party = self.party
        while len(ready) < 3:
            name = f"Victim {len(self.victims)}"
            if self._chance(0.35):
                owner = self.random.choice((party.alice, party.bram))
                token = party.add_token(party.add_actor(name, party.game.thief(), owner), linked=True)
            else:
                token = party.add_token(party.guard_actor, name=name)
            self.victims[name] = token, party.hp(token)
            self._standing.append(name)
            ready.append(name)
        return ready[:3]

    def _play_out(self):
        idle = 0
        while True:
            before = self._traffic()
            self._turn(stalled=idle > 0)
            if self._traffic() == before:
                self.world.settle()
            idle = idle + 1 if self._traffic() == before else 0
            if idle and self._is_finished():
                self._recover(1)
                self.world.settle()
                if self._is_finished() and not any(tab.is_cut_off or tab.is_held for tab in self.gms):
                    return
            elif idle:
                self._recover(0.25)
            assert idle < STUCK, f"Stuck at {self.party.requests} and {self.party.unfinished}"

    def _traffic(self):
        return len(self.world.log.writes), len(self.world.log.emits)

    def _is_finished(self):
        return not (self.party.unfinished or self.party.requests)

    def _turn(self, stalled):
        """Everyone may click once, and anything may happen."""
        seats = [(tab, GM_CONTROLS) for tab in self.gms] + [(tab, PLAYER_CONTROLS) for tab in self.players]
        for tab, controls in self.random.sample(seats, len(seats)):
            wanted = [(name, at) for name, (at, *odds) in controls.items() if self._chance(odds[stalled])]
            if tab.is_open and (clicked := tab.eval(CLICK_FIRST, wanted)):
                self.counts[clicked] += 1
        if self._chance(0.03):
            back = self.random.choice((1, 1, 2, 5, 20))
            for tab in self.random.sample(self.gms, self.random.choice((1, 2))):
                self.counts["clicks on Undo"] += tab.eval(UNDO, back)
        if self._chance(0.03):
            self.world.advance_time(self.random.randint(1, 4) * ROUND)
        if self._chance(0.01):
            self._reload(self.random.choice(self.gms))
        if self._chance(0.015) and (player := self.random.choice(self.players)).is_open:
            player.close()
            self.counts["players dropping out"] += 1

    def _reload(self, tab):
        tab.reload()
        self.counts["GM reloads"] += 1

    def _recover(self, chance):
        for tab in self.gms:
            if tab.is_cut_off and self._chance(chance):
                self._reload(tab)
                self.counts["tabs lost at a write"] += 1
            elif tab.is_held and self._chance(chance):
                # It lives to see what became of its late write. Nothing can put that right otherwise.
                tab.release()
                self.world.settle()
                self.counts["writes arriving late"] += 1
            if chance == 1:
                tab.end_faults()
        for seat, tab in enumerate(self.players):
            if not tab.is_open and self._chance(chance):
                self.players[seat] = self.world.open(tab.user)

    def _check_dice_and_errors(self):
        """Every die that was shown in this scene was one that counted."""
        log = self.world.log
        fresh = {page["id"]: page for page in self.party.ledger if page["id"] not in self._answered}
        self._answered.update(fresh)
        saved = Counter((roll["dice"], roll["total"]) for page in fresh.values() for roll in page["rolls"])
        shown = Counter((die.formula, die.total) for die in log.dice3d)
        assert shown <= saved, f"Dice were shown that did not count: {shown - saved}"
        errors = [each for each in log.notifications if each.type == "error"]
        assert not errors, f"Errors were shown: {errors}"
        players = {tab.user.id for tab in self.players}
        self.counts.update("dice by players" if die.user in players else "dice by GMs" for die in log.dice3d)
        for record in (log.writes, log.emits, log.rolls, log.dice3d, log.notifications):
            record.clear()
