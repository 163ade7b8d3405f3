"""How many writes a job makes, and how many wait for one another. Time is simulated, so both are counts."""

import pytest

from tests.support.goods import ars_coins
from tests.support.jobs import BLOW, POMMEL, SEARCH
from tests.support.robbing import Marks

ONE_WAY_MS = 1000  # The engine's answers take a thousandth of this.
AWAIT_HOOK = "(hook) => void Hooks.once(hook, () => { globalThis.seen = Date.now(); })"
APPROVE = "() => { void standin.press('approve'); return Date.now(); }"


def approve(party, until):
    """Gives the round trips until this hook fires on the player's tab, and the writes of the whole job."""
    party.player.eval(AWAIT_HOOK, until)
    party.world.lag.latency_ms = ONE_WAY_MS
    before = len(party.world.log.writes)
    started = party.gm.eval(APPROVE)
    elapsed = party.player.eval("() => seen") - started
    writes = [f"{each.action} {each.type}" for each in party.world.log.writes[before:]]
    return round(elapsed / (2 * ONE_WAY_MS)), writes


@pytest.mark.parametrize("default", ["kerry", "noah"])
def test_a_blow_takes_four_round_trips_to_its_status_even_if_its_rule_set_is_remembered(gather, default):
    party = gather()
    BLOW.prepare(party)
    party.world.set_setting("mugging.ruleset", default)
    party.gm.press("edit", {"name": "ruleset", "value": "kerry"})
    trips, _ = approve(party, until="createActiveEffect")
    BLOW.check(party)
    assert trips == 4


def test_temporary_damage_adds_no_round_trip_to_a_blow(gather):
    party = gather()
    POMMEL.prepare(party)
    trips, writes = approve(party, until="createActiveEffect")
    POMMEL.check(party)
    assert (trips, writes.count("update Actor")) == (4, 1)


@pytest.mark.parametrize("system", ["dnd5e", "ars", "ose"])
@pytest.mark.parametrize(("take", "most_trips", "most_writes"), [("coins", 5, 11), ("everything", 6, 12)])
def test_a_robbery_takes_at_most_six_round_trips_to_its_line(gather, system, take, most_trips, most_writes):
    party = gather(system=system)
    marks = Marks(party)
    if system == "ars":  # Coins that join a heap are one more write.
        party.world.add("Item", ars_coins("gp", 1), party.world.actor_of(party.thief))
    marks.knock_out()
    marks.ask(take)
    trips, writes = approve(party, until="createChatMessage")
    assert party.announcements[0].startswith("Shadow robs Merchant")
    assert 0 < trips <= most_trips
    assert len(writes) <= most_writes


@pytest.mark.parametrize("system", ["dnd5e", "ars", "ose"])
def test_approving_a_search_takes_three_writes_and_opens_it_in_two_round_trips(gather, system):
    party = gather(system=system)
    SEARCH.prepare(party)
    trips, writes = approve(party, until="updateActor")
    SEARCH.check(party)
    assert (trips, writes) == (2, ["create JournalEntryPage", "update Actor", "delete ChatMessage"])
