"""The rule sets. To add one, write its file and its messages, and list it here."""

from mugging.rules.ruleset import RuleSet
from mugging.rulesets.combat_and_tactics import CombatAndTactics
from mugging.rulesets.kerry import Kerry
from mugging.rulesets.noah import Noah
from mugging.rulesets.thiefs_handbook import ThiefsHandbook

RULESETS: dict[str, type[RuleSet]] = {
    "kerry": Kerry,
    "noah": Noah,
    "thiefs_handbook": ThiefsHandbook,
    "combat_and_tactics": CombatAndTactics,
}

WAIVABLE = sorted({code for rules in RULESETS.values() for code in rules.conditions})
"""The code of every condition that a GM can waive."""
