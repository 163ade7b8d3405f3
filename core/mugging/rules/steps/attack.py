"""The attack."""

from mugging.rules.outcome import Audience, Step, Values, attacker_secret, step, term
from mugging.rules.scene import Scene, Wound
from mugging.rules.steps.base import ALL_ABOVE, Fork, Place, Roll


class Attack(Fork):
    """A d20 to hit. A natural 1 misses, a natural 20 hits, and a helpless victim is hit with no roll."""

    NAMES = ("thac0", "strength_hit", "magic_hit", "situation_modifier", "helpless")

    def __init__(self, roll: Roll, numbers: str, audience: Audience, if_hit: Place) -> None:
        """`numbers` is the key of the function that gives the bonus, the armour class and `NAMES`."""
        self.roll = roll
        self.numbers = numbers
        self.audience: Audience = audience
        self.below, self.above = "miss", if_hit

    def armor_class(self, scene: Scene, wound: Wound) -> int:
        """The armour class that is attacked."""
        return int(scene.settled[self.numbers](*wound)[1])

    def split(self, scene: Scene, wound: Wound) -> int:
        """The lowest d20 that hits."""
        bonus, ac, thac0, strength, magic, situation, helpless = scene.settled[self.numbers](*wound)
        needed: int = thac0 - ac - bonus - strength - magic - situation
        return ALL_ABOVE if helpless else min(max(needed, 2), 20)

    def announce(self, scene: Scene, wound: Wound) -> list[Step]:
        """Tell the GM what is needed."""
        bonus, ac, thac0, strength, magic, situation, helpless = scene.settled[self.numbers](*wound)
        if helpless:
            return []
        modifiers = {"rules": bonus, "strength": strength, "magic": magic, "situation": situation}
        signed = {name: f"{number:+}" for name, number in modifiers.items()}
        return [step("attack.needs", "gm", thac0=thac0, ac=ac, needs=thac0 - ac, **signed)]

    def tell(self, scene: Scene, wound: Wound, roll: int | None, *, is_above: bool) -> list[Step]:
        """Say whether it hit."""
        if roll is None:
            return [step("attack.helpless", "all")]
        bonus, _, _, strength, magic, situation, _ = scene.settled[self.numbers](*wound)
        modifier = bonus + strength + magic + situation
        total, verdict = roll + modifier, "hit" if is_above else "miss"
        values: Values = {"roll": roll, "modifier": term(modifier), "total": total}
        if roll in (1, 20):  # Its words show none of the values.
            return [step(f"attack.natural_{roll}", self.audience, **values)]
        line = step(f"attack.{verdict}", self.audience, **values)
        return [attacker_secret(line, {"code": f"brief.{verdict}", "values": {"total": total}})]
