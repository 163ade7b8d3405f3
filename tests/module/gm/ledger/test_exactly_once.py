"""One request gives one change of hit points, one effect and one card, on the right token."""

import pytest

from tests.support.actors import CLUB
from tests.support.alley import KNOCKOUT, STANDING
from tests.support.harness import Ref, both_profiles
from tests.support.jobs import assert_knocked_out_once
from tests.support.party import told
from tests.support.writes import CLAIM, nth_write, save_of_roll


@pytest.fixture
def party(gather):
    return gather("second_player")


@pytest.fixture
def crowd(gather):
    return gather("twin", "assistant")


each_other_gm = pytest.mark.parametrize("other", ["twin", "assistant"])


def post_request(tab, thief, victim, **fields):
    request = {"version": 1, "thief": thief.uuid, "victim": victim.uuid, "weapon": CLUB}
    data = {"content": "", "flags": {"mugging": {"request": request}}, **fields}
    return tab.eval("(data) => ChatMessage.implementation.create(data).then(({id}) => id)", data)


def at_once(party, *clicks):
    """Each tab sends its claim before it can know of the others'. They reach the server in this order."""
    for tab, *button in clicks:
        tab.hold_at(CLAIM)
        tab.press(*button)
    for tab, *_ in clicks:
        tab.release()
    party.world.settle()


@each_other_gm
@both_profiles
def test_two_gm_tabs_that_approve_at_once_strike_once(crowd, other):
    tab = getattr(crowd, other)
    crowd.prompt()
    at_once(crowd, (crowd.gm, "approve"), (tab, "approve"))
    assert_knocked_out_once(crowd)
    assert (told(crowd.gm), told(tab), tab.view("prompt")["empty"]) == ([], [], True)


@both_profiles
def test_a_routine_mugging_that_two_tabs_let_through_strikes_once(crowd):
    crowd.make_routine()
    crowd.world.lag.latency_ms = 20
    crowd.prompt()
    assert_knocked_out_once(crowd)
    assert [tab.refusals for tab in crowd.world.tabs] == [[]] * 4


@pytest.mark.parametrize("system", ["ars", "dnd5e"])
def test_the_victim_falls_within_four_round_trips_of_approve(gather, system):
    party = gather(system=system)
    party.set_hp(party.guard, 10)
    party.prompt((19, 1, 4, 7))
    party.gm.hold(outgoing=False)
    party.gm.press("approve")
    for _ in range(3):
        party.world.settle()
        assert not party.world.statuses(party.guard)
        party.gm.let_through()
    party.world.settle()
    assert party.requests == []
    assert "unconscious" in party.world.statuses(party.guard)


@pytest.mark.parametrize(("first", "second"), [("approve", "deny"), ("deny", "approve"), ("deny", "deny")])
@both_profiles
def test_of_two_decisions_at_once_the_first_stands(crowd, first, second):
    crowd.prompt()
    at_once(crowd, (crowd.gm, first), (crowd.assistant, second))
    if first == "approve":
        assert_knocked_out_once(crowd)
    else:
        assert (crowd.state(), crowd.endings, crowd.world.log.rolls) == ((20,), ["denied"], [])
    assert (len(crowd.ledger), told(crowd.gm), told(crowd.assistant)) == (1, [], [])


@pytest.mark.parametrize(("first", "second"), [("approve", "deny"), ("deny", "approve")])
def test_the_losing_decision_cannot_be_resumed_if_its_tab_is_lost(crowd, first, second):
    crowd.prompt()
    crowd.assistant.hold_at(CLAIM)
    crowd.assistant.cut_off(CLAIM, applied=True)
    crowd.assistant.press(second)
    crowd.gm.press(first)
    decided = crowd.state(), crowd.cards
    crowd.assistant.release()
    crowd.assistant.reload()
    crowd.resume(crowd.assistant)
    assert (crowd.state(), crowd.cards) == decided
    assert (len(crowd.cards), crowd.unfinished) == (1, [])


def test_the_same_request_from_two_tabs_of_one_player_strikes_once(party):
    party.prompt()
    post_request(party.player, party.thief, party.guard)
    party.world.settle()
    party.gm.press("approve")
    assert_knocked_out_once(party)


def test_one_of_three_unlinked_guards_is_struck_and_nobody_else(party):
    others = [party.guards[0], party.guards[2], party.guard_actor]
    before = [party.world.source(each) for each in others]
    party.mug(victim=party.guards[1])
    assert party.state(party.guards[1]) == (18, "unconscious")
    assert [party.world.source(each) for each in others] == before


def test_a_linked_victims_own_actor_is_struck(party):
    party.mug(victim=party.rogue)
    assert party.state(party.world.actor_of(party.rogue)) == (18, "unconscious")


def two_thieves_ask(party, *rolls):
    party.prompt(rolls)
    party.prompt((), tab=party.second_player, thief=party.rogue)


def test_the_second_of_two_thieves_meets_the_victim_as_the_first_left_them(party):
    party.world.set_setting("mugging.waive-aware", True)
    two_thieves_ask(party, *STANDING, 19, 3, 1)
    for _ in range(2):
        party.gm.press("approve")
    assert [card["hp"] for card in party.cards] == [{"before": 20, "after": 18}, {"before": 18, "after": 14}]
    assert party.state() == (14,)


@pytest.mark.parametrize("first_is_over", [False, True], ids=["overlapping", "stale"])
def test_two_gms_who_approve_two_thieves_on_one_victim_strike_one_after_the_other(crowd, first_is_over):
    crowd.world.set_setting("mugging.waive-aware", True)
    crowd.world.script_rolls(crowd.asha, *STANDING)
    crowd.prompt(STANDING)
    second = crowd.prompt((), tab=crowd.assistant, thief=crowd.rogue)
    if first_is_over:
        crowd.assistant.hold()
        crowd.assistant.press("approve", second)
        crowd.gm.press("approve")
        crowd.assistant.release()
        crowd.world.settle()
        assert told(crowd.assistant) == []
    else:
        at_once(crowd, (crowd.gm, "approve"), (crowd.assistant, "approve", second))
        [complaint] = told(crowd.assistant)
        assert "Another mugging or robbery of Guard is unfinished" in complaint
        crowd.assistant.press("approve")
    assert [card["hp"] for card in crowd.cards] == [{"before": 20, "after": 18}, {"before": 18, "after": 16}]
    assert crowd.state() == (16,)


def test_a_wound_at_any_moment_before_the_blow_lands_counts(party):
    for write in range(1, 100):
        party.world.rewind()
        party.prompt()
        party.gm.hold_at(nth_write(write))
        party.gm.press("approve")
        print(f"At write {write}, {party.gm.held_write}")
        if party.hp(party.guard) != 20:
            break
        party.set_hp(party.guard, 15)
        party.gm.release()
        party.world.settle()
        assert party.state() == (13, "unconscious"), f"Wounded during write {write}"
        assert [card["hp"] for card in party.cards] == [{"before": 15, "after": 13}]
        assert [roll.total for roll in party.world.log.rolls] == list(KNOCKOUT)
    assert write > len(KNOCKOUT)


def test_a_victim_deleted_while_the_dice_roll_calls_the_mugging_off(party):
    party.prompt()
    party.gm.hold_at(save_of_roll(2))
    party.gm.press("approve")
    assert party.world.log.rolls
    party.world.delete(party.guard)
    party.gm.release()
    party.world.settle()
    assert "the victim's token is gone" in party.read_by(party.alice)[0]
    assert (party.endings, party.writes("Actor"), party.unfinished) == (["gone"], [], [])


@both_profiles
def test_a_request_for_a_thief_that_its_author_does_not_own_is_refused(party):
    post_request(party.second_player, party.thief, party.guard)
    party.world.settle()
    assert (party.endings, party.requests, party.state()) == (["not_owner"], [], (20,))
    assert "only the thief's owner may ask" in party.read_by(party.bram)[0]
    assert party.gm.view("prompt")["empty"]


def test_a_request_in_anothers_name_is_refused_and_their_own_still_waits(gather):
    party = gather("second_player", switches={"author_can_be_forged": True})
    party.prompt()
    post_request(party.second_player, party.thief, party.guard, author=party.alice.id)
    party.world.settle()
    assert (party.endings, len(party.requests)) == (["not_owner"], 1)
    party.gm.press("approve")
    assert party.state() == (18, "unconscious")


def test_editing_a_request_changes_no_write(party):
    request = Ref(f"ChatMessage.{party.prompt()}")
    changes = {"flags.mugging.request": {"victim": party.guards[1].uuid, "weapon": None, "damage": 99}}
    party.player.eval("(message, changes) => message.update(changes)", request, changes)
    party.world.settle()
    party.gm.press("approve")
    assert_knocked_out_once(party)
    assert party.state(party.guards[1]) == (20,)


@both_profiles
def test_a_player_who_takes_the_cards_id_first_does_not_replace_the_card(party):
    party.prompt()
    party.gm.hold_at(save_of_roll(2))
    party.gm.press("approve")
    squatter = {"_id": party.ledger[0]["id"], "content": "Nothing happened"}
    party.player.eval("(data) => ChatMessage.implementation.create(data, {keepId: true})", squatter)
    party.gm.release()
    party.world.settle()
    assert_knocked_out_once(party)
    assert party.announcements == []
