"""A character robs a monster, and a monster robs a character, in every game system."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import UNKNOWN
from tests.support.alley import gm_prompt
from tests.support.goods import FORMS, PACKED, TRUE_NAME, named
from tests.support.harness import both_profiles
from tests.support.party import told
from tests.support.robbing import Marks

STAYS = {"Claw", "Sleep", "Thief", "Rogue"}


def rob_and_undo(marks, thief, victim, tab):
    party, world = marks.party, marks.world
    bystanders = (marks.other_merchant, marks.merchant_actor)
    untouched = [world.actor(each) for each in bystanders]
    own, goods, packed = marks.wealth(thief), marks.worth(victim), marks.packing(victim)
    hit_points = party.hp(thief), party.hp(victim)
    marks.knock_out(victim)
    marks.ask("everything", victim, tab=tab, thief=thief)
    if tab is party.player:  # A GM does not approve their own search.
        prompt = party.gm.view("search")["search"]
        assert "Arrows" in str(prompt)
        assert prompt["noCoins"] == (marks.system == UNKNOWN)
        marks.approve()

    left = marks.wealth(victim)
    assert (marks.wealth(thief) + left, set(left) <= STAYS) == (own + goods, True)
    assert marks.packing(thief) == packed == (PACKED if FORMS[marks.system].container else {})
    assert not marks.is_in_use(named(world.actor(thief), "Dagger"))
    [line] = party.announcements
    assert "Arrows" in line
    assert TRUE_NAME not in line

    party.gm.press("undoRobbery")
    assert (marks.wealth(thief), marks.wealth(victim), marks.packing(victim)) == (own, goods, packed)
    assert marks.is_in_use(named(world.actor(victim), "Dagger")) == bool(FORMS[marks.system].in_use)
    assert [world.actor(each) for each in bystanders] == untouched
    assert (party.hp(thief), party.hp(victim)) == hit_points
    assert (told(party.gm), party.unfinished, party.requests) == ([], [], [])


@pytest.mark.parametrize("system", FORMS)
@both_profiles
def test_a_character_robs_one_of_two_unlinked_monsters_and_then_a_monster_robs_a_character(gather, system):
    marks = Marks(gather(system=system))
    rob_and_undo(marks, marks.party.thief, marks.merchant, marks.party.player)
    marks.world.clear_chat()
    rob_and_undo(marks, marks.party.guard, marks.noble, marks.party.gm)


@pytest.mark.parametrize("system", ["ars", "hyp3e"])
def test_taking_a_hundred_items_costs_no_more_writes_than_taking_three(gather, system):
    marks = Marks(gather(system=system))
    world, costs = marks.world, []
    for victim, count in zip(marks.party.guards, (3, 100), strict=False):
        gear = [{"name": f"Spoon {n}", "type": "item", "system": {}} for n in range(count - 2)]
        world.add_many("Item", gear, victim)
        marks.knock_out(victim)
        marks.ask("everything", victim)
        before = len(world.log.writes)
        marks.approve()
        costs.append(len(world.log.writes) - before)
        assert world.actor(victim)["items"] == []
    assert costs[1] <= costs[0]


def test_an_adnd2e_item_gets_its_name_back_when_it_is_identified(gather):
    marks = Marks(gather(system="adnd2e"))
    marks.open_search()
    marks.take_all_of("Unidentified item")
    identify = """(token) => token.actor.items.find(({name}) => name === "Unidentified item")
        .update({"system.identified": true}).then(({name}) => name)"""
    assert marks.party.gm.eval(identify, marks.party.thief) == TRUE_NAME


def test_in_a_system_with_no_adapter_the_windows_move_what_they_can_and_leave_the_rest_to_the_gm(marks_in):
    marks = marks_in(UNKNOWN)
    marks.knock_out()
    window = marks.search()
    expect(gm_prompt(marks.party.gm)).to_contain_text("Move those yourself")
    marks.approve()
    marks.take(window, "everything")
    assert set(marks.wealth(marks.merchant)) <= STAYS
