"""Kerry's rules: a backstab whose multiplied damage is only compared with the victim's hit points."""

from typing import ClassVar

from mugging.adnd import tables
from mugging.adnd.dice import Dice
from mugging.rules import conditions, ruleset
from mugging.rules.check import Check
from mugging.rules.outcome import Values, term
from mugging.scenario.model import Attempt

REAL_DAMAGE = Dice.parse("1d3")
SAP_REAL_DAMAGE = Dice.parse("1")
SAP_CHECK = Dice.parse("1d4+4")


def engaged_in_combat(attempt: Attempt) -> bool:
    """The victim must not be fighting. A helpless one never is."""
    return attempt.victim.in_combat and not attempt.victim.helpless


def sizes_apart(attempt: Attempt) -> bool:
    """Thief and victim must be within one size class of each other, either way."""
    return abs(tables.classes_larger(attempt.victim.size, attempt.attacker.size)) > 1


class Kerry(ruleset.RuleSet):
    """[rolled damage × (backstab multiplier + 1)] + Strength and magic ≥ hit points − real damage."""

    conditions: ClassVar = {
        "aware": conditions.aware,
        "helmet": conditions.helmet,
        "in_combat": engaged_in_combat,
        "not_thief": conditions.not_thief,
        "weapon": conditions.unfit_weapon,
        "size": sizes_apart,
        "immune": conditions.immune,
    }
    facts = (
        *ruleset.COMMON_FACTS,
        *ruleset.DAMAGE_FACTS,
        *ruleset.BODY_ARMOR_FACTS,
        "attacker.thief_level",
        "attacker.size",
        "attacker.backstab_multiplier",
        "victim.in_combat",
        "options.multiplier_bonus",
    )
    duration = Dice.parse("3d4")
    default_zero_hp = "spare"

    def settle(self, attempt: Attempt) -> None:
        """Set up a backstab's attack, a little real damage, and the knockout check."""
        attacker, weapon = attempt.attacker, attempt.weapon
        sap = weapon.kind == "sap"

        self.attack_bonus = 4
        self.armor_class = ruleset.ac_from_behind(attempt.victim)

        self.blow_dice = SAP_REAL_DAMAGE if sap else REAL_DAMAGE

        # The check uses damage against medium, whatever the victim's size. Its flat part is
        # multiplied; Strength and magic are added afterwards.
        self.multiplier = attacker.value("backstab_multiplier")
        times = self.multiplier + attempt.options.multiplier_bonus
        self.checks = (
            Check("check", SAP_CHECK if sap else weapon.damage, "attacker", "at_least", times, self.plus),
        )

    def targets(self, blow: int, hp: int, hp_left: int) -> ruleset.Targets:
        """The check must reach the hit points that the real damage left."""
        return (hp_left,)

    def open_workings(self) -> Values:
        """The two parts of the multiplier, and what is added after it."""
        bonus = self.attempt.options.multiplier_bonus
        return {"multiplier": self.multiplier, "bonus": bonus, "plus": term(self.plus)}
