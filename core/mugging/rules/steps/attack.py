"""The step that rolls to hit."""

from mugging.formulas.formula import ATTACKER, NO_SECRETS, VICTIM, Secrets
from mugging.formulas.program import FunctionKey
from mugging.rules.outcome import Step, Values, line_for_gm, line_with, term
from mugging.rules.scene import Scene, Wound
from mugging.rules.steps.base import ALL_ABOVE, Fork, Place, Roll
from mugging.rules.wording import Brief


class Attack(Fork):
    """A d20 to hit. A natural 1 misses, a natural 20 hits, and a helpless victim is hit with no roll."""

    NAMES = ("thac0", "strength_hit", "magic_hit", "situation_modifier", "helpless")

    def __init__(self, roll: Roll, numbers: FunctionKey, bonus_secrets: Secrets, if_hit: Place) -> None:
        """The function `numbers` gives the bonus, the armour class and `NAMES`."""
        self.roll = roll
        self.numbers = numbers
        self.victims_secrets = bonus_secrets & VICTIM
        self.below, self.above = "miss", if_hit

    def armor_class(self, scene: Scene, wound: Wound) -> int:
        """The armour class that is attacked."""
        return scene.precomputed[self.numbers](*wound)[1]

    def split(self, scene: Scene, wound: Wound) -> int:
        """The lowest d20 that hits."""
        bonus, ac, thac0, strength, magic, situation, helpless = scene.precomputed[self.numbers](*wound)
        needed = thac0 - ac - bonus - strength - magic - situation
        return ALL_ABOVE if helpless else min(max(needed, 2), 20)

    def announce(self, scene: Scene, wound: Wound) -> list[Step]:
        """Tell the GM what is needed."""
        bonus, ac, thac0, strength, magic, situation, helpless = scene.precomputed[self.numbers](*wound)
        if helpless:
            return []
        modifiers = {"rules": bonus, "strength": strength, "magic": magic, "situation": situation}
        signed = {name: f"{number:+}" for name, number in modifiers.items()}
        return [line_for_gm("attack.needs", thac0=thac0, ac=ac, needs=thac0 - ac, **signed)]

    def tell(self, scene: Scene, wound: Wound, roll: int | None, *, is_above: bool) -> list[Step]:
        """Say whether it hit."""
        if roll is None:
            return [line_with(NO_SECRETS, "attack.helpless", {})]
        bonus, _, _, strength, magic, situation, _ = scene.precomputed[self.numbers](*wound)
        modifier = bonus + strength + magic + situation
        total, verdict = roll + modifier, "hit" if is_above else "miss"
        values: Values = {"roll": roll, "modifier": term(modifier), "total": total}
        if roll in (1, 20):  # The message for these shows none of the attacker's numbers.
            return [line_with(self.victims_secrets, f"attack.natural_{roll}", values)]
        totals = Brief(f"brief.{verdict}", ("total",)).tell(values)
        return [line_with(self.victims_secrets | ATTACKER, f"attack.{verdict}", values, totals)]
