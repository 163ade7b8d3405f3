"""Coins and gear in each game system's own form, and a count of them that does not use the adapters.

`stocked(system, actor)` gives an actor 12 gp, 30 sp, a dagger in hand, 20 arrows, a backpack that holds a
rope and a pouch with a ring in it, an unidentified wand, a claw and a spell, if its system has them.
In ARS they have today's shape, and `with_coins_in_fields` gives that of 2023.
"""

import re
from collections import Counter
from copy import deepcopy
from typing import NamedTuple

from tests.support.actors import UNKNOWN, WORLDS, ars_item, item
from tests.support.encounters import ABSENT, FLAGS, get, put
from tests.support.scenarios import call
from tests.support.standin.sources import find

COINS = {"gp": 12, "sp": 30}
METALS = {"pp": "Platinum", "gp": "Gold", "ep": "Electrum", "sp": "Silver", "cp": "Copper"}
DAGGER, ARROWS, BACKPACK, ROPE, POUCH, RING, WAND = (
    item(name, "")["_id"] for name in ("Dagger", "Arrows", "Backpack", "Rope", "Pouch", "Ring", "Wand")
)
TRUE_NAME, ALIAS, UNIDENTIFIED = "Wand of Fire", "Odd stick", "Unidentified item"
PACKED = {"Rope": "Backpack", "Pouch": "Backpack", "Ring": "Pouch"}


class Form(NamedTuple):
    """How one system stores things. Paths start at `system`."""

    coins: str | None
    quantity: str
    gear: str = "item"
    container: tuple[str, dict] | None = None  # its type, and what else marks it
    inside: str | None = None  # on an item, the id of its container
    contents: str | None = None  # on a container
    in_use: dict | None = None
    secret: dict | None = None
    monsters_have_coins: bool = False


EQUIPPED = {"equipped": True}
FORMS = {
    "ars": Form(
        "currency.{}",
        "quantity",
        container=("container", {}),
        contents="itemList",
        in_use={"location.state": "equipped"},
        secret={"attributes.identified": False, "alias": ALIAS},
    ),
    "ose": Form(None, "quantity.value", "item", ("container", {}), "containerId", "itemIds", EQUIPPED),
    "hyp3e": Form(
        "money.{}.value",
        "quantity.value",
        "item",
        ("item", {"isContainer": True}),
        "containerId",
        "itemIds",
        EQUIPPED,
        {"identified": False, "realName": TRUE_NAME, "itemAlias": ALIAS},
    ),
    "basicfantasyrpg": Form("money.{}.value", "quantity.value"),
    "swords-wizardry": Form("treasure.{}", "quantity", monsters_have_coins=True),
    "adnd2e": Form(
        "currency.{}",
        "quantity",
        "equipment",
        ("equipment", {"container": True}),
        "location",
        in_use=EQUIPPED,
        secret={"identified": False},
    ),
    "dnd5e": Form(
        "currency.{}",
        "quantity",
        "loot",
        ("container", {}),
        "container",
        in_use=EQUIPPED | {"attuned": True},
        secret={"identified": False, "unidentified.name": ALIAS},
        monsters_have_coins=True,
    ),
    UNKNOWN: Form("coins.{}", "quantity", "gear", in_use=EQUIPPED),
}


def thing(system, name, kind=None, count=1, **values):
    kind = kind or FORMS[system].gear
    made = item(name, kind)
    if system == "ars":
        made = ars_item(name, kind, "carried", cost={"value": 0, "currency": "gp"})
    for path, value in {FORMS[system].quantity: count, **values}.items():
        put(made, f"system.{path}", value)
    return made


def ars_coins(coin, count, **values):
    """A heap of coins as today's ARS keeps it."""
    name = f"{METALS[coin]} Coins"
    return thing("ars", name, "currency", count, weight=0.1, **{"cost.currency": coin} | values)


def ars_pack(outer, *contents):
    """List the `contents` in an ARS item. Gives it, and them."""
    for each in contents:
        about = {"id": each["_id"], "uuid": f"Actor.Owner.Item.{each['_id']}", "quantity": 1}
        outer["system"]["itemList"].append(about | {"name": each["name"], "type": each["type"]})
    return [outer, *contents]


def with_coins_in_fields(data):
    """An ARS actor's source as the version of 2023 keeps it, which has no `currency` items."""
    coins = {coin: wealth("ars", data)[coin] for coin in METALS}
    items = [each for each in data["items"] if each["type"] != "currency"]
    return data | {"items": items, "system": data["system"] | {"currency": coins}}


def stocked(system, actor):
    """The same `Actor`, with its armour and weapons replaced by the standard goods."""
    form, data = FORMS[system], deepcopy(actor.data)
    claw = {"type.value": "natural"} if system == "dnd5e" else {}
    data["items"] = [each for each in data["items"] if each["type"] == "class"] + [
        thing(system, "Dagger", "weapon", **form.in_use or {}),
        thing(system, "Arrows", count=20),
        thing(system, "Claw", "weapon", **claw),
        thing(system, "Sleep", "spell") if system == "ars" else item("Sleep", "spell"),
        *_pack(system),
    ]
    if form.secret:
        name = ALIAS if system == "hyp3e" else TRUE_NAME
        data["items"].append(thing(system, "Wand", **form.secret) | {"name": name})
    if system == "ars":
        data["items"] += [ars_coins(coin, count) for coin, count in COINS.items()]
    elif system == "ose":
        data["items"] += [thing(system, coin.upper(), count=n, treasure=True) for coin, n in COINS.items()]
    elif form.monsters_have_coins or data["type"] == "character":
        for coin, count in COINS.items():
            put(data, f"system.{form.coins.format(coin)}", str(count) if system == "hyp3e" else count)
    elif system != UNKNOWN:
        put(data, "flags.mugging.purseDice", {"version": 1, "text": "12 gp, 30 sp"})
    return actor._replace(data=data)


def _pack(system):
    form = FORMS[system]
    things = {name: thing(system, name) for name in ("Rope", "Ring")}
    if not form.container:
        return things.values()
    kind, marks = form.container
    things |= {name: thing(system, name, kind, **marks) for name in ("Backpack", "Pouch")}
    for inner, outer in ((things[a], things[b]) for a, b in PACKED.items()):
        if form.inside:
            inner["system"][form.inside] = outer["_id"]
        if system == "ars":
            ars_pack(outer, inner)
        elif form.contents:
            outer["system"].setdefault(form.contents, []).append(inner["_id"])
    return things.values()


def _count(system, source):
    count = get(source, f"system.{FORMS[system].quantity}")
    return 1 if count is ABSENT else count


def _true_name(system, source):
    if system == "ars" and source["type"] == "currency":
        return source["system"]["cost"]["currency"]
    if system == "ose" and (coin := re.search(r"\b[pgesc]p\b", source["name"].lower())):
        return coin[0]
    names = [get(source, "flags.mugging.disguise.name"), get(source, "system.realName"), source["name"]]
    return next(name for name in names if name is not ABSENT)


def wealth(system, actor):
    """How many of each coin and each item an actor's source holds. Items go by their true names."""
    total, path = Counter(), FORMS[system].coins
    for source in (actor, *actor["items"]):
        for coin in METALS:
            places = [f"flags.mugging.{purse}.coins.{coin}" for purse in ("purse", "tokenPurse")]
            for place in [*places, f"system.{path.format(coin)}"] if path else places:
                total[coin] += 0 if (count := get(source, place)) is ABSENT else int(count or 0)
    for source in actor["items"]:
        total[_true_name(system, source)] += _count(system, source)
    assert min(total.values()) >= 0
    return +total


def packing(system, actor):
    """The name of each item's container, by the item's name. Both ends of a link must agree."""
    form, items = FORMS[system], actor["items"]
    names = {each["_id"]: each["name"] for each in items}
    by_item = {each["name"]: names[outer] for each in items if (outer := each["system"].get(form.inside))}
    by_container = {
        names[entry["id"] if system == "ars" else entry]: each["name"]
        for each in items
        for entry in each["system"].get(form.contents, [])
    }
    assert not (form.inside and form.contents) or by_item == by_container
    return by_item or by_container


def named(actor, name):
    [found] = (each for each in actor["items"] if each["name"] == name)
    return found


class Heist:
    """Plays the module's part in a robbery, on two actors' sources."""

    def __init__(self, system, thief, victim):
        self.system, self.thief, self.victim = system, deepcopy(thief), deepcopy(victim)
        self._requests = 0

    def holder(self, actor):
        wants = FLAGS["systems"].get(self.system, FLAGS["any_system"])

        def read(source, paths):
            values = {path: get(source, path) for path in paths if get(source, path) is not ABSENT}
            return {"name": source["name"], "type": source["type"], "values": values}

        ours = actor.get("flags", {}).get("mugging", {})
        purse = {key: value for key, value in ours.get("purse", {}).items() if key != "version"}
        return read(actor, wants["goods_actor_paths"]) | {
            "uuid": f"Actor.{actor['name']}",
            "purse": purse | {"dice": ours.get("purseDice", {}).get("text", "")},
            "items": [
                read(each, wants["goods_item_paths"]) | {"id": each["_id"], "hidden": "hidden" in each}
                for each in actor["items"]
            ],
        }

    def request(self, op, **more):
        self._requests += 1
        about = {"system": self.system, "victim": self.holder(self.victim), "unknown": UNIDENTIFIED}
        if op != "search":
            about |= {"thief": self.holder(self.thief), "id_start": f"{self._requests:011}"}
        return {"op": op} | about | more

    def send(self, op, **more):
        return call(**self.request(op, **more))

    def search(self):
        reply = self.send("search")
        assert reply["ok"], reply
        return reply

    @property
    def finds(self):
        """How many there are of each coin and item."""
        return {each["coin"] or each["name"]: each["count"] for each in self.search()["finds"]}

    @property
    def ticked(self):
        """For each find, whether the GM sees it ticked."""
        return {each["coin"] or each["name"]: not each["doubtful"] for each in self.search()["finds"]}

    def approvals(self, but=()):
        return [[{"key": each["key"]} for each in self.search()["finds"] if each["key"] not in but]]

    def rob(self, take="everything", but=(), **more):
        """`take` may give counts by key. The GM strikes off the keys in `but`."""
        approvals = more.pop("approvals", None) or self.approvals(but)
        picks = take if isinstance(take, str) else [{"key": key, "count": n} for key, n in take.items()]
        reply = self.send("rob", take=picks, approvals=approvals, **more)
        assert "transfer" in reply, reply
        transfer(reply["transfer"], self.victim, self.thief)
        return reply

    def give_back(self, robbed):
        reply = self.send("give_back", loot=robbed["loot"], approvals=what_is_left(robbed))
        assert reply["ok"], reply
        transfer(reply["transfer"], self.thief, self.victim)
        return reply

    @property
    def wealths(self):
        return wealth(self.system, self.thief), wealth(self.system, self.victim)


def what_is_left(reply):
    """The approvals as they stand after a robbery."""
    return [each["approved"] for each in reply["left"]]


def transfer(changes, giver, taker):
    for actor, other, side in ((taker, giver, changes["to_taker"]), (giver, taker, changes["to_giver"])):
        for arrival in side["arrivals"]:
            assert not find(actor["items"], arrival["id"])
            source = deepcopy(find(other["items"], arrival["copy_of"])) if arrival["copy_of"] else {}
            for each in arrival["values"]:
                put(source, each["path"], each["value"])
            actor["items"].append(source | {"_id": arrival["id"]})
        for edit in side["edits"]:
            put(find(actor["items"], edit["item"]) if edit["item"] else actor, edit["path"], edit["value"])
        for departure in side["departures"]:
            actor["items"].remove(find(actor["items"], departure["id"]))


def robbery_requests():
    """One request for each of the robbery's operations."""
    world = WORLDS["dnd5e"]
    heist = Heist("dnd5e", world.thief().data, stocked("dnd5e", world.guard(5)).data)
    requests = [heist.request("search"), heist.request("rob", take="everything", approvals=heist.approvals())]
    requests.append(heist.request("give_back", loot=heist.rob()["loot"]))
    return [*requests, {"op": "recount", "counts": [{"add": 2, "value": "3", "now": "1"}]}]
