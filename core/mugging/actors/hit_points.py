"""A victim's hit points: what a sheet or the page's form holds, and what the rules see."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from typing_extensions import TypedDict

from mugging.errors import MuggingError
from mugging.parsing.text import whole


class HpLost(TypedDict):
    """What a blow took from a sheet. This can be less than its damage, if the game system has a floor."""

    hp: int
    temp: int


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


@dataclass(frozen=True, slots=True)
class HitPoints:
    """One victim's hit points, in Foundry or on the offline page.

    Attributes:
        on_sheet: What the sheet holds, or None if it is empty.
        typed: What the GM typed in place of that, if anything.
        temp: Temporary hit points, which a blow takes first.
        most: The maximum, if it is known.
        floor: The least that the game system stores, if it has a limit.
        temp_effects: The part of `temp` that active effects give, by the effect's id.
    """

    on_sheet: int | None
    typed: int | None = None
    temp: int = 0
    most: int | None = None
    floor: int | None = None
    temp_effects: Mapping[str, int] = field(default_factory=dict)

    @property
    def real(self) -> int:
        """The hit points that are not temporary: the typed ones if there are any, or else the sheet's."""
        return (self.on_sheet or 0) if self.typed is None else self.typed

    @property
    def stored(self) -> int:
        """The hit points that count as stored: the sheet's, or the typed ones if the sheet is empty."""
        return self.real if self.on_sheet is None else self.on_sheet

    @property
    def usable_temp(self) -> int:
        """The temporary hit points that count. They do not help someone who has no real ones left."""
        return max(self.temp, 0) if self.real > 0 else 0

    @property
    def for_the_rules(self) -> int:
        """The hit points that the rules use: real and temporary together."""
        return self.real + self.usable_temp

    @property
    def own_temp(self) -> int:
        """The temporary hit points that the sheet stores itself, without those of effects."""
        return max(self.temp - sum(self.temp_effects.values()), 0)

    def changed(self, on_sheet: int | None, more_temp: int = 0) -> "HitPoints":
        """A copy that stores `on_sheet`, and has `more_temp` added to its `own_temp`."""
        temp = sum(self.temp_effects.values()) + self.own_temp + more_temp
        return replace(self, on_sheet=on_sheet, typed=None, temp=temp)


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
