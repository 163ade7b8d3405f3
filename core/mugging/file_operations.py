"""The protocol's operations on the text of a file, for the offline page."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from mugging.documents import read_scenario
from mugging.errors import MuggingError
from mugging.operations import Request
from mugging.scenario import Attacker, Options, Scenario, Victim, Weapon
from mugging.systems.report import ExportReply, Report
from mugging.table_operations import FROM_TABLES
from mugging.validation import Model

Form = dict[str, object]
"""What was typed, by the scenario's dotted keys. A blank field is empty or left out."""

_PARTS: dict[str, type[Model]] = {
    "attacker": Attacker,
    "weapon": Weapon,
    "victim": Victim,
    "options": Options,
}
_FIELDS = {key: Scenario.model_fields[key] for key in ("ruleset", "situation_modifier")} | {
    f"{part}.{key}": field for part, model in _PARTS.items() for key, field in model.model_fields.items()
}


class ScenarioReply(TypedDict):
    """The keys that the file gives or implies, with their values in the plain form."""

    scenario: dict[str, object]


class ReadScenario(Request):
    """Read a scenario file, in JSON or TOML."""

    text: str

    def answer(self) -> ScenarioReply:
        """Parse and validate it."""
        return {"scenario": read_scenario(self.text).model_dump(mode="json", exclude_unset=True)}


class ReadExportReply(ExportReply):
    """An actor, for a form.

    Attributes:
        from_tables: The keys that only repeat what the AD&D tables give for another key. A form leaves
            them blank, so that they follow a correction. A number that the sheet holds itself is not one.
    """

    from_tables: list[str]


class ReadExport(Request):
    """Read an actor exported from Foundry. Its game `system` is needed only if the file does not tell."""

    text: str
    system: str | None = None

    def answer(self) -> ReadExportReply:
        """Give its facts, and where each came from."""
        report = Report(self.text, self.system)
        return {**report.reply(), "from_tables": [path for path in FROM_TABLES if _follows(report, path)]}


def _follows(report: Report, path: str) -> bool:
    part, name = path.split(".")
    facts = report.victim if part == "victim" else report.attacker
    key, table = FROM_TABLES[path]
    return key in facts.fact(name).bases and facts[key] is not None and facts[name] == table(facts[key])


class DifferencesReply(TypedDict):
    """The dotted keys whose values differ."""

    fields: list[str]


class Differences(Request):
    """Compare what a table holds with what a file brings. Either may be half typed."""

    ours: Form
    theirs: Form

    def answer(self) -> DifferencesReply:
        """Compare meanings: `−5` is `-5`, a blank is its default, and a club is blunt."""
        ours, theirs = _completed(self.ours), _completed(self.theirs)
        return {"fields": [path for path in _FIELDS if _meaning(ours, path) != _meaning(theirs, path)]}


def _completed(form: Form) -> Form:
    """`form` without its blanks, and with what the weapon's name implies."""
    values = {path: form[path] for path in _FIELDS if str(form.get(path, "")).strip()}
    weapon = {key: values[path] for key in Weapon.model_fields if (path := f"weapon.{key}") in values}
    with suppress(MuggingError):
        implied = Weapon.read(weapon).model_dump(mode="json")
        values |= {f"weapon.{key}": value for key, value in implied.items()}
    return values


def _meaning(values: Form, path: str) -> object:
    """The value as a scenario would hold it, or as it was typed if no scenario would."""
    if path not in values:
        return _FIELDS[path].default
    try:
        return _reader(path).validate_python(values[path])
    except ValidationError:
        return values[path]


@cache
def _reader(path: str) -> TypeAdapter[Any]:
    field = _FIELDS[path]
    annotated: Any = Annotated[field.annotation, *field.metadata, None]
    return TypeAdapter(annotated)


OPERATIONS: dict[str, type[Request]] = {
    "scenario": ReadScenario,
    "export": ReadExport,
    "differences": Differences,
}
