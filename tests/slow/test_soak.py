"""A short soak, so that the long one keeps working. See `soak/__main__.py`."""

import pytest

from tests.slow.soak.controls import TAKE_TICKED, FollowUp, Use
from tests.slow.soak.evening import Evening
from tests.slow.soak.oversight import Oversight
from tests.slow.soak.takedowns import check_takedowns
from tests.slow.soak.takings import Takings
from tests.slow.soak.temporary_damage import is_remainder
from tests.support.goods import ars_coins, named, thing


def test_a_short_soak_balances_and_its_audit_notices_when_the_world_does_not(world, kept_bridge, profile):
    town = world(dice_so_nice=True, seed=profile.generation)
    evening = Evening(town, kept_bridge, seed=profile.generation)
    assert list(evening.play(12)) == [12]
    assert evening.counts["dice by players"]

    # Timing changes who is struck, even with one seed.
    struck = next(card["cast"]["victim"]["name"] for card in evening.party.cards if card["hp"])
    about_them = evening.history.about(f"{struck} has the effects").partition("The end:")[0]
    assert f"[{struck}] create JournalEntryPage" in about_them
    assert all(struck in line for line in about_them.splitlines())

    party, (victim, _) = evening.party, evening.victims["Victim 0"]
    mule = named(town.actor(victim), "Mule")
    town.delete(town.actor_of(victim).child("Item", mule["_id"]))
    town.add("Item", thing("ars", "Mule"), party.thief)
    with pytest.raises(AssertionError, match=r"Victim 0 had .* and the chat says"):
        evening.audit()
    town.add("Item", ars_coins("pp", 1), party.thief)
    with pytest.raises(AssertionError, match=r"Goods made: Counter\(\{'pp': 1\}\)"):
        evening.audit()
    party.add_status(victim, "unconscious")
    with pytest.raises(AssertionError, match="Victim 0 has the effects"):
        evening.audit()
    party.set_hp(victim, party.hp(victim) - 1)
    with pytest.raises(AssertionError, match=r"Victim 0 has -?\d+ hit points"):
        evening.audit()
    town.add("ChatMessage", {"flags": {"mugging": {"card": party.cards[0]}}})
    with pytest.raises(AssertionError, match="Cards too many"):
        evening.audit()


def test_the_soak_notices_a_ticked_purse_that_is_left_behind_in_silence():
    purse = {"label": "Copper pieces", "count": 7, "wanted": 7, "isTicked": True, "isInside": False}
    takes, line = {"Shadow": [Use(TAKE_TICKED, [], [purse])]}, "Shadow robs Victim 1 of Arrows ×5."
    Takings.check_takes(takes, [f"{line} Some of what was asked for was already gone."])
    with pytest.raises(AssertionError, match="for 7 of cp, and got 0"):
        Takings.check_takes(takes, [line])


@pytest.mark.parametrize(("ending", "robberies"), [("knocked_out", 0), ("knocked_out", 2), ("dead", 1)])
def test_the_soak_notices_a_takedown_that_robs_too_seldom_or_too_often(ending, robberies):
    asked = {("Shadow", "Victim 1"): FollowUp(tie=False, take="coins")}
    cast = {"thief": {"name": "Shadow"}, "victim": {"name": "Victim 1"}}
    card, line = {"cast": cast, "ending": "knocked_out", "undone": False}, "Shadow robs Victim 1 of 7 cp."
    assert check_takedowns(asked, [card], [line]) == {"takedowns (coins)": 1}
    with pytest.raises(AssertionError, match="asked to take coins from Victim 1"):
        check_takedowns(asked, [card | {"ending": ending}], [line] * robberies)


def test_the_soak_notices_temporary_damage_that_is_lost_doubled_or_healed_out_of_turn():
    dealt = [("a", 3), ("b", 2)]
    assert is_remainder([("a", 1), ("b", 2)], dealt, may_all_heal=False)
    for wrong in ([], [("a", 3)], [("a", 3), ("b", 1)], [*dealt, ("b", 2)], [("undone", 1), ("b", 2)]):
        assert not is_remainder(wrong, dealt, may_all_heal=False)


def test_the_soak_notices_a_blow_or_a_robbery_from_afar_that_no_gm_approved():
    oversight = Oversight()
    oversight.walked("Shadow", "Victim 1", 3)
    blow = {"cast": {"thief": {"name": "Shadow"}, "victim": {"name": "Victim 1"}}, "hp": {"before": 9}}
    with pytest.raises(AssertionError, match="struck Victim 1 from 3 squares"):
        oversight.check([blow], [])
    with pytest.raises(AssertionError, match="robbed Victim 1 from 3 squares"):
        oversight.check([], ["Shadow robs Victim 1 of 7 cp."])
