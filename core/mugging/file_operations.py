"""The protocol's operations on the text of a file, for the offline page."""

from typing_extensions import TypedDict

from mugging.documents import read_scenario
from mugging.operations import Request
from mugging.systems.report import ExportReply, Report


class ScenarioReply(TypedDict):
    """The keys that the file gives or implies, with their values in the plain form."""

    scenario: dict[str, object]


class ReadScenario(Request):
    """Read a scenario file, in JSON or TOML."""

    text: str

    def answer(self) -> ScenarioReply:
        """Parse and validate it."""
        return {"scenario": read_scenario(self.text).model_dump(mode="json", exclude_unset=True)}


class ReadExport(Request):
    """Read an actor exported from Foundry. Its game `system` is needed only if the file does not tell."""

    text: str
    system: str | None = None

    def answer(self) -> ExportReply:
        """Give its facts, and where each came from."""
        return Report(self.text, self.system).reply()


OPERATIONS: dict[str, type[Request]] = {"scenario": ReadScenario, "export": ReadExport}
