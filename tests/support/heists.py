"""Robberies by a thief who has no items."""

from tests.support.actors import WORLDS
from tests.support.goods import Heist, stocked


def _robbing(system, victim):
    return Heist(system, WORLDS[system].thief().data | {"items": []}, victim)


def robbing_a_character(system):
    """The victim is `stocked`."""
    return _robbing(system, stocked(system, WORLDS[system].thief()).data)


def robbing_a_monster(system, *items):
    return _robbing(system, WORLDS[system].guard(5).data | {"items": list(items)})
