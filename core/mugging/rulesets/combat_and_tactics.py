"""Player's Option: Combat & Tactics: anyone may sap, with a percentage chance for each point of the blow."""

from typing import ClassVar

from mugging.adnd.dice import D100, Dice
from mugging.rules import conditions, ruleset
from mugging.rules.check import Check
from mugging.rules.outcome import Step, Values, step
from mugging.scenario.model import Attempt


def neither_small_nor_medium(attempt: Attempt) -> bool:
    """Only a small or medium victim can be sapped."""
    return attempt.victim.size not in "SM"


class CombatAndTactics(ruleset.RuleSet):
    """A called shot, of which a quarter is real damage."""

    conditions: ClassVar = {
        "weapon": conditions.unfit_weapon,
        "size": neither_small_nor_medium,
        "immune": conditions.immune,
    }
    facts = (*ruleset.COMMON_FACTS, *ruleset.DAMAGE_FACTS, *ruleset.BODY_ARMOR_FACTS, "victim.shield")
    duration = Dice.parse("3d10")

    checks = (Check("sap_chance", D100, "attacker", "at_most"),)

    def settle(self, attempt: Attempt) -> None:
        """Set up the called shot. An aware victim has their full AC, and is half as likely to go down."""
        victim, aware = attempt.victim, conditions.aware(attempt)
        self.attack_bonus = -8 if victim.helmet else -4
        self.armor_class = ruleset.ac_from_behind(victim)
        if aware:
            self.armor_class += min(victim.dex_adjustment, 0) - victim.shield

        self.blow_dice = attempt.weapon.damage
        self.per_point, self.most = (5, 40) if aware else (10, 80)

    def real_damage(self, blow: int) -> int:
        """A quarter of the blow, rounded down. The rest is temporary."""
        return blow // 4

    def targets(self, blow: int, hp: int, hp_left: int) -> ruleset.Targets:
        """The percentage chance of a knockout. A blow greater than the victim's hit points needs no roll."""
        if blow > hp:
            return (None,)
        return (min(self.per_point * blow, self.most),)

    def tell_blow(self, blow: int) -> list[Step]:
        """Say how much of the blow is real, and how much temporary."""
        real = self.real_damage(blow)
        return [step("quarter", "all", real=real, temporary=blow - real)]

    def workings(self, blow: int, hp: int, hp_left: int) -> Values:
        """The chance for each point, and its cap."""
        return {"blow": blow, "hp": hp, "per_point": self.per_point, "most": self.most}
