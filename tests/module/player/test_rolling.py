"""Each die is rolled by the player whose character it belongs to, once, and the GM can always step in."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.alley import KNOCKOUT, gm_prompt, roll_window
from tests.support.party import Gathering, button, told
from tests.support.writes import save_of_roll, write

# Under Noah's rules: attack and damage; the victim's shock and save; the rounds.
NOAH = {"Alice": (19, 3), "Bram": (99, 2), "GM": (7,)}


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge, ("second_player",)), dice_so_nice=True)


@pytest.fixture
def alone(world, kept_bridge):
    """For tests that close a tab."""
    return Gathering(kept_bridge)(world(dice_so_nice=True))


def roll(party, tab=None):
    party.click(roll_window(tab or party.player).locator('[data-action="roll"]'))


def begin(party, victim=None, *, alice=KNOCKOUT[:3], bram=(), gm=KNOCKOUT[3:], **options):
    """Script everyone's dice, ask and approve."""
    party.world.script_rolls(party.alice, *alice)
    party.world.script_rolls(party.bram, *bram)
    party.prompt(gm, victim, **options)
    party.click(button(party.gm, "approve"))


def rolled(party):
    """The totals that each tab rolled."""
    rolls = party.world.log.rolls
    return {tab: tuple(each.total for each in rolls if each.tab == tab) for tab in {r.tab for r in rolls}}


def assert_knocked_out(party):
    assert (party.state(), party.endings) == ((18, "unconscious"), ["knocked_out"])
    assert [each["total"] for each in party.ledger[0]["rolls"]] == list(KNOCKOUT)
    assert [roll_window(tab).count() for tab in party.world.tabs] == [0] * len(party.world.tabs)


def answer(party, tab, total, **more):
    """Send a total for the roll that was last asked for, as a changed client might."""
    ask = next(each.message for each in reversed(party.world.log.emits) if each.message["type"] == "ask")
    message = {"type": "roll", "key": ask["key"], "total": total, "tab": "console", **more}
    tab.eval("(message) => game.socket.emit('module.mugging', message)", message)
    party.world.settle()


@pytest.mark.main_flow
def test_one_click_rolls_the_thiefs_attack_damage_and_check_on_their_own_screen(party):
    begin(party)
    expect(gm_prompt(party.gm)).to_contain_text("Waiting for Alice")
    expect(roll_window(party.player)).to_contain_text("roll 1d20")
    assert (rolled(party), roll_window(party.second_player).count()) == ({}, 0)
    roll(party)
    assert_knocked_out(party)
    assert rolled(party) == {"Alice": KNOCKOUT[:3], "GM": KNOCKOUT[3:]}
    # Two pages show their dice independently, so the order between them means nothing.
    assert Counter((die.tab, die.total) for die in party.world.log.dice3d) == Counter(
        (each.tab, each.total) for each in party.world.log.rolls
    )
    assert all(each.interactive for each in party.world.log.rolls), "Physical dice need this"


def test_under_noahs_rules_the_victims_player_rolls_shock_and_save_with_one_click(party):
    party.world.set_setting("mugging.ruleset", "noah")
    begin(party, party.rogue, alice=NOAH["Alice"], bram=NOAH["Bram"], gm=NOAH["GM"])
    assert roll_window(party.second_player).count() == 0
    roll(party)
    expect(gm_prompt(party.gm)).to_contain_text("Waiting for Bram")
    assert roll_window(party.player).count() == 0
    roll(party, party.second_player)
    assert (rolled(party), party.state(party.rogue)) == (NOAH, (16, "unconscious"))


def test_the_victims_player_rolls_their_constitution_check(party):
    party.world.set_setting("mugging.ruleset", "noah")
    party.world.set_setting("mugging.zeroHp", "con_check")
    party.set_hp(party.rogue, 2)
    begin(party, party.rogue, alice=(19, 3), bram=(1, 3), gm=())
    roll(party)
    roll(party, party.second_player)
    assert [each["name"] for each in party.ledger[0]["rolls"]][2:] == ["shock", "constitution"]
    assert (rolled(party)["Bram"], party.endings) == ((1, 3), ["standing"])


def test_the_gm_rolls_for_an_npc_victim(party):
    party.world.set_setting("mugging.ruleset", "noah")
    begin(party, alice=NOAH["Alice"], gm=NOAH["Bram"] + NOAH["GM"])
    roll(party)
    assert rolled(party) == {"Alice": NOAH["Alice"], "GM": (99, 2, 7)}


def test_the_gm_rolls_for_an_npc_thief(party):
    cutpurse = party.add_token(party.add_actor("Cutpurse", party.game.thief()))
    party.world.settle()
    begin(party, alice=(), gm=KNOCKOUT, tab=party.gm, thief=cutpurse)
    assert_knocked_out(party)
    assert rolled(party) == {"GM": KNOCKOUT}


def test_of_a_shared_thiefs_players_the_one_who_asked_rolls(party):
    party.world.update(party.world.actor_of(party.thief), {"ownership": {party.bram.id: 3}})
    party.world.settle()
    begin(party, alice=(), bram=KNOCKOUT[:3], tab=party.second_player)
    assert roll_window(party.player).count() == 0
    roll(party, party.second_player)
    assert_knocked_out(party)


def test_a_player_rolls_for_two_muggings_that_wait_at_once_each_by_its_own_window(party):
    begin(party)
    begin(party, party.guards[1], alice=(1,), gm=())
    for left in (2, 1):
        assert roll_window(party.player).count() == left
        roll_window(party.player).first.locator('[data-action="roll"]').dispatch_event("click")
        party.world.settle()
    assert party.endings == ["knocked_out", "miss"]


def test_roll_windows_name_their_victims_lie_apart_take_the_focus_and_come_back_after_a_reload(alone):
    alone.world.update(alone.guard, {"name": "Sergeant " + "von " * 30, "displayName": 50})
    begin(alone, alice=(1,), gm=())
    begin(alone, alone.guards[1], alice=(1,), gm=())
    alone.player.reload()
    windows = roll_window(alone.player)
    expect(windows).to_contain_text(["Shadow strikes at Sergeant", "Shadow strikes at Guard."])
    upper, lower = (each.bounding_box() for each in windows.all())
    assert upper["y"] + upper["height"] <= lower["y"]
    for _ in range(2):
        expect(windows.locator(":focus")).to_have_attribute("data-action", "roll")
        alone.player.page.keyboard.press("Enter")
        alone.world.settle()
    assert (rolled(alone), alone.endings) == ({"Alice": (1, 1)}, ["miss", "miss"])


def test_a_roll_window_leaves_the_keyboard_to_a_player_who_is_typing(party):
    party.player.eval("document.body.appendChild(document.createElement('textarea')).focus()")
    party.player.page.keyboard.type("wait ")
    begin(party)
    expect(roll_window(party.player)).to_be_visible()
    party.player.page.keyboard.type("a moment")
    expect(party.player.page.locator("textarea")).to_have_value("wait a moment")


def test_with_the_setting_off_the_gms_browser_rolls_everything(party):
    party.world.set_setting("mugging.playersRoll", False)
    begin(party, alice=(), gm=KNOCKOUT)
    assert_knocked_out(party)
    assert rolled(party) == {"GM": KNOCKOUT}


def test_the_gm_rolls_for_a_player_who_is_absent_or_stays_away_for_a_minute(alone):
    begin(alone, alice=(), gm=KNOCKOUT)
    alone.gm.stop_timers()
    alone.player.close()
    alone.world.settle()
    alone.gm.pass_time(59)
    alone.world.settle()
    assert rolled(alone) == {}
    alone.gm.pass_time(1)
    alone.gm.restart_timers()
    alone.world.settle()
    assert_knocked_out(alone)

    begin(alone, alone.guards[1], alice=(), gm=KNOCKOUT, tab=alone.gm, thief=alone.rogue)
    assert rolled(alone) == {"GM": KNOCKOUT * 2}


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


def test_a_thief_who_leaves_their_dice_to_the_gm_does_not_give_away_the_victims(party):
    party.world.set_setting("mugging.ruleset", "noah")
    begin(party, party.rogue, alice=(), bram=NOAH["Bram"], gm=NOAH["Alice"] + NOAH["GM"])
    party.click(roll_window(party.player).get_by_role("button", name="Let the GM roll"))
    roll(party, party.second_player)
    assert rolled(party) == {"GM": NOAH["Alice"] + NOAH["GM"], "Bram": NOAH["Bram"]}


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


def test_each_physical_die_of_the_gms_is_saved_while_they_roll_the_next(party):
    party.world.set_setting("mugging.playersRoll", False)
    party.gm.eval("""() => {
        const evaluate = Roll.prototype.evaluate;
        Roll.prototype.evaluate = function (options) {
            return this.formula === "1d6" ? new Promise(() => {}) : evaluate.call(this, options);
        };
    }""")
    begin(party, alice=(), gm=KNOCKOUT)
    party.world.wait_for(lambda: len(party.ledger[0]["rolls"]) == 2)
    party.gm.reload()
    party.resume()
    assert_knocked_out(party)


def test_a_player_whose_connection_drops_is_asked_again_and_can_mug_again_without_a_reload(party):
    begin(party)
    party.player.drop()
    party.world.settle()
    party.player.reconnect()
    party.world.settle()
    roll(party)
    assert_knocked_out(party)
    begin(party, party.guards[1], alice=(1,), gm=())
    roll(party)
    assert party.endings == ["knocked_out", "miss"]


def test_a_request_whose_reply_is_lost_does_not_jam_the_mug_button(party):
    party.player.cut_off(write("the request", "create", "ChatMessage"), applied=False)
    party.player.eval(
        "(thief, victim) => void game.modules.get('mugging').api.mug({thief, victim, weapon: null})",
        party.thief,
        party.guard,
    )
    party.world.settle()
    party.player.drop()
    party.player.reconnect()
    party.prompt(())
    [complaint] = told(party.player)
    assert "the GM may not have got this" in complaint
    assert len(party.requests) == 1


@pytest.mark.parametrize("other", ["twin", "assistant"])
def test_another_gms_tab_shows_whom_a_healthy_mugging_waits_for_and_can_roll(kept_world, kept_bridge, other):
    party = kept_world(Gathering(kept_bridge, ("twin", "assistant")))
    tab = getattr(party, other)
    begin(party, alice=(), gm=(1,))
    tab.reload()
    expect(gm_prompt(tab)).to_contain_text("Waiting for Alice: To hit")
    expect(gm_prompt(tab)).not_to_contain_text(re.compile("Unfinished|Resume"))
    party.click(button(tab, "rollFor"))
    assert (rolled(party), party.endings) == ({"GM": (1,)}, ["miss"])


def test_a_mugging_whose_tab_goes_silent_is_then_shown_as_unfinished(kept_world, kept_bridge):
    party = kept_world(Gathering(kept_bridge, ("twin", "assistant")))
    begin(party)
    expect(gm_prompt(party.twin)).to_contain_text("Waiting for Alice")
    party.gm.hold()
    expect(gm_prompt(party.twin)).to_contain_text("Unfinished")
    party.gm.release()
    expect(gm_prompt(party.twin)).to_contain_text("Waiting for Alice")


def test_a_players_roll_that_fails_is_left_to_the_gm(party):
    party.world.expect_problem("impossible on 1d20")
    begin(party, alice=(21,), gm=(1,))
    roll(party)
    assert (rolled(party), party.endings, len(told(party.player))) == ({"GM": (1,)}, ["miss"], 1)


def test_a_roll_that_arrives_after_the_gm_rolled_for_them_neither_counts_nor_shows(party):
    begin(party, alice=(2, 1, 6), gm=(19, 7))
    party.player.hold()
    roll(party)
    party.click(button(party.gm, "rollFor"))
    party.player.release()
    party.world.settle()
    assert_knocked_out(party)
    assert Counter(party.shown) == Counter(KNOCKOUT)


def test_a_roll_from_a_user_who_was_not_asked_does_not_count(party):
    begin(party)
    answer(party, party.second_player, 1, user=party.alice.id)
    answer(party, party.second_player, None, type="pass")
    assert party.ledger[0]["rolls"] == []
    roll(party)
    assert_knocked_out(party)


def test_an_impossible_roll_does_not_count(party):
    begin(party)
    for total in (0, 21, -1, 19.5, "19", None, [19], True):
        answer(party, party.player, total)
    assert party.ledger[0]["rolls"] == []
    roll(party)
    assert_knocked_out(party)


def test_a_roll_sent_twice_counts_once_and_not_for_the_next_die(party):
    begin(party, alice=(1, 6))
    key = party.world.log.emits[-1].message["key"]
    party.gm.hold()
    for total in (19, 3):
        answer(party, party.player, total)
    party.gm.release()
    party.world.settle()
    answer(party, party.player, 3, key=key)
    roll(party)
    # The roll was sent by hand, so the GM waits for its 3D dice until that times out.
    party.world.wait_for(lambda: party.cards and not party.unfinished)
    assert_knocked_out(party)


def test_only_a_gm_can_ask_a_player_to_roll(party):
    begin(party)
    ask = party.world.log.emits[-1].message | {"user": party.bram.id}
    party.player.eval("(ask) => game.socket.emit('module.mugging', ask)", ask)
    party.world.settle()
    assert roll_window(party.second_player).count() == 0


def test_a_player_who_rolls_while_the_gm_reloads_does_not_roll_again(party):
    begin(party)
    party.gm.reload()
    roll(party)
    assert party.shown == []
    party.resume()
    assert_knocked_out(party)
    assert (rolled(party)["Alice"], Counter(party.shown)) == (KNOCKOUT[:3], Counter(KNOCKOUT))


def test_a_roll_window_that_was_open_while_the_gm_reloaded_still_works_after_resume(party):
    begin(party)
    party.gm.reload()
    party.resume()
    assert roll_window(party.player).count() == 1
    roll(party)
    assert_knocked_out(party)


@pytest.mark.parametrize("applied", [True, False], ids=["applied", "lost"])
@pytest.mark.parametrize("die", [1, 2, 3])
def test_a_gm_who_is_lost_while_saving_a_players_die_gets_the_same_die_on_resume(party, die, applied):
    begin(party)
    party.gm.cut_off(save_of_roll(die), applied=applied)
    roll(party)
    assert (party.gm.is_cut_off, party.shown) == (True, list(KNOCKOUT[: die - 1]))
    party.world.unscript_rolls()
    party.world.script_rolls(party.alice, *KNOCKOUT[die:3])
    party.world.script_rolls(party.world.gm, *KNOCKOUT[3:])
    party.gm.reload()
    party.resume()
    assert_knocked_out(party)
    assert rolled(party)["Alice"] == KNOCKOUT[:3]
    assert Counter(party.shown) <= Counter(KNOCKOUT)


def test_the_roll_window_for_a_die_that_the_gm_rolled_just_before_being_lost_is_closed(party):
    begin(party, alice=(1, 6), gm=(19, 7))
    party.gm.cut_off(save_of_roll(1), applied=True)
    party.click(button(party.gm, "rollFor"))
    party.gm.reload()
    party.resume()
    expect(roll_window(party.player)).to_contain_text("roll 1d3")
    roll(party)
    assert_knocked_out(party)


def test_giving_up_closes_the_players_roll_window(party):
    begin(party)
    party.gm.reload()
    party.resume(action="giveUp")
    assert (party.endings, roll_window(party.player).count()) == (["cancelled"], 0)


@pytest.mark.parametrize("finished", [False, True], ids=["under way", "finished"])
def test_a_lagging_gm_tab_does_not_have_the_player_roll_a_die_again(kept_world, kept_bridge, finished):
    party = kept_world(Gathering(kept_bridge, ("twin",)), dice_so_nice=True)
    party.world.script_rolls(party.alice, 1, 6)
    party.prompt((19, 7))
    party.click(button(party.gm, "approve"))
    party.gm.hold()
    # A page that has just loaded says so, and the held tab will answer by asking again.
    party.player.eval("game.socket.emit('module.mugging', {type: 'here'})")
    party.resume(party.twin)
    party.click(button(party.twin, "rollFor"))
    if finished:
        roll(party)
    party.gm.release()
    party.world.settle()
    if not finished:
        expect(roll_window(party.player)).to_contain_text("roll 1d3")
        roll(party)
    assert_knocked_out(party)


def test_a_player_with_two_tabs_rolls_once_in_either_and_can_lose_one(alone):
    other = alone.world.open(alone.alice)
    begin(alone)
    assert [roll_window(tab).count() for tab in (alone.player, other)] == [1, 1]
    alone.player.reload()
    expect(roll_window(alone.player)).to_be_visible()
    roll(alone, other)
    assert_knocked_out(alone)
    assert rolled(alone) == {"Alice 2": KNOCKOUT[:3], "GM": KNOCKOUT[3:]}

    begin(alone, alone.guards[1], alice=(1, 20), gm=())
    for tab in (alone.player, other):
        tab.hold()
        roll(alone, tab)
    for tab in (alone.player, other):
        tab.release()
    alone.world.settle()
    assert (alone.endings[1:], alone.shown[len(KNOCKOUT) :]) == (["miss"], [1])
