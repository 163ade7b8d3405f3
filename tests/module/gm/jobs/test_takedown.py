"""One request, and one approval, for a blow and for what follows a knockout."""

from collections import Counter

import pytest

from tests.support.alley import KNOCKOUT, MISS, STANDING
from tests.support.party import told
from tests.support.robbing import Marks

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
