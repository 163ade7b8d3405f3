"""A scenario's file: the slips that people make in one, and the limits on it."""

import json

import pytest

from mugging import MuggingError
from mugging.api import read_scenario
from mugging.parsing.limits import MAX_KEY_PARTS, MAX_SCENARIO_CHARS, MAX_VALUES
from mugging.protocol import MAX_PART_VALUES
from tests.support.scenarios import call, data, scenario

START = 'weapon = "club"\n[victim]\nhp = 20\n'


def refusal(text):
    with pytest.raises(MuggingError) as caught:
        read_scenario(text)
    return caught.value


@pytest.mark.parametrize("ending", ["", "\n", "  # a remark\r\n"])
@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("armor_ac = −1", "has the typographic minus − (U+2212 MINUS SIGN); type a plain hyphen, -, instead"),
        ("armor_ac = –1", "has the typographic minus – (U+2013 EN DASH)"),
        (
            "name = “Guard”",
            'has the curly quote “ (U+201C LEFT DOUBLE QUOTATION MARK); type a straight one, "',
        ),
        ("name = ‘Guard’", "has the curly quote ‘"),
        ("name = „Guard“", "has the curly quote „"),
        ("helmet = False", "has False; write it in small letters, as false"),
        ("helmet = TRUE", "has TRUE; write it in small letters, as true"),
        ("strength = 18/76", 'has 18/76 without quotes; write "18/76"'),
        ("damage = 1d6+1", 'has 1d6+1 without quotes; write "1d6+1"'),
        ("name = footman’s mace", 'has footman’s mace without quotes; write "footman’s mace"'),
        ('waive = ["size", helmet]', 'has helmet without quotes; write "helmet"'),
        ("level: 3", "has a colon after its key; write = instead"),
        ("level = 3 // veteran", "has // or ; outside quotes"),
        ("level = \u200b3", "has the invisible character \u200b (U+200B ZERO WIDTH SPACE); delete it"),
        ("```", "has the ``` that marks code"),
        ("hp = 3", "repeats a key or a section; keep one"),
        ("[victim]", "repeats a key or a section; keep one"),
    ],
)
def test_a_slip_in_toml_is_named_with_its_line_and_remedy(line, advice, ending):
    assert f"line 4 {advice}" in str(refusal(START + line + ending))


@pytest.mark.parametrize(
    ("pair", "advice"),
    [
        ('"armor_ac": −1', "has the typographic minus −"),
        ('"level": 1,\n', "has a comma after the last value; delete it"),
        ("“armor_ac”: 1", "has the curly quote “"),
        ('"helmet": False', "has False; write it in small letters, as false"),
        ('"strength": 18/76', 'has 18/76 without quotes; write "18/76"'),
    ],
)
def test_the_same_slips_are_named_in_json(pair, advice):
    assert f"line 2 {advice}" in str(refusal('{"weapon": "club",\n"victim": {"hp": 8, ' + pair + "}}"))


def test_a_closing_quote_that_went_curly_is_named():
    assert "line 4 has the curly quote ”" in str(refusal(START + 'name = "Guard”\n'))


@pytest.mark.parametrize("line", ["level = 1,5", "level =", 'name = "Guard', "[options"])
def test_any_other_slip_gets_its_place_and_no_wrong_advice(line):
    assert "(at line 4, column" in str(refusal(f"{START}{line}\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            START + "[attacker]\nstrength = 18.00",
            "attacker.strength: '18.00' could mean a plain 18 or the exceptional 18/00; "
            'write 18, or "18/00"',
        ),
        ('{"attacker": {"strength": 18.50}}', "attacker.strength: '18.50' could mean a plain 18 or the"),
        (START.replace("20", "1.000"), "victim.hp: '1.000' is not a whole number"),
    ],
)
def test_a_number_that_could_mean_two_things_is_refused(text, message):
    assert str(refusal(text)).startswith(message)


def test_a_whole_number_with_a_decimal_point_is_read():
    text = START.replace("20", "20.00") + "[attacker]\nstrength = 18.0"
    assert read_scenario(text) == scenario(attacker={"strength": 18})


@pytest.mark.parametrize(
    ("text", "field", "advice"),
    [
        (START + "situation_modifier = -2", "victim.situation_modifier", "Move it above the first section"),
        ('[victim]\nhp = 8\nWeapon = "club"', "victim.weapon", "Move it above the first section"),
        (json.dumps(data(victim={"waive": []})), "victim.waive", "Move it out, to the top level"),
        ('weapon = "club"\nhp = 8', "hp", "Move it into its section: victim"),
        (START + "thief_level = 5", "victim.thief_level", "Move it into its section: attacker"),
        (START + "[attacker]\nlevel = 5", "attacker.level", "the nearest known one is thief_level"),
    ],
)
def test_a_key_in_the_wrong_section_is_told_where_to_go(text, field, advice):
    error = refusal(text)
    assert error.field == field
    assert str(error).endswith(advice)


@pytest.mark.parametrize("text", [START, json.dumps(data())], ids=["toml", "json"])
def test_a_scenario_may_be_as_long_as_the_limit_and_no_longer(text):
    assert read_scenario(text.ljust(MAX_SCENARIO_CHARS)) == scenario()
    assert refusal(text.ljust(MAX_SCENARIO_CHARS + 1)).code == "scenario_too_long"


def test_a_long_actor_is_still_known_for_an_actor():
    assert refusal(json.dumps({"type": "npc", "system": "x" * MAX_SCENARIO_CHARS})).code == "is_an_actor"


@pytest.mark.parametrize("op", ["scenario", "export"])
@pytest.mark.parametrize("part", ["a", " a ", '"#"', "'='", r'"\""'])
@pytest.mark.parametrize(
    "shape", ["KEY = 1", "[KEY]", "[[KEY]]", "x = {KEY = 1}", 'x = ["""\n"""", {KEY = 1}]', "# '''\nKEY = 1"]
)
def test_a_key_of_too_many_parts_never_reaches_the_parser(op, part, shape, monkeypatch):
    monkeypatch.setattr("tomllib.loads", pytest.fail)
    text = shape.replace("KEY", ".".join([part] * (MAX_KEY_PARTS + 1)))
    assert call(op=op, text=text)["error"]["code"] in ("key_too_deep", "not_an_actor")


def test_a_key_at_the_limit_is_parsed():
    assert refusal(".".join("a" * MAX_KEY_PARTS) + " = 1").code == "unknown_key"


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_names_and_comments_are_not_parts_of_a_key(quote):
    name = "S.P.E.C.T.R.E. a.g.e.n.t."
    assert read_scenario(f"{START}name = {quote}{name}{quote} # {'.' * 80}").victim.name == name


def test_a_request_may_hold_as_many_values_as_the_limit_and_no_more():
    assert call(op="hello", id=[0] * (MAX_VALUES - 2))["ok"]
    assert call(op="hello", id=[0] * (MAX_VALUES - 1))["error"]["code"] == "too_many_values"
    assert refusal(json.dumps({"a": [0] * MAX_VALUES})).code == "too_many_values"


@pytest.mark.parametrize(
    ("op", "key"), [("review", "scenario"), ("read", "given"), ("spare", "earlier"), ("undo", "taken")]
)
def test_a_small_part_of_a_request_is_refused_whole_if_it_is_large(op, key):
    reply = call(op=op, id=7, **{key: dict.fromkeys(range(MAX_PART_VALUES + 1))})
    assert (reply["id"], reply["error"]["field"], reply["error"]["code"]) == (7, key, "too_many_values")


def test_a_number_too_long_to_print_is_refused():
    assert refusal(f"{START}level = 0x{'f' * 5000}").code == "too_long"
