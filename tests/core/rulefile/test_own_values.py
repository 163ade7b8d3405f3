"""A rule file's `[values]`: declaring them, answering them in a scenario, and playing with them."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mugging import MuggingError, odds, read_rules, resolve
from mugging.api import read_scenario
from mugging.rulefile.guide import guide
from mugging.rulefile.phrases import in_english
from tests.support.own_values import DECLARED, asking, stand_ins_for, with_own_values
from tests.support.rule_files import DAMAGE, SAVE, play_every_roll, random_rule, rule
from tests.support.scenarios import SCENARIOS, call, under

NUMBER = {"about": "victim", "label": "Luck", "min": 1, "max": 20}
ANSWERS = {"knack": 0, "save_death": 11}
FORM = {"weapon": "sap", "victim": {"hp": 20}}


def knockout(**values):
    return odds(under(asking(), values=values)).chances["knocked_out"]


def faults(text):
    return [(each["field"], each["code"]) for each in call(op="check_rules", text=text)["faults"]]


def test_answers_and_defaults_decide_the_odds():
    assert knockout(**ANSWERS) == Fraction(11, 20) * Fraction(10, 20)
    assert knockout(knack=-1, save_death=16, aiming=2) == Fraction(14, 20) * Fraction(15, 20)
    assert odds(under(asking(), values=ANSWERS | {"humanoid": False})).blocked_by == ["anatomy"]


def test_a_scenario_file_gives_answers_as_people_type_them():
    text = 'weapon = "sap"\nvalues = { Knack = "−1", "save death" = 16, humanoid = "No" }\n[victim]\nhp = 20'
    case = read_scenario(text, read_rules(asking()))
    assert case.answers().values == {"knack": -1, "save_death": 16, "humanoid": False, "aiming": 0}
    assert odds(read_scenario(text)).chances["knocked_out"] > 0  # Kerry's rules ask for none of them.


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"save_death": " "}, "values.save_death: this is required; the rule set asks for “Save vs death”"),
        ({"save_death": 21}, "values.save_death: 21 is too high; the most is 20"),
        ({"aiming": -1}, "values.aiming: -1 is too low; the least is 0"),
        ({"aiming": True}, "values.aiming: True is not a whole number"),
        ({"aiming": [1]}, "values.aiming: '[1]' is not a whole number"),
        ({"humanoid": 7}, "values.humanoid: 7 is neither true nor false"),
        ({"aimng": 3}, "values.aimng: unknown key; the nearest known one is aiming"),
        ({"Knack": 3}, "values.knack: this is given twice; keep one"),
    ],
)
def test_a_wrong_answer_is_refused_and_never_leaves_the_default_in_force(values, said):
    for act in (odds, resolve):
        with pytest.raises(MuggingError) as caught:
            act(under(asking(), values=ANSWERS | values))
        assert str(caught.value) == said


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        *(({name: NUMBER}, (name, "name_taken")) for name in ("level", "blow", "min", "roll", "victim")),
        ({"2nd": NUMBER}, ("2nd", "bad_name")),
        ({"a_b": NUMBER, "ab": NUMBER}, ("ab", "repeated_key")),
        ({"luck": 14}, ("luck", "not_object")),
        ({"at_zero": "dead"}, ("at_zero", "rule_key_late")),
        ({"luck": NUMBER | {"about": "weapon"}}, ("luck.about", "unknown_word")),
        ({"luck": NUMBER | {"label": "\u202eLuck"}}, ("luck.label", "control_character")),
        ({"luck": NUMBER | {"mn": 1}}, ("luck.mn", "rule_key")),
        ({"luck": NUMBER | {"max": 0}}, ("luck.max", "too_low")),
        ({"luck": NUMBER | {"max": 10**7}}, ("luck.max", "too_high")),
        ({"luck": NUMBER | {"default": 21}}, ("luck.default", "too_high")),
        ({"luck": NUMBER | {"default": "often"}}, ("luck.default", "value_default")),
        ({"luck": {"about": "blow", "label": "Luck", "default": "ture"}}, ("luck.default", "value_default")),
        ({"luck": NUMBER | {"default": "yes"}}, ("luck.min", "value_yes_no_range")),
        ({"luck": {"about": "blow", "label": "Luck", "min": 1}}, ("luck.max", "value_no_range")),
    ],
)
def test_a_mistake_in_a_declaration_is_named(values, fault):
    assert faults(rule(SAVE, values=values)) == [(f"values.{fault[0]}", fault[1])]


def test_a_rule_may_declare_twelve_values_and_no_more():
    assert faults(rule(SAVE, values={f"v{n}": NUMBER for n in range(12)})) == []
    assert faults(rule(SAVE, values={f"v{n}": NUMBER for n in range(13)})) == [("values", "too_many")]


def test_the_declared_range_and_kind_are_checked_when_the_file_loads():
    divides = SAVE | {"plus": "20 // luck"}
    assert faults(rule(divides, values={"luck": NUMBER})) == []
    assert faults(rule(divides, values={"luck": NUMBER | {"min": 0}})) == [("step.1.plus", "formula_zero")]
    assert faults(rule(SAVE | {"plus": "humanoid"}, values=DECLARED)) == [
        ("step.1.plus", "formula_not_number")
    ]
    assert faults(rule(SAVE | {"let": {"knack": 1}}, values=DECLARED)) == [("step.1.let.knack", "name_taken")]


def test_a_line_that_everyone_sees_cannot_show_a_victims_value():
    shows = DAMAGE | {"wording": {"rolled": "{total} against {save_death}"}}
    assert faults(rule(shows, values=DECLARED)) == [("step.1.wording.rolled", "wording_secret")]


def test_a_file_that_uses_the_word_values_as_a_name_of_its_own_still_plays():
    text = rule(SAVE | {"let": {"values": 3}, "at_least": "values"}, conditions={"values": "level > 0"})
    found = odds(under(text))
    assert (found.chances["knocked_out"], found.blocked_by) == (Fraction(2, 20), ["values"])


def test_a_value_that_no_formula_reads_is_not_asked_for():
    text = rule(SAVE, values={"luck": NUMBER})
    assert odds(under(text)) == odds(under(text, values={"luck": 3})) == odds(under(rule(SAVE)))
    rules = call(op="check_rules", text=text)["rules"]
    assert rules["values"] == []
    assert any(line.endswith("so it is never asked for.") for line in rules["explanation"])


def test_the_guide_and_the_check_call_values_by_their_labels():
    found = guide(asking(knack=DECLARED["knack"] | {"label": "{knack} <b>"}))
    assert list(map(in_english, found["values"])) == [
        "For each thief, the GM gives “{knack} <b>”: a number from −3 to 3.",
        "For each victim, the GM gives “Save vs death” in secret: a number from 1 to 20.",
        "For each victim, the GM gives “Humanoid” in secret: yes or no.",
        "For each blow, the GM gives “Rounds spent aiming”: a number from 0 to 3.",
    ]
    assert "“{knack} <b>” + 2 × “Rounds spent aiming”" in in_english(found["steps"][0])
    rules = call(op="check_rules", text=asking())["rules"]
    assert rules["values"][2:] == [
        {"name": "humanoid", "min": None, "max": None, **DECLARED["humanoid"]},
        {"name": "aiming", **DECLARED["aiming"]},
    ]
    assert any(line.startswith("humanoid: ") and "default is true" in line for line in rules["explanation"])


def test_victims_with_the_same_hit_dice_do_not_share_odds_across_their_values():
    def chance(hp, save_death):
        case = under(asking(), victim={"hp": hp}, values={"knack": 0, "save_death": save_death})
        return odds(case).chances["knocked_out"]

    for save_death in (5, 15):
        assert chance("1d8", save_death) == sum(chance(hp, save_death) for hp in range(1, 9)) / 8


def test_among_several_rule_sets_each_takes_its_own_answer_and_one_that_lacks_any_stops_no_other():
    percent = asking("Percent", save_death=NUMBER | {"min": 21, "max": 100})
    others = [{"id": "a", "text": asking()}, {"id": "b", "text": asking()}, {"id": "c", "text": percent}]
    request = {"others": others, "scenario": FORM | {"values": ANSWERS | {"b.save_death": 6, "gone.x": 1}}}
    found = call(op="compare", **request)["odds"]
    assert [found[id]["chances"]["knocked_out"] for id in "ab"] == ["11/40", "11/80"]
    assert (found["c"]["chances"], found["c"]["missing"]) == (None, ["values.c.save_death"])
    assert found["c"]["wording"]["field.values.c.save_death"] == "Luck"
    assert {"kerry", "a", "b", "c"} - call(op="chart", **request)["knocked_out"].keys() == {"c"}
    mistyped = call(op="compare", others=others, scenario=FORM | {"values": {"aimng": 1}})
    assert mistyped["error"]["field"] == "values.aimng"


def test_a_form_is_told_every_answer_that_is_missing_or_wrong():
    form = FORM | {"ruleset": {"id": "own-1", "text": asking()}, "values": {"own-1.aiming": "9"}}
    assert [(each["field"], each["code"]) for each in call(op="review", scenario=form)["faults"]] == [
        ("values.own-1.knack", "value_missing"),
        ("values.own-1.save_death", "value_missing"),
        ("values.own-1.aiming", "too_high"),
    ]


SEEDS = st.integers(0, 10**6)


def under_random_rule(case, seed, answers_from):
    text = with_own_values(random_rule(Random(seed)))
    return case.model_copy(update={"ruleset": read_rules(text), "values": stand_ins_for(answers_from)})


@settings(max_examples=120)
@given(SCENARIOS, SCENARIOS, SEEDS)
def test_the_odds_of_any_rule_with_own_values_equal_playing_every_roll(case, other, seed):
    case = under_random_rule(case, seed, answers_from=other)
    chances = odds(case).chances
    assume(chances)
    assert {result: chance for result, chance in chances.items() if chance} == play_every_roll(case)


@settings(max_examples=120)
@given(SCENARIOS, SEEDS)
def test_an_own_value_plays_like_the_built_in_name_that_it_replaces_and_is_as_secret(case, seed):
    def played(each):
        outcome = resolve(each, rng=Random(seed))
        lines = [(step["code"], step["audience"], step.get("attacker_secret")) for step in outcome.steps]
        return odds(each), outcome.result, outcome.rolls, lines

    original = case.model_copy(update={"ruleset": read_rules(random_rule(Random(seed)))})
    assert played(under_random_rule(case, seed, answers_from=case)) == played(original)


@pytest.mark.parametrize("name", ["shown", "precompute", "function", "value"])
def test_a_value_or_a_let_may_have_a_name_that_the_engine_uses_for_itself(name):
    by_value = under(rule(SAVE | {"at_least": name}, values={name: NUMBER}), values={name: 6})
    by_let = under(rule(SAVE | {"let": {name: "5 + level - level + 1"}, "at_least": name}))
    assert [odds(case).chances["knocked_out"] for case in (by_value, by_let)] == [Fraction(1, 4)] * 2
