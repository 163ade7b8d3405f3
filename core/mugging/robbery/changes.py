"""The changes that the module makes to one actor in a robbery."""

from decimal import Decimal
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from mugging.errors import MuggingError, quoted
from mugging.parsing.model import Model
from mugging.sheets.inventory_layout import amount


class Value(TypedDict):
    """A value to store at a path of a document."""

    path: str
    value: object


class Arrival(TypedDict):
    """An item to create.

    Attributes:
        copy_of: The id of the other actor's item that it is a copy of. None if it is all new.
        values: What it must hold once it is there, whatever the game system does to a new item.
        through: A method of the original's `system`, such as `asGear`. If it exists, its result is copied.
    """

    id: str
    copy_of: str | None
    values: list[Value]
    through: NotRequired[str]


class Edit(Value):
    """A value to store on the actor, or on the one of its items whose id is `item`.

    Attributes:
        add: For a count, how much it changes. Just before the write, `recount` gives the value to store.
    """

    item: str | None
    add: int | float | None


class Departure(TypedDict):
    """An item to delete. If its `values` have changed since, the other actor's copy is out of date."""

    id: str
    values: list[Value]


class Changes(TypedDict):
    """Create the `arrivals`, make the `edits`, and then delete the items in `departures`."""

    arrivals: list[Arrival]
    edits: list[Edit]
    departures: list[Departure]


class Count(Model):
    """An edit to a count: what it adds, the `value` that was planned, and what the sheet holds `now`."""

    add: int | Annotated[float, Field(allow_inf_nan=False)]
    value: object
    now: object = None

    def worked_out(self) -> int | float | str:
        """The value to store. It may be below 0 only as far as the planned value was."""
        floor = min(as_json(amount(self.value) or Decimal(0)), 0)
        return recount(self.now, self.add, as_text=isinstance(self.value, str), floor=floor)


def as_json(count: Decimal) -> int | float:
    """`count` as a plain number."""
    return int(count) if count == int(count) else float(count)


def recount(stored: object, add: float, *, as_text: bool, floor: float) -> int | float | str:
    """The count to store in place of `stored`. Taking may bring it down to `floor`.

    Raises:
        MuggingError: The sheet holds no number there, or too few.
    """
    before = amount(stored)
    if before is None:
        raise MuggingError("not_a_count", value=quoted(stored))
    after = before + Decimal(str(add))
    if add < 0 and after < Decimal(str(floor)):
        raise MuggingError("too_few_left", wanted=str(-add), left=str(before))
    return str(after) if as_text else as_json(after)
