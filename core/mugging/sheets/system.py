"""What every game-system adapter provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from mugging.adnd.hit_dice import level_of
from mugging.rules.outcome import Result
from mugging.sheets import weapon_names
from mugging.sheets.facts import Facts
from mugging.sheets.health import Health
from mugging.sheets.inventory_layout import InventoryLayout
from mugging.sheets.sheet import Document, Item, Sheet, first, minus
from mugging.sheets.statuses import DEAD, UNCONSCIOUS, Status, status


class System(ABC):
    """Turns one game system's sheets into facts. `defaults` fills in what it leaves out."""

    inventory_layout: ClassVar[InventoryLayout]
    """Where its actors keep coins and gear."""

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
    """The `helpless_statuses` that may only mean a wrestling hold, which the GM must confirm."""

    bonds: ClassVar[Status] = status("restrain")
    """The status of someone who is tied up. The default is Foundry's own."""

    skill_paths: ClassVar[tuple[str, str]] = ("", "")
    """The item paths of a thief skill's die and its target number."""

    signature: ClassVar[tuple[str, ...]] = ()
    """Paths that only this system's actors all have. They identify an export that names no system."""

    lore_paths: ClassVar[tuple[str, ...]] = ()
    """The `actor_paths` that hold a monster's description."""

    race_paths: ClassVar[tuple[str, ...]] = ()
    """The `actor_paths` that may name a race."""

    type_paths: ClassVar[tuple[str, ...]] = ()
    """The `actor_paths` that may hold a creature type such as `undead`, or a list of them."""

    hit_dice_path: ClassVar[str] = ""
    """The path that `hit_dice` reads."""

    equipped_path: ClassVar[str] = ""
    """The item path that `in_use` reads."""

    derived_path: ClassVar[str] = ""
    """A path that holds a number only once the system has worked out a sheet's derived values."""

    ascending_setting: ClassVar[str] = ""
    """The setting that makes a sheet show its ascending AC and attack bonus."""

    round_seconds: ClassVar[int] = 60
    unarmored_ac: ClassVar[int] = 10
    """The descending AC of an unarmoured person. It replaces the rules' AC 10 for a bare head."""

    def __init_subclass__(cls) -> None:
        """Every adapter also reads which items are kept elsewhere, and what is in those."""
        elsewhere = cls.inventory_layout.kept_elsewhere
        links = (
            [cls.inventory_layout.container_path or cls.inventory_layout.contents_path] if elsewhere else []
        )
        cls.item_paths = tuple(dict.fromkeys((*cls.item_paths, *elsewhere, *links)))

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
        return not sheet.exported and (not self.derived_path or sheet.number(self.derived_path) is not None)

    def derived(self, sheet: Sheet, path: str) -> int | None:
        """The number at `path` that the system derives at run time, or None if it has not done so."""
        return sheet.number(path) if self.prepared(sheet) else None

    @property
    def ascending(self) -> bool:
        """Whether this world uses ascending numbers."""
        return self.settings.get(self.ascending_setting) is True

    def descending(self, document: Document, down: str, up: str) -> int | None:
        """A descending AC or THAC0, from `down` or as 19 minus `up`. The form that the world uses wins."""
        forms = document.number(down), minus(19, document.number(up))
        return first(*reversed(forms)) if self.ascending else first(*forms)

    def in_use(self, sheet: Sheet, item: Item) -> bool:
        """Whether `item` is worn or held. Where a system does not say, all that is carried counts."""
        return item.flag(self.equipped_path) is not False

    def gives_effects(self, sheet: Sheet, item: Item) -> bool:
        """Whether the active effects of `item` reach its owner."""
        return self.in_use(sheet, item)

    def is_real_weapon(self, item: Item) -> bool:
        """Whether `item` is something to strike with, as opposed to an attack with the body."""
        return not weapon_names.is_natural(item.name)

    def damage_bonus(self, sheet: Sheet) -> int:
        """What the actor adds to the damage of an improvised weapon, besides Strength."""
        return 0

    def skill_target(self, sheet: Sheet, skill: Item) -> int | None:
        """The number that the roll for `skill` is compared with. None if a part of it is a formula."""
        return skill.number(self.skill_paths[1])

    def rolls_under(self, skill: Item) -> bool:
        """Whether the item `skill` succeeds on a roll at or below its target number."""
        return True

    def creature_types(self, sheet: Sheet) -> list[str]:
        """The creature types that `sheet` names."""
        found = (each for path in self.type_paths for each in sheet.listed(path) or [sheet.text(path)])
        return [each for each in found if isinstance(each, str)]

    def hit_dice(self, sheet: Sheet) -> object:
        """A monster's hit dice, as the sheet has them."""
        return sheet.raw(self.hit_dice_path)

    def monster_level(self, sheet: Sheet) -> object:
        """A monster's level from its hit dice, or whatever the sheet holds if that is unreadable."""
        return level_of(self.hit_dice(sheet))

    def gear(self, sheet: Sheet, *types: str) -> list[Item]:
        """The items of any of `types` that are in use."""
        return [item for item in sheet.items_of(*types) if self.in_use(sheet, item)]

    def natural_ac_in(self, lore: str) -> int | None:
        """A monster's descending AC without its armour, if its lower-case description gives that."""
        return None

    def thac0_against(self, sheet: Sheet, attacker: Facts, armor_class: int) -> int | None:
        """The THAC0 that gives the same roll to hit as the attack matrix at this AC, if there is one."""
        return None

    def statuses_for(self, sheet: Sheet, result: Result, hp_after: int) -> list[Status]:
        """The statuses with which this system would show `result`, in the order to add them."""
        if result == "dead":
            return [DEAD]
        return [UNCONSCIOUS] if result in ("knocked_out", "dying") else []
