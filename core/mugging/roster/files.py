"""Reads a roster's thief or victim from a file: a scenario, or an actor exported from Foundry."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from mugging.actors.report import Report
from mugging.api import RuleFile, Scenario, ruleset_of
from mugging.attempts.from_sheets import thief_holding, victim_from
from mugging.attempts.known import KnownThief, KnownVictim
from mugging.errors import MuggingError
from mugging.scenario.files import read_file
from mugging.scenario.own_values import About, answers_in, check_names, read_answers

_Who = TypeVar("_Who")


class FromFile(NamedTuple, Generic[_Who]):
    """The thief or the victim in a file, and the file's `scenario` if it is one."""

    name: str
    who: _Who
    scenario: Scenario | None = None


def read_thief(text: str, system: str | None, rules: Sequence[RuleFile]) -> FromFile[KnownThief]:
    """The thief in `text`. A scenario needs no victim, and may waive a condition of any of `rules`.

    Raises:
        MuggingError: It is neither a valid scenario nor a valid actor.
    """
    found = _read(text, system, rules, {"victim": {"hp": 1}}, "thief")
    if isinstance(found, Report):
        thief, held = thief_holding(found), found.weapon()
        named = thief.weapon.model_copy(update={"name": held.item.name if held else ""})
        return FromFile(found.sheet.name, thief._replace(weapon=named))
    thief = KnownThief(found.attacker, found.weapon, answer_for=answers_in(found.values))
    return FromFile(found.attacker.name, thief, found)


def read_victim(text: str, system: str | None, rules: Sequence[RuleFile]) -> FromFile[KnownVictim]:
    """The victim in `text`. A scenario needs no thief, and may waive a condition of any of `rules`.

    Raises:
        MuggingError: It is neither a valid scenario nor a valid actor.
    """
    found = _read(text, system, rules, {"attacker": {}, "weapon": "sap"}, "victim")
    if isinstance(found, Report):
        return FromFile(found.sheet.name, victim_from(found))
    return FromFile(found.victim.name, KnownVictim(found.victim, answer_for=answers_in(found.values)), found)


def _read(
    text: str, system: str | None, rules: Sequence[RuleFile], unused: dict[str, object], role: About
) -> Scenario | Report:
    try:
        scenario = read_file(text, Scenario, unused, rules)
    except MuggingError as error:
        if error.code != "is_an_actor":
            raise
        return Report(text, system)
    check_names(scenario.values, (value for file in rules for value in ruleset_of(file).values))
    asked = (value for file in rules for value in ruleset_of(file).asked if value.about in (role, "blow"))
    for fault in read_answers(asked, answers_in(scenario.values)).faults.values():
        if fault.code != "value_missing":  # The roster's row lists what is missing.
            raise fault
    return scenario
