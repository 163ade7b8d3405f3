"""The victim wakes after exactly the rolled rounds. `KNOCKOUT` rolls seven."""

import pytest

from tests.support.actors import UNKNOWN
from tests.support.harness import Ref, both_profiles
from tests.support.party import ROUND, told, veto
from tests.support.writes import CLAIM

OUT, AWAKE = (18, "unconscious"), (18,)
WOKE = ["Guard wakes up."]


@pytest.fixture
def party(gather):
    return gather()


@pytest.fixture
def crowd(gather):
    return gather("twin", "assistant")


@pytest.fixture(params=[0, 6, ROUND, 10 * ROUND], ids="roundTime={}".format)
def timed(request, party):
    """Each combat round moves world time by nothing, by less than a round, by a round, or by more."""
    set_round_time(party, request.param)
    return party


def set_round_time(party, seconds):
    party.gm.eval("(seconds) => { CONFIG.time.roundTime = seconds; }", seconds)


def start_combat(party, round=1):
    combat = party.world.add_combat([party.thief], round=round)
    party.world.settle()
    return combat


def fight(party, *combats, rounds=1):
    """Step each combat in turn, forwards or back."""
    script = """async (rounds, ...combats) => {
        for (let n = Math.abs(rounds); n > 0; n--)
            for (const combat of combats) await (rounds > 0 ? combat.nextRound() : combat.previousRound());
    }"""
    party.gm.eval(script, rounds, *combats)
    party.world.settle()


def assert_left(party, rounds):
    assert [(row["rounds"], row["counting"]) for row in party.sleepers] == [(rounds, True)]
    assert (party.state(), party.announcements) == (OUT, [])


def assert_woke(party):
    assert (party.state(), party.announcements, told(party.gm)) == (AWAKE, WOKE, [])


def test_the_victim_wakes_by_world_time_to_the_second_and_only_the_gms_are_told(party):
    party.advance(1000)
    party.mug()
    party.advance(7 * ROUND - 1)
    assert_left(party, 1)
    party.advance(1)
    assert_woke(party)
    assert (party.read_by(party.world.gm)[1:], party.read_by(party.alice)[1:]) == (WOKE, [])


@both_profiles
def test_the_victim_wakes_by_combat_rounds_never_counted_twice(timed):
    combat = start_combat(timed, round=3)
    timed.mug()
    fight(timed, combat, rounds=6)
    assert_left(timed, 1)
    fight(timed, combat)
    assert_woke(timed)


@both_profiles
def test_time_and_one_combat_after_another_add_up(timed):
    timed.mug()
    timed.advance(2 * ROUND)
    for left in (3, 1):
        combat = start_combat(timed)
        fight(timed, combat, rounds=2)
        timed.world.delete(combat)
        timed.world.settle()
        assert_left(timed, left)
    timed.advance(ROUND)
    assert_woke(timed)


@both_profiles
def test_two_combats_side_by_side_count_once(timed):
    combats = start_combat(timed), start_combat(timed, round=4)
    timed.mug()
    fight(timed, *combats, rounds=6)
    assert_left(timed, 1)
    fight(timed, combats[1])
    assert_woke(timed)


@both_profiles
def test_combats_add_up_when_an_old_one_was_left_open(party):
    old, other = start_combat(party, round=5), start_combat(party)
    party.mug()
    for combat, left in ((old, 5), (other, 3), (old, 1)):
        fight(party, combat, rounds=2)
        assert_left(party, left)
    party.advance(ROUND)
    assert_woke(party)


@both_profiles
def test_the_time_that_foundry_adds_for_each_turn_is_not_counted(party):
    combat = party.world.add_combat([party.thief, party.rogue, *party.guards[1:]], round=1)
    party.mug()
    for left in (7, 7, 7, 6, 6):
        party.gm.eval("(combat) => combat.nextTurn().then(() => {})", combat)
        party.world.settle()
        assert_left(party, left)


@pytest.mark.parametrize("latency_ms", [1, 200], ids=["at once", "late"])
def test_a_calendar_module_that_moves_time_with_each_round_counts_none_twice(party, latency_ms):
    set_round_time(party, 0)
    party.gm.eval("void Hooks.on('updateCombat', () => game.time.advance(60))")
    combat = start_combat(party)
    party.mug()
    party.world.lag.latency_ms = latency_ms
    for _ in range(6):
        fight(party, combat)
    assert_left(party, 1)
    fight(party, combat)
    assert_woke(party)


@pytest.mark.parametrize(("typed", "most"), [(None, 7), (2, 2)], ids=["rolled", "set"])
def test_setting_the_calendar_back_never_lengthens_a_knockout_beyond_its_length(party, typed, most):
    party.mug()
    party.advance(ROUND)
    if typed:
        party.gm.press("setRounds", typed)
    party.advance(-3600)
    party.gm.reload()
    assert_left(party, most)
    party.advance(most * ROUND)
    assert_woke(party)


@both_profiles
def test_a_round_that_is_stepped_back_is_not_counted(timed):
    combat = start_combat(timed, round=2)
    timed.mug()
    for rounds, left in ((-1, 7), (7, 1), (-2, 3), (2, 1)):
        fight(timed, combat, rounds=rounds)
        assert_left(timed, left)
    fight(timed, combat)
    assert_woke(timed)


def test_a_round_counts_even_if_it_is_set_without_moving_the_clock(timed):
    combat = start_combat(timed)
    timed.mug()
    timed.world.update(combat, {"round": 7})
    assert_left(timed, 1)
    timed.world.update(combat, {"round": 8})
    timed.world.settle()
    assert_woke(timed)


def test_the_rounds_of_a_finished_combat_survive_a_reload(party):
    set_round_time(party, 0)
    party.mug()
    combat = start_combat(party)
    fight(party, combat, rounds=4)
    party.world.delete(combat)
    party.world.settle()
    party.gm.reload()
    set_round_time(party, 0)
    assert_left(party, 3)


def test_a_clock_that_is_put_back_and_forward_again_counts_once(party):
    party.mug()
    for rounds in (5, -5, 6):
        party.advance(rounds * ROUND)
    assert_left(party, 1)


def test_each_unlinked_guard_wakes_on_time_though_the_gm_views_no_scene(party):
    party.mug()
    party.mug((19, 1, 6, 3), party.guards[1])
    party.advance(3 * ROUND)
    assert [party.state(guard) for guard in party.guards] == [OUT, AWAKE, (20,)]
    party.advance(4 * ROUND)
    assert [party.state(guard) for guard in party.guards] == [AWAKE, AWAKE, (20,)]


def test_time_that_passed_while_the_gm_was_away_wakes_the_victim_on_their_return(party):
    party.mug()
    party.gm.hold()
    party.advance(7 * ROUND)
    assert party.state() == OUT
    party.gm.reload()
    party.world.settle()
    assert_woke(party)


@both_profiles
def test_three_gm_tabs_wake_the_victim_once(crowd):
    crowd.mug()
    crowd.world.lag.latency_ms = 20
    crowd.advance(7 * ROUND)
    assert_woke(crowd)
    assert [each.action for each in crowd.writes("ActiveEffect")] == ["create", "delete"]
    assert (told(crowd.twin), told(crowd.assistant), len(crowd.ledger)) == ([], [], 2)
    assert [tab.refusals for tab in crowd.world.tabs] == [[]] * 4


def test_another_tab_wakes_the_victim_when_the_first_has_gone_silent(crowd):
    crowd.mug()
    crowd.gm.hold()
    crowd.advance(7 * ROUND)
    crowd.world.wait_for(lambda: crowd.announcements)
    crowd.gm.release()
    crowd.world.settle()
    assert_woke(crowd)


@pytest.mark.parametrize(("system", "seconds"), [("ars", 60), ("ose", 10), ("dnd5e", 6), (UNKNOWN, 60)])
def test_a_round_is_by_default_as_long_as_the_game_system_has_it(gather, system, seconds):
    assert gather(system=system).player.eval("game.settings.get('mugging', 'roundSeconds')") == seconds


@pytest.mark.parametrize(("setting", "seconds"), [(10, 10), (0, ROUND)])
def test_the_length_of_a_round_is_a_setting_that_holds_from_the_blow(party, setting, seconds):
    party.world.set_setting("mugging.roundSeconds", setting)
    party.mug()
    party.world.set_setting("mugging.roundSeconds", 1)
    party.advance(7 * seconds - 1)
    assert_left(party, 1)
    party.advance(1)
    assert_woke(party)


def test_waking_removes_only_our_effect(party):
    party.mug()
    for status in ("poison", "unconscious"):
        party.add_status(party.guard, status)
    party.advance(7 * ROUND)
    assert party.state() == (18, "poison", "unconscious")
    assert [effect["flags"] for effect in party.world.effects(party.guard)] == [{}, {}]
    assert party.announcements == ["Guard's knockout is over, but something else keeps them down."]


def test_someone_who_dies_before_an_interrupted_waking_is_resumed_does_not_wake(party):
    party.mug()
    party.gm.cut_off(CLAIM, applied=True)
    party.advance(7 * ROUND)
    party.add_status(party.guard, "dead")
    party.gm.reload()
    party.world.settle()
    assert (party.state(), party.unfinished) == ((18, "dead", "unconscious"), [])


def test_taking_the_status_off_by_hand_ends_the_count_and_one_added_by_hand_stays(party):
    party.mug()
    toggle = "(token) => token.actor.toggleStatusEffect('unconscious')"
    party.gm.eval(toggle, party.guard)
    party.world.settle()
    assert party.sleepers == []
    party.gm.eval(toggle, party.guard)
    party.advance(7 * ROUND)
    assert (party.state(), party.announcements) == (OUT, WOKE)


def test_waking_waits_idly_for_an_unfinished_undo_on_the_same_victim(party):
    party.world.set_setting("mugging.waive-aware", True)
    party.mug((19, 1, 1))
    party.mug()
    party.gm.cut_off(CLAIM, applied=True)
    party.undo(card=0)
    party.gm.reload()
    party.advance(7 * ROUND)
    assert party.state() == (16, "unconscious")
    party.resume()
    assert_woke(party)


@both_profiles
def test_a_waking_that_cannot_be_recorded_is_reported_once_and_tried_again_with_the_clock(party):
    party.mug()
    lift = veto(party.gm, "preCreateJournalEntryPage")
    party.advance(7 * ROUND)
    lift()
    assert (party.state(), len(told(party.gm))) == (OUT, 1)
    party.advance(1)
    assert party.state() == AWAKE


def test_quick_clicks_on_a_round_passes_all_count_also_from_an_assistant(crowd):
    crowd.mug()
    crowd.assistant.hold()
    for _ in range(6):
        crowd.assistant.press("passRound")
    crowd.assistant.release()
    crowd.world.settle()
    assert_left(crowd, 1)
    crowd.assistant.press("passRound")
    assert_woke(crowd)


def test_wake_ends_the_knockout_at_once_and_for_good(party):
    party.mug()
    party.gm.press("wake")
    assert_woke(party)
    party.advance(7 * ROUND)
    assert_woke(party)


@pytest.mark.parametrize("rounds", [2, 30])
def test_the_gm_changes_the_rounds_left(party, rounds):
    party.mug()
    party.advance(3 * ROUND + 20)
    party.gm.press("setRounds", rounds)
    party.advance(rounds * ROUND - 1)
    assert_left(party, 1)
    party.advance(1)
    assert_woke(party)


def test_a_deleted_card_does_not_stop_the_victim_waking(party):
    party.mug()
    party.world.delete(Ref(f"ChatMessage.{party.ledger[0]['id']}"))
    party.advance(7 * ROUND)
    assert_woke(party)


def test_a_knockout_that_is_held_outlasts_time_and_combat_and_goes_on_from_where_it_stood(party):
    party.mug()
    party.advance(3 * ROUND)
    party.gm.press("hold", True)
    party.advance(1000 * ROUND)
    fight(party, start_combat(party), rounds=8)
    party.gm.press("hold", False)
    assert_left(party, 4)
    party.advance(4 * ROUND)
    assert_woke(party)
