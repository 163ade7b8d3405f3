"""Hit points that are dice: read from a scenario or a sheet, mixed in the odds, and rolled for a blow."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mugging import MuggingError, RollNeededError, Scenario, odds, resolve
from mugging.adnd.dice import Dice
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.support import peer
from tests.support.actors import KNOWN
from tests.support.encounters import Ambush, change
from tests.support.rule_files import ATTACK, KNOCKOUT, OWN, rule
from tests.support.scenarios import SCENARIOS, call, data, scenario

HIT_DICE = st.sampled_from(["1d4-2", "1d8", "2d8+1", "1d6+1d4"]).map(Dice.parse)


@settings(max_examples=300)
@given(SCENARIOS, HIT_DICE)
def test_the_odds_agree_with_icepool_whatever_was_worked_out_before(case, dice):
    case = peer.with_hp(case, dice)
    assert odds(case).chances == peer.chances(case)


def mixed(case):
    """The mix of the odds at each number of hit points."""
    dice = case.victim.hp
    each = [(odds(peer.with_hp(case, max(roll + dice.flat, 1))).chances, ways) for roll, ways in dice.ways]
    return {
        key: sum(chances[key] * Fraction(ways, dice.outcomes) for chances, ways in each)
        for key in peer.RESULTS
    }


KERRY = text_of_ruleset("kerry")
RULES = {
    **OWN,
    "an attack that reads them": KERRY.replace("bonus = 4", 'bonus = "4 if hp < 9 else situation_modifier"'),
    "no attack": KERRY.replace('[[step]]\nkind = "attack"\nbonus = 4\narmor_class = "ac_from_behind"', ""),
    "no damage": text_of_ruleset("thiefs_handbook").replace("save + levels", "save - hp // 2"),
}


@pytest.mark.parametrize("name", RULES)
def test_any_rule_file_gets_the_exact_mix(name):
    assert RULES[name] not in map(text_of_ruleset, RULESETS)
    for level, situation in ((1, 0), (9, 0), (1, 3)):
        victim = {"hp": "3d6-4", "level": level}
        case = scenario(ruleset={"text": RULES[name]}, victim=victim, situation_modifier=situation)
        assert odds(case).chances == mixed(case)


def test_rule_files_in_which_only_the_knockout_reads_hit_points_each_get_their_own_odds():
    knockout = KNOCKOUT | {"plus": "min(hp, 10)"}
    for text in (rule(knockout), rule(ATTACK, knockout)):
        case = scenario(ruleset={"text": text}, victim={"hp": "2d8"})
        assert odds(case).chances == mixed(case)


def test_a_condition_on_hit_points_is_broken_if_any_roll_would_break_it():
    rules = {"text": KERRY.replace("immune = true", 'tough = "hp > 8"')}
    blocked = [odds(scenario(ruleset=rules, victim={"hp": hp})).blocked_by for hp in ("1d8", "1d8+1")]
    assert blocked == [[], ["tough"]]


@pytest.mark.parametrize("typed", ["2d8+1", " 2D8 + 1 ", "3-17", "\uff12d8\uff0b1"])
def test_hit_dice_are_read_as_people_type_them_and_written_plainly(typed):
    assert scenario(victim={"hp": typed}).model_dump(mode="json")["victim"]["hp"] == "2d8+1"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("2d", "not_whole"),
        ("0d8", "dice_zero"),
        ("30d8", "dice_limit"),
        (10**7, "too_high"),
        (-(10**7), "too_low"),
    ],
)
def test_hit_points_that_make_no_sense_are_refused(typed, code):
    with pytest.raises(MuggingError) as refusal:
        scenario(victim={"hp": typed})
    assert (refusal.value.code, refusal.value.field) == (code, "victim.hp")


def test_a_blow_rolls_them_first_for_the_gm_alone_and_never_gets_less_than_one():
    case = scenario(victim={"hp": "1d8-3"})
    with pytest.raises(RollNeededError) as pause:
        resolve(case)
    assert (pause.value.need.name, pause.value.need.dice, pause.value.need.by) == ("hit_dice", "1d8", "gm")
    assert [resolve(case, [roll, 1]).hp_after for roll in (2, 8)] == [1, 5]
    outcome = resolve(case, rng=Random(1))
    assert (outcome.steps[0]["audience"], resolve(case, outcome.rolls)) == ("gm", outcome)


def test_hit_dice_can_be_rolled_without_a_blow():
    replies = [
        call(op="roll_hit_dice", dice="2d4-3", **more) for more in ({}, {"roll": 2}, {"roll": 8}, {"roll": 9})
    ]
    assert [replies[0]["need"]["dice"], replies[1]["hp"], replies[2]["hp"]] == ["2d4", 1, 5]
    assert replies[3]["error"]["code"] == "impossible_roll"
    assert {call(op="roll_hit_dice", dice="2d4-3", seed=seed)["hp"] for seed in range(99)} == {1, 2, 3, 4, 5}


def test_the_pages_blow_keeps_what_was_rolled_and_can_spare_the_victim():
    form = data(ruleset="noah", victim={"hp": "1d8"}, options={"zero_hp": "dead"})
    assert call(op="review", scenario=form)["hit_dice"] == "1d8"
    blow = call(op="blow", scenario=form, rolls=[3, 20, 5])
    assert (blow["outcome"]["result"], blow["hit_points"]) == ("dead", {"hp": -2, "temp_hp": 0, "max_hp": 3})
    assert blow["if_spared"]["rolls"] == [3, 20, 5]


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("4+1", "4d8+1"),
        ("3**", "3d8"),
        (2, "2d8"),
        ("1-1", "1d8-1"),
        ("2 HD", "2d8"),
        ("8+1d4", "8d8+1d4"),
        ("½", "1d4"),
        ("0.25", "1d2"),
        ("1d6", "1d6"),
        ("1-4 hp", "1d4"),
        ("1 hit point", 1),
        *((unclear, None) for unclear in ("3-5", "6 to 8", "0", "", "50", "varied", "1d4-9")),
    ],
)
def test_a_monster_with_no_hit_points_uses_its_hit_dice(written, dice):
    ambush = Ambush("swords-wizardry", hp=0)
    change(ambush.guard, {"hd": written})
    assert ambush.values("victim.hp") == (dice,)


@pytest.mark.parametrize("system", KNOWN)
def test_in_every_system_the_blow_rolls_the_hit_dice_and_stores_the_result(system):
    ambush = Ambush(system, hp=0)
    prompt = ambush.read()
    dice = "2d8+2" if system == "dnd5e" else "1d8"
    assert (prompt["hit_dice"], prompt["missing"], Scenario.read(prompt["scenario"]).victim.hp) == (
        dice,
        [],
        Dice.parse(dice),
    )
    _, writes = ambush.strike({"hit_dice": 7, "attack": 1})
    assert [update["value"] for update in writes["updates"]] == [9 if system == "dnd5e" else 7] * 2


def test_hit_dice_that_are_one_number_are_played_as_that_and_never_hide_unreadable_hit_points():
    ambush = Ambush("ose", hp=0)
    change(ambush.guard, {"hp.hd": "3 hp"})
    assert ambush.read()["scenario"]["victim"]["hp"] == 3
    ambush.hp = "lots"
    assert ambush.read()["missing"] == ["victim.hp"]


@pytest.mark.parametrize("typed", ["4+1", "1 - 1", "1/2", "3 HD"])
def test_hit_dice_that_name_no_die_are_refused_with_how_to_write_them(typed):
    with pytest.raises(MuggingError, match=r"victim\.hp: .* like 4d8\+1"):
        scenario(victim={"hp": typed})
