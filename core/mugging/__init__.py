"""Knock-out rules for AD&D thieves, as pure functions: no I/O, clock, state or global randomness."""

from mugging.api import RuleFile, Scenario, odds, read_rules, resolve
from mugging.errors import MuggingError
from mugging.rules.odds import Odds
from mugging.rules.outcome import Need, Outcome, Step
from mugging.rules.play import RollNeededError
from mugging.version import __version__

__all__ = [
    "MuggingError",
    "Need",
    "Odds",
    "Outcome",
    "RollNeededError",
    "RuleFile",
    "Scenario",
    "Step",
    "__version__",
    "odds",
    "read_rules",
    "resolve",
]
