"""A roll that stands between a hit and its worst effect on the victim."""

from typing import Literal

from mugging.adnd.dice import Dice
from mugging.rules.outcome import Roller


class Check:
    """A roll against a target number. It is settled before any die but for that number.

    The thief wants the thief's own checks to pass, and the victim's to fail. Either *fells* the victim.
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
        """Describe a check whose total is the dice, flat part and all, × `times` + `plus`."""
        self.name = name
        self.dice = dice
        self.by: Roller = by
        self._times = times
        self._plus = dice.flat * times + plus
        self._low_rolls_fell = (by == "victim") == (passes == "at_least")
        self._shift = times - (passes == "at_least") - self._plus

    def total(self, roll: int) -> int:
        """What `roll` comes to."""
        return roll * self._times + self._plus

    def _lowest_high_roll(self, target: int) -> int:
        """The lowest roll on the high side of `target`."""
        return (target + self._shift) // self._times

    def fells(self, roll: int, target: int) -> bool:
        """Whether `roll` goes against the victim."""
        return (roll < self._lowest_high_roll(target)) == self._low_rolls_fell

    def felling_ways(self, target: int | None) -> int:
        """In how many of the dice's outcomes it goes against the victim: all, if there is no roll."""
        if target is None:
            return self.dice.outcomes
        low = self.dice.ways_below(self._lowest_high_roll(target))
        return low if self._low_rolls_fell else self.dice.outcomes - low
