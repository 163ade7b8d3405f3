"""What the active effects of the Advanced Roleplay System add to a roll."""

import json
from contextlib import suppress
from typing import NamedTuple

from mugging.sheets.facts import Facts
from mugging.sheets.sheet import Sheet, as_number

TO_HIT = ("system.mods.attack.value", "system.mods.attack.melee")
DAMAGE = ("system.mods.damage.value", "system.mods.damage.melee")

_LONGEST_JSON = 500


class Bonus(NamedTuple):
    """The sum of some effects.

    Attributes:
        is_whole: False if `points` leaves out an effect that is not a plain number.
    """

    points: int
    is_whole: bool

    def explain(self, facts: Facts, name: str, value: object, *bases: str) -> None:
        """Offer `value`, which holds this bonus, with the reason why it is not the sheet's own number.

        Nothing is offered if there are no such effects.
        """
        if not self.is_whole:
            facts.assume(name, value, *bases, note="effect")
        elif self.points and value is not None:
            facts.derive(name, value, *bases, note="with_effects")


def bonus(sheet: Sheet, *keys: str) -> Bonus:
    """What the changes to `keys` add up to."""
    numbers = [as_number(_formula(change.value)) for change in sheet.changes if change.key in keys]
    return Bonus(sum(number or 0 for number in numbers), None not in numbers)


def _formula(value: object) -> object:
    """What a change adds. A save's is JSON, such as `{"formula": "2", "properties": ""}`.

    One with `properties`, such as `fire`, applies only against those, and so adds nothing to a mugging.
    """
    if isinstance(value, str) and len(value) <= _LONGEST_JSON:
        with suppress(ValueError):
            value = json.loads(value)
    if isinstance(value, dict):
        return 0 if value.get("properties") else value.get("formula")
    return value
