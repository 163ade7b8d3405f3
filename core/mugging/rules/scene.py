"""What the steps of a rule set are given: the precomputed formulas, and the rule at 0 hit points."""

from typing import Literal

from mugging.formulas.program import Precomputed
from mugging.scenario.fields import MAX_HP, ZeroHp
from mugging.scenario.model import Attempt

Wound = tuple[int, int, int, int]
"""All that the dice can change: the hit points before, the blow, its real damage, and the hit points left."""

HP_BEFORE, REAL_DAMAGE, HP_LEFT = 0, 2, 3
"""Places in a `Wound`. It is a plain tuple because the odds make thousands of them."""


def unhurt(hp: int) -> Wound:
    """The wound of a victim with `hp` who has not been struck."""
    return hp, 0, 0, hp


class Scene:
    """One attempt, with the values that need neither hit points nor dice already worked out."""

    def __init__(self, attempt: Attempt, precomputed: Precomputed, zero_hp: ZeroHp) -> None:
        self.attempt = attempt
        self.precomputed = precomputed
        self.zero_hp = zero_hp
        self.dead_at = attempt.victim.dead_at if attempt.options.dead_at is None else attempt.options.dead_at

    def at_zero(self, hp_left: int) -> Literal["dead", "dying", "knocked_out"] | None:
        """The result for a victim left at 0 or fewer (`knocked_out` if spared), or None if play goes on."""
        if self.zero_hp == "spare":
            return "knocked_out"
        if self.zero_hp == "dead" or hp_left <= self.dead_at:
            return "dead"
        return "dying" if self.zero_hp == "deaths_door" else None

    def constitution_target(self, hp_left: int) -> int | None:
        """The Constitution that a victim at 0 or fewer rolls against to stay up. None if none is left."""
        functional = self.attempt.victim.constitution + hp_left
        return functional if functional >= 1 else None

    def temporary_damage_after(self, wound: Wound) -> int:
        """The victim's total, if they keep the part of the blow that is not real."""
        _, blow, real, _ = wound
        return min(self.attempt.victim.temporary_damage + blow - real, MAX_HP)

    def is_down(self, hp: int) -> bool:
        """Whether `hp` is too few for the victim to be conscious."""
        return hp <= 0 and (self.at_zero(hp) is not None or self.constitution_target(hp) is None)
