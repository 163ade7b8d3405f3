"""The step that rolls how long a knockout lasts."""

from math import ceil
from typing import NamedTuple

from mugging.formulas.program import FunctionKey
from mugging.rules.outcome import Duration, Step, Unit, duration_text, line_with
from mugging.rules.scene import Scene, Wound
from mugging.rules.steps.base import Roll, Wording

ROUND_SECONDS = 60
"""The length of a round in AD&D."""

_SECONDS = {"minutes": 60, "turns": 600, "hours": 3600}


class Knockout(NamedTuple):
    """How long a knockout lasts. It comes after any step that knocks out, and has no effect on the odds.

    Attributes:
        numbers: The key of the function that gives `times`, `plus` and `divide_by`.
    """

    roll: Roll
    numbers: FunctionKey
    unit: Unit
    wording: Wording

    def last(self, scene: Scene, wound: Wound, roll: int, round_seconds: float) -> tuple[int, Step]:
        """The rounds that it lasts, rounded up, and the line that says so."""
        dice = scene.precomputed[self.roll.dice]
        times, plus, divide_by = scene.precomputed[self.numbers](*wound)
        total = ((roll + dice.flat) * times + plus) // divide_by
        length = max(total, 1)
        rounds = length if self.unit == "rounds" else ceil(length * _SECONDS[self.unit] / round_seconds)
        duration: Duration = {"length": length, "unit": self.unit}
        if "rolled" not in self.wording.lines:
            line = line_with(self.roll.secrets, "duration", {"dice": str(dice), "rounds": rounds})
            return rounds, {**line, "duration": duration}
        values = self.wording.values(scene, wound, dice, roll)
        values |= {"times": times, "plus": plus, "divide_by": divide_by, "total": total}
        values |= {"duration": duration_text(duration), "length": length, "unit": self.unit, "rounds": rounds}
        return rounds, {**self.wording.lines["rolled"].tell(values), "duration": duration}
