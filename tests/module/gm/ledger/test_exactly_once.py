"""One request gives one change of hit points, one effect and one card, on the right token."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import CLUB
from tests.support.alley import GM_ROLLS, KNOCKOUT, STANDING, approve, fact, gm_prompt
from tests.support.harness import Ref, both_profiles
from tests.support.party import Gathering, button, told, undo_button
from tests.support.writes import CLAIM, nth_write, save_of_roll


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge, ("second_player",)), settings=GM_ROLLS)


@pytest.fixture
def crowd(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge, ("twin", "assistant")), settings=GM_ROLLS)


each_other_gm = pytest.mark.parametrize("other", ["twin", "assistant"])


def assert_knocked_out_once(party):
    assert (party.state(), party.endings, party.requests) == ((18, "unconscious"), ["knocked_out"], [])
    assert (len(party.writes("Actor")), len(party.writes("ActiveEffect"))) == (1, 1)
    assert [roll.total for roll in party.world.log.rolls] == list(KNOCKOUT)
    assert party.stages == ["done"]


def at_once(party, *clicks):
    """Each tab clicks before it can know of the others. They reach the server in the order given."""
    for tab, action in clicks:
        tab.hold()
        party.click(button(tab, action))
    for tab, _ in clicks:
        tab.release()
    party.world.settle()


def post_request(tab, thief, victim, **fields):
    request = {"version": 1, "thief": thief.uuid, "victim": victim.uuid, "weapon": CLUB}
    data = {"content": "", "flags": {"mugging": {"request": request}}, **fields}
    return tab.eval("(data) => ChatMessage.implementation.create(data).then(({id}) => id)", data)


@each_other_gm
def test_an_approval_closes_the_other_gms_prompts(crowd, other):
    tab = getattr(crowd, other)
    crowd.world.script_rolls(tab.user, *KNOCKOUT)
    crowd.prompt(rolls=())
    tabs = (crowd.gm, crowd.twin, crowd.assistant)
    assert [gm_prompt(each).is_visible() for each in tabs] == [True] * 3
    crowd.click(button(tab, "approve"))
    assert_knocked_out_once(crowd)
    assert [gm_prompt(each).is_visible() for each in tabs] == [False] * 3


@each_other_gm
@both_profiles
@pytest.mark.main_flow
def test_two_gm_tabs_that_approve_at_once_strike_once(crowd, other):
    tab = getattr(crowd, other)
    crowd.prompt()
    at_once(crowd, (crowd.gm, "approve"), (tab, "approve"))
    assert_knocked_out_once(crowd)
    assert (told(crowd.gm), told(tab), gm_prompt(tab).is_visible()) == ([], [], False)


@both_profiles
def test_a_routine_mugging_that_two_tabs_let_through_strikes_once(crowd):
    crowd.make_routine()
    crowd.world.lag.latency_ms = 20
    crowd.prompt()
    assert_knocked_out_once(crowd)
    assert [tab.refusals for tab in crowd.world.tabs] == [[]] * 4


@pytest.mark.main_flow
@pytest.mark.parametrize("system", ["ars", "dnd5e"])
def test_the_victim_falls_within_four_round_trips_of_approve(kept_world, kept_bridge, system):
    party = kept_world(Gathering(kept_bridge, system=system), system=system, settings=GM_ROLLS)
    party.set_hp(party.guard, 10)
    party.prompt((19, 1, 4, 7))
    party.gm.hold(outgoing=False)
    approve(party.gm)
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
    crowd.assistant.hold()
    crowd.assistant.cut_off(CLAIM, applied=True)
    crowd.click(button(crowd.assistant, second))
    crowd.click(button(crowd.gm, first))
    decided = crowd.state(), crowd.cards
    crowd.assistant.release()
    crowd.assistant.reload()
    crowd.resume(crowd.assistant)
    assert (crowd.state(), crowd.cards) == decided
    assert (len(crowd.cards), crowd.unfinished) == (1, [])


def test_five_clicks_on_mug_and_two_on_approve_under_lag_strike_once(party):
    party.world.script_rolls(party.world.gm, *KNOCKOUT)
    party.player.target(party.guard)
    party.player.open_hud(party.thief)
    party.player.hold()
    mug = party.player.hud.locator('[data-mugging="mug"]')
    for _ in range(3):
        mug.dispatch_event("click")
    party.click(party.player.page.locator('.mugging-choose [data-action="mug"]'))
    for _ in range(2):
        mug.dispatch_event("click")
    # A click acts only after an `import()`. This call queues behind those, so they all act during the lag.
    assert party.ask() is None
    party.player.release()
    party.world.settle()
    assert (len(party.requests), party.player.windows.filter(has_text="Mug someone").count()) == (1, 0)

    party.gm.hold()
    for _ in range(2):
        party.click(button(party.gm, "approve"))
    party.gm.release()
    party.world.settle()
    assert_knocked_out_once(party)


def test_the_same_request_from_two_tabs_of_one_player_strikes_once(party):
    party.prompt()
    post_request(party.player, party.thief, party.guard)
    party.world.settle()
    party.click(button(party.gm, "approve"))
    assert_knocked_out_once(party)


def test_a_double_click_on_approve_does_not_approve_the_next_request(party):
    party.prompt()
    party.prompt(rolls=(), victim=party.guards[1])
    button(party.gm, "approve").hover()
    party.gm.stop_timers()
    button(party.gm, "approve").dblclick(delay=100)
    party.world.settle()
    party.gm.restart_timers()
    assert (party.endings, len(party.requests)) == (["knocked_out"], 1)


def test_one_of_three_unlinked_guards_is_struck_and_nobody_else(party):
    others = [party.guards[0], party.guards[2], party.guard_actor]
    before = [party.world.source(each) for each in others]
    party.mug(victim=party.guards[1])
    assert party.state(party.guards[1]) == (18, "unconscious")
    assert [party.world.source(each) for each in others] == before


def test_a_linked_victims_own_actor_is_struck(party):
    party.mug(victim=party.rogue)
    assert party.state(party.world.actor_of(party.rogue)) == (18, "unconscious")


def test_the_blow_lands_while_the_gm_views_another_scene(party):
    tavern = party.world.add_scene("Tavern")
    namesake = party.add_token(party.guard_actor, scene=tavern, _id=party.guard.id)
    party.world.settle()
    party.gm.view(tavern)
    party.mug()
    assert_knocked_out_once(party)
    assert party.state(namesake) == (20,)


def two_thieves_ask(party, *rolls):
    party.prompt(rolls)
    party.prompt((), tab=party.second_player, thief=party.rogue)


def test_the_second_of_two_thieves_meets_the_victim_as_the_first_left_them(party):
    party.world.set_setting("mugging.waive-aware", True)
    two_thieves_ask(party, *STANDING, 19, 3, 1)
    for _ in range(2):
        party.click(button(party.gm, "approve"))
    assert [card["hp"] for card in party.cards] == [{"before": 20, "after": 18}, {"before": 18, "after": 14}]
    assert party.state() == (14,)


def test_the_second_of_two_thieves_cannot_strike_a_victim_whom_the_first_knocked_out(party):
    two_thieves_ask(party, *KNOCKOUT)
    party.click(button(party.gm, "approve"))
    expect(button(party.gm, "approve")).to_have_attribute("aria-disabled", "true")
    button(party.gm, "approve").dispatch_event("click")
    party.world.settle()
    assert (party.state(), len(party.cards), len(party.requests)) == ((18, "unconscious"), 1, 1)


@pytest.mark.parametrize("first_is_over", [False, True], ids=["overlapping", "stale"])
def test_two_gms_who_approve_two_thieves_on_one_victim_strike_one_after_the_other(crowd, first_is_over):
    crowd.world.set_setting("mugging.waive-aware", True)
    crowd.world.script_rolls(crowd.asha, *STANDING)
    crowd.prompt(STANDING)
    second = crowd.prompt((), tab=crowd.assistant, thief=crowd.rogue)
    crowd.click(gm_prompt(crowd.assistant).locator(f'[data-action="select"][data-id="{second}"]'))
    if first_is_over:
        crowd.assistant.hold()
        crowd.click(button(crowd.assistant, "approve"))
        crowd.click(button(crowd.gm, "approve"))
        crowd.assistant.release()
        crowd.world.settle()
        assert told(crowd.assistant) == []
    else:
        at_once(crowd, (crowd.gm, "approve"), (crowd.assistant, "approve"))
        [complaint] = told(crowd.assistant)
        assert "Another mugging or robbery of Guard is unfinished" in complaint
        crowd.click(button(crowd.assistant, "approve"))
    assert [card["hp"] for card in crowd.cards] == [{"before": 20, "after": 18}, {"before": 18, "after": 16}]
    assert crowd.state() == (16,)


def test_a_wound_while_the_prompt_is_open_counts(party):
    party.prompt((*STANDING, 7))
    party.set_hp(party.guard, 6)
    expect(fact(party.gm, "victim.hp").locator("input")).to_have_value("6")
    party.click(button(party.gm, "approve"))
    assert party.state() == (4, "unconscious")


def test_a_wound_at_any_moment_before_the_blow_lands_counts(party):
    for write in range(1, 100):
        assert party.world.rewind()
        party.prompt()
        party.gm.hold_at(nth_write(write))
        party.click(button(party.gm, "approve"))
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


@pytest.mark.parametrize("whose", ["guard", "thief"])
def test_a_token_deleted_while_the_prompt_is_open_gives_a_message(party, whose):
    party.prompt()
    party.world.delete(getattr(party, whose))
    party.world.settle()
    expect(gm_prompt(party.gm)).to_contain_text("token has been deleted")
    button(party.gm, "approve").dispatch_event("click")
    party.world.settle()
    assert (party.ledger, party.writes("Actor")) == ([], [])
    party.click(button(party.gm, "deny"))
    assert party.endings == ["denied"]


def test_a_victim_deleted_while_the_dice_roll_calls_the_mugging_off(party):
    party.prompt()
    party.gm.hold_at(save_of_roll(2))
    party.click(button(party.gm, "approve"))
    assert party.world.log.rolls
    party.world.delete(party.guard)
    party.gm.release()
    expect(party.player.chat).to_contain_text("the victim's token is gone")
    party.world.settle()
    assert (party.endings, party.writes("Actor"), party.unfinished) == (["gone"], [], [])


def test_with_no_gm_online_the_player_is_told_can_withdraw_and_the_request_waits(world, kept_bridge):
    party = Gathering(kept_bridge)(world(settings=GM_ROLLS))
    party.gm.close()
    party.world.settle()
    party.prompt((), party.guards[1])
    [notice] = told(party.player)
    assert "No GM is online" in notice
    party.click(party.player.chat.get_by_role("button", name="Withdraw"))
    assert party.requests == []

    party.prompt()
    party.player.close()
    party.gm = party.world.open(party.world.gm)
    approve(party.gm)
    party.world.settle()
    assert_knocked_out_once(party)


def test_withdrawing_a_request_closes_the_prompt(party):
    party.prompt()
    party.click(party.player.chat.get_by_role("button", name="Withdraw"))
    assert (gm_prompt(party.gm).is_visible(), party.ledger) == (False, [])


def test_closing_the_prompt_leaves_the_request_pending(party):
    party.prompt()
    party.click(gm_prompt(party.gm).locator('[data-action="close"]'))
    assert (gm_prompt(party.gm).is_visible(), len(party.requests), party.ledger) == (False, 1, [])
    party.click(party.gm.chat.get_by_role("button", name="Review"))
    party.click(button(party.gm, "approve"))
    assert_knocked_out_once(party)


@both_profiles
def test_a_request_for_a_thief_that_its_author_does_not_own_is_refused(party):
    post_request(party.second_player, party.thief, party.guard)
    party.world.settle()
    assert (party.endings, party.requests, party.state()) == (["not_owner"], [], (20,))
    expect(party.second_player.chat).to_contain_text("only the thief's owner may ask")
    assert not gm_prompt(party.gm).is_visible()


def test_a_request_in_anothers_name_is_refused_and_their_own_still_waits(kept_world, kept_bridge):
    party = kept_world(
        Gathering(kept_bridge, ("second_player",)), settings=GM_ROLLS, switches={"author_can_be_forged": True}
    )
    party.prompt()
    post_request(party.second_player, party.thief, party.guard, author=party.alice.id)
    party.world.settle()
    assert (party.endings, len(party.requests)) == (["not_owner"], 1)
    party.click(button(party.gm, "approve"))
    assert party.state() == (18, "unconscious")


def test_editing_a_request_changes_no_write(party):
    request = Ref(f"ChatMessage.{party.prompt()}")
    changes = {"flags.mugging.request": {"victim": party.guards[1].uuid, "weapon": None, "damage": 99}}
    party.player.eval("(message, changes) => message.update(changes)", request, changes)
    party.world.settle()
    party.click(button(party.gm, "approve"))
    assert_knocked_out_once(party)
    assert party.state(party.guards[1]) == (20,)


@both_profiles
def test_a_card_forged_by_a_player_is_not_drawn_and_offers_no_undo(party):
    party.mug()
    forged = {"content": "Trust me", "flags": {"mugging": {"card": party.cards[0]}}}
    if party.world.profile.switches.author_can_be_forged:
        forged["author"] = party.world.gm.id
    party.player.eval("(data) => ChatMessage.implementation.create(data)", forged)
    party.world.settle()
    expect(party.gm.chat.last).to_contain_text("Trust me")
    assert (undo_button(party.gm).count(), party.gm.chat.last.locator("button").count()) == (1, 0)


@both_profiles
def test_a_player_who_takes_the_cards_id_first_does_not_replace_the_card(party):
    party.prompt()
    party.gm.hold_at(save_of_roll(2))
    party.click(button(party.gm, "approve"))
    squatter = {"_id": party.ledger[0]["id"], "content": "Nothing happened"}
    party.player.eval("(data) => ChatMessage.implementation.create(data, {keepId: true})", squatter)
    party.gm.release()
    party.world.settle()
    assert_knocked_out_once(party)
    assert party.announcements == []
