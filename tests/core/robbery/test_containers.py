"""Where things end up when their container is taken, left or given back."""

import pytest

from tests.support.actors import KNOWN
from tests.support.encounters import put
from tests.support.goods import (
    FORMS,
    PACKED,
    POUCH,
    RING,
    ROPE,
    ars_coins,
    ars_pack,
    named,
    packing,
    thing,
)
from tests.support.heists import robbing_a_character, robbing_a_monster

WITH_CONTAINERS = [system for system in KNOWN if FORMS[system].container]


@pytest.mark.parametrize("system", WITH_CONTAINERS)
def test_undo_puts_an_item_back_into_the_container_that_stayed(system):
    heist = robbing_a_character(system)
    heist.give_back(heist.rob({RING: 1}))
    assert packing(system, heist.victim) == PACKED


@pytest.mark.parametrize("system", WITH_CONTAINERS)
def test_what_is_struck_off_in_a_stolen_pouch_stays_in_the_pack_that_held_the_pouch(system):
    heist = robbing_a_character(system)
    heist.rob({POUCH: 1}, but=[RING])
    assert packing(system, heist.victim) == {"Rope": "Backpack", "Ring": "Backpack"}


def test_undo_leaves_a_stack_where_the_victim_has_since_moved_it():
    heist = robbing_a_character("dnd5e")
    put(named(heist.victim, "Rope"), "system.quantity", 3)
    robbed = heist.rob({ROPE: 1})
    put(named(heist.victim, "Rope"), "system.container", POUCH)
    heist.give_back(robbed)
    assert (heist.finds["Rope"], packing("dnd5e", heist.victim)["Rope"]) == (3, "Pouch")


def test_a_container_that_still_lists_what_undo_returns_lists_it_once():
    heist = robbing_a_character("ose")
    robbed = heist.rob({RING: 1})
    put(named(heist.victim, "Pouch"), "system.itemIds", [RING])
    heist.give_back(robbed)
    assert named(heist.victim, "Pouch")["system"]["itemIds"] == [RING]


def test_a_heap_of_coins_is_found_in_its_pouch_and_goes_with_it():
    heist = robbing_a_monster("ars", *ars_pack(thing("ars", "Pouch", "container"), ars_coins("gp", 12)))
    assert [(each["coin"], each["inside"]) for each in heist.search()["finds"]] == [
        (None, None),
        ("gp", POUCH),
    ]
    heist.rob({POUCH: 1})
    assert heist.wealths == ({"Pouch": 1, "gp": 12}, {})


def test_a_heap_of_coins_that_is_never_to_be_found_stays():
    heist = robbing_a_monster("ars", ars_coins("gp", 12) | {"hidden": True}, ars_coins("sp", 3))
    heist.rob()
    assert heist.wealths == ({"sp": 3}, {"gp": 12})


def test_the_gm_can_hide_an_item_or_a_heap_but_not_the_coins_in_a_pouch_apart_from_it():
    pouch = robbing_a_monster("dnd5e", thing("dnd5e", "Pouch", "container", currency={"gp": 5}))
    assert {each["key"]: each["item"] for each in pouch.search()["finds"]} == {
        POUCH: POUCH,
        f"{POUCH}:gp": None,
    }
    heap = ars_coins("gp", 12)
    assert [each["item"] for each in robbing_a_monster("ars", heap).search()["finds"]] == [heap["_id"]]


@pytest.mark.parametrize(("is_identified", "name"), [(True, "Sleep"), (False, "Book")])
def test_a_missing_spell_is_named_unless_it_is_unidentified(is_identified, name):
    spell = thing("ars", "Sleep", "spell", **{"attributes.identified": is_identified})
    heist = robbing_a_monster("ars", *ars_pack(thing("ars", "Book", "container"), spell))
    robbed = heist.rob()
    heist.thief["items"].remove(named(heist.thief, "Sleep"))
    assert heist.give_back(robbed)["missing"] == [{"coin": None, "name": name, "count": 1}]


def test_a_part_of_which_there_are_several_moves_whole():
    scrolls = thing("ars", "Sleep", "spell", 3)
    heist = robbing_a_monster("ars", *ars_pack(thing("ars", "Book", "container"), scrolls))
    heist.rob()
    assert heist.wealths == ({"Book": 1, "Sleep": 3}, {})
