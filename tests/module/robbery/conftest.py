import pytest

from tests.support.alley import GM_ROLLS
from tests.support.party import Gathering
from tests.support.robbing import Marks


@pytest.fixture
def marks_in(kept_world, kept_bridge):
    """Gives the marks in a game system, in a browser."""

    def get(system):
        party = kept_world(Gathering(kept_bridge, system=system), system=system, settings=GM_ROLLS)
        return Marks(party)

    return get


@pytest.fixture
def marks(marks_in):
    return marks_in("ars")
