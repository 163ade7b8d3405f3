"""Collects the mistakes in a rule file, so that an editor can show each at its field."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from mugging.errors import MuggingError
from mugging.parsing.model import faults


class Faults:
    """The mistakes found so far. A step's field is `step.2.dice`, where the first step is number 1."""

    def __init__(self) -> None:
        self.found: list[MuggingError] = []

    def add(self, error: MuggingError, within: str = "") -> None:
        """Note `error`, whose field is a part of the field `within`."""
        self.found.append(error.at(".".join(filter(None, [within, error.field]))))

    @contextmanager
    def at(self, field: str) -> Iterator[None]:
        """Note any error that the block raises as a mistake in `field`, and carry on after the block."""
        try:
            yield
        except MuggingError as error:
            self.add(error, field)
        except ValidationError as error:
            for each in faults(error):
                self.add(each, field)
