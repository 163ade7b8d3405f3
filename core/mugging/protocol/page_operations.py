"""The protocol's operations for a form that is checked as it is typed, and played blow after blow."""

from contextlib import suppress
from random import Random
from typing import NotRequired, cast

from pydantic import ValidationError
from typing_extensions import TypedDict

from mugging.adnd.dice import Dice
from mugging.api import OddsData, Scenario, compare_rulesets, resolve
from mugging.errors import MuggingError
from mugging.parsing.model import faults
from mugging.parsing.text import whole
from mugging.protocol.request import Request
from mugging.protocol.scenario_operations import Resolve, ResolveReply
from mugging.rules.outcome import Values
from mugging.rules.play import RollNeededError, play
from mugging.scenario import fields as f


class FieldFault(TypedDict):
    """What is wrong with one field. The catalogue words it as `error.<code>`."""

    field: str | None
    code: str
    values: Values


class ReviewReply(TypedDict):
    """Every fault; or, with none, the odds by rule set, what blank fields stand for, and the hit points."""

    faults: list[FieldFault]
    odds: NotRequired[dict[str, OddsData]]
    implied: NotRequired[Values]
    hp: NotRequired[int]


class Review(Request):
    """Check a scenario that may be half typed. Its faults are the answer, not a refusal."""

    scenario: dict[str, object]

    def answer(self) -> ReviewReply:
        """Validate every field, then walk each rule set."""
        try:
            scenario = Scenario.model_validate(self.scenario)
        except ValidationError as error:
            return {"faults": [{"field": e.field, "code": e.code, "values": e.values} for e in faults(error)]}
        each = compare_rulesets(scenario)
        return {"faults": [], "odds": each, "implied": _implied(scenario), "hp": scenario.victim.hp}


def _implied(scenario: Scenario) -> Values:
    """What each field that may be left blank then stands for."""
    sections = {"attacker": scenario.attacker, "weapon": scenario.weapon, "victim": scenario.victim}
    values = {f"{name}.{key}": part.implied(key) for name, part in sections.items() for key in part.follows}
    return values | {
        "weapon.kind": scenario.weapon.kind,
        "weapon.damage": str(scenario.weapon.damage),
        "weapon.damage_large": str(scenario.weapon.value("damage_large")),
        "options.zero_hp": scenario.rules().rule_at_zero(None, scenario.victim.zero_hp),
        "options.dead_at": scenario.victim.dead_at,
    }


class IfSpared(TypedDict):
    """The same blow with its victim spared, for `spare_blow`. Only the rounds are missing from `rolls`."""

    scenario: Scenario
    rolls: list[int]


class BlowReply(ResolveReply):
    """As for `resolve`, with the rolls as they were read and, at the end, whether the victim fell.

    Attributes:
        if_spared: For a victim left dead or dying, unless sparing them would bar the mugging.
    """

    rolls: list[int]
    felled: NotRequired[bool]
    if_spared: NotRequired[IfSpared]


class Blow(Resolve):
    """Play a scenario with `rolls`. Given a `seed`, the dice after those are rolled from it."""

    seed: f.Whole | None = None

    def answer(self) -> BlowReply:
        """Ask for the next roll, or give the outcome."""
        reply: ResolveReply = (
            super().answer()
            if self.seed is None
            else {"outcome": resolve(self.scenario, self.rolls, rng=Random(self.seed))}
        )
        outcome = reply.get("outcome")
        if outcome is None:
            return {"need": reply["need"], "steps": reply["steps"], "rolls": self.rolls}
        lethal = outcome.result in ("dying", "dead")
        felled = lethal or outcome.result == "knocked_out"
        ending: BlowReply = {"outcome": outcome, "rolls": outcome.rolls, "felled": felled}
        if lethal and (if_spared := _if_spared(self.scenario, outcome.rolls)):
            ending["if_spared"] = if_spared
        return ending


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


def _typed_hp(typed: int | str, otherwise: int) -> int:
    try:
        return whole(typed)
    except MuggingError:
        return otherwise


class SpareBlowReply(BlowReply):
    """As for `blow` with, at the end, the hit points that the victim has from now on."""

    hp: NotRequired[int]


class SpareBlow(Blow):
    """Play the `if_spared` of a blow. `hp` is what the form holds for its victim now, as typed."""

    hp: int | str

    def answer(self) -> SpareBlowReply:
        """Ask for the rounds, or give the new outcome. Healing since the blow stays."""
        reply = cast(SpareBlowReply, super().answer())
        if outcome := reply.get("outcome"):
            reply["hp"] = max(outcome.hp_after, _typed_hp(self.hp, outcome.hp_after))
        return reply


class UndoBlowReply(TypedDict):
    """The hit points that the victim has from now on."""

    hp: int


class UndoBlow(Request):
    """Give back the `damage` of a blow that left `hp_after`. `hp` is what the form holds now, as typed."""

    hp: int | str
    damage: f.Whole
    hp_after: f.Whole

    def answer(self) -> UndoBlowReply:
        """Later wounds stay, and one healed since ends no higher than they began."""
        now = _typed_hp(self.hp, self.hp_after)
        return {"hp": max(now, min(now, self.hp_after) + self.damage)}


OPERATIONS: dict[str, type[Request]] = {
    "review": Review,
    "blow": Blow,
    "spare_blow": SpareBlow,
    "undo_blow": UndoBlow,
}
