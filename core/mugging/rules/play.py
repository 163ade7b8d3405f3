"""Plays one mugging, roll by roll, and writes its transcript."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from random import Random
from typing import Self

from mugging.adnd.dice import D20, Dice
from mugging.errors import MuggingError, quoted
from mugging.rules.check import Check
from mugging.rules.outcome import Audience, Need, Outcome, Result, Roller, Step, Values, step, term
from mugging.rules.ruleset import CONSTITUTION, RuleSet

RollSource = Callable[[str, Dice], int | None]
"""Gives the roll with this name and these dice, or None if it has not been made yet."""


class RollNeededError(MuggingError):
    """The rolls ran out before the mugging ended.

    Attributes:
        need: The next roll.
        steps: The transcript so far.
    """

    def __init__(self, need: Need, steps: list[Step]) -> None:
        super().__init__("too_few_rolls", "rolls", name=need.name, dice=need.dice)
        self.need = need
        self.steps = steps

    def __reduce__(self) -> tuple[type[Self], tuple[Need, list[Step]]]:
        return type(self), (self.need, self.steps)


def play_in_order(rules: RuleSet, rolls: Sequence[int], rng: Random | None) -> Outcome:
    """Play a mugging with `rolls`, in order. Once those run out, `rng` rolls the rest."""
    left = iter(rolls)

    def source(name: str, dice: Dice) -> int | None:
        roll = next(left, None)
        return dice.roll(rng) if roll is None and rng else roll

    outcome = play(rules, source)
    if len(rolls) > len(outcome.rolls) and outcome.result != "ineligible":
        raise MuggingError("too_many_rolls", "rolls", given=len(rolls), used=len(outcome.rolls))
    return outcome


def play(rules: RuleSet, source: RollSource) -> Outcome:
    """Play a mugging, asking `source` for each roll as the rules reach it. No name is asked for twice."""
    return _Mugging(rules, source).run()


class _Mugging:
    """One mugging in progress."""

    def __init__(self, rules: RuleSet, source: RollSource) -> None:
        self.rules = rules
        self.source = source
        self.hp = self.hp_left = rules.attempt.victim.hp
        self.rolls: list[int] = []
        self.steps: list[Step] = []

    def run(self) -> Outcome:
        if blocked_by := self.rules.blocked_by():
            steps = [step(f"broken.{code}", "gm") for code in blocked_by]
            return Outcome("ineligible", blocked_by, 0, self.hp, None, [], steps)
        for code in self.rules.waived():
            self.tell(f"waived.{code}", "gm")

        result = self.strike() if self.attack() else "miss"

        rounds = None
        if result == "knocked_out":
            rounds = self.roll("duration", self.rules.duration, "gm") + self.rules.duration.flat
            self.tell("duration", "all", dice=str(self.rules.duration), rounds=rounds)
        if self.hp_left < 0 and result != "dead":
            self.tell("bleeding", "gm", hp=self.hp_left)
        return Outcome(result, [], self.hp - self.hp_left, self.hp_left, rounds, self.rolls, self.steps)

    def attack(self) -> bool:
        rules = self.rules
        if rules.attempt.victim.helpless:
            self.tell("attack.helpless", "all")
            return True
        self.tell(
            "attack.needs",
            "gm",
            thac0=rules.thac0,
            ac=rules.armor_class,
            needs=rules.thac0 - rules.armor_class,
            rules=f"{rules.attack_bonus:+}",
            strength=f"{rules.strength_hit:+}",
            magic=f"{rules.attempt.weapon.magic:+}",
            situation=f"{rules.attempt.situation_modifier:+}",
        )
        roll = self.roll("attack", D20, "attacker")
        hit = roll >= rules.lowest_hit()
        code = f"attack.natural_{roll}" if roll in (1, 20) else "attack.hit" if hit else "attack.miss"
        self.tell(
            code, "all", roll=roll, modifier=term(rules.attack_modifier), total=roll + rules.attack_modifier
        )
        return hit

    def strike(self) -> Result:
        rules = self.rules
        blow = 0
        if rules.blow_dice:
            blow = self.deal(rules.blow_dice)
            if self.hp_left <= 0 and (result := rules.at_zero(self.hp_left)):
                self.tell(f"zero.{result}", "victim", hp=self.hp_left)
                if result == "knocked_out":
                    self.hp_left = 1
                return result

        workings = rules.workings(blow, self.hp, self.hp_left)
        for check, target in zip(rules.checks, rules.targets(blow, self.hp, self.hp_left), strict=True):
            if not self.fells(check, target, workings):
                break
        else:
            return "knocked_out"

        if rules.blow_dice and self.hp_left <= 0:
            workings = {"constitution": rules.attempt.victim.constitution, "hp": term(self.hp_left)}
            if self.fells(CONSTITUTION, rules.constitution_target(self.hp_left), workings):
                return "dying"
        return "standing"

    def deal(self, dice: Dice) -> int:
        rules = self.rules
        total = self.roll("damage", dice, "attacker") + dice.flat
        blow = rules.blow(total)
        code = "damage.rolled" if dice.groups else "damage.fixed"
        self.tell(code, "all", dice=str(dice), total=total, plus=term(rules.plus), blow=total + rules.plus)
        if blow != total + rules.plus:
            self.tell("damage.least", "all", blow=blow)
        self.steps += rules.tell_blow(blow)
        damage = rules.real_damage(blow)
        self.hp_left -= damage
        self.tell("hp", "victim", hp=self.hp, damage=damage, hp_left=self.hp_left)
        return blow

    def fells(self, check: Check, target: int | None, workings: Values) -> bool:
        if target is None:
            self.tell(f"{check.name}.no_roll", "victim", **workings)
            return True
        roll = self.roll(check.name, check.dice, check.by)
        fells = check.fells(roll, target)
        # The thief's player sees their own roll, but never the number that it was up against.
        own: Values = {"dice": str(check.dice), "roll": roll + check.dice.flat, "total": check.total(roll)}
        if check.by == "attacker":
            self.tell(f"{check.name}.rolled", "all", **own, **self.rules.open_workings())
        self.tell(f"{check.name}.{'fells' if fells else 'holds'}", "victim", target=target, **own, **workings)
        return fells

    def roll(self, name: str, dice: Dice, by: Roller) -> int:
        if not dice.groups:
            return 0
        roll = self.source(name, dice)
        if type(roll) is int and dice.low <= roll <= dice.high:
            self.rolls.append(roll)
            return roll
        need = Need.of(name, dice, by)
        if roll is None:
            raise RollNeededError(need, self.steps)
        raise MuggingError("impossible_roll", f"rolls.{len(self.rolls)}", value=quoted(roll), **asdict(need))

    def tell(self, code: str, audience: Audience, /, **values: int | str) -> None:
        self.steps.append(step(code, audience, **values))
