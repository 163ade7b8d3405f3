"""The offline page's operations for opening a file: read it, and compare it with what the page has."""

from contextlib import suppress

from typing_extensions import TypedDict

from mugging.actors.report import ExportReply, Report
from mugging.api import Scenario, read_scenario
from mugging.errors import MuggingError
from mugging.parsing.model import Model
from mugging.protocol.request import Request
from mugging.scenario.model import SECTIONS, Weapon

Form = dict[str, object]
"""What was typed, by the scenario's dotted keys. A blank field is empty or left out."""

_FIELDS: dict[str, tuple[type[Model], str]] = {
    key: (Scenario, key) for key in ("ruleset", "situation_modifier")
} | {f"{section}.{key}": (model, key) for section, model in SECTIONS.items() for key in model.model_fields}


class ScenarioReply(TypedDict):
    """The keys that the file gives or implies, with their values in the plain form."""

    scenario: dict[str, object]


class ReadScenario(Request):
    """Read a scenario file, in JSON or TOML."""

    text: str

    def reply(self) -> ScenarioReply:
        """Parse and validate it."""
        return {"scenario": read_scenario(self.text).model_dump(mode="json", exclude_unset=True)}


class ReadExport(Request):
    """Read an actor exported from Foundry. Its game `system` is needed only if the file does not tell."""

    text: str
    system: str | None = None

    def reply(self) -> ExportReply:
        """Give its facts, and where each came from."""
        return Report(self.text, self.system).reply()


class DifferencesReply(TypedDict):
    """The dotted keys whose values differ."""

    fields: list[str]


class Differences(Request):
    """Compare the page's values with those of a file or a link. Either may be half typed."""

    ours: Form
    theirs: Form

    def reply(self) -> DifferencesReply:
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
    model, key = _FIELDS[path]
    if path not in values:
        return model.model_fields[key].default
    try:
        return model.read_field(key, values[path])
    except MuggingError:
        return values[path]
