"""The GM's optional roll to see whether the victim hears the thief coming."""

from mugging.adnd.dice import D100
from mugging.rules.outcome import Need

ROLL = Need.of("move_silently", D100, "gm")


def is_heard(chance: int, roll: int) -> bool:
    """Whether a thief with this percentage `chance` to Move Silently fails on `roll`."""
    return roll > chance
