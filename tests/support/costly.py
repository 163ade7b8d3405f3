"""Rule files and scenarios that take the most work, for the tests of the limits and for the benchmark."""

from itertools import pairwise

from mugging.systems import adapter
from tests.support.goods import FORMS
from tests.support.rule_files import ATTACK, DAMAGE, SAVE, rule
from tests.support.scenarios import call

WEAPON_DAMAGE = DAMAGE | {"dice": "weapon_damage"}

# As many checks as a file may have, each of which reads both the blow and the hit points.
COSTLY_CHECK = SAVE | {"at_least": "10 + min(hp_left, 5) // 400", "plus": "blow // 400"}
COSTLY_RULE = rule(WEAPON_DAMAGE, *[COSTLY_CHECK] * 7)

# As many checks, but they read only the hit points that are left.
BY_HP_LEFT = rule(
    ATTACK,
    WEAPON_DAMAGE | {"real": "blow // 100"},
    *(SAVE | {"dice": "1d100", "at_least": f"hp_left // 8 + {number}"} for number in range(7)),
)

NOBODY_DIES = {"zero_hp": "con_check", "dead_at": -1000}


def heavy(damage="20d20", hp="20d20", **more):
    """A scenario with large dice, in which every total goes through all the steps."""
    return {
        "weapon": {"kind": "blunt", "damage": damage},
        "victim": {"hp": hp},
        "options": NOBODY_DIES,
    } | more


def copies(text, count=8):
    """Files for `others` that differ only in a comment, so that each must be loaded."""
    return [{"id": f"own{number}", "text": f"{text}# {number}\n"} for number in range(count)]


def typed_roster(damage, hp, thieves=4, victims=1, **more):
    """A `roster` request. No two thieves have the same dice, so they share nothing."""
    weapons = ({"weapon.kind": "blunt", "weapon.damage": f"{damage}-{number}"} for number in range(thieves))
    return {
        "op": "roster",
        "thieves": [{"values": weapon} for weapon in weapons],
        "victims": [{"values": {"victim.hp": hp}}] * victims,
        "options": NOBODY_DIES,
    } | more


def long_formulas():
    """The slowest file to load: its length is all formulas, and every check needs most of them."""
    ones = "+".join(["(" + "+".join("1" * 10) + ")"] * 8)
    names = ["hp", *(f"a{number}" for number in range(96))]
    lets = [(name, f"{before}+{ones}") for before, name in pairwise(names)]
    steps = [
        SAVE | {"let": dict(lets[start : start + 20]), "at_least": names[min(start + 20, 96)]}
        for start in range(0, 160, 20)
    ]
    return rule(*(step | {"wording": {"passed": f"{{{step['at_least']}}}"}} for step in steps))


def unknown_names():
    """A file with as many mistakes as fit, each of which looks like a known name."""
    lets = ({f"a{step}x{n}": f"strenth_damag{step}{n}" for n in range(20)} for step in range(9))
    return rule(*(SAVE | {"let": let} for let in lets))


def hoard(system, shape, count):
    """An inventory of `count` items: `loose`, in one `bag`, `nested` in each other, or heaps of `coins`."""
    layout, form = adapter(system).inventory_layout, FORMS[system]
    items = [
        {"id": str(n), "name": f"Thing {n}", "type": form.gear, "values": {f"system.{form.quantity}": 1}}
        for n in range(count)
    ]
    for number, item in enumerate(items):
        if shape == "coins" and system == "dnd5e":
            item["type"] = "container"
            item["values"][layout.container_coin_path.format("gp")] = 3
        elif shape == "coins":
            item |= {"name": "Gold coins", "type": "currency" if system == "ars" else form.gear}
        elif shape != "loose" and number:
            outer = items[0 if shape == "bag" else number - 1]
            outer["type"] = "container"
            if layout.container_path:
                item["values"][layout.container_path] = outer["id"]
            if layout.contents_path:
                entry = {"id": item["id"]} if system == "ars" else item["id"]
                outer["values"].setdefault(layout.contents_path, []).append(entry)
    return {"type": "character", "items": items}


def robbery(system, victim, approvals=1, take="everything", thief=()):
    """A `rob` request in which all that the `victim` has is approved. `thief` is the thief's items."""
    about = {"system": system, "victim": victim, "unknown": "?"}
    approved = [{"key": find["key"]} for find in call(op="search", **about)["finds"]]
    thief = {"type": "character", "items": list(thief)}
    return {"op": "rob", **about, "thief": thief, "approvals": [approved] * approvals, "take": take}


def giving_back(rob):
    """The `give_back` request that undoes `rob`, from a victim of whom it left nothing."""
    robbed, by_id = call(**rob), {item["id"]: item for item in rob["victim"]["items"]}
    arrived = [
        by_id.get(each["copy_of"], {"name": "Gold coins", "type": "currency"})
        | {"id": each["id"], "values": {value["path"]: value["value"] for value in each["values"]}}
        for each in robbed["transfer"]["to_taker"]["arrivals"]
    ]
    own = {
        each["path"]: each["value"] for each in robbed["transfer"]["to_taker"]["edits"] if not each["item"]
    }
    thief = {"type": "character", "values": own, "items": [*rob["thief"]["items"], *arrived]}
    request = {key: value for key, value in rob.items() if key != "take"}
    return request | {
        "op": "give_back",
        "victim": {"type": "character"},
        "thief": thief,
        "loot": robbed["loot"],
    }
