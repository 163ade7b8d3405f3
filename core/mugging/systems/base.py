"""What every game-system adapter provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Self

from typing_extensions import TypedDict

from mugging.outcome import Result, ZeroHp
from mugging.systems.facts import Facts
from mugging.systems.hit_dice import level_of
from mugging.systems.sheet import Item, Sheet, as_number


@dataclass(frozen=True, slots=True)
class Health:
    """An actor's hit points, where they are stored, and what the system does at 0.

    Attributes:
        path: None if there is nowhere to write them.
        temp: Temporary hit points, with those in `temp_effects`.
        temp_effects: The temporary hit points that active effects give, by the effect's id.
        floor: The least that the system stores, if it has a limit.
        zero_hp: None leaves it to the rule set.
        dead_at: Where the dying die.
    """

    path: str | None
    value: int | None
    max: int | None = None
    max_path: str | None = None
    temp: int = 0
    temp_path: str | None = None
    floor: int | None = None
    zero_hp: ZeroHp | None = None
    dead_at: int = -10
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
        dead_at: int = -10,
    ) -> Self:
        """The hit points that `sheet` has at these paths."""
        temp = (sheet.number(temp_path) if temp_path else None) or 0
        changes = [change for change in sheet.changes if change.key == temp_path]
        effects = {change.effect: points for change in changes if (points := as_number(change.value))}
        if any(as_number(change.value) is None for change in changes):
            temp, effects = 0, {}  # Points cannot be taken off a formula, so they are left out.
        value, most = sheet.number(path), sheet.number(max_path)
        return cls(path, value, most, max_path, temp, temp_path, floor, zero_hp, dead_at, effects)

    @property
    def stored_temp(self) -> int:
        """The temporary hit points that the sheet itself holds, without those of effects."""
        return max(self.temp - sum(self.temp_effects.values()), 0)

    @property
    def current(self) -> int | None:
        """The hit points, or None if they are empty: absent, or 0 of 0 as on a compendium monster."""
        return self.value if self.value or self.max else None


class Mark(TypedDict):
    """A status to put on the victim.

    Attributes:
        ids: The first of these that the world defines is used.
        ends_on_waking: Otherwise only Undo removes it.
        overlay: Whether its icon covers the token.
    """

    ids: list[str]
    ends_on_waking: bool
    overlay: bool


def mark(*ids: str, ends_on_waking: bool = False, overlay: bool = False) -> Mark:
    """A status to put on the victim."""
    return {"ids": list(ids), "ends_on_waking": ends_on_waking, "overlay": overlay}


UNCONSCIOUS = mark("unconscious", ends_on_waking=True, overlay=True)
PRONE = mark("prone")
DEAD = mark("dead", overlay=True)


class System(ABC):
    """Turns one game system's sheets into facts. What it leaves unsaid, `defaults` fills in or asks for."""

    actor_paths: ClassVar[tuple[str, ...]] = ()
    item_paths: ClassVar[tuple[str, ...]] = ()
    setting_keys: ClassVar[tuple[str, ...]] = ()
    """The keys of the system's own settings that it needs."""

    change_keys: ClassVar[tuple[str, ...]] = ()
    """The keys of the active-effect changes that it needs, the path of temporary hit points among them."""

    rolled_in_memory: ClassVar[tuple[str, ...]] = ()
    """The paths of hit points that the system rolls for a new token, but does not store."""

    helpless_statuses: ClassVar[frozenset[str]] = frozenset({"sleep", "paralysis"})
    """The statuses for sleep, paralysis and a hold spell. The default is Foundry's own."""

    wrestling_statuses: ClassVar[frozenset[str]] = frozenset()
    """Those of `helpless_statuses` that may also mean a wrestler's hold, so that the GM must confirm them."""

    signature: ClassVar[tuple[str, ...]] = ()
    """Paths that together tell its actors from every other system's, in an export that names no system."""

    lore_paths: ClassVar[tuple[str, ...]] = ()
    """Those of `actor_paths` that hold a monster's description."""

    race_paths: ClassVar[tuple[str, ...]] = ()
    """Those of `actor_paths` that may name a race."""

    type_paths: ClassVar[tuple[str, ...]] = ()
    """Those of `actor_paths` that may hold a creature type such as `undead`, or a list of them."""

    hit_dice_path: ClassVar[str] = ""
    """The one of `actor_paths` that holds a monster's hit dice, in a system that may not store its size."""

    round_seconds: ClassVar[int] = 60
    unarmored_ac: ClassVar[int] = 10
    """Descending. It is what the rules mean by AC 10 for a bare head."""

    def __init__(self, settings: Mapping[str, object]) -> None:
        self.settings = settings

    @abstractmethod
    def health(self, sheet: Sheet) -> Health:
        """Find the hit points."""

    @abstractmethod
    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the facts of a thief."""

    @abstractmethod
    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Offer the facts of `item`, in the hands of `sheet`."""

    @abstractmethod
    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the facts of a victim, other than hit points. A monster's AC is offered as `all_in_ac`."""

    def prepared(self, sheet: Sheet) -> bool:
        """Whether the system has worked out this sheet's derived values. If not, they are placeholders."""
        return not sheet.exported

    def derived(self, sheet: Sheet, path: str) -> int | None:
        """A number that the system works out at run time, if it has."""
        return sheet.number(path) if self.prepared(sheet) else None

    def in_use(self, sheet: Sheet, item: Item) -> bool:
        """Whether `item` is worn or held. Where a system does not say, all that is carried counts."""
        return True

    def gives_effects(self, sheet: Sheet, item: Item) -> bool:
        """Whether the active effects of `item` reach its owner."""
        return self.in_use(sheet, item)

    def creature_types(self, sheet: Sheet) -> list[str]:
        """The creature types that `sheet` names."""
        found = (each for path in self.type_paths for each in sheet.listed(path) or [sheet.text(path)])
        return [each for each in found if isinstance(each, str)]

    def hit_dice(self, sheet: Sheet) -> int | None:
        """A monster's whole hit dice, which hint at its size."""
        return as_number(level_of(sheet.raw(self.hit_dice_path)))

    def gear(self, sheet: Sheet, *types: str) -> list[Item]:
        """The items of any of `types` that are in use."""
        return [item for item in sheet.items_of(*types) if self.in_use(sheet, item)]

    def natural_ac_in(self, lore: str) -> int | None:
        """A monster's descending AC without its armour, if its lower-case description gives that."""
        return None

    def thac0_against(self, sheet: Sheet, attacker: Facts, armor_class: int) -> int | None:
        """For a system with an attack matrix: the THAC0 that needs the matrix's own roll at this AC."""
        return None

    def marks(self, sheet: Sheet, result: Result, hp_after: int) -> list[Mark]:
        """The statuses with which this system would show `result`, in the order to add them."""
        if result == "dead":
            return [DEAD]
        return [UNCONSCIOUS] if result in ("knocked_out", "dying") else []
