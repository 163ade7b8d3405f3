"""The protocol's operations on token state."""

from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from mugging.foundry import writes
from mugging.foundry.encounter import Encounter
from mugging.foundry.prompt import Prompt, prompt
from mugging.foundry.requests import AboutMugging, AboutVictim
from mugging.operations import Request
from mugging.outcome import Need, Outcome
from mugging.play import RollNeededError, play
from mugging.systems.reading import DEAD_OR_DYING
from mugging.validation import Model


class Read(AboutMugging):
    """Read both sheets for the GM's prompt."""

    def answer(self) -> Prompt:
        """Give the facts, the conditions and the odds."""
        return prompt(Encounter(self))


class Roll(Model):
    """A roll that has been made, under the name and dice that it was asked for."""

    name: str
    dice: str
    total: int


class StrikeReply(TypedDict):
    """The next roll, or else the outcome and its writes."""

    need: NotRequired[Need]
    outcome: NotRequired[Outcome]
    writes: NotRequired[writes.Writes]


class Strike(AboutMugging):
    """Play the mugging against the victim as they are now.

    The victim may have changed since the earlier `rolls`. Each is used if the rules still ask for it.
    """

    rolls: list[Roll] = Field(default_factory=list, max_length=100)

    def answer(self) -> StrikeReply:
        """Ask for the next roll, or give the outcome and the writes."""
        encounter = Encounter(self)
        made = {(roll.name, roll.dice): roll.total for roll in self.rolls}
        try:
            outcome = play(encounter.scenario(), lambda name, dice: made.get((name, dice.rolled)))
        except RollNeededError as pause:
            return {"need": pause.need}
        return {"outcome": outcome, "writes": writes.after_blow(encounter, outcome)}


class UndoReply(TypedDict):
    """What to store."""

    updates: list[writes.Update]


class Undo(AboutVictim):
    """Give back what a blow took."""

    taken: writes.Taken

    def answer(self) -> UndoReply:
        """Work out the new values."""
        return {"updates": writes.giving_back(self.game.health(self.victim), self.taken)}


class WakeReply(TypedDict):
    """Whether to lift the knockout."""

    wakes: bool


class Wake(AboutVictim):
    """Ask whether a victim whom the blow left at `hp_after` can wake."""

    hp_after: int

    def answer(self) -> WakeReply:
        """Not if they are marked dead or dying, or have since been wounded to 0 or fewer."""
        hp = self.game.health(self.victim).current
        wounded_since = hp is not None and hp <= 0 and hp < self.hp_after
        return {"wakes": not wounded_since and DEAD_OR_DYING.isdisjoint(self.victim.statuses)}


OPERATIONS: dict[str, type[Request]] = {"read": Read, "strike": Strike, "undo": Undo, "wake": Wake}
