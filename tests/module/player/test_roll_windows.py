"""The windows and buttons with which players roll, and the GM rolls for them."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.alley import KNOCKOUT, gm_prompt, roll_window
from tests.support.party import Gathering, button
from tests.support.rolling import begin, rolled


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), dice_so_nice=True)


def roll(party):
    party.click(roll_window(party.player).locator('[data-action="roll"]'))


def assert_knocked_out(party):
    assert (party.state(), party.endings) == ((18, "unconscious"), ["knocked_out"])
    assert [each["total"] for each in party.ledger[0]["rolls"]] == list(KNOCKOUT)
    assert [roll_window(tab).count() for tab in party.world.tabs] == [0] * len(party.world.tabs)


@pytest.mark.main_flow
def test_one_click_rolls_the_thiefs_attack_damage_and_check_on_their_own_screen(party):
    begin(party)
    expect(gm_prompt(party.gm)).to_contain_text("Waiting for Alice")
    expect(roll_window(party.player)).to_contain_text("roll 1d20")
    assert rolled(party) == {}
    roll(party)
    assert_knocked_out(party)
    assert rolled(party) == {"Alice": KNOCKOUT[:3], "GM": KNOCKOUT[3:]}
    # Two pages show their dice independently, so the order between them means nothing.
    assert Counter((die.tab, die.total) for die in party.world.log.dice3d) == Counter(
        (each.tab, each.total) for each in party.world.log.rolls
    )
    assert all(each.interactive for each in party.world.log.rolls), "Physical dice need this"


def test_a_player_rolls_for_two_muggings_that_wait_at_once_each_by_its_own_window(party):
    begin(party)
    begin(party, party.guards[1], alice=(1,), gm=())
    for left in (2, 1):
        assert roll_window(party.player).count() == left
        roll_window(party.player).first.locator('[data-action="roll"]').dispatch_event("click")
        party.world.settle()
    assert party.endings == ["knocked_out", "miss"]


def test_roll_windows_name_their_victims_lie_apart_take_the_focus_and_come_back_after_a_reload(party):
    party.world.update(party.guard, {"name": "Sergeant " + "von " * 30, "displayName": 50})
    begin(party, alice=(1,), gm=())
    begin(party, party.guards[1], alice=(1,), gm=())
    party.player.reload()
    windows = roll_window(party.player)
    expect(windows).to_contain_text(["Shadow strikes at Sergeant", "Shadow strikes at Guard."])
    upper, lower = (each.bounding_box() for each in windows.all())
    assert upper["y"] + upper["height"] <= lower["y"]
    for _ in range(2):
        expect(windows.locator(":focus")).to_have_attribute("data-action", "roll")
        party.player.page.keyboard.press("Enter")
        party.world.settle()
    assert (rolled(party), party.endings) == ({"Alice": (1, 1)}, ["miss", "miss"])


def test_a_roll_window_leaves_the_keyboard_to_a_player_who_is_typing(party):
    party.player.eval("document.body.appendChild(document.createElement('textarea')).focus()")
    party.player.page.keyboard.type("wait ")
    begin(party)
    expect(roll_window(party.player)).to_be_visible()
    party.player.page.keyboard.type("a moment")
    expect(party.player.page.locator("textarea")).to_have_value("wait a moment")


def test_the_gm_rolls_for_a_player_who_is_absent_or_stays_away_for_a_minute(party):
    begin(party, alice=(), gm=KNOCKOUT)
    party.gm.stop_timers()
    party.player.close()
    party.world.settle()
    party.gm.pass_time(59)
    party.world.settle()
    assert rolled(party) == {}
    party.gm.pass_time(1)
    party.gm.restart_timers()
    party.world.settle()
    assert_knocked_out(party)

    begin(party, party.guards[1], alice=(), gm=KNOCKOUT, tab=party.gm, thief=party.rogue)
    assert rolled(party) == {"GM": KNOCKOUT * 2}


def test_roll_for_them_rolls_that_die_and_the_player_is_asked_for_the_next(party):
    begin(party, alice=(1, 6), gm=(19, 7))
    party.click(button(party.gm, "rollFor"))
    expect(roll_window(party.player)).to_contain_text("roll 1d3")
    roll(party)
    assert_knocked_out(party)
    assert rolled(party) == {"GM": (19, 7), "Alice": (1, 6)}


@pytest.mark.parametrize("action", ["close", "pass"])
def test_a_player_leaves_all_their_dice_to_the_gm_with_one_click(party, action):
    begin(party, alice=(), gm=KNOCKOUT)
    party.click(roll_window(party.player).locator(f'[data-action="{action}"]'))
    assert_knocked_out(party)
    assert rolled(party) == {"GM": KNOCKOUT}


@pytest.mark.main_flow
def test_escape_shuts_another_window_and_does_not_give_the_roll_away(party):
    begin(party)
    sheet = party.player.open_settings()
    expect(sheet).to_be_visible()
    party.player.page.keyboard.press("Escape")
    party.world.settle()
    assert (sheet.count(), rolled(party)) == (0, {})
    roll(party)
    assert rolled(party)["Alice"] == KNOCKOUT[:3]


def test_the_wound_and_the_card_wait_for_the_players_3d_dice(party):
    party.player.eval("""() => {
        const landed = new Promise((done) => { globalThis.land = done; });
        game.dice3d.showForRoll = () => landed;
    }""")
    begin(party)
    party.gm.stop_timers()
    roll(party)
    assert (len(party.ledger[0]["rolls"]), party.state(), party.cards) == (4, (20,), [])
    party.player.eval("land()")
    party.world.settle()
    assert_knocked_out(party)
