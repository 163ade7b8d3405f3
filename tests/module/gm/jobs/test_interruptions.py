"""A GM's tab is lost, lags or loses its engine at every point of every job that it does.

These tabs have no page. `test_buttons.py` interrupts each job once in a browser.
"""

from collections import Counter

import pytest

from tests.support.alley import KNOCKOUT
from tests.support.harness import both_profiles
from tests.support.jobs import (
    BLOW,
    DENIAL,
    POMMEL,
    POMMEL_UNDO,
    ROBBERY,
    ROBBERY_UNDO,
    SEARCH,
    SPARING,
    TAKEDOWN,
    UNDO,
    WAKING,
)
from tests.support.party import ROUND, told, veto
from tests.support.writes import (
    CALLING_OFF,
    CHANGE_OF_HIT_POINTS,
    CLAIM,
    PAGE,
    name_of,
    nth_write,
    save_of_roll,
)

JOBS = [BLOW, DENIAL, UNDO, WAKING, SPARING, ROBBERY, ROBBERY_UNDO, SEARCH]
each_job = pytest.mark.parametrize("job", JOBS, ids=str)


@pytest.fixture
def party(gather):
    return gather(dice_so_nice=True)


@pytest.fixture
def twins(gather):
    return gather("twin", dice_so_nice=True)


def prepare(party, job):
    job.prepare(party)
    party.gm.view("panel")  # It asks the engine about each sleeper, which is no part of the job.


def rehearse(party, job, record):
    """Do the job with no fault, and give what that added to the list that `record` gives."""
    prepare(party, job)
    before = len(record())
    job.begin(party.gm)
    added = record()[before:]
    job.check(party)
    return added


def writes_of(party, job):
    """The operations that the job sends, in order."""
    return rehearse(party, job, lambda: [vars(w) for w in party.world.log.writes if w.tab == party.gm.name])


def afresh(party, job, steps):
    """Yield each step's number, with the world ready for the job. `steps` maps the numbers to names."""
    assert steps
    for number, name in steps.items():
        print(f"At step {number}, {name}")
        party.world.rewind()
        prepare(party, job)
        yield number


def each_write(party, job, but=None):
    """Yield a description of each of the job's writes, leaving out those to one type of document."""
    writes = enumerate(writes_of(party, job), 1)
    return map(nth_write, afresh(party, job, {n: name_of(w) for n, w in writes if w["type"] != but}))


def held_at_each_write(party, job, but=None):
    for write in each_write(party, job, but):
        party.gm.hold_at(write)
        job.begin(party.gm)
        assert party.gm.is_held
        job.carry_on(party)
        yield


def finish(party, job, tab):
    """Finish the job from this tab: begin it if it never began, or resume it if it was interrupted."""
    if job.is_untouched(party):
        job.begin(tab)
    elif party.unfinished:
        party.resume(tab)


def release(party):
    party.gm.release()
    party.world.run_timers()
    assert (told(party.gm), told(party.twin), party.unfinished) == ([], [], [])


@pytest.mark.slow
@pytest.mark.parametrize("job", [*JOBS, TAKEDOWN, POMMEL, POMMEL_UNDO], ids=str)
@pytest.mark.parametrize("applied", [True, False], ids=["applied", "lost"])
def test_a_reload_at_any_write_leaves_it_done_pending_or_ready_to_resume(party, job, applied):
    for write in each_write(party, job):
        party.gm.cut_off(write, applied=applied)
        job.begin(party.gm)
        assert party.gm.is_cut_off
        party.gm.reload()
        assert len(party.resumable) == len(party.unfinished)
        job.carry_on(party)
        finish(party, job, party.gm)
        job.check(party)
        assert told(party.gm) == []


@pytest.mark.slow
@each_job
@pytest.mark.parametrize("applied", [True, False], ids=["applied", "lost"])
def test_a_connection_that_drops_at_any_write_stops_that_tab_and_another_can_finish(twins, job, applied):
    for write in each_write(twins, job):
        twins.gm.cut_off(write, applied=applied)
        job.begin(twins.gm)
        assert twins.gm.is_cut_off
        twins.gm.drop()
        written = len(twins.world.log.writes)
        twins.gm.reconnect()
        twins.world.settle()
        job.carry_on(twins)
        finish(twins, job, twins.twin)
        job.check(twins)
        assert all("Reload the page" in text for text in told(twins.gm))
        assert told(twins.gm)
        assert twins.gm.name not in [each.tab for each in twins.world.log.writes[written:]]


@pytest.mark.slow
@pytest.mark.parametrize("job", [*JOBS, POMMEL, POMMEL_UNDO], ids=str)
@both_profiles
def test_resume_is_safe_while_the_first_tab_is_alive_and_held_at_any_write(twins, job):
    for _ in held_at_each_write(twins, job):
        finish(twins, job, twins.twin)
        release(twins)
        job.check(twins)


@pytest.mark.slow
def test_another_tab_finishes_a_takedown_whose_tab_is_held_at_any_write_and_no_part_is_done_twice(twins):
    for _ in held_at_each_write(twins, TAKEDOWN):
        finish(twins, TAKEDOWN, twins.twin)
        twins.world.run_timers()  # The roll call passes over the held tab, and the other takes on its chores.
        assert TAKEDOWN.goods(twins) == twins.after
        release(twins)
        TAKEDOWN.check(twins)


@pytest.mark.slow
def test_a_write_that_arrives_after_the_mugging_was_resumed_and_undone_leaves_no_trace(twins):
    for _ in held_at_each_write(twins, BLOW, but=PAGE):
        finish(twins, BLOW, twins.twin)
        twins.set_hp(twins.guard, 10)
        twins.undo(twins.twin)
        release(twins)
        UNDO.check(twins)


@pytest.mark.slow
def test_temporary_damage_that_arrives_after_its_blow_was_resumed_and_undone_leaves_no_trace(twins):
    for _ in held_at_each_write(twins, POMMEL, but=PAGE):
        finish(twins, POMMEL, twins.twin)
        twins.set_hp(twins.guard, 11)
        twins.undo(twins.twin)
        twins.twin.press("passRound")
        release(twins)
        POMMEL_UNDO.check(twins)


@pytest.mark.slow
def test_giving_up_at_any_write_leaves_the_wound_with_its_temporary_damage_or_neither(twins):
    seen = set()
    for _ in held_at_each_write(twins, POMMEL):
        if twins.unfinished:
            twins.resume(twins.twin, "giveUp")
            release(twins)
            seen.add((twins.hp(twins.guard), *twins.temporary_damage, *twins.endings))
    assert seen == {(20, 3, "cancelled"), (19, 8, "knocked_out")}


@pytest.mark.slow
def test_a_write_that_arrives_after_the_victim_was_wounded_and_woke_changes_neither(twins):
    for _ in held_at_each_write(twins, BLOW, but=PAGE):
        finish(twins, BLOW, twins.twin)
        twins.set_hp(twins.guard, 10)
        twins.advance(7 * ROUND)
        release(twins)
        WAKING.check(twins)


@pytest.mark.slow
def test_a_write_that_arrives_after_the_robbery_was_resumed_and_undone_leaves_no_trace(twins):
    for _ in held_at_each_write(twins, ROBBERY, but=PAGE):
        finish(twins, ROBBERY, twins.twin)
        twins.twin.press("undoRobbery")
        release(twins)
        ROBBERY_UNDO.check(twins)


@pytest.mark.slow
def test_giving_up_a_robbery_at_any_write_leaves_all_of_it_done_or_none(twins):
    seen = set()
    for _ in held_at_each_write(twins, ROBBERY):
        if not twins.unfinished:
            continue
        twins.resume(twins.twin, "giveUp")
        release(twins)
        seen.add(assert_all_or_none(twins))
    assert seen == {True, False}


def each_overlapping_write(party):
    """For each write from the items' arrival to the last but one, yield the robbery's writes up to it."""
    writes = writes_of(party, ROBBERY)
    first = [write["type"] for write in writes].index("Item")
    steps = {number: name_of(write) for number, write in enumerate(writes[:-1], 1) if number > first}
    return (writes[:number] for number in afresh(party, ROBBERY, steps))


def assert_nothing_lost(party):
    assert sum(ROBBERY.goods(party), Counter()) >= sum(party.before, Counter())


def assert_all_or_none(party):
    """The goods are all on one side, and the chat says which. Gives whether the thief has them."""
    [line] = party.announcements
    is_robbed = "robs" in line
    assert ROBBERY.goods(party) == (party.after if is_robbed else party.before)
    assert (party.unfinished, party.requests) == ([], [])
    return is_robbed


@pytest.mark.slow
def test_a_write_that_is_lost_while_those_beside_it_arrive_is_made_after_a_reload(party):
    for writes in each_overlapping_write(party):
        party.gm.delay(nth_write(len(writes)))
        ROBBERY.begin(party.gm)
        assert_nothing_lost(party)
        party.gm.reload()
        ROBBERY.check(party)
        assert told(party.gm) == []


@pytest.mark.slow
@pytest.mark.parametrize(("action", "endings"), [("resume", {True}), ("giveUp", {True, False})])
def test_a_write_that_is_overtaken_by_those_beside_it_and_by_a_takeover_does_no_harm(twins, action, endings):
    seen = set()
    for writes in each_overlapping_write(twins):
        twins.gm.delay(nth_write(len(writes)))
        ROBBERY.begin(twins.gm)
        twins.resume(twins.twin, action)
        release(twins)
        seen.add(assert_all_or_none(twins))
    assert seen == endings


@pytest.mark.slow
@pytest.mark.parametrize(("action", "endings"), [("resume", {True}), ("giveUp", {True, False})])
def test_a_veto_of_one_write_loses_nothing_while_those_beside_it_arrive(party, action, endings):
    seen = set()
    for *earlier, vetoed in each_overlapping_write(party):
        alike = [each for each in earlier if hook_before(each) == hook_before(vetoed)]
        veto_once(party.gm, hook_before(vetoed), after=sum(len(each["data"]) for each in alike))
        ROBBERY.begin(party.gm)
        [complaint] = told(party.gm)
        assert "You can resume it" in complaint
        assert_nothing_lost(party)
        party.gm.press(action)
        seen.add(assert_all_or_none(party))
    assert seen == endings


def hook_before(write):
    return f"pre{write['action'].title()}{write['type']}"


def veto_once(tab, hook, *, after):
    """Let this many documents be written, and stop the next. ARS's equipping of items is not counted."""
    script = """(hook, after) => void Hooks.on(hook, (_, changes) =>
        (hook === "preUpdateItem" && !changes.flags) || after-- !== 0)"""
    tab.eval(script, hook, after)


@pytest.mark.slow
def test_giving_up_at_any_write_leaves_a_card_that_tells_the_truth(twins):
    seen = set()
    for _ in held_at_each_write(twins, BLOW):
        if not twins.unfinished:
            continue
        state = twins.state()
        twins.resume(twins.twin, "giveUp")
        release(twins)
        assert twins.state() == ((20,) if state == (20,) else (18, "unconscious"))
        assert (twins.endings, twins.requests) == (["cancelled" if state == (20,) else "knocked_out"], [])
        twins.advance(7 * ROUND)
        assert twins.state() == state[:1]
        seen.add(state)
    assert seen == {(20,), (18,), (18, "unconscious")}


def test_giving_up_a_waking_does_not_leave_the_victim_out_for_ever(party):
    WAKING.prepare(party)
    lift = veto(party.gm, "preDeleteActiveEffect")
    WAKING.begin(party.gm)
    lift()
    party.resume(action="giveUp")
    WAKING.check(party)


@pytest.mark.slow
def test_giving_up_an_undo_at_any_write_leaves_the_mugging_whole_or_wholly_undone(twins):
    seen = set()
    for _ in held_at_each_write(twins, UNDO):
        if not twins.unfinished:
            continue
        twins.resume(twins.twin, "giveUp")
        twins.gm.release()
        twins.world.settle()
        seen.add((twins.state(), twins.cards[0]["undone"], twins.ledger[0]["stage"]))
    assert seen == {((10, "unconscious"), False, "done"), ((12,), True, "undone")}


def test_a_blow_that_lands_in_the_instant_of_giving_up_is_on_the_card(twins):
    BLOW.prepare(twins)
    twins.gm.hold_at(CHANGE_OF_HIT_POINTS)
    twins.gm.press("approve")
    assert (twins.state(), twins.ledger[0]["ending"]) == ((20,), "knocked_out")
    twins.twin.hold_at(CALLING_OFF)
    twins.resume(twins.twin, "giveUp")
    assert twins.twin.is_held
    assert twins.stages == ["striking"]
    twins.gm.release()
    twins.world.settle()
    twins.twin.release()
    twins.world.settle()
    assert (twins.state(), twins.endings) == ((18, "unconscious"), ["knocked_out"])


def test_a_resume_from_a_stale_view_that_is_itself_lost_rolls_and_strikes_nothing_again(twins):
    twins.prompt()
    twins.gm.hold_at(save_of_roll(1))
    twins.gm.press("approve")
    assert twins.gm.is_held
    twins.twin.hold()
    twins.gm.release()
    twins.world.settle()
    twins.twin.cut_off(CLAIM, applied=True)
    twins.resume(twins.twin)
    twins.twin.release()
    twins.twin.reload()
    twins.resume(twins.twin)
    assert (twins.state(), twins.endings, twins.unfinished) == ((18, "unconscious"), ["knocked_out"], [])
    assert [roll.total for roll in twins.world.log.rolls] == twins.shown == list(KNOCKOUT)
    twins.advance(7 * ROUND)
    # If the lost tab was the oldest, the others take on the waking only after their roll call.
    twins.world.wait_for(lambda: twins.state() == (18,))


@pytest.mark.slow
@pytest.mark.parametrize("job", [BLOW, UNDO, POMMEL_UNDO, WAKING, ROBBERY, ROBBERY_UNDO, SEARCH], ids=str)
def test_an_engine_that_dies_at_any_call_leaves_a_resume_that_completes_it(party, job):
    calls = rehearse(party, job, lambda: party.gm.engine_calls)
    for call in afresh(party, job, dict(enumerate(calls, 1))):
        party.gm.fatal_call = len(party.gm.engine_calls) + call
        job.begin(party.gm)
        [complaint] = told(party.gm)
        assert "You can resume it" in complaint
        assert "out of memory" in complaint
        party.resume()
        job.check(party)


VETOES = [  # Each with what Give up then tells the GM to do.
    (BLOW, "preDeleteChatMessage", "Delete the request from the chat."),
    (BLOW, "preUpdateActor", ""),
    (BLOW, "preCreateActiveEffect", "Give Guard these statuses: unconscious. Rounds until they wake: 7."),
    (BLOW, "preUpdateToken", "Check whether Guard should be marked"),
    (BLOW, "preCreateChatMessage", "Tell the players the result"),
    (UNDO, "preUpdateActor", "Nothing was undone. Give Guard back 2 hp"),
    (UNDO, "preDeleteActiveEffect", "Take this mugging's statuses off Guard."),
    (UNDO, "preUpdateChatMessage", "the card does not say so"),
    (SEARCH, "preDeleteChatMessage", "Delete the request from the chat."),
    (WAKING, "preDeleteActiveEffect", "Take the unconscious status off Guard"),
    (WAKING, "preCreateChatMessage", "Tell the table that Guard's knockout is over."),
]


@pytest.mark.parametrize(("job", "hook", "advice"), VETOES, ids=str)
@both_profiles
def test_a_vetoed_write_is_reported_and_can_be_resumed_or_given_up(party, job, hook, advice):
    for gives_up in (False, True):
        party.world.rewind()
        job.prepare(party)
        lift = veto(party.gm, hook)
        job.begin(party.gm)
        [complaint] = told(party.gm)
        assert "You can resume it" in complaint
        assert party.announcements == []
        if gives_up:
            party.gm.press("giveUp")
            assert [advice in text for text in told(party.gm)[1:]] == [True] * bool(advice)
        lift()
        if not gives_up:
            party.gm.press("resume")
            job.check(party)
        assert party.unfinished == []
        assert party.gm.view("prompt")["empty"]


@pytest.mark.parametrize("hook", ["preCreateItem", "preUpdateItem", "preUpdateActor", "preDeleteItem"])
@pytest.mark.parametrize("job", [ROBBERY, ROBBERY_UNDO], ids=str)
@both_profiles
def test_a_veto_while_goods_move_loses_nothing_and_can_be_resumed_or_given_up(party, job, hook):
    for action in ("resume", "giveUp"):
        party.world.rewind()
        job.prepare(party)
        at_first = job.goods(party)
        lift = veto(party.gm, hook)
        job.begin(party.gm)
        [complaint] = told(party.gm)
        assert "You can resume it" in complaint
        assert sum(job.goods(party), Counter()) >= sum(at_first, Counter())
        lift()
        party.gm.press(action)
        if action == "resume":
            job.check(party)
        else:
            assert (job.goods(party), party.unfinished) == (at_first, [])


@pytest.mark.parametrize("hook", ["preCreateJournalEntryPage", "preUpdateJournalEntryPage"])
@both_profiles
def test_no_die_is_shown_while_the_ledger_cannot_be_written(party, hook):
    BLOW.prepare(party)
    lift = veto(party.gm, hook)
    party.gm.press("approve")
    lift()
    [complaint] = told(party.gm)
    assert ("prevented" if party.world.profile.switches.veto_throws else "stopped a change") in complaint
    assert (party.shown, party.state(), len(party.requests)) == ([], (20,), 1)
    BLOW.carry_on(party)
    finish(party, BLOW, party.gm)
    BLOW.check(party)


@each_job
def test_a_tab_whose_connection_once_dropped_begins_no_job(party, job):
    prepare(party, job)
    party.gm.drop()
    party.gm.reconnect()
    written = len(party.world.log.writes)
    job.begin(party.gm)
    assert party.world.log.writes[written:] == []
    assert ["Reload the page" in text for text in told(party.gm)] == [True, True]
