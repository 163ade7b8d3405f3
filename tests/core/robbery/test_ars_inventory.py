"""Robberies in ARS, on today's sheets and on those of 2023."""

from collections import Counter
from copy import deepcopy

import pytest

from tests.support.actors import WORLDS
from tests.support.encounters import put
from tests.support.goods import (
    ALIAS,
    COINS,
    FORMS,
    Heist,
    ars_coins,
    ars_pack,
    named,
    packing,
    stocked,
    thing,
    transfer,
    with_coins_in_fields,
)
from tests.support.more_actors import needs_more_actors, real_actor

ARS = WORLDS["ars"]
AWAY = {"location.state": "nocarried"}


def robbing(*goods, thief=None):
    return Heist("ars", thief or ARS.thief().data | {"items": []}, ARS.guard(5).data | {"items": list(goods)})


def heaps(actor):
    """The coin, the count and the state of each `currency` item."""
    found = (each["system"] for each in actor["items"] if each["type"] == "currency")
    return [(each["cost"]["currency"], each["quantity"], each["location"]["state"]) for each in found]


@pytest.mark.parametrize("thief", [ARS.thief(), ARS.guard(5)], ids=["character", "npc"])
@pytest.mark.parametrize("fields", [{}, {"gp": "0", "cp": ""}])
def test_a_thief_who_has_no_coins_gets_them_as_an_item(thief, fields):
    heist = robbing(ars_coins("gp", 12), thief=thief.data)
    heist.thief["system"]["currency"] = dict(fields)
    heist.rob()
    assert named(heist.thief, "Gold Coins")["system"] == {
        "quantity": 12,
        "weight": 0.1,
        "cost": {"value": 0, "currency": "gp"},
        "location": {"state": "carried"},
        "attributes": {"identified": True},
    }
    assert (heist.thief["system"]["currency"], heist.finds) == (fields, {})


def test_coins_join_a_heap_that_the_thief_carries_and_never_one_on_her_horse():
    heist = robbing(ars_coins("gp", 12), ars_coins("sp", 30))
    horse = ars_pack(thing("ars", "Horse", "container", **AWAY), ars_coins("sp", 100))
    heist.thief["items"] = [ars_coins("gp", 0), *horse]
    before = deepcopy(heist.thief)
    robbed = heist.rob()
    assert heaps(heist.thief) == [("gp", 12, "carried"), ("sp", 100, "carried"), ("sp", 30, "carried")]
    heist.give_back(robbed)
    assert heist.thief == before


def test_undo_takes_spent_coins_from_what_the_thief_carries_before_what_she_keeps_at_home():
    heist = robbing(ars_coins("gp", 12))
    robbed = heist.rob()
    put(named(heist.thief, "Gold Coins"), "system.quantity", 2)
    heist.thief["items"][:0] = [ars_coins("gp", 50, **AWAY) | {"_id": "home"}, ars_coins("gp", 4)]
    assert heist.give_back(robbed)["missing"] == []
    assert heaps(heist.thief) == [("gp", 44, "nocarried"), ("gp", 0, "carried")]


def test_on_the_sheets_of_2023_coins_move_between_the_fields():
    thief, victim = map(with_coins_in_fields, (ARS.thief().data, stocked("ars", ARS.guard(5)).data))
    heist = Heist("ars", thief, victim)
    before = heist.wealths
    robbed = heist.rob()
    assert (+Counter(heist.thief["system"]["currency"]), heaps(heist.thief), heist.finds) == (COINS, [], {})
    heist.give_back(robbed)
    assert heist.wealths == before


@pytest.mark.parametrize(
    ("item_types", "field", "owned", "in_field"),
    [
        (["item", "currency"], 0, [], False),
        (["item"], "0", [], True),
        ([], "3", [], True),
        ([], 0, [ars_coins("cp", 1)], False),
    ],
)
def test_the_versions_types_of_item_say_where_coins_go_or_else_the_thiefs_sheet_does(
    item_types, field, owned, in_field
):
    heist = robbing(ars_coins("gp", 12))
    heist.thief["items"] += owned
    put(heist.thief, "system.currency.gp", field)
    heist.rob(item_types=item_types)
    assert heist.wealths[0]["gp"] == int(field) + 12
    assert (heist.thief["system"]["currency"]["gp"] != field) is in_field


@pytest.mark.parametrize(
    ("name", "cost", "coin", "found"),
    [("Crowns", 0, "ep", "ep"), ("Crowns", 1, "sp", "sp"), ("Trade bar", 50, "gp", "Trade bar")],
)
def test_a_heaps_coin_is_that_of_its_cost_whatever_its_name(name, cost, coin, found):
    heap = thing("ars", name, "currency", 3) | {"name": name}
    put(heap, "system.cost", {"value": cost, "currency": coin})
    assert robbing(heap).finds == {found: 3}


def test_the_container_that_holds_the_coins_is_listed_first_unless_those_are_held_back():
    pouch, gold = ars_pack(thing("ars", "Pouch", "container"), ars_coins("gp", 62))
    rope = thing("ars", "Rope")
    sack, *_ = ars_pack(thing("ars", "Sack", "container"), rope, pouch)
    heist = robbing(thing("ars", "Wand"), sack, rope, pouch, gold, ars_coins("sp", 1))

    def shown(**more):
        return [each["coin"] or each["name"] for each in heist.rob({}, **more)["left"][0]["finds"]]

    assert list(heist.finds) == shown() == ["sp", "Sack", "Pouch", "gp", "Rope", "Wand"]
    assert shown(but=[f"{gold['_id']}:gp"]) == ["sp", "Wand", "Sack", "Rope", "Pouch"]


def spell_book(**values):
    spells = thing("ars", "Sleep", "spell"), thing("ars", "Light", "spell", 0)
    return ars_pack(thing("ars", "Book", "container", **values), *spells)


def test_a_scroll_is_found_and_a_book_brings_its_spells_there_and_back():
    scroll = thing("ars", "Scroll of Web", "spell", **{"attributes.type": "Scroll"})
    heist = robbing(scroll, *spell_book(), thing("ars", "Bless", "spell"))
    in_book = {"Sleep": "Book", "Light": "Book"}
    assert heist.finds == {"Scroll of Web": 1, "Book": 1}
    robbed = heist.rob()
    assert [each["name"] for each in robbed["goods"]] == ["Scroll of Web", "Book"]
    assert (packing("ars", heist.thief), heist.wealths[1]) == (in_book, {"Bless": 1})
    assert heist.give_back(robbed)["missing"] == []
    assert (heist.thief["items"], packing("ars", heist.victim)) == ([], in_book)


def test_a_spell_that_is_never_to_be_found_stays_when_its_book_goes():
    heist = robbing(*spell_book())
    named(heist.victim, "Sleep")["hidden"] = True
    heist.rob()
    assert (packing("ars", heist.thief), heist.wealths[1]) == ({"Light": "Book"}, {"Sleep": 1})


def test_a_spell_that_is_missing_from_an_unidentified_book_is_not_named():
    heist = robbing(*spell_book(**FORMS["ars"].secret))
    robbed = heist.rob()
    heist.thief["items"].remove(named(heist.thief, "Sleep"))
    assert [each["name"] for each in heist.give_back(robbed)["missing"]] == [ALIAS]


def test_a_daggers_second_use_is_no_second_dagger_and_goes_with_the_last_of_the_stack():
    daggers = thing("ars", "Dagger", "weapon", 2)
    used_up = thing("ars", "Venom", "weapon", 0)
    heist = robbing(*ars_pack(daggers, thing("ars", "Dagger (Melee)", "weapon"), used_up))
    assert heist.finds == {"Dagger": 2}
    heist.rob({daggers["_id"]: 1})
    assert heist.wealths == ({"Dagger": 1}, {"Dagger": 1, "Dagger (Melee)": 1})
    heist.rob()
    assert heist.wealths == ({"Dagger": 2, "Dagger (Melee)": 1}, {})
    assert heist.victim["items"] == [used_up]


def test_a_bow_still_shoots_the_arrows_that_came_with_it():
    arrows = thing("ars", "Arrow", "weapon", 9, **{"attributes.type": "Ammunition"})
    bow = thing("ars", "Bow", "weapon", **{"resource.itemId": arrows["_id"]})
    heist = robbing(*ars_pack(bow, arrows))
    assert heist.finds == {"Bow": 1, "Arrow": 9}

    def is_loaded(actor):
        return named(actor, "Bow")["system"]["resource"]["itemId"] == named(actor, "Arrow")["_id"]

    robbed = heist.rob()
    assert is_loaded(heist.thief)
    heist.give_back(robbed)
    assert is_loaded(heist.victim)


def test_gear_that_a_class_lists_is_found():
    granted = ars_pack(thing("ars", "Thief", "class"), thing("ars", "Picks"))
    assert robbing(*granted).finds == {"Picks": 1}


def links(actor):
    """Each container's entries, by id, as a real character has several items of one name."""
    return {
        (each["_id"], entry["id"]): entry
        for each in actor["items"]
        for entry in each["system"].get("itemList", [])
    }


def test_the_melee_entry_of_an_unidentified_dagger_keeps_its_secret_until_it_is_returned():
    dagger = thing("ars", "Dagger +2", "weapon", alias="Odd knife", **{"attributes.identified": False})
    heist = robbing(*ars_pack(dagger, thing("ars", "Dagger +2 (Melee)", "weapon")))
    before = deepcopy(named(heist.victim, "Dagger +2 (Melee)")["system"])
    robbed = heist.rob()
    stolen = named(heist.thief, "Dagger +2 (Melee)")["system"]
    assert (stolen["attributes"]["identified"], stolen["alias"]) == (False, "Odd knife")
    assert [entry["name"] for entry in links(heist.thief).values()] == ["Odd knife"]
    heist.give_back(robbed)
    assert named(heist.victim, "Dagger +2 (Melee)")["system"] == before


@needs_more_actors
def test_a_real_character_is_robbed_of_what_is_on_her_person_and_gets_it_all_back():
    heist = Heist("ars", ARS.thief().data | {"items": []}, real_actor("ars-2025-thief"))
    before, packed, finds = heist.wealths, links(heist.victim), heist.finds
    assert {coin: finds.get(coin) for coin in ("pp", "gp", "ep", "sp", "cp") if coin in finds} == {"gp": 62}
    assert not finds.keys() & {"Hippogriff", "Saddlebags, Small", "Brawl", "Rations, trail (per day)", "Fear"}
    assert (finds["Gem 500gp"], finds["Water, Pint"], set(heist.ticked.values())) == (3, 7, {True})

    robbed = heist.rob()
    assert (heaps(heist.thief), heist.finds) == ([("gp", 62, "carried")], {})
    assert sum(heist.wealths, Counter()) == before[1]
    assert list(packing("ars", heist.thief).values()).count("Spell Book") == 13
    assert all("sourceuuid" in entry for entry in links(heist.thief).values())
    given_up = deepcopy(heist)
    transfer(robbed["reversal"], given_up.thief, given_up.victim)
    assert heist.give_back(robbed)["missing"] == []
    for each in (heist, given_up):
        assert (each.wealths, links(each.victim), each.finds) == (before, packed, finds)


@needs_more_actors
def test_a_real_character_carries_the_coins_that_she_steals():
    heist = robbing(ars_coins("gp", 12), ars_coins("sp", 30), thief=real_actor("ars-2025-thief"))
    before = deepcopy(heist.thief)
    robbed = heist.rob()
    carried = Heist("ars", heist.victim, heist.thief).finds
    assert (carried["gp"], carried["sp"], heist.thief["system"]) == (62 + 12, 30, before["system"])
    heist.give_back(robbed)
    assert heist.thief == before
