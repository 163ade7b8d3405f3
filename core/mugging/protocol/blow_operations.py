"""The offline page's operation that strikes a blow."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Annotated, NotRequired

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from mugging.actors.hit_points import FormHitPoints, HitPoints, HpLost, from_form, to_form
from mugging.adnd.dice import Dice
from mugging.api import Scenario, resolve
from mugging.parsing.text import whole
from mugging.protocol.request import Request
from mugging.rules.outcome import LabelledNeed, Need, Outcome, Step
from mugging.rules.play import RollNeededError, play
from mugging.scenario import fields as f


def known_to_have_had(points: HitPoints, hp: int | None) -> HitPoints:
    """The form has no field for the maximum, so it is raised to the most that the victim has had."""
    return replace(points, most=max(points.most or 0, hp or 0))


class IfSpared(TypedDict):
    """The same blow with its victim spared, for `spare_blow`. Only the rounds are missing from `rolls`."""

    scenario: Scenario
    rolls: list[int]


class UnfinishedBlow(TypedDict):
    """The next roll, the transcript so far, and the rolls as they were read."""

    need: Need | LabelledNeed
    steps: list[Step]
    rolls: list[int]


class FinishedBlow(TypedDict):
    """The outcome, and what it does to the victim.

    Attributes:
        felled: Whether the victim is knocked out, dying or dead.
        taken: What `undo_blow` gives back.
        if_spared: Present if the victim is left dead or dying, and could be spared instead.
    """

    outcome: Outcome
    rolls: list[int]
    felled: bool
    hit_points: FormHitPoints
    taken: HpLost
    if_spared: NotRequired[IfSpared]


TypedRoll = Annotated[int | str, BeforeValidator(lambda typed: typed if typed == "00" else whole(typed))]


class WithDice(Request):
    """A scenario and the `rolls` so far, as typed. Given a `seed`, the core rolls the remaining dice."""

    scenario: Scenario
    rolls: Annotated[list[TypedRoll], Field(max_length=f.MAX_ROLLS)] = Field(default=[])
    seed: f.Whole | None = None

    def _play(self) -> Outcome | UnfinishedBlow:
        rolls: list[int] = []
        for roll in self.rolls:
            rolls.append(self._double_zero(rolls) if isinstance(roll, str) else roll)
        try:
            return resolve(self.scenario, rolls, rng=None if self.seed is None else Random(self.seed))
        except RollNeededError as pause:
            return {"need": pause.need, "steps": pause.steps, "rolls": rolls}

    def _double_zero(self, earlier: list[int]) -> int:
        """What `00` means after the `earlier` rolls. Percentile dice show 100 that way."""
        try:
            resolve(self.scenario, earlier)
        except RollNeededError as pause:
            if pause.need.dice == "1d100":
                return 100
        return 0


def finished(outcome: Outcome, points: HitPoints, taken: HpLost) -> FinishedBlow:
    """The reply for an `outcome` that leaves the victim with these `points`."""
    return {
        "outcome": outcome,
        "rolls": outcome.rolls,
        "felled": outcome.result in ("knocked_out", "dying", "dead"),
        "hit_points": to_form(points),
        "taken": taken,
    }


class Blow(WithDice):
    """Strike a blow. `temp_hp` and `max_hp` describe the scenario's `victim.hp`, as in `FormHitPoints`."""

    temp_hp: f.Whole = 0
    max_hp: f.Whole | None = None

    def reply(self) -> UnfinishedBlow | FinishedBlow:
        """Ask for the next roll, or give the outcome."""
        played = self._play()
        if not isinstance(played, Outcome):
            return played
        hp = played.hp_before
        before = from_form({"hp": hp, "temp_hp": self.temp_hp, "max_hp": self.max_hp}, hp)
        before = known_to_have_had(before, before.on_sheet)
        left, taken = before.after_blow(played)
        reply = finished(played, replace(before, on_sheet=left, temp=before.temp - taken["temp"]), taken)
        if played.result in ("dying", "dead") and (if_spared := _if_spared(self.scenario, played.rolls)):
            reply["if_spared"] = if_spared
        return reply


def _if_spared(scenario: Scenario, rolls: list[int]) -> IfSpared | None:
    variant = scenario.spared()
    if variant is None:
        return None
    kept: list[int] = []

    def same_dice(name: str, _dice: Dice) -> int | None:
        # Sparing ends the blow at its damage, so any later rolls, such as a failed save, are left out.
        if name == "duration":
            return None
        kept.append(rolls[len(kept)])
        return kept[-1]

    with suppress(RollNeededError):
        play(variant.rules(), same_dice)
    return {"scenario": variant, "rolls": kept}
