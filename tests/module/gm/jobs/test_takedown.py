"""One request, and one approval, for a blow and for what follows a knockout."""

from collections import Counter

import pytest

from tests.support.alley import KILLING_BLOW, KNOCKOUT, MISS, STANDING
from tests.support.goods import named
from tests.support.harness import Ref
from tests.support.party import told
from tests.support.robbing import Marks
from tests.support.writes import write

TIED = (18, "restrain", "unconscious")


@pytest.fixture
def party(gather):
    party = gather("twin")
    party.marks = Marks(party)
    party.merchant = party.marks.merchant
    party.goods = party.marks.wealth(party.merchant)
    return party


def take_down(party, rolls=KNOCKOUT, victim=None, **options):
    party.mug(rolls, victim or party.merchant, **{"tie": True, "take": "everything", **options})


def kinds(party):
    return Counter(page["kind"] for page in party.ledger)


def test_one_approval_knocks_out_ties_up_and_robs(party):
    take_down(party)
    assert party.state(party.merchant) == TIED
    assert party.marks.wealth(party.merchant) == Counter(Claw=1, Sleep=1)
    tied, robbed = party.announcements
    assert (tied, robbed.startswith("Shadow robs Merchant of")) == ("Merchant is tied up.", True)
    assert (kinds(party), party.requests, told(party.gm)) == ({"blow": 1, "robbery": 1}, [], [])


@pytest.mark.parametrize("rolls", [MISS, STANDING])
def test_nothing_follows_a_blow_that_is_no_knockout(party, rolls):
    take_down(party, rolls)
    assert (party.state(party.merchant)[1:], party.marks.wealth(party.merchant)) == ((), party.goods)
    assert (kinds(party), party.announcements) == ({"blow": 1}, [])
    assert "search" not in party.world.actor(party.merchant)["flags"].get("mugging", {})


def test_nothing_follows_a_denial(party):
    party.prompt((), party.merchant, tie=True, take="coins")
    party.gm.press("deny")
    assert (party.state(party.merchant), kinds(party)) == ((20,), {"dismissal": 1})


def test_the_gm_can_refuse_either_part_and_strike_off_a_find_and_that_outlasts_a_reload(party):
    dagger = named(party.world.actor(party.merchant), "Dagger")["_id"]
    party.prompt(victim=party.merchant, tie=True, take="everything")
    party.gm.press("edit", {"name": "follow:tie", "checked": False})
    party.gm.press("edit", {"name": "find", "row": dagger, "checked": False})
    party.gm.reload()
    party.approve()
    assert party.state(party.merchant) == (18, "unconscious")
    assert party.marks.wealth(party.merchant) == Counter(Claw=1, Sleep=1, Dagger=1)

    other = party.marks.other_merchant
    party.prompt(victim=other, tie=True, take="everything")
    party.gm.press("edit", {"name": "follow:take", "checked": False})
    party.approve()
    assert (party.state(other), party.marks.wealth(other)) == (TIED, party.goods)


def test_a_death_sets_off_nothing_until_the_victim_is_spared(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.merchant, 2)
    take_down(party, KILLING_BLOW)
    assert (party.state(party.merchant)[1:], kinds(party)) == (("dead",), {"blow": 1})
    party.world.script_rolls(party.world.gm, 7)
    party.gm.press("spare")
    assert party.state(party.merchant) == (1, *TIED[1:])
    assert party.marks.wealth(party.merchant) == Counter(Claw=1, Sleep=1)


def test_what_the_gm_struck_off_in_a_search_of_the_body_stays_off_when_the_victim_is_spared(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.merchant, 2)
    take_down(party, KILLING_BLOW)
    party.marks.ask("coins")
    dagger = named(party.world.actor(party.merchant), "Dagger")["_id"]
    party.gm.press("edit", {"name": "find", "row": dagger, "checked": False})
    party.approve()
    party.world.script_rolls(party.world.gm, 7)
    party.gm.press("spare")
    assert party.marks.wealth(party.merchant) == Counter(Claw=1, Sleep=1, Dagger=1)


def test_a_denial_to_rob_the_body_stands_when_the_victim_is_spared(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.merchant, 2)
    take_down(party, KILLING_BLOW)
    party.marks.ask("coins")
    party.gm.press("deny")
    party.world.script_rolls(party.world.gm, 7)
    party.gm.press("spare")
    assert (party.state(party.merchant), party.marks.wealth(party.merchant)) == ((1, *TIED[1:]), party.goods)


def test_a_captive_who_is_knocked_out_is_not_announced_as_tied_up_again(party):
    party.gm.press("tie", party.merchant)
    take_down(party, KNOCKOUT[1:], take=None)
    assert (party.state(party.merchant), party.announcements) == (TIED, ["Merchant is tied up."])


def test_its_tying_answers_a_waiting_request_to_tie_that_victim_and_no_other(party):
    for victim in (party.merchant, party.marks.other_merchant):
        party.player.press("tie", party.thief, victim)
    take_down(party)
    assert [row["token"] for row in party.gm.view("prompt")["ties"]] == [party.marks.other_merchant.uuid]


def test_undoing_the_blow_removes_its_bonds_and_leaves_its_robbery_for_an_undo_of_its_own(party):
    take_down(party)
    party.undo()
    assert (party.state(party.merchant), party.marks.wealth(party.merchant)["Dagger"]) == ((20,), 0)
    party.gm.press("undoRobbery")
    assert party.marks.wealth(party.merchant) == party.goods


def test_a_part_that_was_undone_is_not_done_again_after_a_reload_or_after_pruning(party):
    # A player's character, whose search is not kept as a precedent.
    take_down(party, victim=party.marks.noble)
    party.gm.press("undoRobbery")
    blow, robbery = party.ledger
    body = robbery["body"] | {"untold": False}
    journal = Ref(f"JournalEntry.{party.world.documents('JournalEntry')[0]['_id']}")
    page = journal.child("JournalEntryPage", party.world.journal_pages[1]["_id"])
    party.world.update(page, {"flags.mugging.mugging.body": body})
    past = blow | {"created": robbery["created"] + 1, "body": blow["body"] | {"followUp": None}}
    records = [
        past | {"id": f"past{n:012}", "request": f"past{n}", "locks": [f"past{n}"]} for n in range(250)
    ]
    pages = [{"name": "Page", "flags": {"mugging": {"mugging": each}}} for each in records]
    party.world.add_many("JournalEntryPage", pages, journal)
    goods = party.marks.wealth(party.marks.noble)

    party.mug(MISS)
    party.gm.reload()
    party.world.run_timers()
    assert (len(party.ledger), party.marks.wealth(party.marks.noble)) == (200 + 2, goods)


def test_a_blow_that_is_undone_before_its_robbery_begins_robs_nobody(party):
    party.twin.reload()  # The older tab does the chores.
    party.prompt(victim=party.merchant, take="everything")
    party.gm.hold()
    party.twin.press("approve")
    party.undo(party.twin)
    party.gm.release()
    party.world.run_timers()
    assert (party.state(party.merchant), party.marks.wealth(party.merchant)) == ((20,), party.goods)


@pytest.mark.parametrize("applied", [True, False], ids=["applied", "lost"])
def test_a_thief_who_asked_to_look_is_told_once_although_the_gm_reloads_at_that_line(party, applied):
    party.twin.close()
    party.prompt(victim=party.merchant, take="look")
    party.player.close()  # A tab with no page cannot open the finds.
    party.gm.cut_off(write("the line", "create", "ChatMessage", "flags.mugging.news"), applied=applied)
    party.approve()
    assert party.world.actor(party.merchant)["flags"]["mugging"]["search"]["approvals"]
    party.gm.reload()
    party.world.run_timers()
    assert (party.announcements, party.unfinished) == (["Shadow searches Merchant."], [])
    assert party.marks.wealth(party.merchant) == party.goods


def test_two_takedowns_by_one_thief_both_rob(party):
    victims = party.merchant, party.marks.other_merchant
    party.twin.reload()
    for victim in victims:
        party.prompt(victim=victim, take="coins")
    party.gm.hold()
    for _ in victims:
        party.twin.press("approve")
    party.gm.release()
    party.world.run_timers()
    assert [party.marks.wealth(victim)["gp"] for victim in victims] == [0, 0]
    assert (kinds(party), told(party.gm), told(party.twin)) == ({"blow": 2, "robbery": 2}, [], [])


@pytest.mark.parametrize("wrong", [{"take": "purse"}, {"tie": "yes"}])
def test_a_macro_that_asks_for_what_cannot_follow_is_told_so(party, wrong):
    assert party.ask(**wrong) is None
    assert (len(told(party.player)), party.requests) == (1, [])
