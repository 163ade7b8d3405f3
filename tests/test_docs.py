"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest
from click.testing import CliRunner

from mugging import Scenario
from mugging.adnd.tables import WEAPONS
from mugging.api import read_scenario
from mugging.scenario.model import Attacker, Options, Victim, Weapon
from mugging_bridge.cli import main
from tests.support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SCENARIOS = ROOT / "docs" / "scenarios.md"


def text_of(page):
    return page.read_text(encoding="utf-8")


COMMANDS = [
    command
    for page in [*PAGES, *sorted(ROOT.glob("examples/*.toml"))]
    for command in re.findall(
        r"^(?:# |scripts/)?mug ((?:resolve|odds) examples/[^#\n]*)", text_of(page), re.MULTILINE
    )
]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_example_command_runs(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = CliRunner().invoke(main, shlex.split(command))
    assert (result.exit_code, result.stderr) == (0, "")


def test_the_python_example_gives_what_it_shows():
    results = doctest.testfile(str(SCENARIOS), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


def test_the_example_scenario_reads():
    assert read_scenario(re.search(r"```toml\n(.*?)```", text_of(SCENARIOS), re.DOTALL)[1]).victim.hp == 21


def test_every_key_and_weapon_of_a_scenario_is_listed():
    keys = {key for model in (Scenario, Attacker, Weapon, Victim, Options) for key in model.model_fields}
    text = " ".join(text_of(SCENARIOS).split())
    assert [key for key in keys if not re.search(rf"[`.]{key}[`.]", text)] == []
    assert [name for name in WEAPONS if name not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}
