"""Enters a thief or a victim in a roster from a file: a scenario, or an actor exported from Foundry."""

from typing import Generic, NamedTuple, TypeVar

from mugging.actors.report import Report
from mugging.api import Scenario
from mugging.errors import MuggingError
from mugging.roster.entrants import Target, Thief, Unsettled
from mugging.roster.sheets import target_from, thief_from
from mugging.scenario.files import read_file

_ALL_SETTLED = Unsettled(frozenset(), frozenset())


_Who = TypeVar("_Who")


class Entered(NamedTuple, Generic[_Who]):
    """Whoever is in a file, and the file's `scenario` if it is one."""

    name: str
    who: _Who
    scenario: Scenario | None = None


def read_thief(text: str, system: str | None = None) -> Entered[Thief]:
    """The thief in `text`. A scenario needs no victim.

    Raises:
        MuggingError: It is neither a valid scenario nor a valid actor.
    """
    found = _read(text, system, {"victim": {"hp": 1}})
    if isinstance(found, Report):
        return Entered(found.sheet.name, thief_from(found))
    return Entered(found.attacker.name, Thief(found.attacker, found.weapon, _ALL_SETTLED), found)


def read_target(text: str, system: str | None = None) -> Entered[Target]:
    """The victim in `text`. A scenario needs no thief.

    Raises:
        MuggingError: It is neither a valid scenario nor a valid actor.
    """
    found = _read(text, system, {"attacker": {}, "weapon": "sap"})
    if isinstance(found, Report):
        return Entered(found.sheet.name, target_from(found))
    return Entered(found.victim.name, Target(found.victim, _ALL_SETTLED), found)


def _read(text: str, system: str | None, unused: dict[str, object]) -> Scenario | Report:
    try:
        return read_file(text, Scenario, unused)
    except MuggingError as error:
        if error.code != "is_an_actor":
            raise
    return Report(text, system)
