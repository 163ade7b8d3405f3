"""A short soak, so that the long one keeps working. See `soak/__main__.py`."""

import pytest

from tests.slow.soak.evening import Evening


def test_a_short_soak_balances_and_its_audit_notices_when_the_world_does_not(world, kept_bridge, profile):
    town = world(dice_so_nice=True, seed=profile.generation)
    evening = Evening(town, kept_bridge, seed=profile.generation)
    assert list(evening.play(15)) == [15]
    assert evening.counts["dice by players"]

    party, (victim, _) = evening.party, evening.victims["Victim 0"]
    town.update(town.actor_of(party.thief), {"system.currency.pp": 1})
    with pytest.raises(AssertionError, match=r"Goods made: Counter\(\{'pp': 1\}\)"):
        evening.audit()
    party.add_status(victim, "unconscious")
    with pytest.raises(AssertionError, match="Victim 0 has the effects") as failure:
        evening.audit()
    about_them = evening.history.about(str(failure.value).splitlines()[0]).partition("The end:")[0]
    assert "[Victim 0] create JournalEntryPage" in about_them
    assert "[Victim 1]" not in about_them
    party.set_hp(victim, party.hp(victim) - 1)
    with pytest.raises(AssertionError, match=r"Victim 0 has -?\d+ hit points"):
        evening.audit()
    town.add("ChatMessage", {"flags": {"mugging": {"card": party.cards[0]}}})
    with pytest.raises(AssertionError, match="Cards too many"):
        evening.audit()
