"""The Complete Thief's Handbook: no damage, and a save that is harder against a better thief."""

from typing import ClassVar

from mugging.adnd.dice import D20, Dice
from mugging.rules import conditions, ruleset
from mugging.rules.check import Check
from mugging.rules.outcome import Values, term
from mugging.scenario.model import Attempt


class ThiefsHandbook(ruleset.RuleSet):
    """The victim saves against petrification, adjusted by the difference in levels."""

    conditions: ClassVar = {
        "not_thief": conditions.not_thief,
        "weapon": conditions.unfit_weapon,
        "aware": conditions.aware,
        "head_access": conditions.head_out_of_reach,
        "size": conditions.too_large,
        "immune": conditions.immune,
    }
    facts = (
        *ruleset.COMMON_FACTS,
        *ruleset.BODY_ARMOR_FACTS,
        "attacker.thief_level",
        "attacker.size",
        "victim.head_reachable",
        "victim.level",
        "victim.save_petrification",
    )
    duration = Dice.parse("2d8")

    attack_bonus = 4
    blow_dice = None
    checks = (Check("petrification", D20, "victim", "at_least"),)

    def settle(self, attempt: Attempt) -> None:
        """Set up the attack. A helmet does not prevent it, but makes the victim's armour count."""
        victim = attempt.victim
        self.armor_class = (
            ruleset.ac_from_behind(victim) if victim.helmet else ruleset.ac_of_bare_head(victim)
        )

        self.save = victim.value("save_petrification")
        self.levels_ahead = attempt.attacker.thief_level - victim.level

    def targets(self, blow: int, hp: int, hp_left: int) -> ruleset.Targets:
        """The save, which is one harder for each level that the thief is ahead."""
        return (self.save + self.levels_ahead,)

    def workings(self, blow: int, hp: int, hp_left: int) -> Values:
        """The save and the difference in levels."""
        return {"save": self.save, "levels": term(self.levels_ahead)}
