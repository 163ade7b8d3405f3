"""Undo gives back what one mugging took, and removes only what it added."""

import pytest

from tests.support.alley import MISS, STANDING
from tests.support.harness import Ref, both_profiles
from tests.support.party import ROUND, told
from tests.support.writes import CHANGE_OF_HIT_POINTS, save_of_roll

KNOCKOUT_IN_5E = (19, 1, 4, 7)


@pytest.fixture
def party(gather):
    return gather("assistant")


@pytest.fixture
def dnd5e(gather):
    party = gather(system="dnd5e")
    party.set_hp(party.guard, 10)
    return party


@both_profiles
def test_undo_gives_back_the_hit_points_and_ends_the_count(party):
    party.mug()
    party.undo()
    assert (party.state(), party.cards[0]["undone"]) == ((20,), True)
    party.advance(7 * ROUND)
    assert party.announcements == []


@pytest.mark.parametrize(("since", "after"), [(10, 12), (-3, -1), (19, 20), (20, 20), (25, 25)])
def test_later_wounds_and_healing_stay_and_the_maximum_holds(party, since, after):
    party.mug()
    party.set_hp(party.guard, since)
    party.undo()
    assert party.state() == (after,)


def test_a_wound_while_the_undo_is_on_its_way_stays(party):
    party.mug()
    party.gm.hold_at(CHANGE_OF_HIT_POINTS)
    party.undo()
    assert party.state() == (18, "unconscious")
    party.set_hp(party.guard, 10)
    party.gm.release()
    party.world.settle()
    assert party.state() == (12,)


def test_other_effects_stay_even_another_unconscious(party):
    party.add_status(party.guard, "poison")
    party.mug()
    sleep = party.add_status(party.guard, "unconscious")
    party.undo()
    assert party.state() == (20, "poison", "unconscious")
    assert party.world.exists(sleep)


def test_undo_works_after_the_effect_was_removed_and_added_again_by_hand(party):
    party.mug()
    for active in (False, True):
        party.gm.eval(
            "(t, active) => t.actor.toggleStatusEffect('unconscious', {active})", party.guard, active
        )
        party.world.settle()
    party.undo()
    assert party.state() == (20, "unconscious")


def test_undo_works_after_the_victim_woke(party):
    party.mug()
    party.advance(7 * ROUND)
    party.undo()
    assert party.state() == (20,)


def test_undoing_the_first_of_two_muggings_leaves_the_second(party):
    party.world.set_setting("mugging.waive-aware", True)
    party.mug(STANDING)
    party.mug((19, 3, 6, 7))
    party.undo(card=0)
    assert party.state() == (16, "unconscious")
    party.undo()
    assert party.state() == (20,)


def test_undoing_a_killing_blow_gives_back_only_what_the_floor_let_it_take(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.guard, 1)
    party.mug((19, 3))
    assert party.state() == (0, "dead")
    party.undo()
    assert party.state() == (1,)


def test_undoing_a_miss_lets_the_victim_be_caught_unaware_again(party):
    party.mug(MISS)
    party.undo()
    party.mug()
    assert party.state() == (18, "unconscious")


def test_two_gms_who_undo_at_once_give_back_once(party):
    party.mug()
    party.set_hp(party.guard, 10)
    for tab in (party.gm, party.assistant):
        tab.hold()
        party.undo(tab)
    for tab in (party.gm, party.assistant):
        tab.release()
    party.world.settle()
    assert (party.state(), told(party.gm), told(party.assistant)) == ((12,), [], [])


def test_an_undo_that_loses_to_a_waking_says_so_and_can_be_repeated(party):
    party.mug()
    party.assistant.hold()
    party.undo(party.assistant)
    party.advance(7 * ROUND)
    party.assistant.release()
    party.world.settle()
    [complaint] = told(party.assistant)
    assert "Nothing was undone" in complaint
    assert party.state() == (18,)
    party.undo(party.assistant)
    assert party.state() == (20,)


def test_undo_waits_for_an_unfinished_mugging_of_the_same_victim(party):
    party.world.set_setting("mugging.waive-aware", True)
    party.mug(STANDING)
    party.prompt()
    party.gm.hold_at(save_of_roll(2))
    party.gm.press("approve")
    party.undo(party.assistant)
    assert told(party.assistant) == [
        "Another mugging or robbery of Guard is unfinished. Let it finish, or resume it, first."
    ]
    assert party.state() == (18,)


def test_undo_goes_by_the_ledger_whatever_the_card_says(party):
    party.mug()
    party.set_hp(party.guard, 10)
    message = Ref(f"ChatMessage.{party.ledger[0]['id']}")
    party.world.update(message, {"flags.mugging.card.hp": {"before": 20, "after": 1}})
    party.gm.reload()
    assert party.cards[0]["hp"] == {"before": 20, "after": 1}
    party.undo()
    assert party.state() == (12,)


def test_a_linked_victim_is_restored_even_after_their_token_is_deleted(party):
    actor = party.world.actor_of(party.rogue)
    party.mug(victim=party.rogue)
    party.world.delete(party.rogue)
    party.world.settle()
    assert party.state(actor) == (18, "unconscious")
    party.undo()
    assert party.state(actor) == (20,)


def test_in_dnd5e_undo_removes_the_prone_that_came_with_the_knockout(dnd5e):
    dnd5e.mug(KNOCKOUT_IN_5E)
    assert dnd5e.state()[1:] == ("prone", "unconscious")
    dnd5e.undo()
    assert dnd5e.state() == (10,)


def test_in_dnd5e_a_victim_who_was_prone_before_stays_prone(dnd5e):
    dnd5e.gm.eval("(token) => token.actor.toggleStatusEffect('prone')", dnd5e.guard)
    dnd5e.mug(KNOCKOUT_IN_5E)
    dnd5e.undo()
    assert dnd5e.state() == (10, "prone")


def test_in_dnd5e_the_victim_wakes_prone_and_undo_still_removes_that(dnd5e):
    dnd5e.mug(KNOCKOUT_IN_5E)
    dnd5e.advance(7 * 6)
    assert dnd5e.state()[1:] == ("prone",)
    dnd5e.undo()
    assert dnd5e.state() == (10,)


def test_in_dnd5e_a_prone_added_again_by_hand_under_the_same_id_stays(dnd5e):
    dnd5e.mug(KNOCKOUT_IN_5E)
    for _ in range(2):
        dnd5e.gm.eval("(token) => token.actor.toggleStatusEffect('prone')", dnd5e.guard)
    dnd5e.undo()
    assert dnd5e.state() == (10, "prone")


def test_in_dnd5e_temporary_hit_points_come_back_as_temporary(dnd5e):
    temporary = "system.attributes.hp.temp"
    dnd5e.world.update(dnd5e.world.actor_of(dnd5e.guard), {temporary: 1})
    dnd5e.mug(KNOCKOUT_IN_5E)
    assert dnd5e.world.value(dnd5e.guard, temporary) == 0
    dnd5e.undo()
    assert (dnd5e.state(), dnd5e.world.value(dnd5e.guard, temporary)) == ((10,), 1)
