"""An actor as plain data: the paths that an adapter asked for, read from Foundry or from an export."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from mugging.errors import MuggingError
from mugging.parsing.model import Model, loosely
from mugging.parsing.text import whole
from mugging.rules.temporary_damage import StoredDamage
from mugging.sheets import limits
from mugging.sheets.names import MAX_CHARS, plain

CHARACTER_TYPES = ("character", "pc", "player")


def as_number(value: object) -> int | None:
    """`value` as a whole number, also from text. None if it is not one."""
    if isinstance(value, int | float | str):
        with suppress(MuggingError):
            return whole(value)
    return None


def add(*numbers: int | None) -> int | None:
    """The sum, or None if any part is unknown."""
    known = [number for number in numbers if number is not None]
    return sum(known) if len(known) == len(numbers) else None


def minus(number: int | None, less: int | None) -> int | None:
    """The difference, or None if either part is unknown."""
    return None if number is None or less is None else number - less


def first(*numbers: int | None) -> int | None:
    """The first number that is not None. Unlike `or`, it keeps a 0."""
    return next((number for number in numbers if number is not None), None)


def lowest(*numbers: int | None) -> int | None:
    """The least, or None if any is unknown."""
    return None if None in numbers else min(number for number in numbers if number is not None)


def by_score(table: Callable[[int], int], score: int | None) -> int | None:
    """Look `score` up in `table`. None if the score is unknown or 0, as on a new sheet."""
    return table(score) if score else None


def as_list(value: object) -> list[object] | None:
    """The values in a list, which Foundry's forms may have saved as an object keyed by position."""
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else None


class Correction(Model):
    """A correction that the GM asked to have remembered.

    Attributes:
        name: The fact's name without its section: `size`, not `victim.size`.
        evidence: What the sheet showed when the GM made it, as the prompt gave it. None if that is unknown.
    """

    name: str
    value: object = None
    evidence: str | None = None


def _as_corrections(corrections: object) -> object:
    if isinstance(corrections, dict):
        return [{"name": name, "value": value} for name, value in corrections.items()]
    return corrections


Corrections = Annotated[
    list[Correction],
    Field(fail_fast=True),
    BeforeValidator(_as_corrections, list[Correction] | dict[str, object]),
]
"""A list of corrections, or plain values by name."""


class Document(Model):
    """An actor or an item.

    Attributes:
        type: In any letter case.
        values: By path from the document, such as `system.hp.value`. A path that it lacks is left out.
        remembered: The GM's stored corrections.
    """

    name: str = ""
    type: Annotated[str, AfterValidator(str.lower)] = ""
    values: dict[str, object] = Field(default_factory=dict)
    remembered: Corrections = Field(default_factory=list)

    @property
    def is_character(self) -> bool:
        """Whether it has a player character's sheet, as opposed to a monster's stat block."""
        return self.type in CHARACTER_TYPES

    def raw(self, path: str) -> object:
        """Whatever is at `path`, or None if it is absent or blank."""
        value = self.values.get(path)
        return None if value == "" else value

    def listed(self, path: str) -> list[object] | None:
        """The list at `path`, or None if it is absent, of another type, or too long to be real."""
        value = self.values.get(path)
        return as_list(value) if limits.total([value]) <= limits.MAX_LIST else None

    def bonus(self, *paths: str) -> int | None:
        """The sum of the modifiers at `paths`. A blank one counts as 0. None if one is not a number."""
        return add(*(self.number(path) for path in paths if self.raw(path) is not None))

    def number(self, path: str) -> int | None:
        """The whole number at `path`, or None if it is absent or of another type."""
        return as_number(self.values.get(path))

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

    @cached_property
    def plain_name(self) -> str:
        """The start of its name, in lower case and with plain dashes and spaces."""
        return plain(self.name)


def letters_in(items: Iterable[Item]) -> int:
    """How many characters of their names are read. Looking up those words is most of the work on an actor."""
    return sum(min(len(item.name), MAX_CHARS) for item in items)


class Change(Model):
    """One change that an active effect makes to its actor.

    Attributes:
        effect: That effect's id.
        adds: Whether `value` is added to what the sheet holds. If not, it replaces that in some way.
    """

    effect: str = ""
    key: str
    value: object = None
    adds: bool = True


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
        effects: The statuses of each active effect. They tell which status implies which.
        tied_up: Whether the module's own bonds are on them.
        temporary_damage: What earlier blows have left on them.
        token_width: In grid spaces.
        changes: The active-effect changes that the adapter asked for.
        exported: Whether it comes from a file, where derived values are absent or stale.
    """

    items: list[Item] = Field(default_factory=list, fail_fast=True)
    statuses: list[str] = Field(default_factory=list, fail_fast=True)
    effects: list[list[str]] = Field(default_factory=list, fail_fast=True)
    changes: list[Change] = Field(default_factory=list, fail_fast=True)
    tied_up: bool = False
    temporary_damage: StoredDamage = StoredDamage.model_construct()
    bar: Bar | None = None
    token_width: float | None = None
    remembered_on_token: Corrections = Field(default_factory=list)
    exported: bool = False

    @classmethod
    def _complete(cls, data: object) -> object:
        if isinstance(data, dict):
            for what in ("items", "effects", "changes"):
                limits.check(what, limits.total([data.get(what)]))
            limits.check(
                "statuses", limits.total([data.get("statuses"), *(as_list(data.get("effects")) or ())])
            )
            on_items = (loosely(item, "remembered") for item in as_list(data.get("items")) or ())
            limits.check(
                "answers", limits.total([data.get("remembered"), data.get("remembered_on_token"), *on_items])
            )
        return data

    @model_validator(mode="after")
    def _within_the_limits(self) -> Self:
        limits.check("weapons", len(self.items_of("weapon")))
        limits.check("classes", len(self.items_of("class")))
        limits.check("letters", letters_in(self.items))
        return self

    @property
    def work(self) -> int:
        """The most work that reading its facts takes, in the unit of `rules/work.py`."""
        return (
            20_000
            + 300 * len(self.items)
            + 1_000 * len(self.items_of("weapon"))
            + 40 * letters_in(self.items)
        )

    @property
    def race(self) -> Item:
        """Its race item, or an empty item if it has none."""
        return next(iter(self.items_of("race")), Item())

    def changed_by(self, *keys: str) -> int | None:
        """The sum of the effects' changes to `keys`, or None if one is no plain number."""
        return add(*(as_number(change.value) for change in self.changes if change.key in keys))

    def items_of(self, *types: str) -> list[Item]:
        """The items of any of `types`."""
        return [item for item in self.items if item.type in types]
