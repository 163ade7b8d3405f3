"""The operations on two of Foundry's actors: the prompt, the blow and what follows it."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from mugging.actors.facts import ActorFacts
from mugging.actors.hit_points import HpLost
from mugging.adnd.dice import D100
from mugging.api import Scenario
from mugging.blows import VictimState
from mugging.foundry import sneaking, writes
from mugging.foundry.encounter import Encounter
from mugging.foundry.permission import Action, permission
from mugging.foundry.prompt import Prompt, prompt
from mugging.foundry.requests import AboutMugging, AboutPair, AboutVictim, AboutWorld, Roll
from mugging.foundry.routine import MayReply, with_routine
from mugging.foundry.waking import victim_state
from mugging.foundry.weapons import WeaponsReply, weapons_at_hand
from mugging.foundry.writes import Struck
from mugging.protocol.request import Request
from mugging.rules.outcome import LabelledNeed, Need, Result
from mugging.rules.play import RollNeededError
from mugging.rules.temporary_damage import BlowId
from mugging.scenario.fields import MAX_ROLLS, Percent
from mugging.sheets.sheet import Sheet

Rolls = Annotated[list[Roll], Field(max_length=MAX_ROLLS)]


class Weapons(AboutWorld, Request):
    """Ask about the weapons on a thief's `sheet`."""

    sheet: Sheet

    def reply(self) -> WeaponsReply:
        """Name the fittest, and those that are not at hand."""
        return weapons_at_hand(ActorFacts(self.game, self.sheet))


class May(AboutPair, Request):
    """Ask whether the `attacker` may do something to the victim.

    Attributes:
        attacker: None if the GM acts for nobody in particular.
        approved: Whether the GM has already let this attacker do it.
        hp_after: The hit points that a blow stored, if one felled the victim.
        result: What that blow did.
    """

    action: Action
    attacker: Sheet | None = None
    approved: bool = False
    hp_after: int = 1
    result: Result = "knocked_out"

    def reply(self) -> MayReply:
        """Say what stands in the way."""
        may = permission(
            self.action,
            self,
            self.attacker,
            is_approved=self.approved,
            result=self.result,
            left_at=self.hp_after,
        )
        return with_routine(may, self.action, self, self.attacker)


class Read(AboutMugging, Request):
    """Read both sheets for the GM's prompt."""

    def reply(self) -> Prompt:
        """Give the facts, the conditions and the odds."""
        return prompt(Encounter(self))


class AllowsReply(TypedDict):
    """Whether no condition bars the mugging. One that depends on a missing value counts as barring it."""

    allowed: bool


class Allows(AboutMugging, Request):
    """Ask whether the rule set would allow the mugging. Unlike `read`, it works out no odds."""

    def reply(self) -> AllowsReply:
        """Test the conditions."""
        return {"allowed": Encounter(self).is_allowed()}


class RollNeeded(TypedDict):
    """The next roll."""

    need: Need | LabelledNeed


class Strike(AboutMugging, Request):
    """Play the mugging against the victim as they are now.

    The victim may have changed since the earlier `rolls`. Each is used if the rules still ask for it.

    Attributes:
        blow_id: The id under which to file its share of temporary damage.
    """

    rolls: Rolls = Field(default_factory=list)
    blow_id: BlowId = ""

    def reply(self) -> RollNeeded | Struck:
        """Ask for the next roll, or give the outcome and the writes."""
        try:
            return writes.strike(Encounter(self), self.rolls, self.blow_id)
        except RollNeededError as pause:
            return {"need": pause.need}


class Spare(AboutVictim, Request):
    """Replay a blow that left the victim dead or dying, with the same `rolls`, and spare them.

    Attributes:
        scenario: The `if_spared` of that blow.
        earlier: Its `writes`, which have been made.
    """

    scenario: Scenario
    earlier: writes.Writes
    rolls: Rolls

    def reply(self) -> RollNeeded | Struck:
        """Ask for the knockout's duration, or give the new outcome and its writes."""
        try:
            return writes.spare(self, self.scenario, self.earlier, self.rolls)
        except RollNeededError as pause:
            return {"need": pause.need}


class UndoReply(TypedDict):
    """What to store."""

    updates: list[writes.Update]


class Undo(AboutVictim, Request):
    """Restore what a blow took."""

    taken: HpLost

    def reply(self) -> UndoReply:
        """Work out the new values."""
        return {"updates": writes.undo(self, self.taken)}


class WakeReply(TypedDict):
    """Whether the knockout can be lifted. It can if the victim is only `out`."""

    wakes: bool
    condition: VictimState


class Wake(AboutVictim, Request):
    """Ask whether a victim whom a blow with this `result` left at `hp_after` can wake."""

    hp_after: int
    result: Result = "knocked_out"

    def reply(self) -> WakeReply:
        """Say whether they can wake, which they can unless they are dead or dying."""
        now = victim_state(self, self.result, self.hp_after)
        return {"wakes": now == "out", "condition": now}


class Sneaked(TypedDict):
    """Whether the victim heard the thief."""

    aware: bool


class MoveSilently(Request):
    """Test a thief's `chance` to Move Silently, as a percentage, against a `roll`."""

    chance: Percent
    roll: Annotated[int, Field(ge=D100.low, le=D100.high)] | None = None

    def reply(self) -> RollNeeded | Sneaked:
        """Ask for the roll, or say whether the victim is aware."""
        if self.roll is None:
            return {"need": sneaking.ROLL}
        return {"aware": sneaking.is_heard(self.chance, self.roll)}
