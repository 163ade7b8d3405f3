"""The Complete Thief's Handbook: no damage, and a save that is harder against a better thief."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mugging import tables
from mugging.dice import D20, Dice
from mugging.outcome import term
from mugging.rulesets import base, conditions
from mugging.rulesets.check import Check

if TYPE_CHECKING:
    from mugging.outcome import Values
    from mugging.scenario import Scenario


class ThiefsHandbook(base.RuleSet):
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
        *base.COMMON_FACTS,
        *base.BODY_ARMOR_FACTS,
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

    def settle(self, scenario: Scenario) -> None:
        """A helmet is no bar, but it lets the victim's armour count."""
        victim = scenario.victim
        self.armor_class = base.ac_from_behind(victim) if victim.helmet else base.ac_of_bare_head(victim)

        given = victim.save_petrification
        self.save = tables.save_petrification(victim.level) if given is None else given
        self.levels_ahead = scenario.attacker.thief_level - victim.level

    def targets(self, blow: int, hp: int, hp_left: int) -> base.Targets:
        """Each level that the thief is ahead makes the save one harder."""
        return (self.save + self.levels_ahead,)

    def workings(self, blow: int, hp: int, hp_left: int) -> Values:
        """The save and the difference in levels."""
        return {"save": self.save, "levels": term(self.levels_ahead)}
