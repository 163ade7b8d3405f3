"""The GM can turn a death into a knockout, once."""

import pytest

from tests.support.alley import KILLING_BLOW
from tests.support.party import ROUND, told


@pytest.fixture
def party(gather):
    party = gather("assistant")
    party.set_hp(party.guard, 2)
    return party


def test_by_default_a_weak_guard_is_knocked_out_and_not_killed(party):
    party.mug((*KILLING_BLOW, 7))
    assert party.state() == (1, "unconscious")
    assert not party.cards[0].get("canSpare")


def test_it_is_too_late_to_spare_a_victim_who_has_since_been_healed(killed):
    killed.set_hp(killed.guard, 15)
    killed.gm.press("spare")
    [complaint] = told(killed.gm)
    assert "too late to spare them" in complaint
    assert (killed.hp(killed.guard), len(killed.ledger)) == (15, 1)


def test_a_dying_character_who_is_spared_loses_the_dying_status(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.rogue, 2)
    party.mug(KILLING_BLOW, party.rogue)
    assert party.state(party.rogue) == (-2, "dying", "unconscious")
    party.world.script_rolls(party.world.gm, 7)
    party.gm.press("spare")
    assert party.state(party.rogue) == (1, "unconscious")
    party.advance(7 * ROUND)
    assert party.state(party.rogue) == (1,)


def test_sparing_leaves_a_new_request_for_the_same_victim_waiting(killed):
    killed.prompt(())
    killed.gm.press("spare")
    assert (killed.state(), len(killed.requests)) == ((1, "unconscious"), 1)


@pytest.mark.parametrize(
    ("first", "second", "state"),
    [("spare", "spare", (1, "unconscious")), ("spare", "undo", (1, "unconscious")), ("undo", "spare", (2,))],
)
def test_a_second_gm_who_has_not_seen_the_first_ones_click_changes_nothing(killed, first, second, state):
    killed.assistant.hold()
    killed.assistant.press(second)
    killed.gm.press(first)
    killed.assistant.release()
    killed.world.settle()
    assert (killed.state(), killed.unfinished, told(killed.gm)) == (state, [], [])
    assert killed.endings.count("knocked_out") == (first == "spare")
