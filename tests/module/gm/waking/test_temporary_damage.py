"""Temporary damage stays on its victim, and heals. Each blow here does 6 points, of which 5 are temporary."""

import pytest

from tests.support.alley import KNOCKOUT, MISS
from tests.support.harness import both_profiles
from tests.support.party import ROUND, told, veto
from tests.support.rule_files import OWN
from tests.support.writes import write

STAYS_UP, FELLS_WITH_NO_ROLL = (19, 5, 100), (19, 5, 7)
FLAG = "flags.mugging.tokenTemporaryDamage"


@pytest.fixture
def gather(gather):
    def under_combat_and_tactics(*others, **options):
        party = gather(*others, **options)
        party.world.set_setting("mugging.ruleset", "combat_and_tactics")
        return party

    return under_combat_and_tactics


@pytest.fixture
def party(gather):
    return gather()


def type_total(party, typed):
    party.gm.press("edit", {"name": "fact:victim.temporary_damage", "typed": typed})


def next_round(party, combat):
    party.gm.eval("(combat) => combat.nextRound().then(() => null)", combat)
    party.world.run_timers()


@both_profiles
def test_a_second_blow_fells_a_guard_of_seven_hit_points_who_wakes_on_time_still_hurt(party):
    party.set_hp(party.guard, 7)
    party.mug(STAYS_UP)
    assert (party.state(), party.temporary_damage, party.sleepers) == ((6,), [5], [])
    party.mug(FELLS_WITH_NO_ROLL)
    assert (party.state(), party.temporary_damage) == ((5, "unconscious"), [10])
    for _ in range(7):
        party.gm.press("passRound")
    assert (party.state(), party.temporary_damage, told(party.gm)) == ((5,), [3], [])


def test_it_heals_by_the_clock_with_no_work_and_a_second_blow_does_not_restart_the_round(party):
    party.mug(STAYS_UP)
    work = len(party.world.log.writes), len(party.gm.engine_calls)
    party.advance(2 * ROUND - 1)
    assert (len(party.world.log.writes), len(party.gm.engine_calls)) == work
    assert party.temporary_damage == [4]
    party.mug(STAYS_UP)
    party.advance(1)
    assert party.temporary_damage == [8]


def test_combat_rounds_and_the_button_heal_it_and_a_reload_keeps_the_count(party):
    combat = party.world.add_combat([party.thief], round=4)
    party.mug(STAYS_UP)
    next_round(party, combat)
    assert not party.gm.view("panel")["footer"]["idle"]
    party.gm.press("passRound")
    party.world.delete(combat)
    party.gm.reload()
    assert party.temporary_damage == [3]
    party.mug(STAYS_UP)
    party.advance(ROUND)
    assert party.temporary_damage == [7]


def test_setting_the_clock_back_restores_no_more_than_the_blow_did_and_nothing_once_all_has_healed(party):
    party.mug(STAYS_UP)
    party.advance(3 * ROUND)
    party.advance(-100 * ROUND)
    assert party.temporary_damage == [5]
    party.advance(5 * ROUND)
    party.advance(-5 * ROUND)
    party.gm.reload()
    assert (party.temporary_damage, party.gm.view("panel")["footer"]["idle"]) == ([], True)
    party.mug(STAYS_UP)
    assert party.temporary_damage == [5]


def test_undo_removes_what_is_left_of_that_blows_share_and_no_more(party):
    party.mug(STAYS_UP)
    party.mug(STAYS_UP)
    party.advance(3 * ROUND)
    party.undo(card=0)
    assert (party.state(), party.temporary_damage) == ((19,), [5])
    party.advance(ROUND)
    assert party.temporary_damage == [4]
    party.undo(card=1)
    assert (party.state(), party.temporary_damage) == ((20,), [])


def test_the_dead_are_not_listed_and_one_who_is_spared_has_the_blows_share_once_until_undo(party):
    party.world.set_setting("mugging.zeroHp", "dead")
    party.set_hp(party.guard, 1)
    party.mug((19, 5))
    assert (party.state(), party.temporary_damage) == ((0, "dead"), [])
    party.world.script_rolls(party.world.gm, 7)
    party.gm.press("spare")
    assert (party.state(), party.temporary_damage) == ((1, "unconscious"), [5])
    party.undo()
    assert (party.state(), party.temporary_damage) == ((1,), [])


def test_a_miss_a_cure_and_another_rule_set_leave_it_as_it_is(party):
    party.mug(STAYS_UP)
    party.mug(MISS)
    party.set_hp(party.guard, 20)
    party.world.set_setting("mugging.ruleset", "kerry")
    party.world.set_setting("mugging.waive-aware", True)
    party.mug(KNOCKOUT)
    party.undo()
    assert (party.state(), party.temporary_damage) == ((20,), [5])


def test_the_gm_corrects_the_total_in_the_list_or_the_prompt_and_it_outlasts_a_denial(party):
    party.mug(STAYS_UP)
    party.gm.press("setDamage", 2)
    assert party.temporary_damage == [2]
    party.prompt(())
    type_total(party, "lots")
    assert party.temporary_damage == [2]
    type_total(party, "9")
    party.gm.press("deny")
    party.undo(card=0)
    assert party.temporary_damage == [7]
    party.gm.press("setDamage", 0)
    assert (party.temporary_damage, told(party.gm)) == ([], [])


def test_each_share_keeps_its_own_rate_after_its_rule_set_is_deleted(party):
    own = {"id": "own-1", "text": OWN["subdual"], "name": "Subdual", "conditions": ["weapon", "immune"]}
    party.keep_rules(own)
    party.world.set_setting("mugging.ruleset", "own-1")
    party.mug((19, 5))
    party.world.set_setting("mugging.ruleset", "combat_and_tactics")
    party.keep_rules()
    party.mug(STAYS_UP)
    party.advance(49 * ROUND)
    assert party.temporary_damage == [6]
    party.advance(3 * ROUND)
    assert party.temporary_damage == [3]


@both_profiles
def test_a_copied_token_heals_by_itself_and_no_token_inherits_the_damage_of_its_actor(party):
    party.mug(STAYS_UP, party.add_token(party.guard_actor, linked=True, at=(2, 3)))
    assert party.temporary_damage == [5]
    party.advance(ROUND)
    party.mug(STAYS_UP)
    party.world.add("Token", party.world.source(party.guard) | {"_id": None}, party.world.add_scene("Cellar"))
    party.advance(ROUND)
    assert party.temporary_damage == [3, 4, 4]
    party.undo()
    party.gm.reload()
    assert party.temporary_damage == [3, 4]


@pytest.mark.parametrize(("key", "rounds", "left"), [("healed", 5, 5), ("skipped", 0, 9)])
def test_a_write_that_is_overtaken_by_a_blow_from_another_tab_loses_none_of_that_blow(
    gather, key, rounds, left
):
    party = gather("twin")
    party.mug(STAYS_UP)
    party.gm.delay(write(key, "update", "Actor", f"{FLAG}.{key}"))
    if rounds:
        party.advance(rounds * ROUND)
    else:
        party.gm.press("passRound")
    party.prompt(STAYS_UP)
    party.twin.press("approve")
    party.gm.release()
    assert (party.state(), party.temporary_damage) == ((18,), [left])


def test_a_round_that_passes_while_the_blow_is_on_its_way_counts(gather):
    party = gather("twin")
    party.mug(STAYS_UP)
    party.prompt(STAYS_UP)
    party.gm.hold_at(write("the wound", "update", "Actor"))
    party.approve()
    party.twin.press("passRound")
    party.gm.release()
    assert (party.temporary_damage, party.state()) == ([9], (18,))


def test_a_correction_that_another_module_stops_is_reported(party):
    party.mug(STAYS_UP)
    veto(party.gm, "preUpdateActor")
    party.gm.press("setDamage", 1)
    assert (len(told(party.gm)), party.temporary_damage) == (1, [5])


def test_a_flag_that_was_tampered_with_counts_as_none(party):
    party.mug(STAYS_UP)
    party.gm.press("passRound")
    party.world.update(party.world.actor_of(party.guard), {f"{FLAG}.shares": [{"points": "many"}]})
    assert party.temporary_damage == []
    party.mug(STAYS_UP)
    assert (party.temporary_damage, told(party.gm)) == ([5], [])
