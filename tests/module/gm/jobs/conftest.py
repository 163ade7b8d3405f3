"""What the tests of sparing share, with and without a page."""

import pytest

from tests.support.alley import KILLING_BLOW


@pytest.fixture
def killed(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.mug(KILLING_BLOW)
    assert party.state() == (0, "dead")
    party.world.script_rolls(party.world.gm, 7)
    return party
