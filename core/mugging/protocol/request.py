"""What every operation has in common."""

from abc import abstractmethod
from collections.abc import Mapping

from pydantic import SkipValidation

from mugging.parsing.model import Model


class Request(Model):
    """What every request holds. Its `id`, which may be any JSON value, is echoed in the reply."""

    op: str
    id: SkipValidation[object] = None

    @abstractmethod
    def answer(self) -> Mapping[str, object]:
        """The reply's own keys, as a typed dictionary."""
