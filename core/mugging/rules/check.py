"""A roll, made after a hit, that decides whether the victim goes down."""

from typing import Literal

from mugging.adnd.dice import Dice
from mugging.rules.outcome import Roller


class Check:
    """A roll against a target number, which is given later because it may depend on the damage.

    A check *fells* the victim if it is the thief's and passes, or is the victim's and fails.
    """

    def __init__(
        self,
        name: str,
        dice: Dice,
        by: Roller,
        passes: Literal["at_least", "at_most"],
        times: int = 1,
        plus: int = 0,
    ) -> None:
        """Describe a check whose total is (roll + the dice's flat part) × `times` + `plus`."""
        self.name = name
        self.dice = dice
        self.by: Roller = by
        self._times = times
        self._plus = dice.flat * times + plus
        self._low_rolls_fell = (by == "victim") == (passes == "at_least")
        self._shift = times - (passes == "at_least") - self._plus

    def total(self, roll: int) -> int:
        """The check's total for `roll`."""
        return roll * self._times + self._plus

    def _lowest_high_roll(self, target: int) -> int:
        """The lowest roll that passes an `at_least` check, or fails an `at_most` check."""
        return (target + self._shift) // self._times

    def fells(self, roll: int, target: int) -> bool:
        """Whether `roll` goes against the victim."""
        return (roll < self._lowest_high_roll(target)) == self._low_rolls_fell

    def felling_ways(self, target: int | None) -> int:
        """How many of the dice's outcomes fell the victim. With no target, all of them do."""
        if target is None:
            return self.dice.outcomes
        low = self.dice.ways_below(self._lowest_high_roll(target))
        return low if self._low_rolls_fell else self.dice.outcomes - low
