"""Converts between `HitPoints` and the way that the offline page keeps them."""

from typing_extensions import TypedDict

from mugging.errors import MuggingError
from mugging.foundry.hit_points import HitPoints
from mugging.parsing.text import whole


class FormHitPoints(TypedDict):
    """A victim's hit points as the page keeps them.

    Attributes:
        hp: The form's field, as typed. It includes the temporary hit points.
        temp_hp: How many of `hp` are temporary.
        max_hp: The maximum, if it is known.
    """

    hp: int | str
    temp_hp: int
    max_hp: int | None


def to_form(points: HitPoints) -> FormHitPoints:
    """What the page keeps of `points`."""
    return {"hp": points.for_the_rules, "temp_hp": points.usable_temp, "max_hp": points.most}


def from_form(form: FormHitPoints, if_unreadable: int) -> HitPoints:
    """The reverse of `to_form`. If the field has been lowered to `temp_hp` or less, none are temporary."""
    try:
        total = whole(form["hp"])
    except MuggingError:
        total = if_unreadable
    temp = form["temp_hp"] if total > form["temp_hp"] else 0
    return HitPoints(total - temp, temp=temp, most=form["max_hp"])
