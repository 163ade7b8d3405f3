"""The page's own data, checked without a browser."""

import json
import re
import tomllib
from copy import deepcopy
from html import unescape

import pytest

from mugging import Scenario
from mugging.api import read_scenario
from mugging.messages import catalogue
from mugging_bridge.build.licenses import license_files
from tests.support.paths import EXAMPLES, ROOT
from tests.support.scenarios import call

SOURCES = ROOT / "foundry-module/offline-page"
PRESETS = tomllib.loads((SOURCES / "form.toml").read_text())["presets"]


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
        *SOURCES.glob("scripts/**/*.mjs"),
        ROOT / "bridge/mugging_bridge/build/offline_page.py",
    ]
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    named = set(re.findall(r'(?:"|\{\{)(page\.(?!mjs)[\w.]+)', text))
    families = tuple(re.findall(r"`(page\.[\w.]+)\$", text) + re.findall(r'counted\("([\w.]+)', text))
    families += ("page.actor.", "page.actors.", "page.preset.", "page.stock.")
    assert named - words.keys() - set(families) == set()
    assert {
        key for key in words.keys() - named if key.startswith("page.") and not key.startswith(families)
    } == {"page.rules"}
    assert words.keys() & catalogue().keys() == set()


@pytest.mark.parametrize("page", ["mugging-table.html", "table/index.html"])
def test_the_page_carries_every_licence(dist, page):
    html = (dist / page).read_bytes().decode()
    shown = re.findall(r"<summary>([^<]+)</summary><pre>([^<]*)</pre>", html)
    assert {name: unescape(text).encode() for name, text in shown} == license_files()


@pytest.mark.parametrize("ruleset", ["kerry", "noah", "thiefs_handbook"])
def test_typing_what_a_blank_field_shows_changes_nothing(ruleset):
    scenario = deepcopy(pairing("hamish", "ogre", ruleset)) | {"options": {}}
    blank = call(op="review", scenario=scenario)
    for path, value in blank["implied"].items():
        part, key = path.split(".")
        scenario[part][key] = value
    assert call(op="review", scenario=scenario)["odds"][ruleset] == blank["odds"][ruleset]
