import pytest

from mugging.rules import odds
from mugging.rules.steps.check import Check, StayUp
from mugging.rules.steps.damage import Damage


@pytest.fixture
def steps_taken(monkeypatch):
    """Gives how many times the odds have passed a step since the test began. Their cache is switched off."""
    taken = 0

    def count(kind, name, size):
        original = getattr(kind, name)

        def counted(*arguments):
            nonlocal taken
            taken += size(arguments[-1])
            return original(*arguments)

        monkeypatch.setattr(kind, name, counted)

    count(Damage, "strike", len)
    for kind in (Check, StayUp):
        count(kind, "split", lambda _: 1)
    monkeypatch.setattr(odds, "_shared_table", lambda *_: {})
    monkeypatch.setattr(odds, "_shared_total", lambda *_: [])
    return lambda: taken
