"""Reads a roster's thief or victim from a file: a scenario, or an actor exported from Foundry."""

from typing import Generic, NamedTuple, TypeVar

from mugging.actors.report import Report
from mugging.api import Scenario
from mugging.attempts.from_sheets import thief_holding, victim_from
from mugging.attempts.known import KnownThief, KnownVictim
from mugging.errors import MuggingError
from mugging.scenario.files import read_file

_Who = TypeVar("_Who")


class FromFile(NamedTuple, Generic[_Who]):
    """The thief or the victim in a file, and the file's `scenario` if it is one."""

    name: str
    who: _Who
    scenario: Scenario | None = None


def read_thief(text: str, system: str | None = None) -> FromFile[KnownThief]:
    """The thief in `text`. A scenario needs no victim.

    Raises:
        MuggingError: It is neither a valid scenario nor a valid actor.
    """
    found = _read(text, system, {"victim": {"hp": 1}})
    if isinstance(found, Report):
        return FromFile(found.sheet.name, thief_holding(found))
    return FromFile(found.attacker.name, KnownThief(found.attacker, found.weapon), found)


def read_victim(text: str, system: str | None = None) -> FromFile[KnownVictim]:
    """The victim in `text`. A scenario needs no thief.

    Raises:
        MuggingError: It is neither a valid scenario nor a valid actor.
    """
    found = _read(text, system, {"attacker": {}, "weapon": "sap"})
    if isinstance(found, Report):
        return FromFile(found.sheet.name, victim_from(found))
    return FromFile(found.victim.name, KnownVictim(found.victim), found)


def _read(text: str, system: str | None, unused: dict[str, object]) -> Scenario | Report:
    try:
        return read_file(text, Scenario, unused)
    except MuggingError as error:
        if error.code != "is_an_actor":
            raise
    return Report(text, system)
