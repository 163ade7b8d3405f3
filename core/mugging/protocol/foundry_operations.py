"""The protocol's operations on Foundry actors."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from mugging.actors.hit_points import HpLost
from mugging.adnd.dice import D100
from mugging.api import Scenario
from mugging.foundry import writes
from mugging.foundry.encounter import Encounter
from mugging.foundry.permission import Action, Permission, permission
from mugging.foundry.prompt import Prompt, prompt
from mugging.foundry.requests import AboutMugging, AboutPair, AboutVictim
from mugging.foundry.waking import Condition, condition
from mugging.parsing.model import Model
from mugging.protocol.request import Request
from mugging.rules.outcome import LabelledNeed, Need, Outcome, Result
from mugging.rules.play import RollNeededError, play
from mugging.scenario.fields import MAX_ROLLS, Percent
from mugging.sheets.sheet import Sheet


class Read(AboutMugging, Request):
    """Read both sheets for the GM's prompt."""

    def reply(self) -> Prompt:
        """Give the facts, the conditions and the odds."""
        return prompt(Encounter(self))


class Roll(Model):
    """A roll that has been made, under the name and dice that it was asked for."""

    name: str
    dice: str
    total: int


class RollNeeded(TypedDict):
    """The next roll."""

    need: Need | LabelledNeed


class Struck(TypedDict):
    """The outcome and its writes.

    Attributes:
        if_spared: For a victim left dead or dying who could be spared instead, the scenario for `spare`.
    """

    outcome: Outcome
    writes: writes.Writes
    if_spared: NotRequired[Scenario]


Rolls = Annotated[list[Roll], Field(max_length=MAX_ROLLS)]


def _replay(request: AboutVictim, scenario: Scenario, rolls: list[Roll]) -> Outcome | Need:
    """Play with those `rolls` that the rules still ask for. Gives the outcome or the next roll."""
    made = {(roll.name, roll.dice): roll.total for roll in rolls}
    round_seconds = request.round_seconds or request.game.round_seconds
    try:
        return play(scenario.rules(), lambda name, dice: made.get((name, dice.rolled)), round_seconds)
    except RollNeededError as pause:
        return pause.need


class Strike(AboutMugging, Request):
    """Play the mugging against the victim as they are now.

    The victim may have changed since the earlier `rolls`. Each is used if the rules still ask for it.
    """

    rolls: Rolls = Field(default_factory=list)

    def reply(self) -> RollNeeded | Struck:
        """Ask for the next roll, or give the outcome and the writes."""
        encounter = Encounter(self)
        scenario = encounter.scenario()
        played = _replay(self, scenario, self.rolls)
        if isinstance(played, Need):
            return {"need": played}
        reply: Struck = {"outcome": played, "writes": writes.after_blow(encounter, played)}
        if played.result in ("dead", "dying") and (variant := scenario.spared()):
            reply["if_spared"] = variant
        return reply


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
        changes = writes.after_sparing(self, self.earlier)
        played = _replay(self, self.scenario, self.rolls)
        if isinstance(played, Need):
            return {"need": played}
        return {"outcome": played, "writes": changes}


class UndoReply(TypedDict):
    """What to store."""

    updates: list[writes.Update]


class Undo(AboutVictim, Request):
    """Give back what a blow took."""

    taken: HpLost

    def reply(self) -> UndoReply:
        """Work out the new values."""
        return {"updates": writes.after_undo(self, self.taken)}


class WakeReply(TypedDict):
    """Whether the knockout can be lifted. It can if the victim is only `out`."""

    wakes: bool
    condition: Condition


class Wake(AboutVictim, Request):
    """Ask whether a victim whom a blow with this `result` left at `hp_after` can wake."""

    hp_after: int
    result: Result = "knocked_out"

    def reply(self) -> WakeReply:
        """They can, unless they are dead or dying."""
        now = condition(self, self.result, self.hp_after)
        return {"wakes": now == "out", "condition": now}


class May(AboutPair, Request):
    """Ask whether the `attacker` may do something to the victim.

    Attributes:
        attacker: None if the GM acts for nobody in particular.
        approved: Whether the GM has already let this attacker do it.
        hp_after: As for `wake`, if a blow felled the victim. So is `result`.
    """

    action: Action
    attacker: Sheet | None = None
    approved: bool = False
    hp_after: int = 1
    result: Result = "knocked_out"

    def reply(self) -> Permission:
        """Say what stands in the way."""
        is_dead = condition(self, self.result, self.hp_after) == "dead"
        return permission(self.action, self, self.attacker, is_approved=self.approved, is_dead=is_dead)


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
            return {"need": Need.of("move_silently", D100, "gm")}
        return {"aware": self.roll > self.chance}
