"""The offline page's operations: check its form, strike a blow, and spare, undo or wake afterwards."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Annotated, Literal, NotRequired

from pydantic import BeforeValidator, Field, ValidationError
from typing_extensions import TypedDict

from mugging.adnd.dice import Dice
from mugging.api import OddsData, Scenario, compare_rulesets, resolve, ruleset_of
from mugging.foundry.hit_points import FormHitPoints, HitPoints, Taken, from_form, to_form
from mugging.parsing.model import faults
from mugging.parsing.text import whole
from mugging.protocol.request import FieldFault, Request
from mugging.protocol.scenario_operations import AcrossRules
from mugging.rules.outcome import LabelledNeed, Need, Outcome, Result, Step, Values
from mugging.rules.play import RollNeededError, play
from mugging.scenario import fields as f

_ROUNDS_IN = {"nothing": 0, "round": 1, "turn": 10}


class FaultyForm(TypedDict):
    """Everything that is wrong with the form."""

    faults: list[FieldFault]


class ValidForm(FaultyForm):
    """No faults, the odds by rule set, and the value that each blank field has.

    Attributes:
        hp: The victim's hit points, or the middle of what their hit dice give.
        hit_dice: Those dice, if they have not been rolled.
    """

    odds: dict[str, OddsData]
    implied: Values
    hp: int
    hit_dice: str | None


class Review(AcrossRules):
    """Check a scenario that may be half typed. Faults are listed in the reply, and are not a refusal."""

    scenario: dict[str, object]

    def answer(self) -> FaultyForm | ValidForm:
        """Validate every field, then work out the odds under each rule set."""
        try:
            scenario = Scenario.model_validate(self.scenario)
        except ValidationError as error:
            return {"faults": [{"field": e.field, "code": e.code, "values": e.values} for e in faults(error)]}
        hp, possible = scenario.victim.hp, scenario.victim.possible_hp
        return {
            "faults": [],
            "odds": compare_rulesets(scenario, self.others),
            "implied": _implied(scenario),
            "hp": possible[len(possible) // 2],
            "hit_dice": str(hp) if isinstance(hp, Dice) else None,
        }


def _implied(scenario: Scenario) -> Values:
    """The value that each optional field has while it is blank."""
    sections = {"attacker": scenario.attacker, "weapon": scenario.weapon, "victim": scenario.victim}
    values = {f"{name}.{key}": part.implied(key) for name, part in sections.items() for key in part.follows}
    return values | {
        "weapon.kind": scenario.weapon.kind,
        "weapon.damage": str(scenario.weapon.damage),
        "weapon.damage_large": str(scenario.weapon.value("damage_large")),
        "options.zero_hp": ruleset_of(scenario.ruleset).rule_at_zero(None, scenario.victim.zero_hp),
        "options.dead_at": scenario.victim.dead_at,
    }


def _known_to_have_had(points: HitPoints, hp: int | None) -> HitPoints:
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
    taken: Taken
    if_spared: NotRequired[IfSpared]


TypedRoll = Annotated[int | str, BeforeValidator(lambda typed: typed if typed == "00" else whole(typed))]


class WithDice(Request):
    """A scenario and the `rolls` so far, as typed. Given a `seed`, the core rolls the remaining dice."""

    scenario: Scenario
    rolls: Annotated[list[TypedRoll], Field(max_length=100)] = Field(default=[])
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


def _finished(outcome: Outcome, points: HitPoints, taken: Taken) -> FinishedBlow:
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

    def answer(self) -> UnfinishedBlow | FinishedBlow:
        """Ask for the next roll, or give the outcome."""
        played = self._play()
        if not isinstance(played, Outcome):
            return played
        hp = played.hp_before
        before = from_form({"hp": hp, "temp_hp": self.temp_hp, "max_hp": self.max_hp}, hp)
        before = _known_to_have_had(before, before.on_sheet)
        left, taken = before.after_blow(played)
        reply = _finished(played, replace(before, on_sheet=left, temp=before.temp - taken["temp"]), taken)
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


class AfterBlow(Request):
    """A victim's `hit_points` now, with the `hp_after` and the `taken` of an earlier blow on them."""

    hit_points: FormHitPoints
    hp_after: f.Whole
    taken: Taken


class SpareBlow(WithDice, AfterBlow):
    """Play the `if_spared` of a blow. It is refused if the victim's hit points have changed since."""

    def answer(self) -> UnfinishedBlow | FinishedBlow:
        """Ask for the rounds, or give the new outcome."""
        now = from_form(self.hit_points, self.hp_after)
        left, taken = now.after_sparing(self.hp_after, self.taken)
        played = self._play()
        return (
            _finished(played, replace(now, on_sheet=left), taken) if isinstance(played, Outcome) else played
        )


class UndoBlow(AfterBlow):
    """Give back what a blow took, up to the victim's maximum."""

    def answer(self) -> FormHitPoints:
        """Work out the new hit points. Later wounds and healing stay."""
        now = from_form(self.hit_points, self.hp_after)
        restored = _known_to_have_had(now, self.hp_after + self.taken["hp"]).after_undo(self.taken)
        return to_form(replace(now, on_sheet=restored, temp=now.temp + self.taken["temp"]))


class Sleeper(TypedDict):
    """A victim with `rounds` left unconscious. `hp_after` is what the blow left them at, if known.

    Attributes:
        rounds: Null if their time is up, or the blow left them dying.
        result: What the blow did. A knockout, unless this says otherwise.
    """

    hit_points: FormHitPoints
    hp_after: int | None
    rounds: int | None
    result: NotRequired[Result]


class CountDownReply(TypedDict):
    """The rounds that each sleeper has left, by id, and the ids of those who wake.

    A sleeper whose time is up has null. They stay unconscious if they have since been wounded to 0 or fewer.
    """

    rounds: dict[str, int | None]
    woken: list[str]


class CountDown(Request):
    """Let time pass for `sleepers`, who are given by id. With `to_the_end`, all their rounds pass.

    If what is `passing` is `nothing`, only those get up who have been healed.
    """

    sleepers: dict[str, Sleeper]
    passing: Literal["nothing", "round", "turn"] = "round"
    to_the_end: bool = False

    def answer(self) -> CountDownReply:
        """Count down, and wake those who can wake."""
        reply: CountDownReply = {"rounds": {}, "woken": []}
        for key, sleeper in self.sleepers.items():
            left = 0 if self.to_the_end else max((sleeper["rounds"] or 0) - _ROUNDS_IN[self.passing], 0)
            reply["rounds"][key] = left or None
            if not left and _can_get_up(sleeper):
                reply["woken"].append(key)
        return reply


def _can_get_up(sleeper: Sleeper) -> bool:
    result, left_at = sleeper.get("result", "knocked_out"), sleeper["hp_after"]
    if result == "knocked_out":
        return left_at is None or from_form(sleeper["hit_points"], left_at).can_wake(left_at)
    return result == "dying" and from_form(sleeper["hit_points"], 0).for_the_rules > 0
