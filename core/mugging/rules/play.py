"""Plays one mugging, roll by roll, and writes its transcript."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from random import Random
from typing import Self

from mugging.adnd.dice import Dice
from mugging.errors import MuggingError, quoted
from mugging.formulas.formula import VICTIM
from mugging.formulas.program import DiceKey
from mugging.messages import catalogue
from mugging.rules.outcome import LabelledNeed, Need, Outcome, Step, Values, line_for_gm
from mugging.rules.ruleset import Mugging
from mugging.rules.scene import HP_BEFORE, HP_LEFT
from mugging.rules.steps.base import ALL_ABOVE, ALL_BELOW, Fork, Place, Roll, WoundingStep
from mugging.rules.steps.knockout import ROUND_SECONDS

_HIT_DICE = Roll("hit_dice", DiceKey(""), "gm", secrets=VICTIM)
"""The roll that comes first if the victim's hit points are dice. Its key is never looked up."""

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


def play_in_order(mugging: Mugging, rolls: Sequence[int], rng: Random | None) -> Outcome:
    """Play a mugging with `rolls`, in order. Once those run out, `rng` rolls the rest."""
    left = iter(rolls)

    def source(name: str, dice: Dice) -> int | None:
        roll = next(left, None)
        return dice.roll(rng) if roll is None and rng else roll

    outcome = play(mugging, source)
    if len(rolls) > len(outcome.rolls) and outcome.result != "ineligible":
        raise MuggingError("too_many_rolls", "rolls", given=len(rolls), used=len(outcome.rolls))
    return outcome


def play(mugging: Mugging, source: RollSource, round_seconds: float = ROUND_SECONDS) -> Outcome:
    """Play a mugging, asking `source` for each roll as the rules reach it. No name is asked for twice.

    `round_seconds` is the length of a round, by which a knockout of turns, minutes or hours becomes rounds.
    """
    return _Play(mugging, source).run(round_seconds)


class _Play:
    """One mugging in progress."""

    def __init__(self, mugging: Mugging, source: RollSource) -> None:
        self.mugging = mugging
        self.source = source
        self.wound = mugging.unhurt
        self.rolls: list[int] = []
        self.transcript: list[Step] = []

    def run(self, round_seconds: float) -> Outcome:
        if isinstance(hit_dice := self.mugging.attempt.victim.hp, Dice):
            self.roll_hit_dice(hit_dice)
        mugging, hp = self.mugging, self.wound[HP_BEFORE]
        earlier = mugging.attempt.victim.temporary_damage
        if blocked_by := mugging.blocked_by():
            self.tell_conditions("broken", blocked_by)
            return Outcome("ineligible", blocked_by, 0, hp, None, [], self.transcript, earlier)
        self.tell_conditions("waived", mugging.waived())

        place = mugging.ruleset.first
        while not isinstance(place, str):
            place = self.deal(place) if isinstance(place, WoundingStep) else self.decide(place)

        rounds, hp_left = None, self.wound[HP_LEFT]
        if place == "knocked_out":
            knockout = mugging.ruleset.knockout
            rounds, line = knockout.last(mugging, self.wound, self.roll(knockout.roll), round_seconds)
            self.transcript.append(line)
            if mugging.zero_hp == "spare":
                hp_left = max(hp_left, 1)
        if hp_left < 0 and place != "dead":
            self.transcript.append(line_for_gm("bleeding", hp=hp_left))
        temporary = mugging.temporary_damage_after(self.wound) if mugging.ruleset.heals_every else earlier
        return Outcome(place, [], hp - hp_left, hp_left, rounds, self.rolls, self.transcript, temporary)

    def roll_hit_dice(self, dice: Dice) -> None:
        hp = dice.hit_points(self.throw(_HIT_DICE, dice))
        self.transcript.append(line_for_gm("hit_dice", dice=str(dice), hp=hp))
        self.mugging = self.mugging.with_hp(hp)
        self.wound = self.mugging.unhurt

    def tell_conditions(self, state: str, codes: list[str]) -> None:
        for code in codes:
            line = line_for_gm(f"{state}.{code}")
            if text := self.mugging.ruleset.wording.get(f"step.{state}.{code}"):
                line["text"] = text
            self.transcript.append(line)

    def deal(self, damage: WoundingStep) -> Place:
        roll = self.roll(damage.roll)
        [(place, self.wound)] = damage.strike(self.mugging, self.wound, range(roll, roll + 1))
        self.transcript += damage.tell(self.mugging, self.wound, roll)
        return place

    def decide(self, fork: Fork) -> Place:
        self.transcript += fork.announce(self.mugging, self.wound)
        split = fork.split(self.mugging, self.wound)
        roll = None if split in (ALL_BELOW, ALL_ABOVE) else self.roll(fork.roll)
        is_above = (roll or 0) >= split
        self.transcript += fork.tell(self.mugging, self.wound, roll, is_above=is_above)
        return fork.above if is_above else fork.below

    def roll(self, wanted: Roll) -> int:
        return self.throw(wanted, self.mugging.precomputed[wanted.dice])

    def throw(self, wanted: Roll, dice: Dice) -> int:
        if not dice.groups:
            return 0
        roll = self.source(wanted.name, dice)
        self.rolls.append(_checked_roll(wanted, dice, roll, self.transcript, len(self.rolls)))
        return self.rolls[-1]


def hit_points_from(dice: Dice, roll: int | None) -> int:
    """The hit points that hit `dice` give on `roll`.

    Raises:
        RollNeededError: `roll` is None.
        MuggingError: The dice cannot give that roll.
    """
    return dice.hit_points(_checked_roll(_HIT_DICE, dice, roll, []))


def _checked_roll(
    wanted: Roll, dice: Dice, roll: int | None, transcript: list[Step], earlier: int = 0
) -> int:
    """The `roll` that was made for `wanted`, after this `transcript` and this many `earlier` rolls.

    Raises:
        RollNeededError: It has not been made.
        MuggingError: The dice cannot give it.
    """
    if type(roll) is int and dice.low <= roll <= dice.high:
        return roll
    if roll is None:
        raise RollNeededError(_need(wanted, dice), transcript)
    asked: Values = {"name": wanted.name, "dice": dice.rolled, "low": dice.low, "high": dice.high}
    raise MuggingError("impossible_roll", f"rolls.{earlier}", value=quoted(roll), **asked, by=wanted.by)


def _need(roll: Roll, dice: Dice) -> Need:
    need = Need.of(roll.name, dice, roll.by, roll.secrets)
    if roll.label is None or roll.label == catalogue().get(f"roll.{roll.name}"):
        return need
    return LabelledNeed(**asdict(need), label=roll.label)
