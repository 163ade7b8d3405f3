"""An actor as plain data: the paths that an adapter asked for, read from Foundry or from an export."""

from contextlib import suppress

from pydantic import Field

from mugging.errors import MuggingError
from mugging.typed import whole
from mugging.validation import Model


def as_number(value: object) -> int | None:
    """A whole number, also from text. Anything else is None, and never 0."""
    with suppress(MuggingError):
        return whole(value)
    return None


class Document(Model):
    """An actor or an item.

    Attributes:
        values: By path from the document, such as `system.hp.value`. A path that it lacks is left out.
        remembered: The GM's lasting corrections, by the fact's own name (`size`, not `victim.size`).
    """

    name: str = ""
    type: str = ""
    values: dict[str, object] = Field(default_factory=dict)
    remembered: dict[str, object] = Field(default_factory=dict)

    def number(self, path: str) -> int | None:
        """The whole number at `path`, or None if it is absent or of another type."""
        value = self.values.get(path)
        return None if value is None else as_number(value)

    def text(self, path: str) -> str | None:
        """The text at `path`, or None if it is absent, blank or of another type."""
        value = self.values.get(path)
        return value.strip() or None if isinstance(value, str) else None

    def flag(self, path: str) -> bool | None:
        """The true or false at `path`, or None if it is absent or of another type."""
        value = self.values.get(path)
        return value if isinstance(value, bool) else None


class Item(Document):
    """One of an actor's items."""

    id: str = ""


class Change(Model):
    """One change that an active effect makes to its actor."""

    key: str
    value: object = None


class Bar(Model):
    """The token's first resource bar, as Foundry's `getBarAttribute` gives it."""

    type: str = "bar"
    attribute: str
    value: object = None
    max: object = None


class Sheet(Document):
    """An actor, with its token's state.

    Attributes:
        remembered_on_token: Corrections for this one token, which win over `remembered`.
        changes: Those of its active effects' changes that the adapter asked for.
    """

    items: list[Item] = Field(default_factory=list)
    statuses: list[str] = Field(default_factory=list)
    changes: list[Change] = Field(default_factory=list)
    bar: Bar | None = None
    remembered_on_token: dict[str, object] = Field(default_factory=dict)

    def items_of(self, *types: str) -> list[Item]:
        """The items of any of `types`."""
        return [item for item in self.items if item.type in types]
