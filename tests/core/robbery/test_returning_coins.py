"""Which of the thief's coins Undo takes, and where it puts them."""

import pytest

from tests.support.actors import UNKNOWN, item
from tests.support.encounters import put
from tests.support.goods import ars_coins, named, thing
from tests.support.heists import robbing_a_monster


def test_a_single_coin_comes_back():
    heist = robbing_a_monster("ars", ars_coins("gp", 1))
    assert heist.give_back(heist.rob())["missing"] == []
    assert heist.wealths == ({}, {"gp": 1})


def test_coins_are_taken_from_where_they_went_before_any_other_heap():
    heist = robbing_a_monster("ars", ars_coins("gp", 12))
    robbed = heist.rob()
    heist.thief["items"].insert(0, savings := ars_coins("gp", 50))
    heist.give_back(robbed)
    assert (heist.thief["items"], heist.wealths) == ([savings], ({"gp": 50}, {"gp": 12}))


def test_a_heap_that_was_in_debt_goes_back_into_debt():
    heist = robbing_a_monster("ars", ars_coins("gp", 12))
    heist.thief["items"].append(ars_coins("gp", -3))
    assert heist.give_back(heist.rob())["missing"] == []
    assert named(heist.thief, "Gold Coins")["system"]["quantity"] == -3


def test_a_heap_that_the_victim_has_since_deleted_is_made_again_like_the_thiefs():
    silver = item("Silver", "currency", quantity=40, worth=10)
    heist = robbing_a_monster(UNKNOWN, silver)
    heist.thief["system"], heist.victim["system"] = {}, {}
    robbed = heist.rob()
    heist.victim["items"] = []
    heist.give_back(robbed)
    assert (heist.thief["items"], named(heist.victim, "Silver")["system"]) == ([], silver["system"])


@pytest.mark.parametrize(("held", "missing"), [(5, []), (4, [{"coin": "gp", "name": "", "count": 1}])])
def test_loot_that_names_no_debt_never_puts_the_thief_in_debt(held, missing):
    heist = robbing_a_monster("dnd5e")
    put(heist.thief, "system.currency.gp", held)
    loot = {"coins": [{"key": ":gp", "coin": "gp", "count": 5, "to": ":gp"}], "items": [], "links": []}
    assert heist.give_back({"loot": loot, "left": []})["missing"] == missing
    assert heist.wealths == ({}, {"gp": held})


def test_what_is_missing_is_listed_with_the_coins_first_and_the_dearest_coin_at_the_top():
    heist = robbing_a_monster("ars", thing("ars", "Rope"), ars_coins("sp", 3), ars_coins("gp", 2))
    robbed = heist.rob()
    heist.thief["items"] = []
    assert [(each["coin"], each["name"]) for each in heist.give_back(robbed)["missing"]] == [
        ("gp", ""),
        ("sp", ""),
        (None, "Rope"),
    ]


@pytest.mark.parametrize(
    ("system", "stack"),
    [
        ("ose", item("Old coins", "item", quantity={"value": 30}, treasure=True)),
        (UNKNOWN, item("Old coins", "currency", quantity=30)),
    ],
)
@pytest.mark.parametrize("count", [30, 10])
def test_gear_that_the_thief_has_renamed_as_coins_comes_back_whole(system, stack, count):
    heist = robbing_a_monster(system, stack)
    heist.thief["system"], heist.victim["system"] = {}, {}
    robbed = heist.rob({stack["_id"]: count})
    named(heist.thief, "Old coins")["name"] = "Gold coins"
    heist.victim["items"] = []
    assert heist.give_back(robbed)["missing"] == []
    quantity = named(heist.victim, "Gold coins")["system"]["quantity"]
    assert (heist.thief["items"], quantity) == ([], {"value": count} if system == "ose" else count)
