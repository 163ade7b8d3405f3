"""The ledger is believed only when GMs wrote it, and survives being doubled, outgrown and deleted."""

import pytest

from tests.support.alley import STANDING
from tests.support.harness import Ref, both_profiles
from tests.support.party import ROUND, told
from tests.support.robbing import Marks
from tests.support.writes import save_of_roll

FIRST_ID = "0" * 16
NOT_RECORDED = "This mugging is no longer in Mugging's records, so it cannot be undone or changed."
LEDGER = {"name": "Ledger", "flags": {"mugging": {"ledger": {"version": 1}}}}


@pytest.fixture
def party(gather):
    return gather("assistant")


def book(party):
    return Ref(f"JournalEntry.{party.world.documents('JournalEntry')[0]['_id']}")


def page(record, **changes):
    return {"name": "Page", "flags": {"mugging": {"mugging": record | changes}}}


def greedy_page(party):
    """A later page for the latest mugging, by which Undo would give back 9 hit points."""
    record = party.ledger[-1]
    return page(
        record, number=9, body=record["body"] | {"writes": record["writes"] | {"taken": {"hp": 9, "temp": 0}}}
    )


@both_profiles
def test_a_player_can_neither_edit_the_ledger_nor_add_to_it(party):
    party.mug()
    script = """(book) => Promise.allSettled([
        book.update({name: "Mine"}),
        book.pages.contents[0].update({"flags.mugging.mugging.stage": "undone"}),
        book.createEmbeddedDocuments("JournalEntryPage", [{name: "Mine"}]),
    ]).then((results) => results.map(({status}) => status))"""
    assert party.player.eval(script, book(party)) == ["rejected"] * 3


@pytest.mark.parametrize("renamed", [False, True], ids=["untouched", "renamed by the GM"])
@both_profiles
def test_a_players_fake_ledger_is_not_believed(party, renamed):
    party.world.update(party.alice, {"role": 2})
    party.mug()
    party.set_hp(party.guard, 5)
    fake = LEDGER | {"_id": FIRST_ID, "pages": [greedy_page(party)]}
    party.player.eval("(data) => JournalEntry.implementation.create(data, {keepId: true})", fake)
    party.world.settle()
    if renamed:
        party.gm.eval("(fake) => fake.update({name: 'What is this?'})", Ref(f"JournalEntry.{FIRST_ID}"))
    party.undo()
    assert party.state() == (7,)
    if not renamed:
        assert len(party.world.source(Ref(f"JournalEntry.{FIRST_ID}"))["pages"]) == 1


@both_profiles
def test_a_page_that_a_player_was_allowed_to_edit_is_not_believed(party):
    party.mug()
    party.set_hp(party.guard, 5)
    opened = book(party).child("JournalEntryPage", party.world.journal_pages[0]["_id"])
    party.world.update(opened, {"ownership": {party.alice.id: 3}})
    party.world.settle()
    party.player.eval("(page, data) => page.update(data)", opened, greedy_page(party))
    party.world.settle()
    party.undo()
    assert party.state() == (5, "unconscious")
    assert told(party.gm) == [NOT_RECORDED]


def test_of_two_ledgers_the_lowest_id_gets_new_pages_and_the_other_still_counts(party):
    party.mug()
    party.mug(victim=party.guards[1])
    first = party.world.add("JournalEntry", LEDGER | {"_id": FIRST_ID})
    party.mug(victim=party.guards[2])
    assert len(party.world.source(first)["pages"]) == 1
    party.undo(card=0)
    party.advance(7 * ROUND)
    assert [party.state(guard) for guard in party.guards] == [(20,), (18,), (18,)]


@pytest.mark.parametrize("job", ["approve", "undo"])
def test_two_gms_who_each_write_to_a_different_ledger_act_once(party, job):
    party.prompt()
    if job == "undo":
        party.gm.press("approve")
        party.set_hp(party.guard, 10)
    party.assistant.hold()
    party.world.add("JournalEntry", LEDGER | {"_id": FIRST_ID})
    party.world.settle()
    party.gm.hold()
    for tab in (party.gm, party.assistant):
        tab.press(job)
    for tab in (party.gm, party.assistant):
        tab.release()
    party.world.settle()
    assert party.state() == ((18, "unconscious") if job == "approve" else (12,))
    assert (len(party.cards), len(party.ledger), party.unfinished) == (1, 1, [])


def test_old_finished_pages_are_pruned_but_never_a_sleepers_or_an_unfinished_one(party):
    party.mug()
    party.mug(STANDING, party.guards[1])
    asleep, oldest = party.ledger
    past = [
        page(
            oldest,
            id=f"past{n:012}",
            request=f"past{n}",
            locks=[f"past{n}"],
            created=oldest["created"] + 1,
        )
        for n in range(250)
    ]
    past[0]["flags"]["mugging"]["mugging"]["stage"] = "closing"
    party.world.add_many("JournalEntryPage", past, book(party))
    party.mug(STANDING, party.guards[2])

    kept = [record["id"] for record in party.ledger]
    assert len(kept) == 200 + 2
    assert kept[:2] == [asleep["id"], "past000000000000"]
    party.undo(card=1)
    assert told(party.gm) == [NOT_RECORDED]
    party.undo(card=2)
    party.advance(7 * ROUND)
    assert [party.state(guard) for guard in party.guards] == [(18,), (18,), (20,)]


def test_a_record_in_a_later_format_is_left_alone_and_its_victim_can_still_be_mugged(party):
    party.mug(STANDING)
    party.world.set_setting("mugging.waive-aware", True)
    later = book(party).child("JournalEntryPage", party.world.journal_pages[0]["_id"])
    party.world.update(
        later, {"flags.mugging.mugging": {"version": 99, "stage": "striking", "body": {"cast": "new"}}}
    )
    before = party.world.source(later)
    party.gm.reload()
    assert party.gm.view("prompt")["empty"]
    party.undo()
    assert party.state() == (18,)

    party.mug()
    party.advance(7 * ROUND)
    assert (party.state(), party.world.source(later)) == ((16,), before)


def test_a_ledger_in_a_later_format_is_left_alone_and_a_new_one_is_begun(party):
    party.mug()
    later = book(party)
    party.world.update(later, {"flags.mugging.ledger.version": 2})
    before = party.world.source(later)
    party.gm.reload()
    party.mug(victim=party.guards[1])
    party.advance(7 * ROUND)
    assert [party.state(guard) for guard in party.guards[:2]] == [(18,), (18,)]
    assert party.world.source(later) == before


def test_a_deleted_ledger_is_begun_again(party):
    party.mug()
    party.world.delete(book(party))
    party.mug(victim=party.guards[1])
    party.undo()
    assert (party.state(party.guards[1]), len(party.world.documents("JournalEntry"))) == ((20,), 1)


def test_a_ledger_deleted_in_mid_mugging_stops_it_and_the_gm_is_told(party):
    party.prompt()
    party.gm.hold_at(save_of_roll(2))
    party.gm.press("approve")
    party.world.delete(book(party))
    party.gm.release()
    party.world.settle()
    [complaint] = told(party.gm)
    assert "records was deleted" in complaint
    assert party.state() == (20,)


def test_a_search_that_is_a_precedent_outlasts_pruning(party):
    marks = Marks(party)
    marks.knock_out()
    marks.ask("coins")
    marks.approve()
    party.mug(STANDING)
    search, blow = party.ledger
    past = [page(blow, id=f"past{n:012}", request=f"past{n}", locks=[f"past{n}"]) for n in range(250)]
    party.world.add_many("JournalEntryPage", past, book(party))
    party.mug(STANDING, party.guards[1])
    kept = [record["id"] for record in party.ledger]
    assert (len(kept), search["id"] in kept) == (200 + 1, True)
