"""A character robs a monster, and a monster robs a character, in every game system."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import UNKNOWN
from tests.support.alley import gm_prompt
from tests.support.goods import FORMS, PACKED, TRUE_NAME, named
from tests.support.harness import both_profiles
from tests.support.party import told
from tests.support.robbing import undo_robbery

STAYS = {"Claw", "Sleep", "Thief", "Rogue"}


def rob_and_undo(marks, thief, victim, rob):
    party, world = marks.party, marks.world
    bystanders = (marks.other_merchant, marks.merchant_actor)
    untouched = [world.actor(each) for each in bystanders]
    own, goods, packed = marks.wealth(thief), marks.worth(victim), marks.packing(victim)
    hit_points = party.hp(thief), party.hp(victim)
    rob()

    left = marks.wealth(victim)
    assert (marks.wealth(thief) + left, set(left) <= STAYS) == (own + goods, True)
    assert marks.packing(thief) == packed == (PACKED if FORMS[marks.system].container else {})
    assert not marks.is_in_use(named(world.actor(thief), "Dagger"))
    [line] = party.announcements
    assert "Arrows" in line
    assert TRUE_NAME not in line

    party.click(undo_robbery(party.gm))
    assert (marks.wealth(thief), marks.wealth(victim), marks.packing(victim)) == (own, goods, packed)
    assert marks.is_in_use(named(world.actor(victim), "Dagger")) == bool(FORMS[marks.system].in_use)
    assert [world.actor(each) for each in bystanders] == untouched
    assert (party.hp(thief), party.hp(victim)) == hit_points
    assert (told(party.gm), party.unfinished, party.requests) == ([], [], [])


@pytest.mark.parametrize("system", FORMS)
@both_profiles
def test_a_character_robs_one_of_two_unlinked_monsters_and_then_a_monster_robs_a_character(marks_in, system):
    marks = marks_in(system)
    party = marks.party

    def as_a_player():
        marks.knock_out()
        window = marks.search()
        expect(gm_prompt(party.gm)).to_contain_text("Arrows")
        assert ("Move those yourself" in gm_prompt(party.gm).inner_text()) == (system == UNKNOWN)
        marks.approve()
        marks.take(window, "everything")

    rob_and_undo(marks, party.thief, marks.merchant, as_a_player)
    marks.world.clear_chat()

    def as_the_gm():
        marks.knock_out(marks.noble)
        window = marks.search(marks.noble, tab=party.gm, thief=party.guard)
        expect(gm_prompt(party.gm)).to_contain_text("Arrows")
        assert "Move those yourself" not in gm_prompt(party.gm).inner_text()
        marks.approve()
        marks.take(window, "everything")

    rob_and_undo(marks, party.guard, marks.noble, as_the_gm)


@pytest.mark.parametrize("system", ["ars", "hyp3e"])
def test_taking_a_hundred_items_costs_no_more_writes_than_taking_three(marks_in, system):
    marks = marks_in(system)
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


def test_an_adnd2e_item_gets_its_name_back_when_it_is_identified(marks_in):
    marks = marks_in("adnd2e")
    marks.take(marks.open_up(), "ticked", "Unidentified item")
    identify = """(token) => token.actor.items.find(({name}) => name === "Unidentified item")
        .update({"system.identified": true}).then(({name}) => name)"""
    assert marks.party.gm.eval(identify, marks.party.thief) == TRUE_NAME
