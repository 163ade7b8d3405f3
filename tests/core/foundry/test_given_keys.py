"""The keys of the GM's corrections may be spelt as freely as a scenario's."""

import pytest

from tests.support.encounters import Ambush


@pytest.mark.parametrize("key", ["situation_modifier", "Situation modifier", "SITUATION_MODIFIER"])
def test_a_modifier_counts_however_its_key_is_spelt(key):
    ambush = Ambush("ars", given={key: -4})
    assert ambush.read()["scenario"]["situation_modifier"] == -4
    assert ambush.facts()["situation_modifier"]["source"] == "given"
