"""The step that rolls the damage."""

from mugging.formulas.formula import ATTACKER, VICTIM
from mugging.formulas.program import FunctionKey
from mugging.rules.outcome import Step, Values, line_with, term
from mugging.rules.scene import HP_BEFORE, Scene, Wound
from mugging.rules.steps.base import Place, Roll, Wording, WoundingStep
from mugging.rules.wording import Brief

BLOW_ALONE = Brief("damage.total", ("blow",))
"""All that players are told of an NPC's damage."""


class Damage(WoundingStep):
    """The damage, and the part of it that is real. At 0 hit points or fewer, the rule at 0 may end play."""

    def __init__(
        self,
        roll: Roll,
        numbers: FunctionKey,
        real: FunctionKey,
        wording: Wording,
        then: Place,
        *,
        adds_up: bool,
    ) -> None:
        """The function `numbers` gives `times`, `plus` and `divide_by`, and `real` the real damage.

        If it `adds_up`, the victim keeps the rest as temporary damage.
        """
        self.roll = roll
        self.numbers = numbers
        self.real = real
        self.wording = wording
        self.then = then
        self.adds_up = adds_up

    def strike(self, scene: Scene, wound: Wound, rolls: range) -> list[tuple[Place, Wound]]:
        """The damage is at least 1, and its real part is kept between 0 and the whole."""
        precomputed, hp = scene.precomputed, wound[HP_BEFORE]
        times, plus, divide_by = precomputed[self.numbers](*wound)
        flat, real_part = precomputed[self.roll.dice].flat, precomputed[self.real]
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
        dice, lines = scene.precomputed[self.roll.dice], self.wording.lines
        times, plus, divide_by = scene.precomputed[self.numbers](*wound)
        total = ((roll + dice.flat) * times + plus) // divide_by
        values = self.wording.values(scene, wound, dice, roll)
        values |= {"times": times, "plus": plus, "divide_by": divide_by, "total": total}
        values |= {"blow": blow, "real": real, "temporary": blow - real}

        if "rolled" in lines:
            secrets, told = lines["rolled"].secrets, [lines["rolled"].tell(values)]
        else:
            code = "damage.rolled" if dice.groups else "damage.fixed"
            shown: Values = {"dice": str(dice), "total": values["roll"], "plus": term(plus), "blow": total}
            secrets, told = ATTACKER, [line_with(ATTACKER, code, shown, BLOW_ALONE.tell(values))]
        told[0]["damage_total"] = blow
        if "totals" in told[0]:
            told[0]["totals"]["damage_total"] = blow
        if blow != total:
            told.append(line_with(secrets | ATTACKER, "damage.least", {"blow": blow}))
        if "real" in lines:
            told.append(lines["real"].tell(values))
        told.append(line_with(VICTIM, "hp", {"hp": hp, "damage": real, "hp_left": hp_left}))
        if self.adds_up and (earlier := scene.attempt.victim.temporary_damage):
            added: Values = {
                "before": earlier,
                "added": blow - real,
                "after": scene.temporary_damage_after(wound),
            }
            told.append(line_with(VICTIM, "damage.added_up", added))
        if hp_left <= 0 and (ending := scene.at_zero(hp_left)):
            told.append(line_with(VICTIM, f"zero.{ending}", {"hp": hp_left}))
        return told
