"""Fractions, debts and coins that stay behind: Undo and Give up put each back where it was."""

from copy import deepcopy

import pytest

from tests.support.actors import WORLDS
from tests.support.encounters import put
from tests.support.goods import POUCH, Heist, named, stocked, thing, transfer
from tests.support.scenarios import call


def with_pouch(in_pouch, loose=1, thiefs=0):
    world = WORLDS["dnd5e"]
    pouch = thing("dnd5e", "Pouch", "container", currency={"gp": in_pouch}, equipped=True, attuned=False)
    heist = Heist("dnd5e", world.thief().data | {"items": []}, world.guard(5).data | {"items": [pouch]})
    put(heist.victim, "system.currency.gp", loose)
    put(heist.thief, "system.currency.gp", thiefs)
    return heist


def gold(source):
    return source["system"]["currency"]["gp"]


@pytest.mark.parametrize(
    ("in_pouch", "struck", "thiefs", "victims"),
    [(2.5, [], 2, 1.5), (0.1, [], 0, 1.1), (7, [f"{POUCH}:gp"], 0, 8)],
)
@pytest.mark.parametrize("how", ["undo", "give up"])
def test_what_stays_of_a_pouchs_coins_stays_with_the_victim_and_goes_back_into_it(
    in_pouch, struck, thiefs, victims, how
):
    heist = with_pouch(in_pouch)
    before = deepcopy(heist.victim)
    robbed = heist.rob({POUCH: 1}, but=struck)
    assert (gold(heist.thief), gold(named(heist.thief, "Pouch")), gold(heist.victim)) == (thiefs, 0, victims)
    if how == "undo":
        heist.give_back(robbed)
    else:
        transfer(robbed["reversal"], heist.thief, heist.victim)
    assert (gold(heist.thief), heist.victim) == (0, before)


@pytest.mark.parametrize(("now", "loose", "in_pouch"), [(3, 0, 3), (-2, -2, 0)])
def test_coins_that_stayed_and_were_then_spent_are_not_made_again(now, loose, in_pouch):
    heist = with_pouch(7)
    robbed = heist.rob({POUCH: 1}, but=[f"{POUCH}:gp"])
    put(heist.victim, "system.currency.gp", now)
    heist.give_back(robbed)
    assert (gold(heist.victim), gold(named(heist.victim, "Pouch"))) == (loose, in_pouch)


def test_coins_whose_pouch_is_gone_for_good_come_back_loose():
    heist = with_pouch(7.5)
    robbed = heist.rob({POUCH: 1})
    heist.thief["items"] = []
    assert [each["name"] for each in heist.give_back(robbed)["missing"]] == ["Pouch"]
    assert (gold(heist.thief), gold(heist.victim)) == (0, 8.5)


@pytest.mark.parametrize(("spent", "missing"), [(0, []), (1, [1]), (9, [5])])
def test_a_thief_in_debt_gives_back_all_that_she_has_not_spent(spent, missing):
    heist = with_pouch(3, loose=2, thiefs=-3)
    robbed = heist.rob("coins")
    assert gold(heist.thief) == 2
    put(heist.thief, "system.currency.gp", 2 - spent)
    assert [each["count"] for each in heist.give_back(robbed)["missing"]] == missing
    assert gold(heist.thief) == min(-3, 2 - spent)
    assert gold(heist.victim) + gold(named(heist.victim, "Pouch")) == 5 - sum(missing)


def test_a_count_may_go_back_into_debt_as_far_as_was_planned_and_no_further():
    counts = [{"add": -5, "value": -3, "now": 2}, {"add": 0.5, "value": 1, "now": -2}]
    assert call(op="recount", counts=counts)["values"] == [-3, -1.5]
    assert call(op="recount", counts=[{"add": -5, "value": -3, "now": 1}])["error"]["code"] == "too_few_left"


@pytest.mark.parametrize("system", ["ars", "ose"])
@pytest.mark.parametrize("from_purse", [False, True])
def test_undo_deletes_a_heap_that_the_robbery_made_and_giving_that_up_makes_it_again(system, from_purse):
    world = WORLDS[system]
    with_purse = world.guard(5).data | {"flags": {"mugging": {"purse": {"coins": {"gp": 3}}}}}
    victim = with_purse if from_purse else stocked(system, world.thief()).data
    heist = Heist(system, world.thief().data | {"items": []}, victim)
    robbed = heist.rob("coins")
    robbers = heist.wealths
    returned = heist.give_back(robbed)
    assert heist.thief["items"] == []
    transfer(returned["reversal"], heist.victim, heist.thief)
    assert heist.wealths == robbers
    assert {each["type"] for each in heist.thief["items"]} == {"currency" if system == "ars" else "item"}


def test_loot_that_does_not_say_where_its_coins_went_is_given_back_from_wherever_they_are():
    heist = with_pouch(0, loose=0, thiefs=9)
    loot = {"coins": [{"key": ":gp", "coin": "gp", "count": 5}], "items": [], "links": []}
    assert heist.give_back({"loot": loot, "left": []})["missing"] == []
    assert (gold(heist.thief), gold(heist.victim)) == (4, 5)
