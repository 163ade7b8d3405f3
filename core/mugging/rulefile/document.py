"""Reads the text of a rule file into its parts, and checks their keys and their order."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from mugging.errors import MuggingError, quoted, shortened
from mugging.formulas.program import read_name
from mugging.parsing import documents, limits
from mugging.parsing.model import key_words
from mugging.parsing.text import DASHES, Words, fold, yes_or_no
from mugging.rulefile.faults import Faults
from mugging.rulefile.model import KINDS, AnyStep, CheckStep, Condition, Head
from mugging.rulefile.own_values import read_values
from mugging.rulefile.tables import has_unknown_key, read_table
from mugging.rules.conditions import ON_BY_DEFAULT, STANDARD, UNWAIVABLE
from mugging.scenario.model import SECTIONS
from mugging.scenario.own_values import OwnValue

MAX_CHARS = 20_000
"""The longest rule file. The built-in ones are about a tenth of this."""

MAX_VALUES = 1_000
"""The most commas and opening brackets. This leaves room for the rest of a request's `scenario`."""

_KINDS = Words.of(KINDS)
_STANDARD = Words.of(STANDARD)
_UNWAIVABLE = Words.of(UNWAIVABLE)


class Document(NamedTuple):
    """The parts of a rule file. Its formulas have not been read yet."""

    head: Head
    written_conditions: dict[str, Condition]
    steps: list[AnyStep]
    values: dict[str, OwnValue]

    @property
    def conditions(self) -> dict[str, Condition]:
        """The conditions that are switched on."""
        return {code: condition for code, condition in self.written_conditions.items() if condition.on}


def read_document(text: str, faults: Faults) -> Document | None:
    """The parts of the rule file in `text`. Its mistakes are added to `faults`.

    A mistaken key has a placeholder. The result is None if the file or the order of its steps is unclear.
    """
    with faults.at(""):
        head = _read_head(_parse(text), faults)
        has_steps = head.step or all(fault.field != "step" for fault in faults.found)
        values = read_values(head.values, faults)
        conditions = _read_conditions(head, faults)
        steps = []
        for number, data in enumerate(head.step, 1):
            with faults.at(f"step.{number}"):
                steps.append(_read_step(data, f"step.{number}", faults))
        if has_steps and len(steps) == len(head.step):
            _check_order(steps)
            _check_goals(steps, faults)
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


def _read_head(data: dict[str, object], faults: Faults) -> Head:
    if documents.is_actor(data) or data.keys() & SECTIONS:
        raise MuggingError("not_rule_file")
    Head.read({"name": "-", "version": data.get("version", 1)})  # A later version may have other keys.
    if isinstance(data.get("step"), dict):
        raise MuggingError("step_brackets", "step")
    return read_table(Head, data, "", faults)


def _read_conditions(head: Head, faults: Faults) -> dict[str, Condition]:
    written: dict[str, Condition] = {}
    for typed, value in head.conditions.items():
        with faults.at(field := f"conditions.{shortened(typed)}"):
            code = _STANDARD.get(typed) or read_name(typed)
            if key_words(Head).get(code) not in (None, "values"):  # A condition may be called `values`.
                raise MuggingError("rule_key_late")
            if _UNWAIVABLE.get(code):
                raise MuggingError("condition_fixed")
            if fold(code) in map(fold, written):
                raise MuggingError("repeated_key")
            written[code] = _read_condition(code, value, field, faults)
    for code in ON_BY_DEFAULT:
        written.setdefault(code, Condition(broken_when=STANDARD[code]))
    return written


def _read_condition(code: str, value: object, field: str, faults: Faults) -> Condition:
    """A condition is a table, or only its formula, or on or off."""
    if isinstance(value, dict):
        is_only_reworded = code in STANDARD and "broken_when" not in map(key_words(Condition).get, value)
        table = value | {"broken_when": STANDARD[code]} if is_only_reworded else value
        return read_table(Condition, table, field, faults)
    try:
        is_on = yes_or_no(value)
    except MuggingError:
        return read_table(Condition, {"broken_when": value}, field, faults)
    if code not in STANDARD:
        raise MuggingError("unknown_condition", choices=", ".join(STANDARD))
    return Condition(on=is_on, broken_when=STANDARD[code])


def _read_step(data: object, field: str, faults: Faults) -> AnyStep:
    if not isinstance(data, dict):
        raise MuggingError("not_object", value=quoted(data))
    typed = next((value for key, value in data.items() if fold(key) == "kind"), None)
    kind = _KINDS.get(typed)
    if kind is None:
        raise MuggingError("step_kind", "kind", choices=", ".join(KINDS))
    step = read_table(KINDS[kind], data, field, faults).model_copy(update={"kind": kind})
    if not isinstance(step, CheckStep):
        return step
    with faults.at(field):
        if not has_unknown_key(CheckStep, data):
            _check_what_decides(step)
            return step
    return step.model_copy(update={"dice": step.dice or "1"})  # With dice, any other key makes sense.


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


def _check_goals(steps: list[AnyStep], faults: Faults) -> None:
    for number, (step, after) in enumerate(pairwise(steps), 1):
        if isinstance(step, CheckStep):
            is_last = after.kind == "knockout"
            passed, failed = step.endings(is_last=is_last)
            field = f"step.{number}.{'if_failed' if step.if_failed else 'if_passed'}"
            if passed == failed:
                faults.add(MuggingError("check_decides_nothing", field))
            elif not is_last and "next" not in (passed, failed):
                faults.add(MuggingError("step_not_reached", field, step=number + 1))
