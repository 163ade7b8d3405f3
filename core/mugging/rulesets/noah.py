"""Noah's rules: real damage to a bare head, then system shock, then a save against paralysis."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mugging import tables
from mugging.dice import D20, D100, Dice
from mugging.rulesets import base, conditions
from mugging.rulesets.check import Check

if TYPE_CHECKING:
    from mugging.outcome import Values
    from mugging.scenario import Scenario

SHOCK_PER_POINT = 10


class Noah(base.RuleSet):
    """The victim goes down after failing both the system shock roll and the save."""

    conditions: ClassVar = {
        "helmet": conditions.helmet,
        "aware": conditions.aware,
        "head_access": conditions.head_out_of_reach,
        "size": conditions.too_large,
        "not_thief": conditions.not_thief,
        "weapon": conditions.unfit_weapon,
        "immune": conditions.immune,
    }
    facts = (
        *base.COMMON_FACTS,
        *base.DAMAGE_FACTS,
        "attacker.thief_level",
        "attacker.size",
        "weapon.damage_large",
        "victim.head_reachable",
        "victim.system_shock",
        "victim.save_paralysis",
    )
    duration = Dice.parse("3d4")
    default_zero_hp = "con_check"

    attack_bonus = 0  # +4 from behind, and −4 for the called shot to the head.
    checks = (Check("shock", D100, "victim", "at_most"), Check("paralysis", D20, "victim", "at_least"))

    def settle(self, scenario: Scenario) -> None:
        """Strike the bare head, for the weapon's own damage."""
        weapon, victim = scenario.weapon, scenario.victim
        self.armor_class = base.ac_of_bare_head(victim)
        self.blow_dice = (victim.size in "LHG" and weapon.damage_large) or weapon.damage

        self.shock = (
            tables.system_shock(victim.constitution) if victim.system_shock is None else victim.system_shock
        )
        self.save = (
            tables.save_paralysis(victim.level) if victim.save_paralysis is None else victim.save_paralysis
        )

    def targets(self, blow: int, hp: int, hp_left: int) -> base.Targets:
        """Each point of damage takes 10% off system shock. With none left, the victim doesn't roll."""
        shock = self.shock_score(hp, hp_left) - SHOCK_PER_POINT * blow
        return (shock if shock > 0 else None, self.save)

    def shock_score(self, hp: int, hp_left: int) -> int:
        """One who was already below 0 has only the system shock of their functional Constitution."""
        if hp >= 0:
            return self.shock
        functional = tables.system_shock(self.constitution_target(hp_left) or 1)
        return min(functional, self.shock)

    def workings(self, blow: int, hp: int, hp_left: int) -> Values:
        """The system shock score before and after the damage."""
        score = self.shock_score(hp, hp_left)
        return {
            "score": score,
            "blow": blow,
            "per_point": SHOCK_PER_POINT,
            "left": score - SHOCK_PER_POINT * blow,
        }
