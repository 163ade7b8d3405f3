"""The keys of a rule file, and the kind of value that each holds."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from mugging.errors import MuggingError, one_line, quoted
from mugging.parsing.model import Model
from mugging.parsing.text import Words
from mugging.rules.outcome import Unit
from mugging.scenario import fields as f

MAX_STEPS = 10
MAX_NAMES = 20
"""The most conditions in a file, and the most names in one step's `let`."""

MAX_OWN_VALUES = 12
"""The most entries in `[values]`. The GM is asked for each."""

Goal = Literal["next", "standing", "knocked_out"]

_ROLLERS = Words({"attacker": "attacker", "thief": "attacker", "victim": "victim"})
_GOALS = Words.of(get_args(Goal))
_UNITS = Words({spelling: unit for unit in get_args(Unit) for spelling in (unit, unit.removesuffix("s"))})


def _as_formula(value: object) -> object:
    """A bare number, `true` or `false` is a formula too."""
    return str(value).lower() if isinstance(value, int) else value


def _plain_text(text: str) -> str:
    """`text` on one line. A character that could act on a terminal, or reorder the text, is refused."""
    text = " ".join(text.split())
    if one_line(text) != text:
        raise MuggingError("control_character", value=quoted(next(c for c in text if one_line(c) != c)))
    return text


def _not_blank(text: str) -> str:
    if not text:
        raise MuggingError("blank")
    return text


_PLAIN, _NOT_BLANK = AfterValidator(_plain_text), AfterValidator(_not_blank)

Typed = Annotated[str, BeforeValidator(_as_formula)]
"""A formula as it was typed. It is checked later, when the names that it may use are known."""

Label = Annotated[str, Field(max_length=60), _PLAIN, _NOT_BLANK]
Sentence = Annotated[str, Field(max_length=300), _PLAIN, _NOT_BLANK]
ReadGoal = Annotated[Goal, BeforeValidator(_GOALS.read)]


class Head(Model):
    """The top level. Each value, condition and step is read by its own model afterwards."""

    version: f.FormatVersion = 1
    name: Label
    description: Annotated[str, Field(max_length=2000), _PLAIN] = ""
    at_zero: f.ZeroHpRule = "deaths_door"
    values: Annotated[dict[str, object], Field(max_length=MAX_OWN_VALUES)] = Field(default={})
    conditions: Annotated[dict[str, object], Field(max_length=MAX_NAMES)] = Field(default={})
    step: Annotated[list[object], Field(max_length=MAX_STEPS)] = Field(default=[])


class Condition(Model):
    """What bars a mugging, and the words for its being `met` and `broken`. It counts only while `on`."""

    on: f.YesOrNo = True
    broken_when: Typed
    met: Sentence | None = None
    broken: Sentence | None = None


class AnyStep(Model):
    """What every step may have: names of its own, which later steps may use too."""

    kind: str
    let: Annotated[dict[str, Typed], Field(max_length=MAX_NAMES)] = Field(default={})


class AttackStep(AnyStep):
    """A d20 to hit."""

    bonus: Typed = "0"
    armor_class: Typed = "ac_from_behind"


class DiceStep(AnyStep):
    """A step whose total is its dice × `times` + `plus`."""

    lines: ClassVar[tuple[str, ...]]
    """The keys that its `wording` may have."""

    times: Typed = "1"
    plus: Typed = "0"
    wording: dict[str, Sentence] = Field(default={})


class DamageStep(DiceStep):
    """The blow, and the part of it that is `real`. With `heals_every`, the rest stays on the victim."""

    lines = ("rolled", "real")

    dice: Typed
    divide_by: Typed = "1"
    real: Typed = "blow"
    heals_every: f.HealsEvery | None = None


class CheckStep(DiceStep):
    """A roll against a target or, with no dice, a threshold."""

    lines = ("rolled", "passed", "failed", "passed_without_roll", "failed_without_roll")

    id: str | None = None
    name: Label | None = None
    by: Annotated[Literal["attacker", "victim"], BeforeValidator(_ROLLERS.read)]
    dice: Typed | None = None
    at_least: Typed | None = None
    at_most: Typed | None = None
    passes_when: Typed | None = None
    fails_when: Typed | None = None
    if_passed: ReadGoal | None = None
    if_failed: ReadGoal | None = None

    @property
    def goals(self) -> tuple[Goal, Goal]:
        """Where passing and failing lead. By default, a check in the victim's favour leaves them up."""
        if self.by == "victim":
            return self.if_passed or "standing", self.if_failed or "next"
        return self.if_passed or "next", self.if_failed or "standing"

    def endings(self, *, is_last: bool) -> list[Goal]:
        """The `goals`, but after the last check `next` means a knockout."""
        return ["knocked_out" if is_last and goal == "next" else goal for goal in self.goals]


class KnockoutStep(DiceStep):
    """How long a knockout lasts."""

    lines = ("rolled",)

    dice: Typed
    divide_by: Typed = "1"
    unit: Annotated[Unit, BeforeValidator(_UNITS.read)] = "rounds"


FORMULA_KEYS = (
    *("bonus", "armor_class", "dice", "times", "plus", "divide_by", "real"),
    *("at_least", "at_most", "passes_when", "fails_when"),
)
"""The keys of a step that hold a formula, besides those in its `let`."""

KINDS: dict[str, type[AnyStep]] = {
    "attack": AttackStep,
    "damage": DamageStep,
    "check": CheckStep,
    "knockout": KnockoutStep,
}
"""The kinds of step, in the order in which they must come."""
