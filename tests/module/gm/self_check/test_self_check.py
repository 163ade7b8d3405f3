"""The self-check passes a sound world, catches a broken one, and cleans up after itself."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import UNKNOWN
from tests.support.alley import Alley
from tests.support.harness import both_profiles

KINDS = ("Actor", "ChatMessage", "JournalEntry")


def check(tab):
    tab.open_settings().get_by_role("button", name="Check my set-up").click()
    report = tab.page.locator(".mugging-check textarea")
    expect(report).to_be_visible()
    return report.input_value().splitlines()


@pytest.mark.parametrize("system", ["ars", "dnd5e", UNKNOWN])
@both_profiles
def test_a_sound_world_passes_every_check_and_is_left_as_it_was(world, profile, system):
    alley = Alley(world(system=system), system)
    gm = alley.world.open(alley.world.gm)
    alley.world.wait_for(lambda: alley.world.documents("JournalEntry"))
    before = [alley.world.documents(kind) for kind in KINDS]
    report = check(gm)

    assert [line for line in report[3:] if not line.startswith("PASS")] == []
    assert {"PASS duplicate", "PASS hamish", "PASS cleanup"} <= set(report)
    assert f"Foundry {profile.generation}." in report[1]
    assert [alley.world.documents(kind) for kind in KINDS] == before


def test_a_server_that_accepts_duplicate_pages_is_caught(world):
    town = world(switches={"embedded_duplicates_accepted": True})
    gm = town.open(town.gm)
    assert [line for line in check(gm) if line.startswith("FAIL")] == ["FAIL duplicate"]
    expect(gm.page.locator(".mugging-check")).to_contain_text("Checks that failed: 1")


@both_profiles
def test_a_status_that_cannot_be_added_fails_the_example_and_is_still_cleaned_up(world):
    town = world()
    gm = town.open(town.gm)
    gm.eval("void Hooks.on('preCreateActiveEffect', () => false)")
    assert [line.split()[1] for line in check(gm) if line.startswith("FAIL")] == ["hamish"]
    assert town.documents("Actor") == []
