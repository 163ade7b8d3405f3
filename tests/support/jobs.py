"""Each job that a GM's tab does, for the tests that interrupt it at every step."""

from collections import Counter

from tests.support.alley import KNOCKOUT
from tests.support.goods import PACKED, ars_coins, named
from tests.support.party import ROUND
from tests.support.robbing import Marks


def assert_knocked_out_once(party):
    assert (party.state(), party.endings, party.requests) == ((18, "unconscious"), ["knocked_out"], [])
    assert (len(party.writes("Actor")), len(party.writes("ActiveEffect"))) == (1, 1)
    assert [roll.total for roll in party.world.log.rolls] == list(KNOCKOUT)
    assert party.stages == ["done"]


class Job:
    """What a GM asks for, and how the world must be once it is done."""

    button = "approve"  # which begins it

    def __str__(self):
        return type(self).__name__.lower()

    def begin(self, tab):
        tab.press(self.button)

    def carry_on(self, party):
        """Get ready for another tab to finish it."""


class Blow(Job):
    """The guard is marked unaware, so that the blow has a mark on the token to change as well."""

    rolls, hp_after = KNOCKOUT, 18

    def prepare(self, party):
        party.mark("unaware", party.guard)
        party.prompt(self.rolls)

    def is_untouched(self, party):
        return not party.ledger

    def carry_on(self, party):
        """Script only the dice that were not saved. Any that was shown must be among the saved."""
        saved = [roll["total"] for page in party.ledger for roll in page.get("rolls", [])]
        assert party.shown == saved[: len(party.shown)]
        party.world.unscript_rolls()
        party.world.script_rolls(party.world.gm, *self.rolls[len(saved) :])

    def check(self, party):
        assert party.state() == (self.hp_after, "unconscious")
        assert [(card["ending"], card["rounds"]) for card in party.cards] == [("knocked_out", 7)]
        assert party.stages == ["done"]
        assert party.shown == [total for total in self.rolls if total in party.shown]
        assert (party.requests, party.world.unrolled(party.world.gm), party.mark_of()) == ([], [], None)


class Pommel(Blow):
    """Under Combat & Tactics, 5 points of temporary damage on top of 3."""

    rolls, hp_after = (19, 5, 1, 7), 19

    def prepare(self, party):
        party.world.set_setting("mugging.ruleset", "combat_and_tactics")
        super().prepare(party)
        party.gm.press("edit", {"name": "fact:victim.temporary_damage", "typed": "3"})

    def check(self, party):
        super().check(party)
        assert party.temporary_damage == [8]


class Denial(Blow):
    button = "deny"

    def check(self, party):
        assert (party.state(), party.endings, party.requests, party.shown) == ((20,), ["denied"], [], [])
        assert party.stages == ["done"]


class Undo(Job):
    """The guard is wounded after the blow, so that giving back twice would show."""

    button = "undo"

    def prepare(self, party):
        BLOW.prepare(party)
        party.approve()
        party.world.wait_for(lambda: party.cards)
        party.set_hp(party.guard, 10)
        party.world.settle()

    def is_untouched(self, party):
        return party.stages == ["done"]

    def check(self, party):
        assert (party.state(), party.mark_of()) == ((12,), "unaware")
        assert [card["undone"] for card in party.cards] == [True]
        assert party.stages == ["undone"]


class PommelUndo(Undo):
    """A round has passed, in which a point of the earlier damage has healed."""

    def prepare(self, party):
        POMMEL.prepare(party)
        party.approve()
        party.set_hp(party.guard, 11)
        party.advance(ROUND)

    def check(self, party):
        super().check(party)
        assert party.temporary_damage == [2]


class Waking(Undo):
    button = "wake"

    def check(self, party):
        assert (party.state(), party.announcements) == ((10,), ["Guard wakes up."])
        assert (party.stages, party.mark_of()) == (["done", "done"], "alert")


class Sparing(Job):
    button = "spare"

    def prepare(self, party):
        party.world.set_setting("mugging.zeroHp", "game_system")
        party.set_hp(party.guard, 2)
        party.mug((19, 3))
        party.world.script_rolls(party.world.gm, 7, 7)

    def is_untouched(self, party):
        return len(party.ledger) == 1

    def check(self, party):
        assert party.state() == (1, "unconscious")
        assert [(card["ending"], card["undone"]) for card in party.cards] == [
            ("dead", True),
            ("knocked_out", False),
        ]
        assert party.stages == ["done", "done"]


class Robbery(Job):
    """Some coins are on the sheet and some join a heap, so that there is every kind of write to make."""

    def prepare(self, party):
        party.marks = marks = Marks(party)
        party.world.update(party.world.actor_of(marks.merchant), {"system.currency.pp": 4})
        party.world.add("Item", ars_coins("gp", 1), party.world.actor_of(party.thief))
        party.before = own, goods = self.goods(party)
        left = Counter(Claw=1, Sleep=1)
        party.after = own + goods - left, left
        self.ask(party)

    def ask(self, party):
        party.marks.knock_out()
        party.marks.ask("everything")

    def goods(self, party):
        return party.marks.wealth(party.thief), party.marks.wealth(party.marks.merchant)

    def is_untouched(self, party):
        return not party.ledger

    def check(self, party):
        marks = party.marks
        assert (self.goods(party), marks.packing(party.thief)) == (party.after, PACKED)
        assert not marks.is_in_use(named(party.world.actor(party.thief), "Dagger"))
        assert (len(party.announcements), party.requests, party.stages) == (1, [], ["done"])


class Takedown(Robbery):
    """One approval for a blow, the bonds and the robbery."""

    rolls, carry_on = Blow.rolls, Blow.carry_on

    def ask(self, party):
        if hasattr(party, "twin"):
            party.twin.reload()  # The older tab does the chores, and so makes every write.
        party.prompt(victim=party.marks.merchant, tie=True, take="everything")

    def check(self, party):
        assert party.state(party.marks.merchant) == (18, "restrain", "unconscious")
        assert (self.goods(party), party.marks.packing(party.thief)) == (party.after, PACKED)
        tied, robbed = party.announcements
        assert (tied, robbed.partition(" of ")[0]) == ("Merchant is tied up.", "Shadow robs Merchant")
        assert (party.endings, party.requests, party.stages) == (["knocked_out"], [], ["done", "done"])


class RobberyUndo(Robbery):
    button = "undoRobbery"

    def prepare(self, party):
        super().prepare(party)
        party.marks.approve()

    def is_untouched(self, party):
        return party.stages == ["done"]

    def check(self, party):
        assert (self.goods(party), party.marks.packing(party.marks.merchant)) == (party.before, PACKED)
        assert ([text.split()[0] for text in party.announcements], party.stages) == (["Undone"], ["undone"])


class Search(Job):
    """It moves nothing and rolls nothing, and so has a short claim."""

    def prepare(self, party):
        party.marks = marks = Marks(party)
        marks.knock_out()
        party.player.press("search", party.thief, marks.merchant)

    def is_untouched(self, party):
        return not party.ledger

    def approvals(self, party):
        search = party.world.actor(party.marks.merchant)["flags"].get("mugging", {}).get("search")
        return search["approvals"] if search else []

    def check(self, party):
        [approval] = self.approvals(party)
        assert "Ring" in [find["name"] for find in approval["finds"]]
        assert (party.announcements, party.requests, party.stages) == ([], [], ["done"])


BLOW, DENIAL, UNDO, WAKING, SPARING = Blow(), Denial(), Undo(), Waking(), Sparing()
POMMEL, POMMEL_UNDO = Pommel(), PommelUndo()
ROBBERY, ROBBERY_UNDO, SEARCH, TAKEDOWN = Robbery(), RobberyUndo(), Search(), Takedown()
