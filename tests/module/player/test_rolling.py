"""Each die is rolled by the player whose character it belongs to, once, and the GM can always step in."""

from collections import Counter

import pytest

from tests.support.alley import KNOCKOUT
from tests.support.party import told
from tests.support.rolling import NOAH, begin, rolled
from tests.support.writes import save_of_roll, write


@pytest.fixture
def party(gather):
    party = gather("second_player", dice_so_nice=True)
    party.world.set_setting("mugging.playersRoll", True)
    return party


def roll(party, tab=None):
    (tab or party.player).press("roll")


def asked(tab):
    """The dice that each of a player's roll windows asks for."""
    return tab.view("rolls")


def progress(tab):
    """The row of a GM's prompt for the mugging that is under way."""
    [row] = tab.view("prompt")["underWay"]
    return row


def assert_knocked_out(party):
    assert (party.state(), party.endings) == ((18, "unconscious"), ["knocked_out"])
    assert [each["total"] for each in party.ledger[0]["rolls"]] == list(KNOCKOUT)
    assert asked(party.player) == asked(party.second_player) == []


def answer(party, tab, total, **more):
    """Send a total for the roll that was last asked for, as a changed client might."""
    ask = next(each.message for each in reversed(party.world.log.emits) if each.message["type"] == "ask")
    message = {"type": "roll", "key": ask["key"], "total": total, "tab": "console", **more}
    tab.eval("(message) => game.socket.emit('module.mugging', message)", message)
    party.world.settle()


def test_under_noahs_rules_the_victims_player_rolls_shock_and_save_with_one_click(party):
    party.world.set_setting("mugging.ruleset", "noah")
    begin(party, party.rogue, alice=NOAH["Alice"], bram=NOAH["Bram"], gm=NOAH["GM"])
    assert asked(party.second_player) == []
    roll(party)
    assert "Waiting for Bram" in progress(party.gm)["state"]
    assert asked(party.player) == []
    roll(party, party.second_player)
    assert (rolled(party), party.state(party.rogue)) == (NOAH, (16, "unconscious"))


def test_only_the_thiefs_player_is_asked_for_the_attack(party):
    begin(party)
    assert (asked(party.player), asked(party.second_player), rolled(party)) == (["1d20"], [], {})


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
    assert asked(party.player) == []
    roll(party, party.second_player)
    assert_knocked_out(party)


def test_with_the_setting_off_the_gms_browser_rolls_everything(party):
    party.world.set_setting("mugging.playersRoll", False)
    begin(party, alice=(), gm=KNOCKOUT)
    assert_knocked_out(party)
    assert rolled(party) == {"GM": KNOCKOUT}


def test_a_thief_who_leaves_their_dice_to_the_gm_does_not_give_away_the_victims(party):
    party.world.set_setting("mugging.ruleset", "noah")
    begin(party, party.rogue, alice=(), bram=NOAH["Bram"], gm=NOAH["Alice"] + NOAH["GM"])
    party.player.press("pass")
    roll(party, party.second_player)
    assert rolled(party) == {"GM": NOAH["Alice"] + NOAH["GM"], "Bram": NOAH["Bram"]}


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
def test_another_gms_tab_shows_whom_a_healthy_mugging_waits_for_and_can_roll(party, other):
    party.join(("twin", "assistant"))
    tab = getattr(party, other)
    begin(party, alice=(), gm=(1,))
    tab.reload()
    assert "Waiting for Alice: To hit" in progress(tab)["state"]
    assert not progress(tab)["resume"]
    tab.press("rollFor")
    assert (rolled(party), party.endings) == ({"GM": (1,)}, ["miss"])


def test_a_mugging_whose_tab_goes_silent_is_then_shown_as_unfinished(party):
    party.join(("twin", "assistant"))
    begin(party)
    assert "Waiting for Alice" in progress(party.twin)["state"]
    party.gm.hold()
    party.world.wait_for(lambda: "Unfinished" in progress(party.twin)["state"])
    party.gm.release()
    assert "Waiting for Alice" in progress(party.twin)["state"]


def test_a_players_roll_that_fails_is_left_to_the_gm(party):
    party.world.expect_problem("impossible on 1d20")
    begin(party, alice=(21,), gm=(1,))
    roll(party)
    assert (rolled(party), party.endings, len(told(party.player))) == ({"GM": (1,)}, ["miss"], 1)


def test_a_roll_that_arrives_after_the_gm_rolled_for_them_neither_counts_nor_shows(party):
    begin(party, alice=(2, 1, 6), gm=(19, 7))
    party.player.hold()
    roll(party)
    party.gm.press("rollFor")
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
    assert asked(party.second_player) == []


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
    assert asked(party.player) == ["1d20"]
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
    party.gm.press("rollFor")
    party.gm.reload()
    party.resume()
    assert asked(party.player) == ["1d3"]
    roll(party)
    assert_knocked_out(party)


def test_giving_up_closes_the_players_roll_window(party):
    begin(party)
    party.gm.reload()
    party.resume(action="giveUp")
    assert (party.endings, asked(party.player)) == (["cancelled"], [])


@pytest.mark.parametrize("finished", [False, True], ids=["under way", "finished"])
def test_a_lagging_gm_tab_does_not_have_the_player_roll_a_die_again(party, finished):
    party.join(("twin",))
    party.world.script_rolls(party.alice, 1, 6)
    party.prompt((19, 7))
    party.gm.press("approve")
    party.gm.hold()
    # A page that has just loaded says so, and the held tab will answer by asking again.
    party.player.eval("game.socket.emit('module.mugging', {type: 'here'})")
    party.world.wait_for(lambda: progress(party.twin)["resume"])
    party.resume(party.twin)
    party.twin.press("rollFor")
    if finished:
        roll(party)
    party.gm.release()
    party.world.settle()
    if not finished:
        assert asked(party.player) == ["1d3"]
        roll(party)
    assert_knocked_out(party)


def test_a_player_with_two_tabs_rolls_once_in_either_and_can_lose_one(party):
    other = party.world.open(party.alice)
    begin(party)
    assert asked(party.player) == asked(other) == ["1d20"]
    party.player.reload()
    assert asked(party.player) == ["1d20"]
    roll(party, other)
    assert_knocked_out(party)
    assert rolled(party) == {"Alice 2": KNOCKOUT[:3], "GM": KNOCKOUT[3:]}

    begin(party, party.guards[1], alice=(1, 20), gm=())
    for tab in (party.player, other):
        tab.hold()
        roll(party, tab)
    for tab in (party.player, other):
        tab.release()
    party.world.settle()
    assert (party.endings[1:], party.shown[len(KNOCKOUT) :]) == (["miss"], [1])
