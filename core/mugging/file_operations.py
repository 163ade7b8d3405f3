"""The protocol's operations on the text of a file, for the offline page."""

from typing_extensions import TypedDict

from mugging.documents import read_scenario
from mugging.operations import Request


class ScenarioReply(TypedDict):
    """The keys that the file gives or implies, with their values in the plain form."""

    scenario: dict[str, object]


class ReadScenario(Request):
    """Read a scenario file, in JSON or TOML."""

    text: str

    def answer(self) -> ScenarioReply:
        """Parse and validate it."""
        return {"scenario": read_scenario(self.text).model_dump(mode="json", exclude_unset=True)}


OPERATIONS: dict[str, type[Request]] = {"scenario": ReadScenario}
