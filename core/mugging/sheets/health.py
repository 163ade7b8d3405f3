"""Where a game system keeps hit points, and what it does at 0."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from mugging.scenario.fields import DEAD_AT, ZeroHp
from mugging.sheets.sheet import Sheet, as_number


@dataclass(frozen=True, slots=True)
class Health:
    """An actor's hit points, where they are stored, and what the system does at 0.

    Attributes:
        path: Where they are stored, or None if there is nowhere to write them.
        temp: Temporary hit points, with those in `temp_effects`.
        temp_effects: The temporary hit points that active effects give, by the effect's id.
        floor: The least that the system stores, if it has a limit.
        zero_hp: The system's rule at 0, or None if it has none.
        dead_at: The hit points at which a dying actor dies.
    """

    path: str | None
    value: int | None
    max: int | None = None
    max_path: str | None = None
    temp: int = 0
    temp_path: str | None = None
    floor: int | None = None
    zero_hp: ZeroHp | None = None
    dead_at: int = DEAD_AT
    temp_effects: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def at(
        cls,
        sheet: Sheet,
        path: str,
        max_path: str,
        temp_path: str | None = None,
        *,
        floor: int | None = None,
        zero_hp: ZeroHp | None = None,
    ) -> Self:
        """Read the hit points at these paths of `sheet`. A dying actor dies at a negative `floor`."""
        temp = (sheet.number(temp_path) if temp_path else None) or 0
        changes = [change for change in sheet.changes if change.key == temp_path]
        effects = Counter[str]()
        for change in changes:
            effects[change.effect] += as_number(change.value) or 0
        if not all(change.adds and as_number(change.value) is not None for change in changes):
            temp, effects = 0, Counter()  # We cannot subtract from a formula or an override.
        value, most = sheet.number(path), sheet.number(max_path)
        return cls(path, value, most, max_path, temp, temp_path, floor, zero_hp, floor or DEAD_AT, effects)

    @property
    def current(self) -> int | None:
        """The hit points, or None if they are empty: absent, or 0 of 0 as on a compendium monster."""
        return self.value if self.value or self.max else None
