"""Move Silently, rolled as a request arrives."""

import pytest

from tests.support.alley import KNOCKOUT, MISS
from tests.support.writes import CLAIM, nth_write

UNHEARD, HEARD = 50, 51


def sneaking(party, chance=50):
    """Routine approval and the roll are on, and the first guard has no mark."""
    party.make_routine()
    party.mark(None, party.guard)
    party.world.set_setting("mugging.autoSneak", True)
    if chance:
        party.give_chance(chance, party.thief, party.rogue)
    party.world.settle()
    return party


@pytest.fixture
def party(gather):
    return sneaking(gather("second_player", dice_so_nice=True))


def whispers(party):
    return [text for text in party.announcements if "Move Silently" in text]


def withdraw(party):
    party.player.eval(
        "() => game.messages.find((each) => each.flags.mugging?.request).delete().then(() => {})"
    )


def test_a_success_stands_in_for_the_mark_and_no_player_learns_the_roll(party):
    party.prompt((UNHEARD, *KNOCKOUT))
    assert (party.endings, party.gm.view("asked")["times"]) == (["knocked_out"], 0)
    assert whispers(party) == [
        "Shadow creeps up on Guard. Move Silently: rolled 50 against 50%. The victim hears nothing."
    ]
    assert not any("Silently" in text for text in party.read_by(party.alice))
    assert UNHEARD in party.shown
    assert UNHEARD not in [die.total for die in party.player.dice_seen]


def test_nothing_is_rolled_with_the_setting_off(party):
    party.world.set_setting("mugging.autoSneak", False)
    party.prompt(())
    assert (party.why_asked, party.world.log.rolls) == ([["unmarked"]], [])


def test_without_routine_approval_it_is_rolled_and_the_gm_decides(party):
    party.world.set_setting("mugging.autoApprove", False)
    party.prompt((UNHEARD,))
    assert (len(whispers(party)), party.why_asked, party.endings) == (1, [[]], [])


@pytest.mark.parametrize("mark", [None, "unaware"])
def test_a_failure_alerts_the_victim_asks_the_gm_and_offers_the_alarm(party, mark):
    party.mark(mark, party.guard)
    party.prompt((HEARD,))
    assert (party.mark_of(), party.why_asked) == ("alert", [["alert", "heard", "broken"]])
    party.gm.press("alarm")
    assert party.mark_of(party.guards[1]) == "alert"


def test_the_alarm_alerts_unmarked_guards_too_so_that_no_roll_makes_them_routine(party):
    party.mark(None, *party.guards)
    party.prompt((HEARD,))
    party.gm.press("alarm")
    withdraw(party)
    party.prompt((), party.guards[1])
    assert (party.why_asked, party.mark_of(party.thief)) == ([["alert", "broken"]], None)


def test_undo_leaves_the_guards_whom_its_alarm_alerted_unmarked_again(party):
    party.mark(None, *party.guards)
    party.prompt((UNHEARD, *MISS))
    party.gm.press("alarm")
    assert party.mark_of(party.guards[1]) == "alert"
    party.undo()
    assert [party.mark_of(each) for each in party.guards] == [None] * 3


def test_an_unknown_chance_asks_the_gm(gather):
    party = sneaking(gather(), chance=None)
    party.prompt(())
    assert (party.why_asked, party.world.log.rolls) == ([["no_chance"]], [])


def test_a_success_never_overrides_alert(party):
    party.prompt((UNHEARD, *MISS))
    party.prompt(())
    assert (party.endings, party.why_asked) == (["miss"], [["alert", "broken"]])


def test_a_failure_stands_through_a_reload_and_a_cleared_chat_until_the_gm_marks_the_victim(party):
    party.prompt((HEARD,))
    party.world.clear_chat()
    party.mark(None, party.guard)  # Clears the flag directly, not by one of the GM's buttons.
    party.gm.reload()
    party.prompt(())
    assert party.why_asked == [["heard"]]
    party.gm.press("sneak")
    assert party.shown == [HEARD]

    withdraw(party)
    party.gm.press("mark", "unaware", party.guard)
    party.prompt((UNHEARD, *KNOCKOUT))
    assert party.endings == ["knocked_out"]


def test_a_success_stands_for_that_pair_alone_until_the_gm_approves_a_request(party):
    party.world.set_setting("mugging.autoApprove", False)
    party.place(party.rogue, 4, 3)
    copy = party.world.copy_token(party.guard, party.world.scene)
    for rolls, victim in (((1,), party.guard), ((), party.guard), ((2,), copy)):
        party.prompt(rolls, victim)
        withdraw(party)
    party.prompt((3, *MISS), tab=party.second_player, thief=party.rogue)
    party.approve()
    party.undo()
    party.prompt((4,))
    assert party.shown == [1, 2, 3, *MISS, 4]


def test_a_thief_who_is_far_away_alerts_nobody(party):
    party.place(party.thief, 9, 3)
    party.prompt(())
    assert (party.why_asked, party.world.log.rolls) == ([["too_far", "unrolled"]], [])


def test_a_forged_request_rolls_nothing(party):
    request = {"version": 1, "thief": party.thief.uuid, "victim": party.guard.uuid}
    data = {"flags": {"mugging": {"request": request}}}
    party.second_player.eval("(data) => void ChatMessage.implementation.create(data)", data)
    party.world.settle()
    assert (party.endings, party.world.log.rolls) == (["not_owner"], [])


@pytest.mark.parametrize(("rolls", "times_asked"), [((UNHEARD, *KNOCKOUT), 0), ((HEARD,), 1)])
def test_three_gm_tabs_roll_once(gather, rolls, times_asked):
    party = sneaking(gather("twin", "assistant"))
    party.prompt(rolls)
    party.world.run_timers()
    assert ([roll.total for roll in party.world.log.rolls], len(whispers(party))) == (list(rolls), 1)
    assert [tab.view("asked")["times"] for tab in (party.gm, party.twin, party.assistant)] == [
        times_asked
    ] * 3


def test_if_the_leader_stalls_with_its_roll_only_the_other_tabs_counts(gather):
    party = sneaking(gather("twin", dice_so_nice=True))
    party.gm.hold_at(CLAIM)
    party.prompt((UNHEARD, HEARD))
    party.world.run_timers()
    party.gm.release()
    party.world.run_timers()
    assert (party.shown, len(whispers(party)), party.mark_of(), party.endings) == ([HEARD], 1, "alert", [])


@pytest.mark.parametrize("write", range(1, 7))
def test_a_reload_after_any_write_finishes_the_same_roll(party, write):
    party.gm.cut_off(nth_write(write), applied=True)
    party.prompt((HEARD,))
    party.gm.reload()
    withdraw(party)
    party.prompt(())
    assert (len(party.world.log.rolls), len(whispers(party)), party.mark_of()) == (1, 1, "alert")
    assert (party.unfinished, "heard" in party.why_asked[0]) == ([], True)
