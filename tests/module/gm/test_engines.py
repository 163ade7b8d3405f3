"""The two engines as a GM meets them in Foundry. `tests/module/shared` covers the clients on their own."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import (
    GM_ROLLS,
    KNOCKOUT,
    Alley,
    approve,
    bridge_settings,
    card,
    gm_prompt,
    roll_button,
)


def test_the_worker_starts_in_the_background_when_the_world_is_ready(world):
    alley = Alley(world(log_downloads=True)).open()
    alley.world.settle()
    assert any(each.path.endswith(".wasm") for each in alley.gm.downloads)
    assert (alley.gm.windows.count(), alley.gm.notifications) == (0, [])


@pytest.mark.parametrize(
    "hosting",
    [{"prefix": "games/foundry"}, {"cdn": True}, {"insecure": True}],
    ids=["route prefix", "another origin", "plain http"],
)
def test_a_mugging_runs_wherever_foundry_is_hosted(world, hosting):
    alley = Alley(world(settings=GM_ROLLS, **hosting)).open()
    alley.mug()
    assert alley.world.statuses(alley.guard) == {"unconscious"}
    assert alley.gm.eval("isSecureContext") != ("insecure" in hosting)


def test_a_failed_load_gives_a_readable_error_and_a_retry_works(world):
    alley = Alley(world(settings=GM_ROLLS))
    alley.world.remove_files("*.wasm")
    alley.open()
    [notice] = alley.world.wait_for(lambda: alley.gm.notifications)
    assert "could not be loaded" in notice.text
    alley.ask()
    expect(gm_prompt(alley.gm).get_by_role("alert")).to_contain_text(".wasm")

    alley.world.restore_files()
    alley.world.script_rolls(alley.world.gm, *KNOCKOUT)
    gm_prompt(alley.gm).get_by_role("button", name="Try again").click()
    approve(alley.gm)
    expect(card(alley.player)).to_contain_text("Knocked out")


def test_a_bridge_that_dies_in_mid_mugging_is_replaced_by_the_worker_with_one_notice(world, bridge):
    alley = Alley(world()).open(client_settings=bridge_settings(bridge))
    alley.world.expect_problem("WebSocket connection", required=False)
    alley.world.script_rolls(alley.alice, *KNOCKOUT[:3])
    alley.ask()
    approve(alley.gm)
    roll = roll_button(alley.player)
    expect(roll).to_be_visible()
    bridge.stop()
    roll.click()
    expect(card(alley.player)).to_contain_text("Knocked out")
    assert alley.hp(alley.guard) == 18
    [notice] = alley.gm.notifications
    assert notice.text.startswith("The rules run in this browser for now.")


def test_a_wrong_pairing_code_is_explained_and_correcting_it_needs_no_reload(world, bridge):
    alley = Alley(world(settings=GM_ROLLS)).open(client_settings=bridge_settings(bridge, bridgeToken="wrong"))
    [notice] = alley.world.wait_for(lambda: alley.gm.notifications)
    assert "did not accept the pairing code" in notice.text

    alley.gm.eval("(code) => game.settings.set('mugging', 'bridgeToken', code)", bridge.token)
    alley.world.wait_for(lambda: not alley.gm.page.workers)
    alley.mug()
    assert (len(alley.gm.notifications), alley.gm.page.workers) == (1, [])
    assert bridge.token not in repr(alley.world.settings)
