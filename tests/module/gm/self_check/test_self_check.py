"""The self-check passes a sound world, catches a broken one, and cleans up after itself."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import UNKNOWN
from tests.support.alley import Alley, bridge_settings
from tests.support.harness import V13, V14, both_profiles
from tests.support.party import veto
from tests.support.writes import CHANGE_OF_HIT_POINTS

KINDS = ("Scene", "Actor", "ChatMessage", "JournalEntry")


def check(tab):
    tab.open_settings().get_by_role("button", name="Check my set-up").click()
    report = tab.page.locator(".mugging-check textarea")
    expect(report).to_be_visible()
    return report.input_value().splitlines()


@pytest.mark.parametrize(
    ("profile", "system", "engine"),
    [(V13, "ars", "bridge"), (V14, "ars", "worker"), (V14, "dnd5e", "bridge"), (V14, UNKNOWN, "bridge")],
    ids=str,
)
def test_a_sound_world_passes_every_check_and_is_left_as_it_was(world, kept_bridge, profile, system, engine):
    alley = Alley(world(system=system), system)
    settings = bridge_settings(kept_bridge) if engine == "bridge" else None
    gm = alley.world.open(alley.world.gm, client_settings=settings)
    alley.world.wait_for(lambda: alley.world.documents("JournalEntry"))
    before = [alley.world.documents(kind) for kind in KINDS]
    report = check(gm)

    skipped = [] if engine == "bridge" else ["SKIP bridge"]
    assert [line for line in report[3:] if not line.startswith("PASS")] == skipped
    assert {
        "PASS duplicate",
        "PASS hamish",
        "PASS windows",
        "PASS focus",
        "PASS map",
        "PASS robbery",
        "PASS cleanup",
    } <= set(report)
    bearers = {write.parent for write in alley.world.log.writes if write.type == "ActiveEffect"}
    assert [uuid.split(".")[::2] for uuid in bearers] == [["Scene", "Token", "Actor"]]
    expect(gm.windows).to_have_count(2)
    assert f"Foundry {profile.generation}." in report[1]
    assert [alley.world.documents(kind) for kind in KINDS] == before


def test_a_server_that_accepts_duplicate_pages_is_caught(world, kept_bridge):
    town = world(switches={"embedded_duplicates_accepted": True})
    gm = town.open(town.gm, client_settings=bridge_settings(kept_bridge))
    assert [line for line in check(gm) if line.startswith("FAIL")] == ["FAIL duplicate"]
    expect(gm.page.locator(".mugging-check")).to_contain_text("Checks that failed: 1")
    expect(gm.page.locator('[data-state="fail"]')).to_contain_text("Play with one GM tab only")


@both_profiles
def test_a_status_that_cannot_be_added_fails_the_example_and_is_still_cleaned_up(world, kept_bridge):
    town = world()
    gm = town.open(town.gm, client_settings=bridge_settings(kept_bridge))
    gm.eval("void Hooks.on('preCreateActiveEffect', () => false)")
    assert failures(check(gm)) == ["hamish"]
    assert town.documents("Actor") == []


def test_an_item_that_cannot_be_moved_fails_the_robbery(world, kept_bridge):
    town = world()
    gm = town.open(town.gm, client_settings=bridge_settings(kept_bridge))
    veto(gm, "preDeleteItem")
    assert failures(check(gm)) == ["robbery"]
    assert town.documents("Actor") == []


def test_a_foundry_that_cannot_give_a_deleted_item_back_fails_the_robbery(world, kept_bridge):
    town = world(switches={"tombstones_block_ids": True})
    gm = town.open(town.gm, client_settings=bridge_settings(kept_bridge))
    assert failures(check(gm)) == ["robbery"]
    expect(gm.page.locator('[data-state="fail"]')).to_contain_text("update to 14.361 or later")


def test_ids_that_break_a_redraw_are_caught(world, kept_bridge):
    town = world()
    town.expect_problem("is not safe in a selector")
    gm = town.open(town.gm, client_settings=bridge_settings(kept_bridge))
    gm.eval("Handlebars.registerHelper('muggingId', (...parts) => parts.slice(0, -1).join('-'))")
    assert failures(check(gm)) == ["focus"]
    expect(gm.page.locator('[data-state="fail"]')).to_contain_text("is not a valid selector")
    expect(gm.page.locator('[data-state="fail"]')).to_contain_text("reopen a window that stops updating")


def failures(report):
    return [line.split()[1] for line in report if line.startswith("FAIL")]


def test_it_fails_once_the_chosen_bridge_does_not_answer(world, bridge):
    town = world()
    town.expect_problem("WebSocket connection")
    gm = town.open(town.gm, client_settings=bridge_settings(bridge))
    assert "PASS bridge" in check(gm)
    gm.page.keyboard.press("Escape")
    bridge.stop()
    assert failures(check(gm)) == ["bridge"]
    expect(gm.page.locator('[data-state="fail"]')).to_contain_text("Start mug serve")


def test_it_clears_what_an_interrupted_run_left_and_nothing_else(world, kept_bridge):
    alley = Alley(world())
    town = alley.world
    gm = town.open(town.gm, client_settings=bridge_settings(kept_bridge))
    before = [town.documents(kind) for kind in KINDS]
    town.add_actor("Mugging check (temporary)")  # As release 0.1.0 left it.
    gm.cut_off(CHANGE_OF_HIT_POINTS, applied=True)
    gm.open_settings().get_by_role("button", name="Check my set-up").click()
    town.wait_for(lambda: gm.is_cut_off)
    gm.drop()
    expect(gm.page.locator('[data-state="fail"]')).to_contain_text("Reload the page.")
    assert all(len(town.documents(kind)) > len(old) for kind, old in zip(KINDS, before, strict=True))
    gm.reload()
    assert failures(check(gm)) == []
    assert [town.documents(kind) for kind in KINDS] == before


@pytest.mark.parametrize("template", ["prompt-fact", "sleepers", "roll", "choose", "take", "prompt-search"])
def test_a_window_that_cannot_be_drawn_is_caught(world, kept_bridge, template):
    town = world(cached=False)
    town.remove_files(f"templates/{template}.hbs")
    gm = town.open(town.gm, client_settings=bridge_settings(kept_bridge))
    assert failures(check(gm)) == (["windows", "focus"] if template == "take" else ["windows"])


def test_a_canvas_that_cannot_be_drawn_on_is_caught(world, kept_bridge):
    alley = Alley(world())
    gm = alley.world.open(alley.world.gm, client_settings=bridge_settings(kept_bridge))
    gm.eval("() => { for (const token of canvas.tokens.placeables) token.addChild = () => null; }")
    assert failures(check(gm)) == ["map"]
