"""What needs a click from the GM: acting from afar, asking again after a denial, and harming a player."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, KNOCKOUT, MISS, approve, condition, correct, fact, gm_prompt
from tests.support.harness import Ref
from tests.support.languages import WORDS
from tests.support.party import Gathering, button
from tests.support.robbing import Marks, finds, row

TOO_FAR, DENIED = "The thief is too far away.", "You have denied this thief"


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge, ("second_player",)), settings=GM_ROLLS)


def why(party):
    return gm_prompt(party.gm).locator(".mugging-why")


def reasons(party):
    """What `why` would list, in tabs with no page."""
    return " ".join(WORDS["en"][f"asked.{code}"] for code in party.gm.view("whyAsked"))


def as_bram(party):
    return {"tab": party.second_player, "thief": party.rogue}


def test_a_blow_from_two_squares_asks_the_gm_unless_the_table_plays_without_a_map(party):
    party.make_routine()
    party.prompt(victim=party.guards[2])
    expect(why(party)).to_contain_text(TOO_FAR)
    assert party.ledger == []
    party.click(party.player.chat.get_by_role("button", name="Withdraw"))
    party.world.set_setting("mugging.useDistance", False)
    party.place(party.thief, 30, 3)
    party.prompt((), party.guards[2])
    assert party.endings == ["knocked_out"]


def test_a_blow_at_a_players_character_is_never_routine(gather):
    party = gather()
    party.make_routine()
    party.mark("unaware", party.rogue)
    party.place(party.rogue, 4, 3)
    party.prompt(victim=party.rogue)
    assert "The victim is a player's character" in reasons(party)
    assert party.ledger == []


def test_a_success_at_moving_silently_that_the_gm_then_denies_lets_nothing_through(party):
    party.make_routine()
    party.mark(None, party.guard)
    party.prompt((1,))
    gm_prompt(party.gm).locator(".mugging-sneak input").fill("50")
    party.click(button(party.gm, "sneak"))
    expect(gm_prompt(party.gm)).to_contain_text("The victim hears nothing.")
    party.click(button(party.gm, "deny"))
    party.prompt(())
    expect(why(party)).to_contain_text(DENIED)
    assert (party.mark_of(), party.endings) == (None, ["denied"])


def deny_from_afar(party):
    """Deny Alice a blow that would have been routine, and then let her come close."""
    party.make_routine()
    party.place(party.thief, 9, 3)
    party.prompt(())
    party.gm.press("deny")
    party.place(party.thief, 3, 3)


def test_a_denial_stands_for_that_pair_alone_through_reloads_until_the_gm_marks_the_victim(gather):
    party = gather()
    deny_from_afar(party)
    party.world.clear_chat()
    party.gm.reload()
    party.world.settle()
    party.prompt(MISS, party.guards[1])
    request = party.prompt(())
    assert DENIED in reasons(party)
    assert party.endings == ["miss"]

    party.world.delete(Ref(f"ChatMessage.{request}"))
    party.gm.press("mark", "unaware", *party.guards[:2])
    party.prompt(KNOCKOUT)
    assert party.endings == ["miss", "knocked_out"]


def test_a_denial_outlasts_another_thiefs_routine_blow_but_not_the_gms_approval(gather):
    party = gather("second_player")
    deny_from_afar(party)
    party.place(party.rogue, 4, 3)
    party.prompt(MISS, **as_bram(party))
    party.undo()
    party.mug(MISS)
    party.undo()
    party.prompt(KNOCKOUT)
    assert party.endings == ["denied", "miss", "miss", "knocked_out"]


def test_the_approved_thief_takes_from_anywhere_and_the_rest_of_the_party_from_under_three_squares(party):
    marks = Marks(party)
    alices = marks.open_up()
    party.place(party.thief, 30, 3)
    party.place(party.rogue, 6, 2)
    marks.take(marks.search(**as_bram(party)), "coins")
    expect(why(party)).to_contain_text(TOO_FAR)
    expect(gm_prompt(party.gm)).to_contain_text("Take 12 gp and 30 sp")
    assert party.announcements == []
    marks.approve()

    marks.take(alices, "ticked", "Dagger")
    marks.take(marks.search(**as_bram(party)), "ticked", "Arrows")
    assert party.announcements == [
        "Rogue robs Merchant of 12 gp and 30 sp.",
        "Shadow robs Merchant of Dagger.",
        "Rogue robs Merchant of Arrows ×20.",
    ]


def test_one_who_was_denied_a_take_from_afar_is_not_let_through_by_coming_close(gather):
    party = gather("second_player")
    marks = Marks(party)
    marks.open_search()
    party.place(party.rogue, 20, 2)
    marks.ask("coins", **as_bram(party))
    party.gm.press("deny")
    party.place(party.rogue, 4, 3)
    marks.ask("coins", **as_bram(party))
    assert DENIED in reasons(party)
    assert marks.wealth(party.rogue)["gp"] == 0


def test_a_take_that_the_gm_is_looking_at_stays_theirs_when_the_thief_comes_close(party):
    marks = Marks(party)
    marks.open_up()
    party.place(party.rogue, 20, 2)
    marks.ask("coins", **as_bram(party))
    party.place(party.rogue, 4, 3)
    row(gm_prompt(party.gm), "Gold pieces").get_by_role("checkbox").first.uncheck()
    marks.approve()
    assert party.announcements == [
        "Rogue robs Merchant of 30 sp. Some of what was asked for was already gone."
    ]


def test_changing_what_is_found_approves_no_thief_and_ends_no_denial(party):
    marks = Marks(party)
    marks.open_up()
    party.place(party.rogue, 20, 2)
    marks.ask("coins", **as_bram(party))
    party.click(button(party.gm, "deny"))
    marks.take(marks.search(tab=party.gm, thief=party.rogue), "review")
    marks.approve()
    marks.ask("coins", **as_bram(party))
    expect(why(party).locator("li")).to_contain_text([TOO_FAR, DENIED])


def test_a_search_of_a_players_character_is_approved_for_one_thief_at_a_time(party):
    marks = Marks(party)
    party.place(party.rogue, 2, 2)
    alices = marks.open_up(marks.noble)
    marks.ask("everything", marks.noble, **as_bram(party))
    expect(why(party)).to_contain_text("The victim is a player's character")
    marks.take(alices, "coins")
    assert party.announcements == ["Shadow robs Noble of 12 gp and 30 sp."]


def test_a_thief_at_no_hit_points_neither_searches_nor_takes(party):
    marks = Marks(party)
    window = marks.open_up()
    marks.knock_out(marks.other_merchant)
    party.set_hp(party.thief, 0)
    marks.take(window, "coins")
    marks.ask("coins", marks.other_merchant)
    refusal = "A thief who is dead, unconscious or helpless cannot mug, rob or tie anyone."
    assert party.announcements == [f"Shadow takes nothing from Merchant. {refusal}"] * 2
    assert (gm_prompt(party.gm).is_visible(), finds(party.player).count()) == (False, 0)


def test_a_reload_keeps_what_the_gm_has_waived_and_typed_for_a_blow(party):
    party.mark("alert", party.guard)
    party.prompt()
    party.click(condition(party.gm, "aware").get_by_label("Waive"))
    correct(party.gm, "situation_modifier", 2)
    gm_prompt(party.gm).locator("[name=audience]").select_option("gm")
    party.world.settle()
    party.gm.reload()
    expect(fact(party.gm, "situation_modifier").locator("input")).to_have_value("2")
    approve(party.gm)
    party.world.settle()
    assert (party.endings, party.second_player.chat.count()) == (["knocked_out"], 0)
