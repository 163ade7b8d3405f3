"""What every operation has in common."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import NotRequired

from pydantic import SkipValidation
from typing_extensions import TypedDict

from mugging.errors import MuggingError
from mugging.parsing.model import Model
from mugging.rules.outcome import Values


class Request(Model):
    """What every request holds. Its `id`, which may be any JSON value, is echoed in the reply."""

    op: str
    id: SkipValidation[object] = None

    @abstractmethod
    def reply(self) -> Mapping[str, object]:
        """The reply's own keys, as a typed dictionary."""


class FieldFault(TypedDict):
    """What is wrong with one field. The catalogue words it as `error.<code>`."""

    field: str | None
    code: str
    values: Values


class Fault(FieldFault):
    """Why a request was refused. `message` is the catalogue's `error.<code>`, filled from `values`.

    Attributes:
        choices: For `which_system`, the ids of the game systems that the user can choose from.
    """

    message: str
    choices: NotRequired[list[str]]


def fault_of(error: MuggingError) -> Fault:
    """`error` as a reply gives it."""
    fault: Fault = {"code": error.code, "message": str(error), "field": error.field, "values": error.values}
    return {**fault, "choices": list(error.choices)} if error.choices else fault
