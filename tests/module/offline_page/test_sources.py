"""The page's own data and operations, checked without a browser."""

import json
import re
import tomllib
from copy import deepcopy
from html import unescape

import pytest

from mugging import Scenario
from mugging.api import read_scenario
from mugging.messages import catalogue
from mugging.protocol import handle
from mugging.systems import SYSTEMS
from mugging_bridge.build import license_files
from tests.support.actors import WORLDS
from tests.support.page import exported
from tests.support.paths import EXAMPLES, ROOT

SOURCES = ROOT / "foundry-module/offline-page"
PRESETS = tomllib.loads((SOURCES / "form.toml").read_text())["presets"]
CLUB = {"weapon": "club", "victim": {"hp": 30}}


def call(**request):
    return json.loads(handle(json.dumps(request)))


def pairing(attacker, victim, ruleset="kerry"):
    return PRESETS["attacker"][attacker] | {"victim": PRESETS["victim"][victim]["victim"], "ruleset": ruleset}


@pytest.mark.parametrize(
    ("example", "attacker", "victim"),
    [
        ("bob", "bob", "bobs_guard"),
        ("hamish", "hamish", "halcyon"),
        ("eorl-1", "norwit", "eorl"),
        ("eorl-3", "harald", "eorl"),
        ("eorl-4", "gur", "eorl"),
    ],
)
def test_the_presets_are_the_characters_of_the_example_files(example, attacker, victim):
    expected = read_scenario((EXAMPLES / f"{example}.toml").read_text())
    preset = Scenario.read(pairing(attacker, victim, expected.ruleset))
    assert (preset.attacker, preset.weapon) == (expected.attacker, expected.weapon)
    assert preset.victim.model_dump(exclude={"hp"}) == expected.victim.model_dump(exclude={"hp"})


@pytest.mark.parametrize("victim", PRESETS["victim"])
def test_every_preset_victim_can_be_mugged_as_it_comes(victim):
    reply = call(op="review", scenario=pairing("thief", victim))
    assert reply["faults"] == []
    assert reply["odds"]["kerry"]["blocked_by"] == []


def test_every_string_that_the_page_names_exists_and_none_is_unused():
    words = json.loads((SOURCES / "strings.json").read_text(encoding="utf-8"))
    files = [
        SOURCES / "index.html",
        *SOURCES.glob("scripts/*.mjs"),
        ROOT / "bridge/mugging_bridge/build/offline_page.py",
    ]
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    named = set(re.findall(r'(?:"|\{\{)(table\.(?!mjs)[\w.]+)', text))
    families = tuple(re.findall(r"`(table\.[\w.]+)\$", text) + re.findall(r'counted\("([\w.]+)', text))
    assert named - words.keys() - set(families) == set()
    assert {
        key for key in words.keys() - named if key.startswith("table.") and not key.startswith(families)
    } == {"table.rules"}
    assert words.keys() & catalogue().keys() == set()


@pytest.mark.parametrize("page", ["mugging-table.html", "table/index.html"])
def test_the_page_carries_every_licence(dist, page):
    html = (dist / page).read_bytes().decode()
    shown = re.findall(r"<summary>([^<]+)</summary><pre>([^<]*)</pre>", html)
    assert {name: unescape(text).encode() for name, text in shown} == license_files()


def test_a_review_names_every_faulty_field():
    scenario = {"attacker": {"strength": "x"}, "weapon": "clubb", "victim": {"level": -1}}
    assert [(fault["field"], fault["code"]) for fault in call(op="review", scenario=scenario)["faults"]] == [
        ("attacker.strength", "strength"),
        ("weapon.name", "unknown_weapon"),
        ("victim.hp", "missing"),
        ("victim.level", "too_low"),
    ]


@pytest.mark.parametrize("ruleset", ["kerry", "noah", "thiefs_handbook"])
def test_typing_what_a_blank_field_shows_changes_nothing(ruleset):
    scenario = deepcopy(pairing("hamish", "ogre", ruleset)) | {"options": {}}
    blank = call(op="review", scenario=scenario)
    for path, value in blank["implied"].items():
        part, key = path.split(".")
        scenario[part][key] = value
    assert call(op="review", scenario=scenario)["odds"][ruleset] == blank["odds"][ruleset]


def test_a_seed_finishes_a_blow_from_the_dice_so_far_and_the_result_replays():
    reply = call(op="blow", scenario=CLUB, rolls=["20"], seed=7)
    assert reply["rolls"][0] == 20
    assert reply["felled"] is False
    assert reply["outcome"] == call(op="resolve", scenario=CLUB, rolls=reply["rolls"])["outcome"]


@pytest.mark.parametrize(
    ("changes", "rolls", "kept"),
    [
        ({"options": {"zero_hp": "dead"}}, [15, 3], [15, 3]),
        ({"ruleset": "noah"}, [15, 6, 99, 20, 20], [15, 6]),
        ({"options": {"zero_hp": "game_system"}, "victim": {"hp": 2, "helpless": True}}, [3], [3]),
    ],
)
def test_sparing_keeps_the_dice_up_to_the_damage_and_asks_only_for_the_rounds(changes, rolls, kept):
    if_spared = call(op="blow", scenario=CLUB | {"victim": {"hp": 2}} | changes, rolls=rolls)["if_spared"]
    assert if_spared["rolls"] == kept
    assert call(op="spare_blow", hp="-1", **if_spared)["need"]["name"] == "duration"
    for typed, hp in [("−4", 1), ("", 1), ("+5", 5)]:
        reply = call(op="spare_blow", hp=typed, scenario=if_spared["scenario"], rolls=[*kept, 7])
        assert (reply["outcome"]["result"], reply["outcome"]["rounds"], reply["hp"]) == ("knocked_out", 7, hp)


@pytest.mark.parametrize(
    ("typed", "hp"),
    [("-2", 3), ("−5", 0), ("– 5", 0), ("1", 3), ("9", 9), ("", 3), ("1e3", 3), ("9" * 300, 3)],
)
def test_undo_reads_hit_points_as_the_form_does(typed, hp):
    assert call(op="undo_blow", hp=typed, damage=5, hp_after=-2)["hp"] == hp


@pytest.mark.parametrize(
    ("ours", "theirs", "fields"),
    [
        ({"victim.hp": "−5", "victim.aware": False}, {"victim.hp": "-5", "victim.size": "M"}, []),
        ({"weapon.name": "club"}, {"weapon.name": "club", "weapon.kind": "blunt"}, []),
        ({"ruleset": "kerry", "options.dead_at": " "}, {}, []),
        ({"victim.hp": "lots", "victim.level": "3"}, {"victim.level": "+3"}, ["victim.hp"]),
        ({"options.zero_hp": "spare"}, {"ruleset": "noah"}, ["ruleset", "options.zero_hp"]),
    ],
)
def test_two_forms_differ_only_where_their_meanings_do(ours, theirs, fields):
    assert call(op="differences", ours=ours, theirs=theirs)["fields"] == fields


@pytest.mark.parametrize("system", sorted(WORLDS.keys() & SYSTEMS.keys()))
def test_leaving_blank_what_an_export_takes_from_the_tables_changes_no_number(system):
    sheet = call(op="export", text=json.dumps(exported(WORLDS[system].thief(), system)))
    parts = {
        part: {key: value for key, value in sheet[part].items() if value is not None}
        for part in ("attacker", "victim")
    }
    parts["victim"]["hp"] = 1
    implied = call(op="review", scenario=CLUB | parts)["implied"]
    for path in sheet["from_tables"]:
        part, key = path.split(".")
        assert implied[path] == sheet[part][key]
    assert ("attacker.backstab_multiplier" in sheet["from_tables"]) == ("thief_level" in parts["attacker"])
