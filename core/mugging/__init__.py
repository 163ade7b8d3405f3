"""Knock-out rules for AD&D thieves, as pure functions: no I/O, clock, state or global randomness."""

from mugging.chances import Odds, odds
from mugging.errors import MuggingError
from mugging.outcome import Need, Outcome, Step
from mugging.play import RollNeededError, resolve
from mugging.scenario import Scenario
from mugging.version import __version__

__all__ = [
    "MuggingError",
    "Need",
    "Odds",
    "Outcome",
    "RollNeededError",
    "Scenario",
    "Step",
    "__version__",
    "odds",
    "resolve",
]
