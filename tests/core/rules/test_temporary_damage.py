"""Temporary damage adds up from blow to blow, and heals."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mugging import RollNeededError, odds, resolve
from mugging.rules.temporary_damage import MAX_SHARES, Share, corrected, healed, tally, total_of, without
from mugging.rulesets import text_of_ruleset
from mugging.scenario.fields import MAX_HP
from tests.support import peer
from tests.support.rule_files import CHANCE, DAMAGE, OWN, rule, told
from tests.support.scenarios import call, scenario

HALF_REAL = DAMAGE | {"real": "blow // 2"}


def pommel(hp, earlier=0, ruleset="combat_and_tactics"):
    return scenario(ruleset=ruleset, victim={"hp": hp, "temporary_damage": earlier})


def next_roll(case, *rolls):
    with pytest.raises(RollNeededError) as pause:
        resolve(case, rolls)
    return pause.value.need


def test_a_second_blow_of_six_fells_a_guard_of_seven_hit_points():
    first = resolve(pommel(7), [19, 6, 100])
    assert (first.result, first.hp_after, first.temporary_damage) == ("standing", 6, 5)

    second = resolve(pommel(6, 5), [19, 6, 12])
    assert (second.result, second.hp_after, second.temporary_damage) == ("knocked_out", 5, 10)
    assert told(second, ["victim"])[1:] == [
        "Temporary damage: 5 + 5 = 10.",
        "A blow of 6, on top of 5 temporary damage, is more than the victim's 6 hp: "
        "a knockout without a roll.",
    ]


def test_damage_that_only_equals_the_hit_points_needs_the_roll_and_the_thief_makes_it():
    need = next_roll(pommel(11, 5), 19, 6)
    assert (need.name, need.by, need.secrets) == ("sap_chance", "attacker", ("attacker",))


def test_what_everyone_is_told_does_not_depend_on_the_total():
    without_any, with_some = (resolve(pommel(30, earlier), [19, 6, 100]).steps for earlier in (0, 17))
    public = [step for step in with_some if step["audience"] == "all"]
    assert public == [step for step in without_any if step["audience"] == "all"]
    assert "sap_chance.rolled" in [step["code"] for step in public]


def test_temporary_damage_never_kills():
    chances = odds(pommel(2, 500)).chances
    assert (chances["knocked_out"], chances["dead"], chances["dying"]) == (Fraction(7, 20), 0, 0)


@pytest.mark.parametrize(
    ("ruleset", "rolls"),
    [("combat_and_tactics", [1]), ("kerry", [19, 1, 1]), ({"text": rule(HALF_REAL)}, [4, 2])],
    ids=["a miss", "another rule set", "no heals_every"],
)
def test_the_total_stays_as_it_was_unless_the_rule_keeps_a_part_of_a_hit(ruleset, rolls):
    assert resolve(pommel(30, 5, ruleset), rolls).temporary_damage == 5


@pytest.mark.parametrize("hp", [1, 7, 12, "2d8"])
@pytest.mark.parametrize("earlier", [0, 1, 5, 40])
def test_the_odds_are_those_of_icepool(hp, earlier):
    book, own = pommel(hp, earlier), pommel(hp, earlier, {"text": OWN["subdual"]})
    assert odds(book).chances == peer.chances(book)
    assert odds(own).chances == peer.chances(own, peer.OWN_RULES["subdual"])


@pytest.mark.parametrize(
    ("shortcut", "roller"),
    [
        ("temporary_damage+blow >= hp", "attacker"),
        ("hp < (blow + temporary_damage)", "attacker"),
        ("temporary_damage > 4", "gm"),
        ("blow + temporary_damage > level", "gm"),
    ],
)
def test_the_gm_rolls_if_being_asked_would_tell_the_thief_more_than_that_the_victim_is_up(shortcut, roller):
    text = rule(DAMAGE, CHANCE | {"passes_when": shortcut})
    assert next_roll(pommel(30, 0, {"text": text}), 1).by == roller


@pytest.mark.parametrize(
    ("steps", "code", "field"),
    [
        ([HALF_REAL | {"heals_every": 0}], "too_low", "step.1.heals_every"),
        ([DAMAGE | {"heals_every": 1}], "nothing_to_heal", "step.1.heals_every"),
        ([HALF_REAL | {"wording": {"real": "{temporary_damage}"}}], "wording_secret", "step.1.wording.real"),
        (
            [DAMAGE | {"plus": "min(temporary_damage, 1)"}, CHANCE | {"let": {"temporary_damage": 1}}],
            "name_taken",
            "step.2.let.temporary_damage",
        ),
    ],
)
def test_a_mistake_is_named(steps, code, field):
    [fault] = call(op="check_rules", text=rule(*steps))["faults"]
    assert (fault["code"], fault["field"]) == (code, field)


def test_a_stored_rule_keeps_its_own_name_temporary_damage_and_the_secrets_in_it():
    check = CHANCE | {"let": {"temporary_damage": "level * 2"}, "passes_when": "blow + temporary_damage > hp"}
    text = rule(HALF_REAL, check)
    assert next_roll(pommel(6, 99, {"text": text}), 4).by == "gm"
    assert next_roll(pommel(5, 0, {"text": text}), 4).name == "duration"
    assert "earlier" not in str(call(op="check_rules", text=text)["rules"]["explanation"])
    assert "term.temporary_damage" not in str(call(op="guide", ruleset={"text": text})["guide"])


def test_a_copy_of_combat_and_tactics_as_it_was_released_is_still_translated_and_keeps_nothing():
    released = text_of_ruleset("combat_and_tactics")
    for added in (
        "heals_every = 1",
        " + temporary_damage",
        "[[, on top of {temporary_damage} temporary damage,]]",
    ):
        released = released.replace(added, "")
    outcome = resolve(pommel(5, 0, {"text": released}), [19, 6, 12])
    assert [step for step in outcome.steps if "text" in step] == []
    assert told(outcome)[-2] == told(resolve(pommel(5), [19, 6, 12]))[-2]
    assert outcome.temporary_damage == 0


def test_the_explanation_says_how_fast_it_heals():
    texts = {"a point a round.": text_of_ruleset("combat_and_tactics"), "every 10 rounds.": OWN["subdual"]}
    for ending, text in texts.items():
        assert any(
            line.endswith(ending) for line in call(op="check_rules", text=text)["rules"]["explanation"]
        )


SLOW, FAST = {"blow": "a", "points": 2, "heals_every": 3}, {"blow": "b", "points": 5, "heals_every": 1}


def after(ruleset=None, shares=(SLOW, FAST), **change):
    victims = {"guard": {"shares": shares, **change}}
    reply = call(op="temporary_damage", victims=victims, ruleset=ruleset)["victims"]["guard"]
    return {share["blow"]: share["points"] for share in reply["shares"]}, reply["rounds_left"]


def test_the_oldest_share_heals_first_at_its_own_rate():
    assert after(rounds_passed=1) == ({"a": 2, "b": 5}, 10)
    assert after(rounds_passed=3) == ({"a": 1, "b": 5}, 8)
    assert after(rounds_passed=10) == ({"b": 1}, 1)
    assert after(rounds_passed=11) == ({}, 0)


def test_undo_removes_only_what_is_left_of_that_share():
    assert after(rounds_passed=4, undo="a") == ({"b": 5}, 5)
    assert after(rounds_passed=8, undo="a") == ({"b": 3}, 3)


def test_a_lower_total_comes_off_the_oldest_and_a_higher_one_is_a_share_that_no_undo_removes():
    assert after(total=4) == ({"b": 4}, 4)
    assert after(total=0) == ({}, 0)
    assert after(total=9, undo="b") == ({"a": 2, "": 2}, 8)


def test_points_that_the_gm_adds_heal_as_the_rule_set_says_or_else_as_the_newest_share_does():
    assert after(total=3, shares=[SLOW], ruleset={"text": OWN["subdual"]})[1] == 6 + 10
    assert after(total=3, shares=[SLOW], ruleset="kerry")[1] == 6 + 3
    assert after(total=3, shares=[])[1] == 3


def test_a_victim_who_is_struck_again_and_again_loses_no_point_and_can_still_be_stored():
    shares = []
    for number in range(1, MAX_SHARES + 20):
        shares = corrected(shares, 2 * number, 1, str(number))
    assert (len(shares), total_of(shares)) == (MAX_SHARES, 2 * number)
    assert resolve(pommel(30, MAX_HP), [19, 6, 12]).temporary_damage == MAX_HP


EVENTS = st.lists(st.tuples(st.sampled_from(["blow", "undo", "wait", "correct"]), st.integers(0, 9)))


@given(EVENTS)
def test_any_evening_comes_to_the_same_as_healing_each_point_round_by_round(events):
    shares: list[Share] = []
    points = []  # For each: its blow, its rate, and the rounds that it has waited.
    for number, (event, amount) in enumerate(events):
        if event == "blow":
            shares = corrected(shares, len(points) + amount, number % 3 + 1, str(number))
            points += [[str(number), number % 3 + 1, 0] for _ in range(amount)]
        elif event == "undo":
            shares, points = without(shares, str(amount)), [each for each in points if each[0] != str(amount)]
        elif event == "correct":
            kept = min(amount, len(points))
            shares, before, points = corrected(shares, kept, None), points, points[len(points) - kept :]
            if points and points[0][0] == before[0][0]:  # A share that only shrinks keeps its time waited.
                points[0][2] = before[0][2]
        else:
            shares = healed(shares, amount)
            for _ in range(amount):
                if points:
                    points[0][2] += 1
                    points = points[1:] if points[0][2] == points[0][1] else points
        assert [share.blow for share in shares for _ in range(share.points)] == [each[0] for each in points]
        assert tally(shares)["rounds_left"] == sum(rate - waited for _, rate, waited in points)
