"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest
from click.testing import CliRunner

from mugging import Scenario, read_rules, resolve
from mugging.adnd.tables import WEAPONS
from mugging.api import read_scenario
from mugging.formulas.vocabulary import NAMES
from mugging.protocol import operations
from mugging.rulefile.lines import SLOTS
from mugging.rulefile.model import KINDS
from mugging.scenario.model import Attacker, Options, Victim, Weapon
from mugging_bridge.cli import main
from tests.support.paths import ROOT
from tests.support.rule_files import OWN, told
from tests.support.scenarios import scenario

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SCENARIOS = ROOT / "docs" / "scenarios.md"
OWN_RULES = ROOT / "docs" / "own-rules.md"


def text_of(page):
    return page.read_text(encoding="utf-8")


COMMANDS = [
    command
    for page in [*PAGES, *sorted(ROOT.glob("examples/*.toml"))]
    for command in re.findall(
        r"^(?:# |scripts/)?mug ((?:(?:resolve|odds) examples/|rules )[^#\n]*)", text_of(page), re.MULTILINE
    )
]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_example_command_runs(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = CliRunner().invoke(main, shlex.split(command))
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize("page", [SCENARIOS, OWN_RULES], ids=lambda page: page.name)
def test_the_python_example_gives_what_it_shows(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


def test_the_example_scenario_reads():
    assert read_scenario(re.search(r"```toml\n(.*?)```", text_of(SCENARIOS), re.DOTALL)[1]).victim.hp == 21


def test_every_key_and_weapon_of_a_scenario_is_listed():
    keys = {key for model in (Scenario, Attacker, Weapon, Victim, Options) for key in model.model_fields}
    text = " ".join(text_of(SCENARIOS).split())
    assert [key for key in keys if not re.search(rf"[`.]{key}[`.]", text)] == []
    assert [name for name in WEAPONS if name not in text] == []


def test_the_example_rule_is_the_file_and_gives_the_transcript_that_is_shown(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert re.search(r"```toml\n(.*?)```", text_of(OWN_RULES), re.DOTALL)[1] == OWN["save-or-sleep"]
    command, shown = re.search(r"```console\n\$ mug (.*?)\n(.*?)```", text_of(OWN_RULES), re.DOTALL).groups()
    assert shown == CliRunner().invoke(main, shlex.split(command)).stdout


def test_the_example_parts_of_a_rule_do_what_the_page_says():
    _, conditions, steps = re.findall(r"```toml\n(.*?)```", text_of(OWN_RULES), re.DOTALL)
    rules = read_rules(f'name = "Parts"\n{conditions}{steps}[[step]]\nkind = "knockout"\ndice = 5')
    giant = scenario(ruleset=rules, victim={"hp": 51, "size": "L", "immune": True}, values={"save_death": 14})
    assert resolve(giant).blocked_by == ["size", "too_tough"]
    weakling = scenario(ruleset=rules, victim={"hp": 6, "temporary_damage": 2}, values={"save_death": 14})
    assert resolve(weakling, [4]).result == "knocked_out"
    assert "A 2 against 14: the lights go out." in told(resolve(weakling, [3, 2]))


def test_every_key_name_and_slot_of_a_rule_file_is_listed():
    keys = {key for model in KINDS.values() for key in model.model_fields}.union(NAMES, *SLOTS.values())
    assert [key for key in keys if not re.search(rf"`{{?{key}[`.}}]", text_of(OWN_RULES))] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def first_cells(table):
    return [
        name for row in table.splitlines() for name in re.findall(r"`(.*?)`", "".join(row.split("|")[1:2]))
    ]


def test_each_operation_is_listed_once():
    section = re.search(r"## Operations\n(.*?)\n## ", text_of(ROOT / "docs/bridge.md"), re.DOTALL)[1]
    assert sorted(name for name in first_cells(section) if name != "op") == sorted(operations())


def test_the_map_names_what_is_in_each_folder_and_nothing_else():
    text = text_of(ROOT / "docs/architecture.md")
    tables = dict(re.findall(r"^\| In `(.*?)` .*?\n(.*?)\n\n", text, re.DOTALL | re.MULTILINE))
    assert len(tables) == 5
    for folder, table in tables.items():
        there = {each.name for each in (ROOT / folder).iterdir() if each.suffix in ("", ".py", ".mjs")}
        assert {name.rstrip("/") for name in first_cells(table)} == {
            name for name in there if not name.startswith("_")
        }
    owners = re.findall(r"\? \| `(.*?)`", text)
    assert owners
    assert [path for path in owners if not (ROOT / path).exists()] == []
