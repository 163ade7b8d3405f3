import pytest

from mugging import MuggingError, Scenario
from mugging.api import read_scenario
from tests.support.scenarios import call, data, scenario


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"attacker": {"strength": "18(76)"}}, {"attacker": {"strength": "18/76"}}),
        ({"attacker": {"strength": " 18 / 100 "}}, {"attacker": {"strength": "18/00"}}),
        ({"attacker": {"strength": "17"}}, {"attacker": {"strength": 17}}),
        ({"attacker": {"Thief Level": " 5 "}}, {"attacker": {"thief_level": 5}}),
        ({"victim": {"size": "Large"}}, {"victim": {"size": "L"}}),
        ({"victim": {"size": "s"}}, {"victim": {"size": "S"}}),
        ({"victim": {"armor_ac": "\N{MINUS SIGN}2"}}, {"victim": {"armor_ac": -2}}),
        ({"victim": {"hp": 7.0, "shield": "+1"}}, {"victim": {"hp": 7, "shield": 1}}),
        ({"victim": {"helmet": " Yes", "aware": "FALSE"}}, {"victim": {"helmet": True}}),
        ({"ruleset": "Thief’s Handbook"}, {"ruleset": "thiefs_handbook"}),
        ({"ruleset": "Combat & Tactics"}, {"ruleset": "combat_and_tactics"}),
        ({"options": {"zero_hp": "Death's door"}}, {"options": {"zero_hp": "deaths_door"}}),
        ({"waive": "Not thief, HELMET"}, {"waive": ["helmet", "not_thief"]}),
        ({"weapon": "club"}, {}),
        ({"victim": {"system_shock": "85 %"}}, {"victim": {"system_shock": 85}}),
        ({"version": "1"}, {}),
    ],
)
def test_what_people_type_is_read_as_the_clean_form(typed, clean):
    assert scenario(**typed) == scenario(**clean)


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        ({"name": "Footman’s  Mace"}, ("blunt", "1d6+1", "1d6")),
        ({"name": "LONGSWORD"}, ("hilt", "1d8", "1d12")),
        ({"name": "club", "damage": "1d4"}, ("blunt", "1d4", "None")),
        ({"name": "club", "kind": "sap"}, ("sap", "1d6", "1d3")),
        ({"name": "дубина", "kind": "Blunt", "damage": "2-7"}, ("blunt", "1d6+1", "None")),
    ],
)
def test_a_weapon_takes_from_the_table_what_is_not_given(weapon, expected):
    read = scenario(weapon=weapon).weapon
    assert (read.kind, str(read.damage), str(read.damage_large)) == expected


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"weapon": {"name": "club"}, "victim": {}}, "victim.hp: this is required"),
        ({"victim": {"hp": 3}}, "weapon: this is required"),
        (data(victim={"helmut": True}), "victim.helmut: unknown key; the nearest known one is helmet"),
        (data(victim={"HP": 4}), "victim.hp: this is given twice"),
        (data(victim={"hp": "1.000"}), "victim.hp: '1.000' is not a whole number"),
        (data(victim={"hp": True}), "victim.hp: True is not a whole number"),
        (data(victim={"hp": None}), "victim.hp: None is not a whole number"),
        (data(victim={"armor_ac": 31}), "victim.armor_ac: 31 is too high; the most is 30"),
        (data(victim={"size": "big"}), "victim.size: 'big' is not one of"),
        (data(victim={"aware": "maybe"}), "victim.aware: 'maybe' is neither true nor false"),
        (data(victim={"name": "x" * 201}), "victim.name: this is too long"),
        (data(attacker={"strength": "18/0"}), "attacker.strength: '18/0' is not a Strength"),
        (
            data(attacker={"strength": 18.76}),
            "attacker.strength: 18.76 could mean a plain 18 or the exceptional 18/76",
        ),
        (data(attacker={"strength": "17/50"}), "attacker.strength"),
        (data(attacker={"backstab_multiplier": 0}), "attacker.backstab_multiplier: 0 is too low"),
        (data(attacker="Bob"), "attacker: 'Bob' is not a set of keys and values"),
        (
            data(weapon={"name": "clubb"}),
            "weapon.name: 'clubb' is not in the weapon table; "
            "give its kind and damage, or a name such as club",
        ),
        (data(weapon=5), "weapon: 5 is not a set of keys and values"),
        (data(weapon={"kind": "blunt"}), "weapon.damage: this is required"),
        (data(weapon={"name": "pan", "damage": "1d4"}), "weapon.kind: this is required"),
        (data(weapon={"name": "club", "damage": "lots"}), "weapon.damage: 'lots' is not dice"),
        (data(waive=["already_down"]), "waive: already_down cannot be waived"),
        (data(version=2), "version: this release reads version 1, not 2"),
        (data(waive=5), "waive: 5 is not a list"),
        (data(waive=["hat"]), "waive: 'hat' is not one of"),
        (data(waive=["size"] * 101), "waive: there are too many; the limit is 100"),
    ],
)
def test_bad_input_gets_one_message_that_names_the_field(given, message):
    with pytest.raises(MuggingError) as caught:
        Scenario.read(given)
    assert str(caught.value).startswith(message)


def test_a_dumped_scenario_reads_back_the_same():
    case = scenario(attacker={"strength": "18/00"}, waive=["size"])
    assert Scenario.model_validate(case.model_dump(mode="json")) == case


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('{"victim": {"hp": 1, "hp": 2}}', "repeated_key"),
        ('{"victim": ', "not_json"),
        ('{"a":' * 100_000, "not_json"),
        ("victim = ", "not_toml"),
        (" \n", "empty_file"),
        ('{"name": "Orc", "type": "npc", "system": {}}', "is_an_actor"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_scenario_is_refused_with_the_reason(text, code):
    with pytest.raises(MuggingError) as caught:
        read_scenario(text)
    assert caught.value.code == code


def test_text_pasted_with_no_break_spaces_reads_as_plain_text():
    assert (
        read_scenario('weapon = "club"\n[victim]\nhp = 20'.replace(" ", "\N{NO-BREAK SPACE}")) == scenario()
    )


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("hpp", "hp"), ("armour", "armor_ac"), ("dex", "dex_adjustment"), ("Sheild", "shield")]
    + [(typed, None) for typed in ("hd", "ac", "wisdom", "morale", "situation_modifier", "", "шлем")],
)
def test_a_nearest_key_is_offered_only_if_it_is_near(typed, nearest):
    error = call(op="odds", scenario=data(victim={typed: 1}))["error"]
    hint = f"; the nearest known one is {nearest}" if nearest else ""
    assert error["message"].endswith(f": unknown key{hint}")
    assert (error["code"], error["values"].get("nearest")) == ("unknown_key", nearest)


@pytest.mark.parametrize("name", ["frying pan", "spear", "short bow", "棍\u3000棒"])
def test_no_far_fetched_weapon_is_offered(name):
    message = call(op="odds", scenario=data(weapon=name))["error"]["message"]
    assert message == f"weapon.name: '{name}' is not in the weapon table; give its kind and damage"


@pytest.mark.parametrize(("typed", "nearest"), [("victim.sise", "victim.size"), ("victim.hd", None)])
def test_a_shared_section_does_not_make_two_keys_near(typed, nearest):
    error = call(op="read", system="ose", attacker={}, victim={}, given={typed: 1})["error"]
    assert (error["code"], error["values"].get("nearest")) == ("unknown_key", nearest)


@pytest.mark.parametrize(
    ("section", "given", "key", "value", "implied"),
    [
        ("attacker", {"thief_level": 5}, "thac0", 18, 18),
        ("attacker", {"thief_level": 5, "thac0": 12}, "thac0", 12, 18),
        ("attacker", {"strength": "18/00"}, "strength_damage", 6, 6),
        ("attacker", {"strength": "18/00", "strength_damage": 0}, "strength_damage", 0, 6),
        ("weapon", {"name": "club", "magic": 2}, "magic_damage", 2, 2),
        ("victim", {"constitution": 15}, "system_shock", 90, 90),
        ("victim", {"level": 3, "save_paralysis": 9}, "save_paralysis", 9, 13),
    ],
)
def test_a_blank_value_follows_the_table_and_a_given_one_wins(section, given, key, value, implied):
    part = getattr(scenario(**{section: given}), section)
    assert (part.value(key), part.implied(key)) == (value, implied)
