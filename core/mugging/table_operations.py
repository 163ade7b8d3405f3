"""The protocol's operations for a form that is checked as it is typed, and played blow after blow."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, NotRequired, cast

from pydantic import ValidationError
from typing_extensions import TypedDict

from mugging import fields as f
from mugging import tables
from mugging.dice import Dice
from mugging.errors import MuggingError
from mugging.operations import OddsData, Request, Resolve, ResolveReply, odds_data, under_each_ruleset
from mugging.outcome import Values
from mugging.play import RollNeededError, play, resolve
from mugging.rulesets import RULESETS
from mugging.scenario import Scenario
from mugging.typed import whole
from mugging.validation import faults

FROM_TABLES: dict[str, tuple[str, Callable[[Any], int]]] = {
    "attacker.thac0": ("thief_level", tables.thief_thac0),
    "attacker.strength_hit": ("strength", lambda score: tables.STRENGTH[score].hit),
    "attacker.strength_damage": ("strength", lambda score: tables.STRENGTH[score].damage),
    "attacker.backstab_multiplier": ("thief_level", tables.backstab_multiplier),
    "victim.system_shock": ("constitution", tables.system_shock),
    "victim.save_paralysis": ("level", tables.save_paralysis),
    "victim.save_petrification": ("level", tables.save_petrification),
}
"""Each field that a table fills in when it is blank, with the key that is looked up, and the table."""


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
        each = {variant.ruleset: odds_data(variant) for variant in under_each_ruleset(scenario)}
        return {"faults": [], "odds": each, "implied": _implied(scenario), "hp": scenario.victim.hp}


def _implied(scenario: Scenario) -> Values:
    weapon, victim = scenario.weapon, scenario.victim
    looked_up: Values = {
        path: table(getattr(victim if path.startswith("victim.") else scenario.attacker, key))
        for path, (key, table) in FROM_TABLES.items()
    }
    return looked_up | {
        "weapon.kind": weapon.kind,
        "weapon.damage": str(weapon.damage),
        "weapon.damage_large": str(weapon.damage_large or weapon.damage),
        "weapon.magic_damage": weapon.magic,
        "options.zero_hp": RULESETS[scenario.ruleset].rule_at_zero(None, victim.zero_hp),
        "options.dead_at": victim.dead_at,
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
    from mugging.foundry.sparing import spared  # Its package is slow to load, and few blows need it.

    variant = spared(scenario)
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
        play(variant, same_dice)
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
