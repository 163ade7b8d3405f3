"""A long evening: two tabs of one GM on the bridge, an assistant on the Worker, and two players."""

import random
import time
from collections import Counter, defaultdict

from tests.slow.soak import controls, sheets
from tests.slow.soak.audit import audit
from tests.slow.soak.history import History
from tests.slow.soak.oversight import Oversight
from tests.slow.soak.takedowns import check_takedowns, is_robbery_due
from tests.slow.soak.takings import Takings
from tests.slow.soak.temporary_damage import check_temporary_damage
from tests.support.alley import bridge_settings
from tests.support.party import ROUND, Party, line_of
from tests.support.writes import nth_write

AUDIT_EVERY = 50
WORN_OUT = 3  # hit points at which a victim gives way to a fresh one
STUCK = 100  # turns in a row in which nothing happens
A_NIGHT = 600 * ROUND  # in which every knockout ends, and all temporary damage heals
ROLL_CALL = 5  # seconds in which the other tabs are sure to miss one that was lost
RULE_SETS = ("kerry", "noah", "combat_and_tactics")
SQUARES_AWAY = (1, 1, 1, 1, 2, 3, 5)  # from a thief to their victim
ABORTED = "Failed to fetch"  # what a page says as it goes, if a reload cuts its download short


class Evening:
    def __init__(self, world, bridge, seed):
        self.world, self.random = world, random.Random(seed)
        self.party = party = Party(world, "ars")
        party.guard_actor = party.add_actor("Guard", sheets.guard())
        self.counts, self.requests, self.victims = Counter(), Counter(), {}
        self._answered, self._follow_ups = set(), {}
        self._oversight, self._takes = Oversight(), defaultdict(list)
        self._standing, self._copies, self._stale = [], set(), set()
        self._scenes = (world.scene, world.add_scene("Cellar"))
        world.set_setting("mugging.waive-aware", True)
        self.gms = world.open_all(world.gm, world.gm, client_settings=bridge_settings(bridge))
        self.gms.append(world.open(party.asha))
        self.players = world.open_all(party.alice, party.bram)
        for tab in world.tabs:
            controls.unwatched(tab)
        self.history = History(world)
        self._thieves = {"Shadow": party.thief, "Rogue": party.rogue}
        self._thieves["Cutpurse"] = party.add_token(party.add_actor("Cutpurse", party.game.thief()))
        party.give_chance(70, *self._thieves.values())
        self._thief_of = {party.alice: "Shadow", party.bram: "Rogue"}
        self.takings = Takings(party, self._thieves.values())

    def play(self, muggings):
        """Play this many, and yield the number so far after each audit."""
        played = 0
        while played < muggings:
            goal = min(played + AUDIT_EVERY, muggings)
            while played < goal:
                played += self._scene(min(self.random.choice((1, 2, 3)), goal - played))
            self.audit()
            self.takings.sell()
            yield played
        cards = self.party.cards
        self.counts.update(f"cards ({card['ending']})" for card in cards)
        codes = [step["code"] for card in cards for step in card["steps"]]
        self.counts["blows with temporary damage"] = codes.count("quarter")
        self.counts["blows on top of temporary damage"] = codes.count("damage.added_up")
        self.counts["cards undone"] = sum(card["undone"] for card in cards)
        lines = self.party.announcements
        self.counts["wakings"] = sum(line.endswith("wakes up.") for line in lines)
        self.counts["robberies of a purse"] = sum(" robs " in line and " cp" in line for line in lines)
        self.counts["robberies"] = sum(" robs " in line for line in lines)
        self.counts["robberies undone"] = sum(line.startswith("Undone") for line in lines)
        self.counts["victims"] = len(self.victims)

    def audit(self):
        self._pass_time(A_NIGHT)
        deadline = time.monotonic() + ROLL_CALL
        while True:
            typed = self.counts[controls.TYPE_ROUNDS]
            self._play_out()
            if self.counts[controls.TYPE_ROUNDS] > typed:
                return self.audit()  # A GM has given a sleeper more time, so another night must pass.
            self._untie_everyone()
            try:
                audit(self.party, self.victims, self.requests, self._copies)
                check_temporary_damage(self.party, self.victims, self._copies, has_had_time=True)
            except AssertionError as failure:
                awaits_a_chore = "has the effects" in str(failure) or "has not healed" in str(failure)
                if not awaits_a_chore or time.monotonic() > deadline:
                    raise
            else:
                self.takings.audit(self.victims)
                return self.world.check()

    def _untie_everyone(self):
        tab = self.gms[0]
        controls.click(tab.tool("mugging-sleepers"))
        self.world.settle()
        for _ in self.victims:
            if controls.untie_someone(tab):
                self.world.settle()

    def _happens(self, what, details=""):
        self.counts[what] += 1
        self.history.note(f"{what}: {details}")

    def _pass_time(self, seconds):
        self._happens("moves of the clock" if seconds > 0 else "clocks set back", seconds)
        self.world.advance_time(seconds)

    def _chance(self, chance):
        return self.random.random() < chance

    def _scene(self, muggings):
        """A few requests at once, with some faults planted, played until all is finished."""
        lag = self.world.lag
        lag.latency_ms, lag.jitter_ms = self.random.choice(((0, 0), (1, 5), (5, 20), (15, 60)))
        self.world.set_setting("mugging.ruleset", self.random.choice(RULE_SETS))
        self.world.set_setting("mugging.autoApprove", is_routine := self._chance(0.5))
        self.world.set_setting("mugging.autoSneak", self._chance(0.3))
        self._carry_sleepers()
        victims = self._victims()
        self.world.settle(engines=False)
        if is_routine:
            self._mark_unaware(victims)
        self._round(self._mug, muggings, victims)
        # A second round finds the search approved, and the body half stripped.
        for _ in range(self.random.choice((1, 2))):
            if fallen := [name for name in victims if self.party.state(self.victims[name][0])[1:]]:
                self._round(self._search, self.random.randint(1, 3), fallen)
        return muggings

    def _mark_unaware(self, victims):
        tokens = [self.victims[name][0] for name in victims]
        if unmarked := [token for token in tokens if self.party.mark_of(token) != "unaware"]:
            controls.mark_unaware(self.gms[0], unmarked)
            self.world.settle()

    def _round(self, ask, count, victims):
        """Some of the thieves each walk up to a victim and `ask`, and that is played out."""
        seats = self.random.sample(list(zip(self._thieves, [*self.players, self.gms[0]], strict=True)), count)
        errands = [(thief, tab, self.random.choice(victims)) for thief, tab in seats]
        for thief, _, name in errands:
            self._walk(thief, name)
        self.world.settle(engines=False)
        earlier = {message["_id"] for message in self.world.messages}

        # A routine request is acted on at once, so the faults come first. But a GM's request must arrive.
        for thief, tab, name in errands:
            if tab in self.gms:
                ask(thief, tab, name, victims)
        self._plant_faults()
        for thief, tab, name in errands:
            if tab not in self.gms:
                ask(thief, tab, name, victims)
        self._play_out()

        self._check_chat([message for message in self.world.messages if message["_id"] not in earlier])
        check_temporary_damage(self.party, self.victims, self._copies)
        self._check_dice_and_errors()

    def _walk(self, thief, name):
        there, squares = self.world.source(self.victims[name][0]), self.random.choice(SQUARES_AWAY)
        square = self.world.source(self.world.scene)["grid"]["size"]
        self.world.update(self._thieves[thief], {"x": there["x"] + squares * square, "y": there["y"]})
        self.history.note(f"{thief} walks to {squares} squares from {name}")
        if thief in self._thief_of.values():
            self._oversight.walked(thief, name, squares)

    def _mug(self, thief, tab, name, victims):
        def asked():
            writes = self.party.writes("ChatMessage")
            return sum(each.tab == tab.name and "'request':" in str(each.data) for each in writes)

        before, others = asked(), [self.victims[each][0] for each in victims if each != name]
        follow_up = controls.mug(tab, self._thieves[thief], self.victims[name][0], others, self.random)
        self._follow_ups[thief, name] = follow_up
        self.world.wait_for(lambda: asked() > before)
        self.requests[thief, name] += 1
        self._happens("requests", f"{thief} on {name}, {follow_up}")

    def _search(self, thief, tab, name, _victims):
        controls.search(tab, self._thieves[thief], self.victims[name][0], self.random)
        self._happens("clicks on Search", f"{thief} on {name}")

    def _plant_faults(self):
        for tab in self.gms:
            if self._chance(0.15):
                tab.cut_off(self._any_write(), applied=self._chance(0.5))
            elif self._chance(0.2):
                tab.hold_at(self._any_write())

    def _check_chat(self, messages):
        """Check the messages of one round against what was clicked in it."""
        flags = [each["flags"].get("mugging", {}) for each in messages]
        cards = [each["card"] for each in flags if "card" in each]
        lines = [line_of(each) for each in messages]
        self.counts["blows with no click"] += self._oversight.check(cards, lines)
        self.takings.check_takes(self._takes, lines)
        self.counts.update(check_takedowns(self._follow_ups, cards, lines))
        self._takes.clear()

    def _any_write(self):
        """One of a tab's next writes. The tab may make too few to reach it."""
        return nth_write(self.random.randint(1, 14), required=False)

    def _carry_sleepers(self):
        """Now and then cut and paste a sleeper to the other scene, or copy one."""
        for name in self._standing[-6:]:
            token, hp = self.victims[name]
            if not self._chance(0.15) or self.party.state(token)[1:] != ("unconscious",):
                continue
            other = self._scenes[token.parent == self._scenes[0]]
            if self._chance(0.7) or self.world.source(token)["actorLink"]:
                self._add_victim(name, self.world.move_token(token, other), hp)
                self._happens("sleepers carried", name)
            else:
                copy = f"Victim {len(self.victims)}"
                token = self.world.add("Token", self.world.source(token) | {"_id": None, "name": copy}, other)
                self._add_victim(copy, token, self.party.hp(token))
                self._copies.add(copy)
                self._happens("sleepers copied", f"{name} as {copy}")

    def _add_victim(self, name, token, hp):
        self.victims[name] = token, hp
        self.takings.count_in(name, token)
        actor = self.world.actor_of(token)
        self.history.follow(name, token, *([] if actor.parent else [actor]))

    def _victims(self):
        """Three who are on their feet: unlinked guards, and now and then a player's linked character.

        One who woke in the cellar comes back up.
        """
        states = {name: self.party.state(self.victims[name][0]) for name in self._standing}
        self._standing = [name for name, (hp, *_) in states.items() if hp > WORN_OUT]
        ready = [name for name in self._standing if len(states[name]) == 1]
        party = self.party
        while len(ready) < 3:
            name = f"Victim {len(self.victims)}"
            if self._chance(0.35):
                owner = self.random.choice((party.alice, party.bram))
                token = party.add_token(party.add_actor(name, sheets.character(), owner), linked=True)
                self._oversight.characters.add(name)
            else:
                token = party.add_token(party.guard_actor, name=name)
            self._add_victim(name, token, party.hp(token))
            self._standing.append(name)
            ready.append(name)
        for name in ready[:3]:
            token, hp = self.victims[name]
            if token.parent != self.world.scene:
                self._add_victim(name, self.world.move_token(token, self.world.scene), hp)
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
        log = self.world.log
        return len(log.writes), sum(each.message["type"] != "tab" for each in log.emits)

    def _is_finished(self):
        if self.party.unfinished or self.party.requests or is_robbery_due(self.party.ledger):
            return False
        return not any(tab.page.locator(controls.FINDS).count() for tab in self.world.tabs)

    def _turn(self, stalled):
        """Everyone may click once, and anything may happen."""
        for tab in self.random.sample(self.world.tabs, len(self.world.tabs)):
            self._use_a_control(tab, stalled)
        if self._chance(0.05):
            action, back = self.random.choice(("undo", "undo_robbery")), self.random.choice((1, 1, 2, 5, 20))
            for tab in self.random.sample(self.gms, self.random.choice((1, 2))):
                if controls.undo(tab, action, back):
                    self._happens("clicks on Undo", f"{tab.name}, {action}, {back} back")
        if self._chance(0.03):
            self._pass_time(self.random.randint(1, 4) * ROUND)
        if self._chance(0.01):
            self._pass_time(-self.random.choice((1, 5, 60)) * ROUND)
        if self._chance(0.015) and (tab := self.random.choice(self.gms + self.players)).is_open:
            self._drop(tab)
        if self._chance(0.01):
            self._reload(self.random.choice(self.gms))
        if self._chance(0.015) and (player := self.random.choice(self.players)).is_open:
            player.close()
            self._stale.discard(player)
            self._happens("players dropping out", player.name)

    def _use_a_control(self, tab, stalled):
        is_gm = tab in self.gms
        all_of_them = controls.GM_CONTROLS if is_gm else controls.PLAYER_CONTROLS
        wanted = {
            name: control
            for name, control in all_of_them.items()
            if self._chance(control.chance_when_idle if stalled else control.chance)
        }
        if not (name := controls.first_on_screen(tab, wanted)):
            return
        is_players_take = name in controls.TAKES and not is_gm
        if is_players_take:
            # No news arrives for a moment, so the window is not half way through a redraw.
            tab.hold(outgoing=False)
            self.world.wait_for(lambda: not tab.busy(engines=False))
        use = controls.use(tab, name, wanted[name], self.random)
        if is_players_take:
            tab.release()
        if not use:
            return
        self._happens(name, f"{tab.name} {' on '.join(use.people)}")
        if is_players_take:
            self._takes[self._thief_of[tab.user]].append(use)
        if name == controls.APPROVE:
            self._oversight.approved(use)

    def _reload(self, tab):
        self._happens("reloads", tab.name)
        self._stale.discard(tab)
        self.world.expect_problem(ABORTED, required=False)
        tab.reload()

    def _drop(self, tab):
        """The tab goes on being clicked, on what it last knew, until it is reloaded."""
        self._happens("dropped connections", tab.name)
        self._stale.add(tab)
        tab.drop()
        tab.reconnect()

    def _recover(self, chance):
        for tab in self.gms:
            if tab.is_cut_off and self._chance(chance):
                self._happens("tabs lost at a write", tab.name)
                self._drop(tab) if self._chance(0.5) else self._reload(tab)
            elif tab.is_held and self._chance(chance):
                # The tab stays open, since only it can undo a write of its own that arrives late.
                self._happens("writes arriving late", tab.name)
                tab.release()
                self.world.settle()
            if chance == 1:
                tab.end_faults()
        for tab in self.gms + self.players:
            if tab in self._stale and self._chance(chance):
                self._reload(tab)
        for seat, tab in enumerate(self.players):
            if not tab.is_open and self._chance(chance):
                self.players[seat] = controls.unwatched(self.world.open(tab.user))

    def _check_dice_and_errors(self):
        """Every die that was shown in this scene was one that counted."""
        log = self.world.log
        fresh = {page["id"]: page for page in self.party.ledger if page["id"] not in self._answered}
        self._answered.update(fresh)
        saved = Counter(
            (roll["dice"], roll["total"]) for page in fresh.values() for roll in page.get("rolls", [])
        )
        sneaks = [("1d100", page["roll"]) for page in fresh.values() if page["kind"] == "sneak"]
        saved.update(sneaks)
        self.counts["rolls to Move Silently"] += len(sneaks)
        shown = Counter((die.formula, die.total) for die in log.dice3d)
        assert shown <= saved, f"Dice were shown that did not count: {shown - saved}"
        errors = [each for each in log.notifications if each.type == "error" and not each.refusal]
        errors = [each for each in errors if "Reload the page" not in each.text and ABORTED not in each.text]
        assert not errors, f"Errors were shown: {errors}"
        players = {tab.user.id for tab in self.players}
        self.counts.update("dice by players" if die.user in players else "dice by GMs" for die in log.dice3d)
        self.history.empty_logs()
