"""The victims' sheets, shaped like a real ARS character's, and a count of them that is the soak's own."""

from collections import Counter

from tests.support.actors import WORLDS, ars_unarmed
from tests.support.goods import ALIAS, TRUE_NAME, ars_coins, ars_pack, named, stocked, thing

PURSE = {"cp": 7}
"""What a guard's purse comes to. It has no dice, so that the account knows it before it is rolled."""

IN_THE_BOOK = "Light"
"""A spell that comes with its book, and has no row or mention of its own."""

NEVER_TAKEN = {"Mule", "Tent", "pp", "Sleep", "Brawl", "Grapple", "Overbear"}


def _carrying_goods(actor):
    """At most twelve things can be found, so that a line in the chat names them all."""
    actor = stocked("ars", actor)
    items = actor.data["items"]
    left_behind = {"location.state": "nocarried"}
    for name in ("Claw", "Rope"):
        items.remove(named(actor.data, name))
    backpack, pouch = (named(actor.data, name) for name in ("Backpack", "Pouch"))
    backpack["system"]["itemList"].clear()
    items += [
        *ars_pack(backpack, pouch, thing("ars", "Ruby", count=0))[2:],
        *ars_pack(pouch, ars_coins("ep", 9))[1:],
        thing("ars", "Scroll of Fear", "spell", **{"attributes.type": "Scroll"}),
        *ars_pack(thing("ars", "Spell Book", "container"), thing("ars", IN_THE_BOOK, "spell")),
        *ars_pack(
            thing("ars", "Mule", "container", **left_behind),
            thing("ars", "Tent", **left_behind),
            ars_coins("pp", 40, **left_behind),
        ),
    ]
    return actor


def guard():
    actor = _carrying_goods(WORLDS["ars"].guard(20))
    text = ", ".join(f"{count} {coin}" for coin, count in PURSE.items())
    actor.data["flags"] = {"mugging": {"purseDice": {"version": 1, "text": text}}}
    return actor


def character():
    actor = _carrying_goods(WORLDS["ars"].thief())
    actor.data["items"] += ars_unarmed()
    return actor


def count(actor):
    """How many an actor's source has of each coin and item, by the name that a thief knows it by.

    Fails if a container lists what is not there, or a coin is where today's ARS would not count it.
    """
    name, items, total = actor["name"], actor["items"], Counter()
    for item in items:
        system = item["system"]
        known_as = ALIAS if item["name"] == TRUE_NAME else item["name"]
        total[system["cost"]["currency"] if item["type"] == "currency" else known_as] += system["quantity"]
        assert system["quantity"] >= 0, f"{name} has {system['quantity']} of {item['name']}"
    listed = Counter(entry["id"] for item in items for entry in item["system"].get("itemList", []))
    assert listed <= Counter(item["_id"] for item in items), f"{name}'s containers list too much: {listed}"
    in_fields = actor["system"]["currency"]
    assert not any(int(each or 0) for each in in_fields.values()), f"{name} has coins in fields: {in_fields}"

    ours = actor["flags"].get("mugging", {})
    purses = [ours[key] for key in ("purse", "tokenPurse") if key in ours]
    for purse in purses:
        total.update(purse.get("coins", {}))
    if "purseDice" in ours and not any(purse.get("rolled") for purse in purses):
        total.update(PURSE)
    return +total
