"""The damage."""

from mugging.rules.outcome import Step, attacker_secret, step, term
from mugging.rules.scene import HP_BEFORE, Scene, Wound
from mugging.rules.steps.base import Blow, Place, Roll, Wording
from mugging.rules.wording import Brief

BLOW_ALONE = Brief("damage.total", ("blow",))
"""All that players are told of an NPC's damage."""


class Damage(Blow):
    """The blow, and the part of it that is real. At 0 hit points or fewer, the rule at 0 may end play."""

    def __init__(self, roll: Roll, numbers: str, real: str, wording: Wording, then: Place) -> None:
        """`numbers` and `real` are the keys of functions. The first gives `times`, `plus` and `divide_by`."""
        self.roll = roll
        self.numbers = numbers
        self.real = real
        self.wording = wording
        self.then = then

    def strike(self, scene: Scene, wound: Wound, rolls: range) -> list[tuple[Place, Wound]]:
        """A blow is at least 1, and its real part is from none of it to all of it."""
        settled, hp = scene.settled, wound[HP_BEFORE]
        times, plus, divide_by = settled[self.numbers](*wound)
        flat, real_part = settled[self.roll.dice].flat, settled[self.real]
        struck: list[tuple[Place, Wound]] = []
        for roll in rolls:
            blow = ((roll + flat) * times + plus) // divide_by
            if blow < 1:
                blow = 1
            (real,) = real_part(hp, blow, 0, hp)
            if not 0 <= real <= blow:
                real = 0 if real < 0 else blow
            ending = scene.at_zero(hp - real) if real >= hp else None
            struck.append((ending or self.then, (hp, blow, real, hp - real)))
        return struck

    def tell(self, scene: Scene, wound: Wound, roll: int) -> list[Step]:
        """Say what `roll` came to, and what the `wound` that it left does to the victim."""
        hp, blow, real, hp_left = wound
        dice, lines = scene.settled[self.roll.dice], self.wording.lines
        times, plus, divide_by = scene.settled[self.numbers](*wound)
        total = ((roll + dice.flat) * times + plus) // divide_by
        values = self.wording.values(scene, wound, dice, roll)
        values |= {"times": times, "plus": plus, "divide_by": divide_by, "total": total}
        values |= {"blow": blow, "real": real, "temporary": blow - real}

        if "rolled" in lines:
            steps = [lines["rolled"].tell(values)]
        else:
            code = "damage.rolled" if dice.groups else "damage.fixed"
            line = step(code, "all", dice=str(dice), total=values["roll"], plus=term(plus), blow=total)
            steps = [attacker_secret(line, BLOW_ALONE.tell(values))]
        steps[0]["damage_total"] = blow
        if "totals" in steps[0]:
            steps[0]["totals"]["damage_total"] = blow
        if blow != total:
            steps.append(attacker_secret(step("damage.least", steps[0]["audience"], blow=blow)))
        if "real" in lines:
            steps.append(lines["real"].tell(values))
        steps.append(step("hp", "victim", hp=hp, damage=real, hp_left=hp_left))
        if hp_left <= 0 and (ending := scene.at_zero(hp_left)):
            steps.append(step(f"zero.{ending}", "victim", hp=hp_left))
        return steps
