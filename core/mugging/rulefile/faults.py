"""Collects the mistakes in a rule file, so that an editor can show each at its field."""

from collections.abc import Iterator
from contextlib import contextmanager

from mugging.errors import MuggingError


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
