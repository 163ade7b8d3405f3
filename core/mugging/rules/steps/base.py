"""What the kinds of step have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from mugging.adnd.dice import Dice
from mugging.formulas.formula import NO_SECRETS, Secrets
from mugging.formulas.program import DiceKey, FunctionKey
from mugging.messages import word
from mugging.rules.outcome import Result, Roller, Step, Values
from mugging.rules.scene import Scene, Wound
from mugging.rules.wording import LineTemplate

Place: TypeAlias = "Fork | WoundingStep | Result"
"""Where a roll leads: to another step, or to the end."""

ALL_BELOW, ALL_ABOVE = 10**18, -(10**18)
"""What `Fork.split` gives when no roll is needed. Both lie outside any formula's range."""


class Roll(NamedTuple):
    """The roll that a step asks for.

    Attributes:
        dice: The key of its dice in `Scene.precomputed`.
        label: The name to show for it, if the rule file decides that.
        secrets: Whose secrets a player could learn from being asked for these dice, or from seeing them.
    """

    name: str
    dice: DiceKey
    by: Roller
    label: str | None = None
    secrets: Secrets = NO_SECRETS


class Wording(NamedTuple):
    """A step's lines, by their keys in the file.

    Attributes:
        function: The key in `Scene.precomputed` of the function that gives the values of `names`.
        names: The names in their slots, other than the step's own, each with its place among those values.
    """

    lines: Mapping[str, LineTemplate]
    function: FunctionKey
    names: Mapping[str, int]

    def values(self, scene: Scene, wound: Wound, dice: Dice, roll: int) -> Values:
        """The values that every kind of step can show."""
        total = roll + dice.flat
        rolled = word("wording.rolled", {"roll": total, "dice": dice}) if dice.groups else str(total)
        shown = scene.precomputed[self.function](*wound)
        named: Values = {name: shown[place] for name, place in self.names.items()}
        return named | {"dice": str(dice), "roll": total, "rolled": rolled}


# These two are not `ABC`s, whose `isinstance` would slow the odds. mypy still checks abstract methods.
class Fork:
    """A step at which the low rolls lead to the place `below`, and the others to the place `above`."""

    roll: Roll
    below: Place
    above: Place

    @abstractmethod
    def split(self, scene: Scene, wound: Wound) -> int:
        """The lowest roll that leads to `above`. It is `ALL_BELOW` or `ALL_ABOVE` if nothing is rolled."""

    def announce(self, scene: Scene, wound: Wound) -> list[Step]:
        """The lines that come before the roll."""
        return []

    @abstractmethod
    def tell(self, scene: Scene, wound: Wound, roll: int | None, *, is_above: bool) -> list[Step]:
        """The lines that come after the `roll`, which is None if there was none."""


class WoundingStep:
    """A step at which each roll leaves a different wound."""

    roll: Roll

    @abstractmethod
    def strike(self, scene: Scene, wound: Wound, rolls: range) -> list[tuple[Place, Wound]]:
        """Where each of `rolls` leads, and the wound that it leaves."""

    @abstractmethod
    def tell(self, scene: Scene, wound: Wound, roll: int) -> list[Step]:
        """The lines that come after the `roll` that left `wound`."""
