"""The values that a rule file declares for itself, and the answers that a scenario gives for them."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from mugging.errors import MuggingError, quoted, shortened
from mugging.parsing.text import Words, as_text, fold, whole, yes_or_no
from mugging.scenario.fields import Name

About = Literal["thief", "victim", "blow"]

PREFIX = "values."
"""Starts the dotted key of every own value."""

_MOST_GIVEN = 200

_folded = lru_cache(maxsize=1024)(fold)  # A roster looks each name up again for every pair.


def as_answer(typed: object) -> int | str:
    """Any input as a number, a yes or no, or text. Only a rule set can say whether it fits."""
    return typed if isinstance(typed, int) else as_text(typed)


_Given = Annotated[bool | int | str, BeforeValidator(as_answer)]

GivenValues = Annotated[dict[Name, _Given | None], Field(max_length=_MOST_GIVEN)]
"""Answers as typed. Under `NAME`, one is for any rule set. Under `ID.NAME`, it is for that one, and wins."""


class OwnValue(NamedTuple):
    """One entry of a rule file's `[values]`.

    Attributes:
        low: The least that it can be, if it is a number.
        high: The most that it can be.
        default: What it is if no answer is given. It is a `bool` for a yes or no, and only then.
        ruleset: The id of the rule set that declares it. A file that is loaded by itself has none.
    """

    name: str
    about: About
    label: str
    low: int = 0
    high: int = 0
    default: int | None = None
    ruleset: str = ""

    @property
    def kind(self) -> Literal["number", "yes_no"]:
        """What formulas can do with it."""
        return "yes_no" if isinstance(self.default, bool) else "number"

    @property
    def fact(self) -> str:
        """Its dotted key in a scenario with one rule set, such as `values.save_death`."""
        return PREFIX + self.name

    @property
    def key(self) -> str:
        """Its dotted key among several rule sets, such as `values.file.save_death`."""
        return f"{PREFIX}{self.ruleset}.{self.name}"

    @property
    def typical(self) -> int:
        """Its default, or else the middle of its range."""
        return (self.low + self.high) // 2 if self.default is None else self.default

    def read(self, typed: object) -> int:
        """An answer in its clean form.

        Raises:
            MuggingError: It is of the wrong kind, or out of range.
        """
        if self.kind == "yes_no":
            return yes_or_no(typed)
        number = whole(typed)
        if not self.low <= number <= self.high:
            code, limit = ("too_low", self.low) if number < self.low else ("too_high", self.high)
            raise MuggingError(code, value=quoted(typed), limit=limit)
        return number

    def missing(self, field: str) -> MuggingError:
        """The error for its having no answer in `field`."""
        return MuggingError("value_missing", field, label=self.label)


def _is_plain(name: str) -> bool:
    return "." not in name


AnswerFor = Callable[[OwnValue], object]
"""Gives the answer for an own value as it was typed, or None if there is none."""


def answers_in(given: Mapping[str, object]) -> AnswerFor:
    """Finds answers among `GivenValues`. A blank one counts as none."""
    filled = {name: answer for name, answer in given.items() if answer is not None and str(answer).strip()}
    for_any = {_folded(name): answer for name, answer in filled.items() if _is_plain(name)}
    return lambda value: filled.get(value.key.removeprefix(PREFIX), for_any.get(_folded(value.name)))


class Answers(NamedTuple):
    """What one rule set's own values are in one attempt.

    Attributes:
        values: By name. One with a fault gets a placeholder, so that the rule set can still be set up.
        defaulted: Those that got their default.
        faults: Those that are missing or do not fit, each with its error.
    """

    values: dict[str, int]
    defaulted: list[OwnValue]
    faults: dict[OwnValue, MuggingError]


def read_answers(asked: Iterable[OwnValue], answer_for: AnswerFor) -> Answers:
    """Read the answer for each value. One that does not fit is a fault, even if there is a default."""
    answers = Answers({}, [], {})
    for value in asked:
        answers.values[value.name] = value.typical
        if (typed := answer_for(value)) is not None:
            try:
                answers.values[value.name] = value.read(typed)
            except MuggingError as error:
                answers.faults[value] = error.at(value.fact)
        elif value.default is None:
            answers.faults[value] = value.missing(value.fact)
        else:
            answers.defaulted.append(value)
    return answers


def check_names(given: Iterable[str], declared: Iterable[OwnValue]) -> None:
    """Refuse a mistyped name, which would leave a default in force. If nothing is declared, any name passes.

    Raises:
        MuggingError: One of the plain names in `given` is not `declared`, or is given twice.
    """
    names, seen = [value.name for value in declared], set[str]()
    known = Words.of(names)
    for typed in filter(_is_plain, given) if names else ():
        name = known.get(typed)
        if name is None:
            raise MuggingError("unknown_key", PREFIX + shortened(typed), **known.hint(typed, "key"))
        if name in seen:
            raise MuggingError("repeated_key", PREFIX + name)
        seen.add(name)
