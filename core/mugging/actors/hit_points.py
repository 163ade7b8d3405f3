"""A victim's hit points: what the rules see, what to store after a blow, and what to give back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from typing_extensions import TypedDict

from mugging.errors import MuggingError
from mugging.parsing.text import whole
from mugging.rules.outcome import Outcome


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
    def _real(self) -> int:
        return (self.on_sheet or 0) if self.typed is None else self.typed

    @property
    def before(self) -> int:
        """The hit points before a blow: the sheet's, or the typed ones if the sheet is empty."""
        return self._real if self.on_sheet is None else self.on_sheet

    @property
    def usable_temp(self) -> int:
        """The temporary hit points that count. They do not help someone who has no real ones left."""
        return max(self.temp, 0) if self._real > 0 else 0

    @property
    def for_the_rules(self) -> int:
        """The hit points that the rules use: real and temporary together."""
        return self._real + self.usable_temp

    def after_blow(self, outcome: Outcome) -> tuple[int, HpLost]:
        """The hit points to store after `outcome`, and what that takes from the sheet."""
        temp = min(self.usable_temp, outcome.damage)
        left = self._real - (outcome.damage - temp)
        if self.floor is not None:
            # A game system treats its floor as death, so a survivor is left one point above it.
            lowest = self.floor + (outcome.result in ("standing", "knocked_out"))
            left = max(left, min(lowest, self._real))
        # Typed hit points replace the sheet's only if the blow wounds.
        stored = left if _wounds(outcome) else self.before
        return stored, {"hp": self.before - stored, "temp": temp - sum(self.from_effects(outcome).values())}

    def from_effects(self, outcome: Outcome) -> dict[str, int]:
        """The temporary points that `outcome` takes from each effect. These go first, as effects expire."""
        spent, points = {}, min(self.usable_temp, outcome.damage)
        for effect, held in self.temp_effects.items():
            if (share := min(held, points)) > 0:
                spent[effect] = share
                points -= share
        return spent

    def temp_to_store(self, change: int) -> int:
        """The sheet's own temporary hit points, without those of effects, after adding `change`."""
        return max(self.temp - sum(self.temp_effects.values()), 0) + change

    def after_sparing(self, left_at: int, taken: HpLost) -> tuple[int, HpLost]:
        """Like `after_blow`, but spares a victim whom an earlier blow left dead or dying with `left_at`.

        Raises:
            MuggingError: They have been wounded or healed since that blow.
        """
        if self.on_sheet not in (left_at, None):
            raise MuggingError("too_late_to_spare")
        return 1, {"hp": taken["hp"] - (1 - left_at), "temp": taken["temp"]}

    def after_undo(self, taken: HpLost) -> int:
        """The hit points to store once `taken` is given back, up to the maximum. Later changes stay."""
        now = self.on_sheet or 0
        return now + (min(taken["hp"], max(self.most - now, 0)) if self.most else taken["hp"])

    def can_wake(self, left_at: int) -> bool:
        """Whether a victim knocked out at `left_at` can wake. A later wound to 0 or fewer prevents it."""
        return self.on_sheet is None or self.on_sheet > 0 or self.on_sheet >= left_at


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


def _wounds(outcome: Outcome) -> bool:
    """Whether the blow did real damage. It also counts if sparing the victim cancelled the damage."""
    return outcome.damage > 0 or any(step["code"] == "zero.knocked_out" for step in outcome.steps)
