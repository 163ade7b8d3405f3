"""Enters a thief or a victim in a roster from a file: a scenario, or an actor exported from Foundry."""

from mugging.api import Scenario
from mugging.errors import MuggingError
from mugging.foundry.report import Report
from mugging.roster.entrants import Doubts, Mark, Thief
from mugging.roster.sheets import mark_from, thief_from
from mugging.scenario.files import read_file

_NO_DOUBTS = Doubts(frozenset(), frozenset())


def read_thief(text: str, system: str | None = None) -> tuple[str, Thief]:
    """The name and the thief in `text`. A scenario needs no victim.

    Raises:
        MuggingError: It is neither a valid scenario nor a valid actor.
    """
    found = _read(text, system, {"victim": {"hp": 1}})
    if isinstance(found, Report):
        return found.sheet.name, thief_from(found)
    return found.attacker.name, Thief(found.attacker, found.weapon, _NO_DOUBTS)


def read_mark(text: str, system: str | None = None) -> tuple[str, Mark]:
    """The name and the victim in `text`. A scenario needs no thief.

    Raises:
        MuggingError: It is neither a valid scenario nor a valid actor.
    """
    found = _read(text, system, {"attacker": {}, "weapon": "sap"})
    if isinstance(found, Report):
        return found.sheet.name, mark_from(found)
    return found.victim.name, Mark(found.victim, _NO_DOUBTS)


def _read(text: str, system: str | None, unused: dict[str, object]) -> Scenario | Report:
    try:
        return read_file(text, Scenario, unused)
    except MuggingError as error:
        if error.code != "is_an_actor":
            raise
    return Report(text, system)
