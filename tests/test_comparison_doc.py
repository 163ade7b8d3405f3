"""Every figure in docs/comparing-rules.md is what the core computes today."""

import tomllib
from fractions import Fraction

import pytest

from mugging import Scenario, odds
from mugging.messages import word
from mugging.rulesets import RULESETS
from tests.support.paths import ROOT

PRESETS = tomllib.loads((ROOT / "foundry-module/offline-page/form.toml").read_text())["presets"]
VICTIMS = ("commoner", "guard", "captain", "ogre")


def cell(ruleset, results, *, victim="guard", weapon="sap", level=5, **facts):
    scenario = {
        "ruleset": ruleset,
        "attacker": PRESETS["attacker"]["thief"]["attacker"] | {"thief_level": level},
        "weapon": weapon,
        "victim": PRESETS["victim"][victim]["victim"] | facts,
    }
    exact = odds(Scenario.read(scenario))
    chance = sum(exact.chances[result] for result in results)
    return "barred" if exact.blocked_by else f"{int(chance * 100 + Fraction(1, 2))}%"


def table(corner, rows, results=("knocked_out",)):
    lines = [
        [corner, *(word(f"ruleset.{ruleset}") for ruleset in RULESETS)],
        ["---", *["--:"] * len(RULESETS)],
    ]
    lines += [
        [label, *(cell(ruleset, results, **case) for ruleset in RULESETS)] for label, case in rows.items()
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def describe(victim):
    return "{name}, {hp} hp".format_map(PRESETS["victim"][victim]["victim"])


TABLES = {
    "victims": table("Victim", {describe(victim): {"victim": victim} for victim in VICTIMS}),
    "levels": table("Thief level", {str(level): {"level": level} for level in (1, 5, 9, 13)}),
    "changes": table(
        "Change",
        {
            "With a club": {"weapon": "club"},
            "With a footman's mace": {"weapon": "footman's mace"},
            "Guard wears a helmet": {"helmet": True},
            "Guard is aware": {"aware": True},
            "Guard is unaware, in combat": {"in_combat": True},
            "Attacker is no thief": {"level": 0},
        },
    ),
    "harm": table(
        "Weapon and victim",
        {
            f"{name.capitalize()}, {hp} hp": {"victim": "commoner", "weapon": name, "hp": hp}
            for name in ("sap", "club", "footman's mace")
            for hp in (1, 2, 4)
        },
        ("dying", "dead"),
    ),
    "harm where 0 is dead": table(
        "Club, where 0 is dead",
        {
            f"{hp} hp": {"victim": "commoner", "weapon": "club", "hp": hp, "zero_hp": "dead"}
            for hp in (1, 2, 4)
        },
        ("dying", "dead"),
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_comparison_shows_the_cores_own_figures(name):
    page = (ROOT / "docs/comparing-rules.md").read_text(encoding="utf-8")
    assert f"\n\n{TABLES[name]}\n\n" in page, f"The page should hold this table:\n\n{TABLES[name]}"
