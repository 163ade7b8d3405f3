from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mugging import RollNeededError, odds, resolve
from mugging.adnd.dice import Dice
from mugging.messages import word
from mugging.rules.odds import curves
from tests.support import peer
from tests.support.scenarios import SCENARIOS, scenario


@settings(max_examples=600)
@given(SCENARIOS)
def test_odds_sum_to_one_and_agree_with_icepool(case):
    chances = odds(case).chances
    assume(chances)
    assert sum(chances.values()) == 1
    assert chances == peer.chances(case)


def by_playing(case, known, rolls=(), path=()):
    """The chance of each result, found by playing every roll of each die that `case` asks for.

    What lies ahead of a roll is played once for each `path` to it: the damage, and the names of the rolls.
    """
    try:
        return {resolve(case, rolls).result: Fraction(1)}
    except RollNeededError as pause:
        need = pause.need
    path = (*path, need.name)
    if path not in known:
        dice, known[path] = Dice.parse(need.dice), Counter()
        for roll, ways in dice.ways:
            ahead = by_playing(case, known, (*rolls, roll), (*path, roll) if need.name == "damage" else path)
            for result, chance in ahead.items():
                known[path][result] += chance * ways / dice.outcomes
    return known[path]


@settings(max_examples=60)
@given(SCENARIOS)
def test_odds_agree_with_playing_every_roll(case):
    chances = odds(case).chances
    assume(chances)
    assert {result: chance for result, chance in chances.items() if chance} == by_playing(case, {})


@settings(max_examples=400)
@given(SCENARIOS, st.integers(0, 1000))
def test_any_mugging_replays_from_its_rolls_and_can_be_worded(case, seed):
    outcome = resolve(case, rng=Random(seed))
    assert resolve(case, outcome.rolls) == outcome
    assert outcome.hp_after == case.victim.hp - outcome.damage <= case.victim.hp
    assert all(word(f"step.{step['code']}", step["values"]) for step in outcome.steps)


@settings(max_examples=300)
@given(SCENARIOS, st.integers(0, 1000))
def test_what_everyone_sees_of_the_thiefs_rolls_does_not_depend_on_the_victims_scores(case, seed):
    outcome = resolve(case, rng=Random(seed))
    tougher = case.victim.model_copy(
        update={"hp": case.victim.hp + 1, "constitution": 11, "system_shock": 77}
    )
    other = resolve(case.model_copy(update={"victim": tougher}), rng=Random(seed))
    assume((other.result, other.rolls) == (outcome.result, outcome.rolls))

    def public(steps):
        return [step for step in steps if step["audience"] == "all"]

    assert public(other.steps) == public(outcome.steps)


def test_an_ineligible_scenario_has_the_odds_of_the_waived_one():
    helmeted = odds(scenario(victim={"helmet": True, "aware": True}))
    assert helmeted.blocked_by == ["aware", "helmet"]
    assert helmeted.chances == odds(scenario()).chances


def test_a_victim_who_is_already_down_has_no_odds():
    down = odds(scenario(victim={"unconscious": True}))
    assert (down.chances, down.blocked_by) == (None, ["already_down"])


@pytest.mark.parametrize("ruleset", peer.RULES)
def test_the_chart_is_the_odds_at_each_hit_point(ruleset):
    exact = [odds(scenario(ruleset=ruleset, victim={"hp": hp})).chances for hp in range(1, 30)]
    assert curves(scenario(ruleset=ruleset).rules(), range(1, 30)) == (
        [float(each["knocked_out"]) for each in exact],
        [float(each["dead"] + each["dying"]) for each in exact],
    )


def test_the_largest_dice_are_still_exact():
    case = scenario(ruleset="noah", weapon={"kind": "blunt", "damage": "20d20"}, victim={"hp": 210})
    assert odds(case).chances == peer.chances(case)
