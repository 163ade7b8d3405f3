"""Tying up a victim who is out."""

import pytest

from tests.support.actors import WORLDS
from tests.support.harness import both_profiles
from tests.support.party import ROUND, told

BOUND = (18, "restrain", "unconscious")


@pytest.fixture
def party(gather):
    party = gather()
    party.mug()
    return party


def tie_requests(party):
    """What the prompt says of each, and whether it can be approved."""
    return [(row["label"], row["possible"]) for row in party.gm.view("prompt")["ties"]]


@both_profiles
def test_a_captive_is_still_bound_after_waking(party):
    party.gm.press("tie")
    assert party.state() == BOUND
    party.advance(7 * ROUND)
    assert party.state() == (18, "restrain")
    assert party.announcements == ["Guard is tied up.", "Guard wakes up, bound."]


def test_one_whom_only_a_spell_keeps_down_is_tied_up_and_undo_leaves_those_bonds(party):
    party.add_status(party.guard, "sleep")
    party.advance(7 * ROUND)
    party.player.press("tie")
    party.gm.press("approveTie")
    party.undo()
    assert (party.state(), tie_requests(party)) == ((20, "restrain", "sleep"), [])


def test_bonds_from_the_hud_go_with_the_undo_of_the_blow_that_has_the_victim_out(party):
    party.gm.press("tie", party.guard)
    assert party.state() == BOUND
    party.undo()
    assert party.state() == (20,)


def test_a_thief_who_is_unconscious_cannot_ask_and_one_who_falls_meanwhile_cannot_be_approved(party):
    down = "A thief who is dead, unconscious or helpless cannot mug, rob or tie anyone."
    knockout = party.add_status(party.thief, "unconscious")
    party.world.settle()
    party.player.press("tie")
    assert (told(party.player), tie_requests(party)) == ([down], [])
    party.world.delete(knockout)
    party.world.settle()
    party.player.press("tie")
    party.set_hp(party.thief, 0)
    assert tie_requests(party) == [(f"Alice asks to tie up Guard. {down}", False)]


def test_the_dead_are_not_tied_up(party):
    dead = "Guard is dead, so there is no need to tie them up."
    party.add_status(party.guard, "dead")
    party.player.press("tie")
    assert tie_requests(party) == [(f"Alice asks to tie up Guard. {dead}", False)]
    party.gm.press("tie")
    assert (party.state(), told(party.gm)) == ((18, "dead", "unconscious"), [dead])


def test_the_card_ties_up_a_sleeper_who_was_carried_to_another_scene(party):
    carried = party.world.move_token(party.guard, party.world.add_scene("Cellar"))
    party.world.settle()
    party.gm.press("tie")
    assert party.state(carried) == BOUND


def test_bonds_outlast_sparing_and_go_with_its_undo(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.rogue, 2)
    party.mug((19, 3), party.rogue)
    party.gm.press("tie")
    party.world.script_rolls(party.world.gm, 7)
    party.gm.press("spare")
    assert party.state(party.rogue) == (1, "restrain", "unconscious")
    party.undo()
    assert party.state(party.rogue) == (2,)


@pytest.mark.parametrize(
    ("system", "status"), [("dnd5e", "restrained"), ("adnd2e", "entangled"), ("ose", "restrain")]
)
def test_each_game_system_gets_its_own_status(gather, system, status):
    party = gather(system=system)
    party.world.update(party.guard_actor, {WORLDS[system].hp_path: 12})
    party.mug((20, 1, 4, 7))
    party.gm.press("tie")
    assert status in party.world.statuses(party.guard)
