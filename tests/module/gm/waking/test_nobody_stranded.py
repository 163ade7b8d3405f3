"""Whatever happens to a sleeper, they wake in the end, and the panel says truly how they are."""

import pytest

from tests.support.harness import Ref, both_profiles
from tests.support.party import ROUND, told, veto
from tests.support.writes import write

OUT, AWAKE = (18, "unconscious"), (18,)
WOKE = "Guard wakes up."
KNOCKING_OUT = write("the knockout", "create", "ActiveEffect")
HEAR_WAKINGS = """void Hooks.on("mugging.woke", ({id, thief, victim, actor, outcome}) =>
    (globalThis.heard ??= []).push([id, thief.uuid, victim.uuid, actor.token?.uuid, outcome.rounds]))"""


@pytest.fixture
def party(gather):
    return gather()


def delete_ledger(party):
    party.world.delete(Ref(f"JournalEntry.{party.world.documents('JournalEntry')[0]['_id']}"))


def our_effect(party):
    return party.world.actor_of(party.guard).child("ActiveEffect", party.world.effects(party.guard)[0]["_id"])


def assert_listed(party, state, *, counting):
    assert [(row["state"], row["counting"]) for row in party.sleepers] == [(state, counting)]


@both_profiles
@pytest.mark.parametrize("reloaded", [False, True], ids=["followed", "found at start-up"])
def test_a_sleeper_who_is_cut_and_pasted_wakes_on_time_with_the_hook_and_no_ledger(party, reloaded):
    party.mug()
    mugging = party.ledger[0]["id"]
    party.advance(2 * ROUND)
    carried = party.world.move_token(party.guard, party.world.add_scene("Cellar"))
    delete_ledger(party)
    if reloaded:
        party.gm.reload()
    party.gm.eval(HEAR_WAKINGS)
    assert [(row["name"], row["scene"]) for row in party.sleepers] == [("Guard", "Cellar")]
    party.advance(5 * ROUND - 1)
    assert party.state(carried) == OUT
    party.advance(1)
    assert (party.state(carried), party.announcements, told(party.gm)) == (AWAKE, [WOKE], [])
    assert party.gm.eval("heard") == [[mugging, party.thief.uuid, carried.uuid, carried.uuid, 7]]


def test_a_copy_wakes_on_time_and_undo_touches_only_the_original(party):
    party.mug()
    copy = party.world.copy_token(party.guard, party.world.scene)
    assert len(party.sleepers) == 2
    party.undo()
    assert (party.state(), party.state(copy)) == ((20,), OUT)
    party.advance(7 * ROUND)
    assert (party.state(copy), party.announcements) == (AWAKE, [WOKE])


def test_undo_leaves_the_mark_of_a_copy_who_has_woken(party):
    party.mug()
    copy = party.world.copy_token(party.guard, party.world.scene)
    party.advance(7 * ROUND)
    party.undo()
    assert (party.mark_of(), party.mark_of(copy)) == (None, "alert")


def test_a_wound_that_is_written_to_the_token_itself_is_noticed(party):
    party.mug()
    assert_listed(party, "out", counting=True)
    party.world.update(party.guard, {f"delta.{party.game.hp_path}": 0})
    assert_listed(party, "dead", counting=False)
    party.advance(7 * ROUND)
    assert (party.state(), len(party.ledger)) == ((0, "unconscious"), 1)


def test_rounds_that_ran_out_in_a_combat_stay_over_after_it_ends_and_a_reload(party):
    party.gm.eval("() => { CONFIG.time.roundTime = 0; }")
    combat = party.world.add_combat([party.thief], round=1)
    party.mug()
    party.set_hp(party.guard, 0)
    party.world.update(combat, {"round": 9})
    party.world.settle()
    party.world.delete(combat)
    party.advance(-3600)
    party.gm.reload()
    party.set_hp(party.guard, 3)
    party.world.settle()
    assert party.state() == (3,)


def test_our_dying_status_keeps_someone_listed_once_their_unconscious_is_taken_off(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.rogue, 2)
    party.mug((19, 3), party.rogue)
    party.gm.eval("(token) => token.actor.toggleStatusEffect('unconscious')", party.rogue)
    assert_listed(party, "dying", counting=False)
    party.set_hp(party.rogue, 9)
    party.world.settle()
    assert party.state(party.rogue) == (9,)


def test_a_clock_that_ticks_every_second_does_not_repeat_a_failure_every_second(party):
    party.mug()
    veto(party.gm, "preDeleteActiveEffect")
    for seconds in (7 * ROUND, 1, 1, 1, 1):
        party.advance(seconds)
    assert len(told(party.gm)) == 2


def test_sleepers_in_a_duplicated_scene_or_actor_wake_too(party):
    party.mug()
    party.mug(victim=party.rogue)
    scene = party.world.add("Scene", party.world.source(party.world.scene) | {"_id": None, "active": False})
    double = party.world.add("Actor", party.world.actor(party.rogue) | {"_id": None})
    party.advance(7 * ROUND)
    assert [party.state(each) for each in (scene.child("Token", party.guard.id), double)] == [AWAKE] * 2
    assert len(party.announcements) == 4


def test_an_unlinked_token_of_a_linked_sleeper_is_not_a_second_sleeper(party):
    party.mug(victim=party.rogue)
    party.add_token(party.world.actor_of(party.rogue))
    party.gm.reload()
    assert len(party.sleepers) == 1


def test_a_deleted_sleeper_just_leaves_the_list(party):
    party.mug()
    assert len(party.sleepers) == 1
    party.world.delete(party.guard)
    assert party.sleepers == []
    assert (party.announcements, told(party.gm), party.unfinished) == ([], [], [])


@pytest.mark.parametrize(("who", "state"), [("guard", "dead"), ("rogue", "dying")])
def test_one_who_is_wounded_to_0_outlasts_the_rounds_and_is_healed_wakes_up(party, who, state):
    victim = getattr(party, who)
    party.mug(victim=victim)
    party.set_hp(victim, 0)
    assert_listed(party, state, counting=state == "dying")
    for _ in range(2):
        party.advance(7 * ROUND)
    [news] = party.announcements
    assert ("stay down" in news, party.state(victim)) == (True, (0, "unconscious"))
    assert_listed(party, state, counting=state == "dying")
    party.set_hp(victim, 3)
    party.world.settle()
    assert party.state(victim) == (3,)
    assert "wakes up" in party.announcements[-1]


@pytest.mark.parametrize("status", ["dead", "dying"])
def test_one_who_has_since_died_or_is_dying_stays_listed_until_the_gm_removes_the_knockout(party, status):
    party.mug()
    party.add_status(party.guard, status)
    party.advance(7 * ROUND)
    assert party.state() == (18, status, "unconscious")
    assert_listed(party, status, counting=status == "dying")
    party.gm.press("takeOff")
    assert (party.state(), WOKE in party.announcements) == ((18, status), False)
    assert party.sleepers == []


def test_one_whom_the_blow_left_dying_is_listed_and_gets_up_when_healed(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.rogue, 2)
    party.mug((19, 3), party.rogue)
    party.advance(100 * ROUND)
    assert_listed(party, "dying", counting=False)
    assert (party.state(party.rogue), party.announcements) == ((-2, "dying", "unconscious"), [])
    party.set_hp(party.rogue, 1)
    party.world.settle()
    assert (party.state(party.rogue), party.announcements) == ((1,), ["Rogue wakes up."])


def test_a_disabled_effect_counts_as_awake(party):
    party.mug()
    party.world.update(our_effect(party), {"disabled": True})
    party.world.settle()
    assert (party.state(), party.announcements, party.mark_of()) == (AWAKE, [WOKE], "alert")


@pytest.mark.parametrize("flag", [None, {"version": 1, "timer": "soon"}], ids=["released", "tampered with"])
def test_a_knockout_with_no_count_anywhere_is_held_until_the_gm_wakes_them(party, flag):
    flags = {"effect": {"version": 1, "mugging": "gone", "endsOnWaking": True}, "knockout": flag}
    party.world.add(
        "ActiveEffect", {"name": "Out", "statuses": ["unconscious"], "flags": {"mugging": flags}}, party.guard
    )
    party.advance(100 * ROUND)
    assert_listed(party, "held", counting=False)
    party.gm.press("wake")
    assert (party.state(), party.announcements) == ((20,), [WOKE])


def test_a_waking_that_was_given_up_stays_listed_and_can_be_tried_again(party):
    party.mug()
    lift = veto(party.gm, "preDeleteActiveEffect")
    party.advance(7 * ROUND)
    party.resume(action="giveUp")
    party.advance(ROUND)
    assert (len(told(party.gm)), party.state()) == (2, OUT)
    lift()
    party.gm.press("setRounds", 1)
    party.advance(ROUND)
    assert party.state() == AWAKE


def test_when_the_engine_can_be_loaded_again_overdue_wakings_finish_by_themselves(party):
    for guard in party.guards[:2]:
        party.mug(victim=guard)
    party.gm.engine_loads = False
    party.gm.fatal_call = len(party.gm.engine_calls) + 1
    party.advance(7 * ROUND)
    party.world.run_timers()
    assert [row["stateLabel"] for row in party.sleepers] == ["Waiting for the rules to load"] * 2
    party.gm.engine_loads = True
    party.world.wait_for(lambda: party.announcements == [WOKE] * 2)
    assert len(told(party.gm)) == len(set(told(party.gm))) > 0


def test_a_player_is_told_when_their_own_character_wakes_and_nobody_else_is(party):
    party.mug(victim=party.rogue)
    party.advance(7 * ROUND)
    assert (party.read_by(party.bram)[1:], party.read_by(party.alice)[1:]) == (["Rogue wakes up."], [])


def test_in_hyperborea_a_wound_that_wakes_the_sleeper_ends_our_count_too(gather):
    party = gather(system="hyp3e")
    party.set_hp(party.guard, 12)
    party.mug((20, 1, 4, 7))
    party.gm.eval("(token) => token.actor.applyHealthChange(1)", party.guard)
    party.world.settle()
    assert (party.state()[1:], party.announcements) == (("prone",), [WOKE])


def test_in_dnd5e_one_who_is_immune_to_the_status_is_still_listed_and_loses_our_effect(gather):
    party = gather(system="dnd5e")
    party.world.set_setting("mugging.waive-immune", True)
    party.world.update(party.guard_actor, {"system.traits.ci.value": ["unconscious"], party.game.hp_path: 10})
    party.mug((19, 1, 4, 7))
    assert_listed(party, "out", counting=True)
    party.advance(7 * 6)
    assert party.state()[1:] == ("prone",)


def test_in_ars_a_classless_character_keeps_their_hit_points_through_waking_and_undo(party):
    thief = party.game.thief()
    thief.data["items"] = [each for each in thief.data["items"] if each["type"] != "class"]
    victim = party.add_token(party.add_actor("Urchin", thief), linked=True)
    party.world.settle()
    party.mug(victim=victim)
    party.advance(7 * ROUND)
    assert party.state(victim) == AWAKE
    party.undo()
    assert party.state(victim) == (20,)


def test_an_assistants_tab_wakes_sleepers_while_the_gms_is_stale(gather):
    party = gather("assistant")
    party.mug()
    party.gm.drop()
    party.gm.reconnect()
    party.advance(7 * ROUND)
    assert (party.state(), party.announcements) == (AWAKE, [WOKE])


def test_a_knockout_that_arrives_from_a_lost_tab_after_the_waking_is_lifted_quietly(gather):
    party = gather("twin")
    party.prompt()
    party.gm.hold_at(KNOCKING_OUT)
    party.gm.cut_off(KNOCKING_OUT, applied=True)
    party.approve()
    party.resume(party.twin)
    party.advance(7 * ROUND)
    party.world.wait_for(lambda: party.announcements)
    party.gm.release()
    assert party.state() == OUT
    party.world.run_timers()
    assert (party.state(), party.announcements) == (AWAKE, [WOKE])
