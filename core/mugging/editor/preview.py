"""Tries a rule set on typical victims: its odds beside another's, and a sample of each ending."""

from collections.abc import Iterable, Mapping
from functools import cache
from random import Random
from typing import NamedTuple

from typing_extensions import TypedDict

from mugging.api import RuleFile, Scenario, resolve, ruleset_of
from mugging.odds_data import OddsData, odds_data
from mugging.rulefile.own_values import as_data
from mugging.rules.outcome import RESULTS, Result, Step
from mugging.scenario.own_values import OwnValue, read_answers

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

_EARLIER = OwnValue("temporary_damage", "victim", "", 0, 99, 0)
"""The temporary damage from earlier blows, which the preview asks for as if it were an own value."""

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


class Setting(TypedDict):
    """A value that the GM can change in the preview: one of the rule's own, or the `temporary_damage`.

    Attributes:
        label: Its author's text. It is blank for the temporary damage.
        min: Null for a yes or no, as is `max`.
        value: What the preview used.
    """

    name: str
    label: str
    min: int | None
    max: int | None
    value: bool | int


class Preview(TypedDict):
    """The odds, weakest victim first, the samples, and the values that they were worked out with."""

    odds: list[VictimOdds]
    samples: list[Sample]
    settings: list[Setting]


class Trial(NamedTuple):
    """What a rule set is tried with.

    Attributes:
        source: The rule set to compare it with.
        weapon: A name from the table.
        values: By name. One that is missing or does not fit is its default, or the middle of its range.
    """

    source: str | RuleFile
    weapon: str
    values: Mapping[str, object]


@cache
def _typical(weapon: str) -> dict[str, Scenario]:
    return {
        key: Scenario.read({"attacker": _THIEF, "weapon": weapon, "victim": victim})
        for key, victim in _VICTIMS.items()
    }


def preview(edited: RuleFile, trial: Trial) -> Preview:
    """Try `edited`, and the `trial`'s source beside it. The samples' dice are seeded."""
    ruleset = ruleset_of(edited)
    shown = [*ruleset.values, *([_EARLIER] if "victim.temporary_damage" in ruleset.facts else [])]
    used = _answers(shown, trial.values)
    earlier = used[_EARLIER.name] if _EARLIER in shown else 0

    def under(choice: str | RuleFile, scenario: Scenario) -> Scenario:
        victim = scenario.victim.model_copy(update={"temporary_damage": earlier})
        values = _answers(ruleset_of(choice).values, used)
        return scenario.model_copy(update={"ruleset": choice, "victim": victim, "values": values})

    odds: list[VictimOdds] = []
    for name, scenario in sorted(_typical(trial.weapon).items(), key=lambda each: each[1].victim.possible_hp):
        own, other = (odds_data(under(each, scenario)) for each in (edited, trial.source))
        odds.append({"victim": name, "edited": own, "source": other})

    samples: dict[Result, Sample] = {}
    for name, scenario in _typical(trial.weapon).items():
        waived = under(edited, scenario).model_copy(update={"waive": tuple(ruleset.conditions)})
        for seed in range(_TRIES):
            outcome = resolve(waived, rng=Random(f"{name} {seed}"))
            samples.setdefault(
                outcome.result, {"result": outcome.result, "victim": name, "steps": outcome.steps}
            )
    return {
        "odds": odds,
        "samples": [samples[result] for result in RESULTS if result in samples],
        "settings": [_setting(value, used[value.name]) for value in shown],
    }


def _answers(values: Iterable[OwnValue], given: Mapping[str, object]) -> dict[str, int]:
    return read_answers(values, lambda value: given.get(value.name)).values


def _setting(value: OwnValue, used: int) -> Setting:
    data = as_data(value)
    return {"name": value.name, "label": value.label, "min": data["min"], "max": data["max"], "value": used}
