"""The protocol's operations for a form that is checked as it is typed, and played blow after blow."""

from random import Random
from typing import NotRequired

from pydantic import ValidationError
from typing_extensions import TypedDict

from mugging import fields as f
from mugging import tables
from mugging.operations import OddsData, Request, Resolve, ResolveReply, odds_data, under_each_ruleset
from mugging.outcome import Values
from mugging.play import resolve
from mugging.rulesets import RULESETS
from mugging.scenario import Scenario
from mugging.validation import faults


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
    attacker, weapon, victim = scenario.attacker, scenario.weapon, scenario.victim
    strength = tables.STRENGTH[attacker.strength]
    return {
        "attacker.thac0": tables.thief_thac0(attacker.thief_level),
        "attacker.strength_hit": strength.hit,
        "attacker.strength_damage": strength.damage,
        "attacker.backstab_multiplier": tables.backstab_multiplier(attacker.thief_level),
        "weapon.kind": weapon.kind,
        "weapon.damage": str(weapon.damage),
        "weapon.damage_large": str(weapon.damage_large or weapon.damage),
        "weapon.magic_damage": weapon.magic,
        "victim.system_shock": tables.system_shock(victim.constitution),
        "victim.save_paralysis": tables.save_paralysis(victim.level),
        "victim.save_petrification": tables.save_petrification(victim.level),
        "options.zero_hp": RULESETS[scenario.ruleset].rule_at_zero(None, victim.zero_hp),
        "options.dead_at": victim.dead_at,
    }


class BlowReply(ResolveReply):
    """As for `resolve`, with the rolls as they were read and, at the end, whether the victim fell."""

    rolls: list[int]
    felled: NotRequired[bool]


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
        if outcome := reply.get("outcome"):
            felled = outcome.result in ("knocked_out", "dying", "dead")
            return {"outcome": outcome, "rolls": outcome.rolls, "felled": felled}
        return {"need": reply["need"], "steps": reply["steps"], "rolls": self.rolls}


OPERATIONS: dict[str, type[Request]] = {"review": Review, "blow": Blow}
