"""Rule files and scenarios that take the most work, for the tests of the limits and for the benchmark."""

from itertools import pairwise

from tests.support.rule_files import ATTACK, DAMAGE, SAVE, rule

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
