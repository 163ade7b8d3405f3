"""Routine approval of ties, searches and whole takedowns."""

import pytest

from tests.support.alley import KNOCKOUT
from tests.support.goods import ARROWS, DAGGER, thing
from tests.support.robbing import Marks


def stocked_alley(party):
    """Alice stands beside both merchants, who are unaware and bare-headed. Routine requests go through."""
    marks = Marks(party)
    party.make_routine()
    party.mark("unaware", marks.merchant, marks.other_merchant)
    party.world.update(marks.merchant_actor, {"flags": party.world.source(party.guard_actor)["flags"]})
    party.world.settle()
    return marks


@pytest.fixture
def marks(gather):
    return stocked_alley(gather("second_player"))


def set_precedent(marks):
    """The GM approves Alice's search of the first merchant, less his dagger. The second is out too."""
    marks.knock_out()
    marks.ask("coins")
    marks.party.gm.press("edit", {"name": "find", "row": DAGGER, "checked": False})
    marks.approve()
    marks.knock_out(marks.other_merchant)


def times_asked(tab):
    return tab.view("asked")["times"]


def loot(marks, *names, token=None):
    wealth = marks.wealth(token or marks.party.thief)
    return [wealth[name] for name in names]


@pytest.mark.parametrize("others", [(), ("twin", "assistant")])
def test_the_gm_is_asked_about_the_first_takedown_and_the_next_has_the_same_strike_offs(gather, others):
    marks = stocked_alley(party := gather(*others))
    party.prompt(victim=marks.merchant, tie=True, take="everything")
    assert party.why_asked == [["new_finds"]]
    party.gm.press("edit", {"name": "find", "row": DAGGER, "checked": False})
    party.approve()
    party.prompt(victim=marks.other_merchant, tie=True, take="everything")
    party.world.run_timers()
    assert party.state(marks.other_merchant) == party.state(marks.merchant)
    assert len(party.state(marks.merchant)) == 3  # hit points, the bonds and the knockout
    assert loot(marks, "gp", "Arrows", "Dagger") == [24, 40, 0]
    assert {times_asked(getattr(party, tab)) for tab in ("gm", *others)} == {1}


def test_a_takedown_that_missed_is_no_precedent(marks):
    marks.party.mug((1,), marks.merchant, take="coins")
    marks.party.prompt((), marks.other_merchant, take="coins")
    assert marks.party.why_asked == [["new_finds"]]


def test_a_search_like_an_approved_one_goes_through_after_a_reload_and_a_cleared_chat(marks):
    set_precedent(marks)
    marks.world.clear_chat()
    marks.party.gm.reload()
    marks.ask("everything", marks.other_merchant)
    assert (loot(marks, "gp", "Arrows", "Dagger"), times_asked(marks.party.gm)) == ([24, 20, 0], 0)


def test_with_the_setting_off_a_precedent_only_sets_the_strike_offs(marks):
    set_precedent(marks)
    marks.world.set_setting("mugging.autoApprove", False)
    marks.ask("everything", marks.other_merchant)
    assert marks.party.why_asked == [[]]
    marks.approve()
    assert loot(marks, "Arrows", "Dagger") == [20, 0]


DOUBTS = {
    "too_far": lambda party, _victim: party.place(party.thief, 9, 3),
    "alert": lambda party, victim: party.mark("alert", victim),
    "new_finds": lambda party, victim: party.world.add("Item", thing("ars", "Key"), victim),
}


@pytest.mark.parametrize("code", DOUBTS)
def test_a_search_that_is_in_doubt_asks_the_gm_and_says_why(marks, code):
    set_precedent(marks)
    DOUBTS[code](marks.party, marks.other_merchant)
    marks.ask("coins", marks.other_merchant)
    assert (marks.party.why_asked, loot(marks, "gp")) == ([[code]], [12])


def test_a_search_that_the_gm_was_shown_stays_theirs_and_their_denial_stands(marks):
    party = marks.party
    set_precedent(marks)
    party.place(party.thief, 9, 3)
    marks.ask("coins", marks.other_merchant)
    party.place(party.thief, 3, 3)
    assert party.why_asked == [[]]
    party.gm.press("deny")
    marks.ask("coins", marks.other_merchant)
    assert (party.why_asked, loot(marks, "gp")) == ([["denied"]], [12])


def test_a_search_made_while_no_gm_was_there_asks(marks):
    set_precedent(marks)
    marks.party.gm.hold()
    marks.party.player.press("search", marks.party.thief, marks.other_merchant)
    marks.party.gm.reload()
    assert marks.party.why_asked == [["absent"]]


def test_a_forged_search_is_refused_although_it_has_a_precedent(marks):
    party = marks.party
    set_precedent(marks)
    robbery = {"version": 1, "thief": party.thief.uuid, "victim": marks.other_merchant.uuid, "take": "coins"}
    data = {"flags": {"mugging": {"robbery": robbery}}}
    party.second_player.eval("(data) => void ChatMessage.implementation.create(data)", data)
    party.world.settle()
    assert (party.ledger[-1]["ending"], loot(marks, "gp")) == ("not_owner", [12])


@pytest.mark.parametrize("is_takedown", [False, True])
def test_a_routine_search_lets_nobody_take_from_afar(marks, is_takedown):
    party = marks.party
    party.mug(victim=marks.merchant, take="look")
    if is_takedown:
        party.prompt(victim=marks.other_merchant, take="look")
    else:
        marks.knock_out(marks.other_merchant)
        party.player.press("search", party.thief, marks.other_merchant)
    party.player.press("take", party.thief, marks.other_merchant, "Arrows")
    party.place(party.thief, 9, 3)
    party.player.press("take", party.thief, marks.other_merchant, "Dagger")
    assert (party.why_asked, loot(marks, "Arrows", "Dagger")) == ([["too_far"]], [20, 0])


def test_what_the_gm_strikes_off_later_is_not_given_away_by_the_earlier_precedent(marks):
    party = marks.party
    set_precedent(marks)
    party.gm.press("review", party.thief, marks.merchant)
    party.gm.press("edit", {"name": "find", "row": ARROWS, "checked": False})
    party.approve()
    marks.ask("everything", marks.other_merchant)
    assert party.why_asked == [["new_finds"]]


def test_a_players_character_is_searched_with_a_click_each_time(marks):
    party = marks.party
    for _ in range(2):
        effect = marks.knock_out(marks.noble)
        party.player.press("search", party.thief, marks.noble)
        assert party.why_asked == [["players_character", "new_finds"]]
        party.approve()
        party.world.delete(effect)


@pytest.mark.parametrize("is_routine_on", [False, True])
def test_a_gm_who_robs_with_an_npc_is_not_asked_and_sets_no_precedent(marks, is_routine_on):
    party = marks.party
    party.world.set_setting("mugging.autoApprove", is_routine_on)
    marks.knock_out()
    marks.knock_out(marks.other_merchant)
    marks.ask("coins", tab=party.gm, thief=party.guards[2])
    assert (loot(marks, "gp", token=party.guards[2]), times_asked(party.gm)) == ([12], 0)
    party.world.set_setting("mugging.autoApprove", True)
    marks.ask("coins", marks.other_merchant)
    marks.ask("everything")
    assert party.why_asked == [["new_finds"]] * 2


def test_a_player_who_names_the_gm_as_author_cannot_rob_with_an_npc(marks):
    party = marks.party
    marks.knock_out()
    robbery = {"version": 1, "thief": party.guard.uuid, "victim": marks.merchant.uuid, "take": "coins"}
    data = {"author": party.world.gm.id, "flags": {"mugging": {"robbery": robbery}}}
    party.player.eval("(data) => ChatMessage.implementation.create(data).then(() => {}, () => {})", data)
    party.world.settle()
    assert marks.wealth(marks.merchant)["gp"] == 12


def test_a_sleeping_victim_needs_no_mark_but_one_marked_alert_asks(marks):
    party = marks.party
    party.mark(None, party.guard)
    party.mark("alert", party.guards[1])
    for guard in party.guards[:2]:
        party.add_status(guard, "sleep")
        party.prompt(KNOCKOUT[1:] if guard is party.guard else (), guard)
    assert (party.endings, party.why_asked) == (["knocked_out"], [["alert"]])


def tied_lines(party):
    return [text for text in party.announcements if "tied up" in text]


@pytest.mark.parametrize("others", [(), ("twin", "assistant")])
def test_tying_someone_who_is_out_goes_through_once(gather, others):
    party = gather(*others)
    party.make_routine()
    party.prompt()
    party.player.press("tie")
    party.world.run_timers()
    assert (len(party.state()), len(tied_lines(party)), party.why_asked) == (3, 1, [])
    assert {times_asked(getattr(party, tab)) for tab in ("gm", *others)} == {0}


def test_a_tie_from_afar_says_why_it_asks_and_its_denial_stands_until_the_gm_approves(marks):
    party = marks.party
    party.prompt()
    party.place(party.thief, 9, 3)
    party.player.press("tie")
    [row] = party.gm.view("prompt")["ties"]
    assert row["why"][0].startswith("The thief is too far away.")
    party.gm.press("denyTie")
    party.place(party.thief, 3, 3)
    party.player.press("tie")
    assert (party.why_asked, tied_lines(party)) == ([["denied"]], [])
    party.gm.press("approveTie")
    assert party.world.source(party.guard)["flags"]["mugging"]["denials"]["thieves"] == []


def test_a_tie_asked_for_while_no_gm_was_there_asks(marks):
    party = marks.party
    party.prompt()
    party.gm.hold()
    party.player.press("tie")
    party.gm.reload()
    assert (party.why_asked, times_asked(party.gm), tied_lines(party)) == ([["absent"]], 1, [])


def test_a_forged_tie_is_not_routine(marks):
    party = marks.party
    party.prompt()
    tie = {
        "version": 1,
        "mugging": party.ledger[0]["id"],
        "thief": party.thief.uuid,
        "token": party.guard.uuid,
    }
    data = {"flags": {"mugging": {"tie": tie}}}
    party.second_player.eval("(data) => void ChatMessage.implementation.create(data)", data)
    [row] = party.gm.view("prompt")["ties"]
    assert (row["possible"], tied_lines(party)) == (False, [])


@pytest.mark.parametrize("part", ["tie", "take"])
def test_a_part_of_a_takedown_that_the_gm_refused_is_not_routine_when_asked_for_again(marks, part):
    party, victim = marks.party, marks.other_merchant
    party.mug(victim=marks.merchant, take="look")
    party.mark(None, victim)
    party.prompt(victim=victim, tie=True, take="look")
    party.gm.press("edit", {"name": f"follow:{part}", "checked": False})
    party.approve()
    party.player.press("tie" if part == "tie" else "search", party.thief, victim)
    assert party.why_asked == [["denied"]]
