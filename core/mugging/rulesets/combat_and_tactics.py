"""Player's Option: Combat & Tactics: anyone may sap, with a percentage chance for each point of the blow."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mugging.dice import D100, Dice
from mugging.outcome import step
from mugging.rulesets import base, conditions
from mugging.rulesets.check import Check

if TYPE_CHECKING:
    from mugging.outcome import Step, Values
    from mugging.scenario import Scenario


def neither_small_nor_medium(scenario: Scenario) -> bool:
    """Only a small or medium victim can be sapped."""
    return scenario.victim.size not in "SM"


class CombatAndTactics(base.RuleSet):
    """A called shot, of which a quarter is real damage."""

    conditions: ClassVar = {
        "weapon": conditions.unfit_weapon,
        "size": neither_small_nor_medium,
        "immune": conditions.immune,
    }
    facts = (*base.COMMON_FACTS, *base.DAMAGE_FACTS, *base.BODY_ARMOR_FACTS, "victim.shield")
    duration = Dice.parse("3d10")

    checks = (Check("sap_chance", D100, "attacker", "at_most"),)

    def settle(self, scenario: Scenario) -> None:
        """An aware victim defends in full, and is half as likely to go down."""
        victim, aware = scenario.victim, conditions.aware(scenario)
        self.attack_bonus = -8 if victim.helmet else -4
        self.armor_class = base.ac_from_behind(victim)
        if aware:
            self.armor_class += min(victim.dex_adjustment, 0) - victim.shield

        self.blow_dice = scenario.weapon.damage
        self.per_point, self.most = (5, 40) if aware else (10, 80)

    def real_damage(self, blow: int) -> int:
        """A quarter, rounded down. The rest is temporary."""
        return blow // 4

    def targets(self, blow: int, hp: int, hp_left: int) -> base.Targets:
        """A blow greater than the victim's hit points needs no roll."""
        if blow > hp:
            return (None,)
        chance = self.per_point * blow
        return (chance if chance < self.most else self.most,)

    def tell_blow(self, blow: int) -> list[Step]:
        """How the blow splits."""
        real = self.real_damage(blow)
        return [step("quarter", "all", real=real, temporary=blow - real)]

    def workings(self, blow: int, hp: int, hp_left: int) -> Values:
        """The chance for each point, and its cap."""
        return {"blow": blow, "hp": hp, "per_point": self.per_point, "most": self.most}
