"""The checks: those of a rule file, and the one to stay up at 0 hit points."""

from mugging.formulas.formula import VICTIM
from mugging.formulas.program import FunctionKey
from mugging.rules.outcome import Step, Values, line_with, term
from mugging.rules.scene import HP_LEFT, Scene, Wound
from mugging.rules.steps.base import ALL_ABOVE, ALL_BELOW, Fork, Place, Roll, Wording


class Check(Fork):
    """A roll against a target, whose total is the dice × `times` + `plus`."""

    def __init__(
        self,
        roll: Roll,
        numbers: FunctionKey,
        wording: Wording,
        *,
        high_passes: bool,
        passed: Place,
        failed: Place,
    ) -> None:
        """The function `numbers` gives `passes_when`, `fails_when`, `times`, `plus` and the target."""
        self.roll = roll
        self.numbers = numbers
        self.wording = wording
        self.high_passes = high_passes
        self.below, self.above = (failed, passed) if high_passes else (passed, failed)

    def split(self, scene: Scene, wound: Wound) -> int:
        """The lowest roll that passes an `at_least` check, or fails an `at_most` check."""
        passes, fails, times, plus, target = scene.precomputed[self.numbers](*wound)
        if passes or fails:
            return ALL_ABOVE if passes == self.high_passes else ALL_BELOW
        highest_low_total = target - 1 if self.high_passes else target
        return (highest_low_total - plus) // times + 1 - scene.precomputed[self.roll.dice].flat

    def tell(self, scene: Scene, wound: Wound, roll: int | None, *, is_above: bool) -> list[Step]:
        """Say how the check went. The thief's player sees their own roll, but never its target."""
        dice, lines = scene.precomputed[self.roll.dice], self.wording.lines
        _, _, times, plus, target = scene.precomputed[self.numbers](*wound)
        values = self.wording.values(scene, wound, dice, roll or 0)
        values |= {"name": str(self.roll.label), "times": times, "plus": plus, "target": target}
        verdict = "passed" if is_above == self.high_passes else "failed"
        if roll is None:
            return [lines[f"{verdict}_without_roll"].tell(values)]
        values["total"] = (roll + dice.flat) * times + plus
        return [lines[key].tell(values) for key in ("rolled", verdict) if key in lines]


class StayUp(Fork):
    """The Constitution check of a victim whom the blow left at 0 or fewer, but did not knock out."""

    def __init__(self, roll: Roll) -> None:
        self.roll = roll
        self.below, self.above = "standing", "dying"

    def split(self, scene: Scene, wound: Wound) -> int:
        """The lowest d20 that fails. A victim who has hit points left does not roll."""
        hp_left = wound[HP_LEFT]
        if hp_left > 0:
            return ALL_BELOW
        target = scene.constitution_target(hp_left)
        return ALL_ABOVE if target is None else target + 1

    def tell(self, scene: Scene, wound: Wound, roll: int | None, *, is_above: bool) -> list[Step]:
        """Say how it went, if it was needed."""
        constitution, hp_left = scene.attempt.victim.constitution, wound[HP_LEFT]
        values: Values = {"constitution": constitution, "hp": term(hp_left)}
        if roll is None:
            return [line_with(VICTIM, "constitution.no_roll", values)] if is_above else []
        values |= {"target": constitution + hp_left, "dice": "1d20", "roll": roll, "total": roll}
        return [line_with(VICTIM, "constitution.fells" if is_above else "constitution.holds", values)]
