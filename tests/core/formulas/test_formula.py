from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mugging import MuggingError
from mugging.formulas.program import Program
from mugging.formulas.vocabulary import AFTER_DAMAGE, NAMES, meaning
from mugging.messages import word
from mugging.scenario.model import SECTIONS
from tests.support.rule_files import names_of, random_number
from tests.support.scenarios import SCENARIOS, scenario


def worked_out(text, case):
    """The formula, and its value for a victim who has not been struck."""
    program = Program()
    formula = program.read(text)
    key = program.function([formula])
    return formula, program.compile()(case)[key](case.victim.hp, 0, 0, case.victim.hp)[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * 4", 14),
        ("-7 // 2", -4),
        ("Thief_Level × 2 − 1", 9),
        ("hp ≥ 20 and not helmet", True),
        ("small <= size <= medium", True),
        ("strength", 18),
        ("min(hp, 9, 12) + abs(-2)", 11),
        ("4 if sap else backstab_multiplier", 3),
        ("ac_full", 4),
    ],
)
def test_a_formula_is_ordinary_arithmetic_however_it_is_typed(text, value):
    case = scenario(attacker={"thief_level": 5, "strength": "18/76"}, victim={"armor_ac": 5, "shield": 1})
    assert worked_out(text, case)[1] == value


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "formula_syntax"),
        ("1 +", "formula_syntax"),
        ("2 ** 64", "formula_syntax"),
        ("1 << 64", "formula_syntax"),
        ("1e9", "formula_syntax"),
        ("0xff", "formula_syntax"),
        ("'a' * 9", "formula_syntax"),
        ("victim.hp", "formula_syntax"),
        ("(1, 2)", "formula_syntax"),
        ("hp in hp", "formula_syntax"),
        ("(hp for hp in hp)", "formula_syntax"),
        ("hp # note", "formula_syntax"),
        ("pow(2, 64)", "formula_function"),
        ("min(1)", "formula_function"),
        ("shock_for(3)", "formula_function"),
        ("min", "unknown_name"),
        ("victim", "unknown_name"),
        ("__builtins__", "unknown_name"),
        ("blow", "name_before_damage"),
        ("1d6 + 1", "formula_dice"),
        ("weapon_damage", "formula_dice"),
        ("50% - hp", "formula_percent"),
        ("hp / 2", "formula_fraction"),
        ("hp * 1.5", "formula_fraction"),
        ("level = 1", "formula_equals"),
        ("4 * helmet", "formula_not_number"),
        ("1 if level else 2", "formula_not_yes_no"),
        ("1 if helmet else sap", "formula_not_number"),
        ("20 // level", "formula_zero"),
        ("1 // (hp - hp)", "formula_zero"),
        ("hp * hp * hp", "formula_too_large"),
        ("9" * 16, "formula_too_large"),
        ("-" * 30 + "1", "formula_too_deep"),
        ("1 + " * 60 + "1", "too_long"),
    ],
)
def test_an_invalid_formula_is_refused_with_the_reason(text, code):
    with pytest.raises(MuggingError) as caught:
        Program().read(text)
    assert caught.value.code == code
    assert str(caught.value)


@settings(max_examples=300)
@given(SCENARIOS, st.integers(0, 10**6))
def test_a_formula_stays_within_the_range_that_was_worked_out_for_it(case, seed):
    formula, value = worked_out(random_number(Random(seed), names_of("number"), 2), case)
    assert type(value) is int
    assert formula.low <= value <= formula.high


TOKENS = [
    *("hp", "level", "helmet", "min", "abs", "if", "else", "not", "and", "in", "is", "lambda", "await"),
    *("yield", "0", "1", "99", "(", ")", ",", "+", "-", "*", "**", "//", "<", "=="),
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(TOKENS), max_size=7).map(" ".join) | st.text(max_size=10))
def test_any_text_is_a_formula_that_runs_or_one_of_our_errors(text):
    try:
        _, value = worked_out(text, scenario(victim={"hp": 0, "level": 0}))
    except MuggingError as error:
        value = str(error)
    assert type(value) in (int, bool, str)


@pytest.mark.parametrize("name", [name for name in names_of("number") if len(meaning(name).facts) == 1])
def test_a_names_range_is_all_that_a_scenario_allows(name):
    (key,), low, high = meaning(name).facts, meaning(name).low, meaning(name).high
    section, _, field = key.rpartition(".")

    def value(given):
        assert not section or field in SECTIONS[section].model_fields
        part = {"name": "club"} if section == "weapon" else {}
        parts = {section: part | {field: given}} if section else {field: given}
        return worked_out(name, scenario(**parts))[1]

    if field == "size":
        assert (value("T"), value("G")) == (low, high)
        return
    assert (value(low), value(high)) == (low, high)
    for beyond in (low - 1, high + 1):
        with pytest.raises(MuggingError):
            value(beyond)


def test_every_name_has_a_meaning_in_words():
    assert all(word(f"name.{name}") for name in NAMES)
    assert set(AFTER_DAMAGE) < set(NAMES)
