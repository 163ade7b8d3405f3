"""Noah's rules: real damage to a bare head, then system shock, then a save against paralysis."""

from typing import ClassVar

from mugging.adnd import tables
from mugging.adnd.dice import D20, D100, Dice
from mugging.rules import conditions, ruleset
from mugging.rules.check import Check
from mugging.rules.outcome import Values
from mugging.scenario.model import Attempt

SHOCK_PER_POINT = 10


class Noah(ruleset.RuleSet):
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
        *ruleset.COMMON_FACTS,
        *ruleset.DAMAGE_FACTS,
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

    def settle(self, attempt: Attempt) -> None:
        """Set up an attack on the bare head, for the weapon's own damage."""
        weapon, victim = attempt.weapon, attempt.victim
        self.armor_class = ruleset.ac_of_bare_head(victim)
        self.blow_dice = weapon.value("damage_large") if victim.size in "LHG" else weapon.damage
        self.shock: int = victim.value("system_shock")
        self.save = victim.value("save_paralysis")

    def targets(self, blow: int, hp: int, hp_left: int) -> ruleset.Targets:
        """The system shock score, less 10% a point of damage (no roll if none is left), and the save."""
        shock = self.shock_score(hp, hp_left) - SHOCK_PER_POINT * blow
        return (shock if shock > 0 else None, self.save)

    def shock_score(self, hp: int, hp_left: int) -> int:
        """The victim's system shock score. If already below 0, their reduced Constitution limits it."""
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
