"""Reads the text of a rule file into its parts, and checks their keys and their order."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, TypeVar

from mugging.errors import MuggingError, quoted, shortened
from mugging.formulas.program import read_name
from mugging.parsing import documents, limits
from mugging.parsing.model import Model, key_words
from mugging.parsing.text import DASHES, Words, fold, yes_or_no
from mugging.rulefile.faults import Faults
from mugging.rulefile.model import KINDS, AnyStep, CheckStep, Condition, Head
from mugging.rulefile.own_values import read_values
from mugging.rules.conditions import ON_BY_DEFAULT, STANDARD, UNWAIVABLE
from mugging.scenario.model import SECTIONS
from mugging.scenario.own_values import OwnValue

MAX_CHARS = 20_000
"""The longest rule file. The built-in ones are about a tenth of this."""

MAX_VALUES = 1_000
"""The most commas and opening brackets. This leaves room for the rest of a request's `scenario`."""

AnyModel = TypeVar("AnyModel", bound=Model)

_KINDS = Words.of(KINDS)
_STANDARD = Words.of(STANDARD)
_UNWAIVABLE = Words.of(UNWAIVABLE)


class Document(NamedTuple):
    """A rule file whose keys are all in order. Its formulas have not been read yet."""

    head: Head
    written_conditions: dict[str, Condition]
    steps: list[AnyStep]
    values: dict[str, OwnValue]

    @property
    def conditions(self) -> dict[str, Condition]:
        """The conditions that are switched on."""
        return {code: condition for code, condition in self.written_conditions.items() if condition.on}


def read_document(text: str, faults: Faults) -> Document | None:
    """The parts of the rule file in `text`, or None after adding its mistakes to `faults`."""
    with faults.at(""):
        head = _read_head(_parse(text))
        values = read_values(head.values, faults)
        conditions = _read_conditions(head, faults)
        steps = []
        for number, data in enumerate(head.step, 1):
            with faults.at(f"step.{number}"):
                steps.append(_read_step(data))
        if not faults.found:
            _check_order(steps)
            return Document(head, conditions, steps, values)
    return None


def _parse(text: str) -> dict[str, object]:
    if len(text) > MAX_CHARS:
        raise MuggingError("rule_too_long", limit=MAX_CHARS)
    limits.check_values(text, MAX_VALUES)
    text = text.removeprefix("\ufeff")
    try:
        return documents.parse(text, decimal=str)
    except MuggingError:
        # A word processor curls quotes and lengthens minus signs. Only a file that fails is mended.
        plain = re.sub(rf"(?<==) *{DASHES.pattern}(?=\d)", " -", re.sub("[“”„]", '"', text))
        with suppress(MuggingError):
            return documents.parse(re.sub("[‘’]", "'", plain), decimal=str)
        raise


def _read_head(data: dict[str, object]) -> Head:
    if documents.is_actor(data) or data.keys() & SECTIONS:
        raise MuggingError("not_rule_file")
    Head.read({"name": "-", "version": data.get("version", 1)})  # A later version may have other keys.
    if isinstance(data.get("step"), dict):
        raise MuggingError("step_brackets", "step")
    return _read(Head, data)


def _read(model: type[AnyModel], data: dict[str, object]) -> AnyModel:
    """Validate `data`. For an unknown key, say where it belongs or which keys there are."""
    for typed in data:
        if typed in model.__pydantic_fields__ or key_words(model).get(typed):
            continue
        if key_words(Head).get(typed):
            raise MuggingError("rule_key_late", shortened(typed))
        hint = key_words(model).hint(typed, "key")
        raise MuggingError("rule_key", shortened(typed), keys=", ".join(model.model_fields), **hint)
    return model.model_validate(data)


def _read_conditions(head: Head, faults: Faults) -> dict[str, Condition]:
    written: dict[str, Condition] = {}
    for typed, value in head.conditions.items():
        with faults.at(f"conditions.{shortened(typed)}"):
            code = _STANDARD.get(typed) or read_name(typed)
            if key_words(Head).get(code) not in (None, "values"):  # A condition may be called `values`.
                raise MuggingError("rule_key_late")
            if _UNWAIVABLE.get(code):
                raise MuggingError("condition_fixed")
            if fold(code) in map(fold, written):
                raise MuggingError("repeated_key")
            written[code] = _read_condition(code, value)
    for code in ON_BY_DEFAULT:
        written.setdefault(code, _read_condition(code, True))
    return written


def _read_condition(code: str, value: object) -> Condition:
    """A condition is a table, or only its formula, or on or off."""
    if isinstance(value, dict):
        is_only_reworded = code in STANDARD and "broken_when" not in map(key_words(Condition).get, value)
        return _read(Condition, value | {"broken_when": STANDARD[code]} if is_only_reworded else value)
    try:
        is_on = yes_or_no(value)
    except MuggingError:
        return Condition.model_validate({"broken_when": value})
    if code not in STANDARD:
        raise MuggingError("unknown_condition", choices=", ".join(STANDARD))
    return Condition(on=is_on, broken_when=STANDARD[code])


def _read_step(data: object) -> AnyStep:
    if not isinstance(data, dict):
        raise MuggingError("not_object", value=quoted(data))
    typed = next((value for key, value in data.items() if fold(key) == "kind"), None)
    kind = _KINDS.get(typed)
    if kind is None:
        raise MuggingError("step_kind", "kind", choices=", ".join(KINDS))
    step = _read(KINDS[kind], data).model_copy(update={"kind": kind})
    if isinstance(step, CheckStep):
        _check_what_decides(step)
    return step


def _check_what_decides(step: CheckStep) -> None:
    targets = [key for key in ("at_least", "at_most") if getattr(step, key) is not None]
    if step.dice is not None:
        if len(targets) != 1:
            raise MuggingError("check_target", "at_most" if targets else "at_least")
        return
    has_one_threshold = (step.passes_when is None) != (step.fails_when is None)
    if targets or step.model_fields_set & {"times", "plus"} or not has_one_threshold:
        raise MuggingError("check_dice", "dice")


def _check_order(steps: list[AnyStep]) -> None:
    order = list(KINDS)
    for number, (before, step) in enumerate(pairwise(steps), 2):
        if order.index(step.kind) < order.index(before.kind) or before.kind == step.kind != "check":
            raise MuggingError("step_order", f"step.{number}.kind", kind=step.kind, before=before.kind)
    if not steps or steps[-1].kind != "knockout":
        raise MuggingError("no_knockout", "step")

    for number, (step, after) in enumerate(pairwise(steps), 1):
        if isinstance(step, CheckStep):
            is_last = after.kind == "knockout"
            passed, failed = step.endings(is_last=is_last)
            field = f"step.{number}.{'if_failed' if step.if_failed else 'if_passed'}"
            if passed == failed:
                raise MuggingError("check_decides_nothing", field)
            if not is_last and "next" not in (passed, failed):
                raise MuggingError("step_not_reached", field, step=number + 1)
