"""What each game system changes in Foundry, as far as a module's writes can meet it."""

from dataclasses import dataclass, field


def status(name, **more):
    """An entry of `CONFIG.statusEffects`."""
    return {"id": name, "name": name.capitalize(), "img": f"icons/svg/{name}.svg", **more}


def _fixed(name, **more):
    return status(name, _id=f"dnd5e{name}".ljust(16, "0")[:16], **more)


CORE_STATUSES = tuple(
    status(name)
    for name in (
        *("dead", "unconscious", "sleep", "stun", "prone", "restrain", "paralysis", "fly", "blind", "deaf"),
        *("silence", "fear", "burning", "frozen", "shock", "corrode", "bleeding", "disease", "poison"),
        *("curse", "regen", "degen", "hover", "burrow", "upgrade", "downgrade", "invisible", "target"),
        *("eye", "bless", "fireShield", "coldShield", "magicShield", "holyShield"),
    )
)


@dataclass(frozen=True)
class System:
    """A game system. Only dnd5e's `bar` was read in a manifest; the others are the path of hit points."""

    id: str
    bar: str | None = "hp"  # `primaryTokenAttribute`
    round_time: int = 0
    actor_types: tuple = ("character", "npc")
    item_types: tuple = ("item", "weapon", "armor")
    statuses: tuple = CORE_STATUSES
    statuses_as_object: bool = False  # `CONFIG.statusEffects` is a plain object, keyed by id
    riders: dict = field(default_factory=dict)  # a status, and the one that is created after it
    settings: dict = field(default_factory=dict)
    turn_time: int = 0
    # Deleting through the actor's own method recomputes hit points: 0 of 0 for a character with no class.
    recomputes_hp_on_delete: bool = False
    # The actor's own methods also copy and delete the items that a container's `itemList` names.
    actor_moves_contents: bool = False
    # Each GM's tab equips a new weapon or armour, and nothing waits for that.
    gms_equip_new_arms: bool = False
    # A new item's `realName` becomes its name. Without the option `fromDrop`, it also leaves its container.
    creation_resets_name: bool = False
    # A new item on an NPC is equipped, unless its data says otherwise.
    npcs_equip_new_items: bool = False
    # Items by UUID. If there are any, an item's `system.asGear()` gives the one that it was made from.
    gear_compendium: dict = field(default_factory=dict)
    # `applyHealthChange` removes `unconscious` from someone it leaves above 0, out of combat.
    health_change_wakes: bool = False
    immunities_path: str | None = None  # the statuses listed here are removed from the actor's
    version: str = "1.0.0"


SHORTSWORD_UUID = "Compendium.dnd5e.equipment24.Item.shortsword000000"
_SHORTSWORD = {
    "name": "Shortsword",
    "type": "weapon",
    "system": {"identified": True, "container": None, "damage": {"base": {"number": 1, "denomination": 6}}},
}

_KNOWN = (
    System(
        "ars",
        "attributes.hp",
        60,
        ("character", "npc", "lootable"),
        ("item", "weapon", "armor", "container", "potion", "currency", "spell", "skill", "ability", "class"),
        statuses=(*CORE_STATUSES, status("dying")),
        settings={"ars.systemVariant": "0"},
        turn_time=600,
        recomputes_hp_on_delete=True,
        actor_moves_contents=True,
        gms_equip_new_arms=True,
    ),
    System("ose", actor_types=("character", "monster")),
    System(
        "hyp3e",
        round_time=10,
        actor_types=("character", "npc", "merchant", "treasure", "itemToken"),
        health_change_wakes=True,
        creation_resets_name=True,
    ),
    System(
        "basicfantasyrpg",
        "hitPoints",
        actor_types=("character", "monster", "siegeEngine", "stronghold", "vehicle"),
    ),
    System("swords-wizardry", actor_types=("character", "npc", "container")),
    System(
        "adnd2e",
        "attributes.hp",
        actor_types=("character", "npc", "creature"),
        statuses=(*CORE_STATUSES, status("entangled")),
    ),
    System(
        "dnd5e",
        "attributes.hp",
        6,
        statuses=(
            *map(_fixed, ("dead", "bleeding", "incapacitated", "invisible", "prone", "restrained")),
            _fixed("unconscious", statuses=["incapacitated"]),
            _fixed("sleeping", statuses=["incapacitated", "unconscious"]),
        ),
        riders={"unconscious": "prone"},
        npcs_equip_new_items=True,
        gear_compendium={SHORTSWORD_UUID: _SHORTSWORD},
        immunities_path="system.traits.ci.value",
    ),
)


def system_named(name):
    """The known system with this id, or else one that changes nothing."""
    return next((system for system in _KNOWN if system.id == name), System(name))
