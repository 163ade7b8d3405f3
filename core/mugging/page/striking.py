"""Strikes, spares and undoes on the page: `blows` works out the change, and this fits it to the form."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NotRequired

from typing_extensions import TypedDict

from mugging import blows
from mugging.actors.hit_points import FormHitPoints, HitPoints, HpLost, from_form, to_form
from mugging.adnd.dice import Dice
from mugging.api import Scenario, resolve
from mugging.rules.outcome import LabelledNeed, Need, Outcome, Step
from mugging.rules.play import RollNeededError, play
from mugging.rules.temporary_damage import Share, Tally, tally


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
        taken: What `undo_blow` restores.
        if_spared: Present if the victim is left dead or dying, and could be spared instead.
        hit_dice: Present if the blow rolled them, for `undo_blow`.
        temporary_damage: All that the victim now has. Sparing changes none, and leaves this out.
    """

    outcome: Outcome
    rolls: list[int]
    felled: bool
    hit_points: FormHitPoints
    taken: HpLost
    if_spared: NotRequired[IfSpared]
    hit_dice: NotRequired[str]
    temporary_damage: NotRequired[Tally]


class UndoneBlow(FormHitPoints):
    """The victim's hit points without a blow, and their `temporary_damage` if the request gave any."""

    temporary_damage: NotRequired[Tally]


class TypedDice:
    """The rolls so far, as they were typed. With a `seed`, the remaining dice are rolled too."""

    def __init__(self, typed: Sequence[int | str], seed: int | None) -> None:
        self._typed, self._seed = typed, seed
        self.rolls: list[int] = []

    def play(self, scenario: Scenario) -> Outcome:
        """Read the typed rolls into `rolls`, and play `scenario` with them."""
        for roll in self._typed:
            self.rolls.append(self._double_zero(scenario) if isinstance(roll, str) else roll)
        return resolve(scenario, self.rolls, rng=None if self._seed is None else Random(self._seed))

    def _double_zero(self, scenario: Scenario) -> int:
        """What `00` means as the next roll. Percentile dice show 100 that way."""
        try:
            resolve(scenario, self.rolls)
        except RollNeededError as pause:
            if pause.need.dice == "1d100":
                return 100
        return 0


def strike(
    scenario: Scenario,
    dice: TypedDice,
    temp_hp: int,
    max_hp: int | None,
    shares: Sequence[Share],
    blow_id: str,
) -> UnfinishedBlow | FinishedBlow:
    """Strike the victim of `scenario`, whose `hp` includes `temp_hp` temporary hit points.

    `shares` is their temporary damage, and any that the blow adds is filed under `blow_id`.
    """
    hp = scenario.victim.hp
    if isinstance(hp, Dice):
        before = HitPoints(None, most=max_hp)
    else:
        before = from_form({"hp": hp, "temp_hp": temp_hp, "max_hp": max_hp}, hp)

    try:
        blow = blows.strike(scenario, before, dice.play, shares, blow_id)
    except RollNeededError as pause:
        return _unfinished(pause, dice)
    reply = _finished(blow._replace(after=_with_maximum_of_at_least(blow.after, blow.before.real)))
    reply["temporary_damage"] = tally(blow.shares)
    if isinstance(hp, Dice):
        reply["hit_dice"] = str(hp)
    return reply


def spare(
    if_spared: Scenario, dice: TypedDice, form: FormHitPoints, left_at: int, lost: HpLost
) -> UnfinishedBlow | FinishedBlow:
    """Knock out a victim whom an earlier blow left dead or dying at `left_at` hit points."""
    now = from_form(form, left_at)
    try:
        return _finished(blows.spare(if_spared, now, dice.play, left_at=left_at, lost=lost))
    except RollNeededError as pause:
        return _unfinished(pause, dice)


def undo(form: FormHitPoints, left_at: int, lost: HpLost, hit_dice: str | None) -> UndoneBlow:
    """Restore what was `lost` to a blow that left its victim at `left_at` hit points.

    If it rolled their `hit_dice`, they get those back, unless they end with other hit points than it rolled.
    """
    before = left_at + lost["hp"]
    restored = to_form(blows.undo(_with_maximum_of_at_least(from_form(form, left_at), before), lost))
    if hit_dice and restored["hp"] == before:
        return {"hp": hit_dice, "temp_hp": 0, "max_hp": None}
    return {"hp": restored["hp"], "temp_hp": restored["temp_hp"], "max_hp": form["max_hp"]}


def _with_maximum_of_at_least(points: HitPoints, hp: int) -> HitPoints:
    """The form has no field for the maximum, so it is raised to the most that the victim has had."""
    return replace(points, most=max(points.most or 0, hp))


def _unfinished(pause: RollNeededError, dice: TypedDice) -> UnfinishedBlow:
    return {"need": pause.need, "steps": pause.steps, "rolls": dice.rolls}


def _finished(blow: blows.Aftermath) -> FinishedBlow:
    outcome = blow.outcome
    reply: FinishedBlow = {
        "outcome": outcome,
        "rolls": outcome.rolls,
        "felled": outcome.result in ("knocked_out", "dying", "dead"),
        "hit_points": to_form(blow.after),
        "taken": blow.lost,
    }
    if blow.if_spared:
        reply["if_spared"] = {
            "scenario": blow.if_spared,
            "rolls": _rolls_reused(blow.if_spared, outcome.rolls),
        }
    return reply


def _rolls_reused(if_spared: Scenario, rolls: list[int]) -> list[int]:
    """The `rolls` that sparing keeps. It ends the blow at its damage, so a later save is left out."""
    kept: list[int] = []

    def same_dice(name: str, _dice: Dice) -> int | None:
        if name == "duration":
            return None
        kept.append(rolls[len(kept)])
        return kept[-1]

    with suppress(RollNeededError):
        play(if_spared.rules(), same_dice)
    return kept
