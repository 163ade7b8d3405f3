"""How much one actor may hold, live or exported."""

import json

import pytest

from mugging.sheets.limits import MOST
from mugging.sheets.sheet import Item
from tests.support.actors import WORLDS, item
from tests.support.encounters import Ambush, change
from tests.support.scenarios import call

ANSWER = {"name": "size", "value": "M"}

LIVE = {
    "items": lambda count: {"items": [{}] * count},
    "weapons": lambda count: {"items": [{"type": "Weapon"}] * count},
    "classes": lambda count: {"items": [{"type": "class"}] * count},
    "effects": lambda count: {"effects": [[]] * count},
    "changes": lambda count: {"changes": [{"key": "k"}] * count},
    "statuses": lambda count: {"statuses": ["x"], "effects": [["x"] * (count - 1)]},
    "answers": lambda count: {"remembered": [ANSWER], "items": [{"Remembered": [ANSWER] * (count - 1)}]},
}
EXPORTED = {
    "items": LIVE["items"],
    "weapons": LIVE["weapons"],
    "classes": LIVE["classes"],
    "effects": lambda count: {"effects": [{}], "items": [{"effects": [{}] * (count - 1)}]},
    "changes": lambda count: {"effects": [{"changes": [{}] * count}]},
    "statuses": lambda count: {"effects": [{"statuses": ["x"] * count}]},
    "answers": lambda count: {"flags": {"mugging": {"facts": {"version": 1, "values": [ANSWER] * count}}}},
}


def live(what, count):
    return call(op="read", system="ose", attacker={}, victim=LIVE[what](count))


def exported(what, count):
    return call(op="export", text=json.dumps(WORLDS["ose"].guard(5).data | EXPORTED[what](count)))


@pytest.mark.parametrize("send", [live, exported])
@pytest.mark.parametrize("what", LIVE)
def test_an_actor_is_read_up_to_each_limit_and_refused_past_it(what, send):
    assert send(what, MOST[what])["ok"]
    error = send(what, MOST[what] + 1)["error"]
    assert (error["code"], error["values"]["count"]) == ("actor_too_large", MOST[what] + 1)
    assert what in error["message"]
    assert f"at most {MOST[what]}" in error["message"]


def test_too_many_items_are_refused_before_any_is_looked_at():
    reply = call(op="read", system="ose", attacker={}, victim={"items": ["no item"] * (MOST["items"] + 1)})
    assert reply["error"]["code"] == "actor_too_large"


@pytest.mark.parametrize("victim", [{"items": ["no item"]}, "no sheet"])
def test_what_cannot_be_counted_is_still_named_as_wrong(victim):
    assert call(op="read", system="ose", attacker={}, victim=victim)["error"]["code"] == "not_object"


@pytest.mark.parametrize("system", ["ose", "hyp3e", "adnd2e"])
def test_a_heap_of_armor_is_sorted_without_comparing_each_piece_with_the_others(system, monkeypatch):
    compared = []
    monkeypatch.setattr(Item, "__eq__", lambda *pair: compared.append(pair))
    ambush = Ambush(system).mug_the_thief()
    shield = {"type": "shield", "isShield": True, "equipped": True}
    ambush.guard["items"] += [item(f"Shield {number}", "armor", **shield) for number in range(50)]
    assert (ambush.send("read")["ok"], compared) == (True, [])


def test_a_list_too_long_to_be_real_is_not_read():
    ambush = Ambush("ose")
    change(ambush.club, {"tags": ["Blunt"] * 101})
    assert ambush.facts()["weapon.kind"]["source"] == "assumed"


def test_an_actor_whose_items_have_thousands_of_long_names_is_refused():
    def read(count):
        return call(op="read", system="ose", attacker={}, victim={"items": [{"name": "x" * 150}] * count})

    assert read(MOST["letters"] // 100)["ok"]
    assert "60100 characters in its items' names" in read(MOST["letters"] // 100 + 1)["error"]["message"]
