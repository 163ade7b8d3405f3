"""Tries a rule set on typical victims: its odds beside another's, and a sample of each ending."""

from functools import cache
from random import Random

from typing_extensions import TypedDict

from mugging.api import RuleFile, Scenario, resolve, ruleset_of
from mugging.odds_data import OddsData, odds_data
from mugging.rules.outcome import RESULTS, Result, Step

_THIEF = {"thief_level": 5, "strength": 12}
_VETERAN: dict[str, object] = {"hp": 21, "level": 3, "armor_ac": 5, "shield": 1, "constitution": 12}
_VICTIMS: dict[str, dict[str, object]] = {
    "veteran": _VETERAN,
    "helmeted": _VETERAN | {"helmet": True},
    "commoner": {"hp": 3, "level": 0},
    "guard": {"hp": 6, "level": 1, "armor_ac": 7},
    "captain": {"hp": 45, "level": 7, "armor_ac": 3, "shield": 1, "constitution": 15},
    "ogre": {"hp": 19, "level": 4, "size": "L", "armor_ac": 5, "natural_ac": 5, "constitution": 15},
}
"""The message `editor.victim.<key>` names each. Samples are sought in this order."""

_TRIES = 8
"""How often each victim is struck in the search for samples."""


class VictimOdds(TypedDict):
    """The odds against one victim, under the rule set being edited and under the one that it came from."""

    victim: str
    edited: OddsData
    source: OddsData


class Sample(TypedDict):
    """One mugging, with every condition waived."""

    result: Result
    victim: str
    steps: list[Step]


class Preview(TypedDict):
    """The odds, weakest victim first, and the samples."""

    odds: list[VictimOdds]
    samples: list[Sample]


@cache
def _typical(weapon: str) -> dict[str, Scenario]:
    return {
        key: Scenario.read({"attacker": _THIEF, "weapon": weapon, "victim": victim})
        for key, victim in _VICTIMS.items()
    }


def preview(edited: RuleFile, source: str | RuleFile, weapon: str) -> Preview:
    """Try `edited` and `source` with a `weapon` from the table. The samples' dice are seeded."""
    odds: list[VictimOdds] = []
    for name, scenario in sorted(_typical(weapon).items(), key=lambda each: each[1].victim.possible_hp):
        own, other = (odds_data(scenario.model_copy(update={"ruleset": each})) for each in (edited, source))
        odds.append({"victim": name, "edited": own, "source": other})

    samples: dict[Result, Sample] = {}
    for name, scenario in _typical(weapon).items():
        waived = scenario.model_copy(
            update={"ruleset": edited, "waive": tuple(ruleset_of(edited).conditions)}
        )
        for seed in range(_TRIES):
            outcome = resolve(waived, rng=Random(f"{name} {seed}"))
            samples.setdefault(
                outcome.result, {"result": outcome.result, "victim": name, "steps": outcome.steps}
            )
    return {"odds": odds, "samples": [samples[result] for result in RESULTS if result in samples]}
