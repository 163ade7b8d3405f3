"""Reads a rule file's `[values]`, and makes each a name for formulas."""

import ast
from collections.abc import Mapping
from typing import Annotated, get_args

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from mugging.errors import MuggingError, quoted, shortened
from mugging.formulas.formula import ATTACKER, VICTIM, Formula
from mugging.formulas.program import check_name_is_free, read_name
from mugging.parsing.model import Model, key_words
from mugging.parsing.text import Words, fold, whole, yes_or_no
from mugging.rulefile.faults import Faults
from mugging.rulefile.lines import RESERVED
from mugging.rulefile.model import Head, Label
from mugging.rulefile.phrases import Text, phrase
from mugging.rulefile.tables import has_unknown_key, read_table
from mugging.scenario.own_values import About, OwnValue

MAX_SIZE = 1_000_000
"""The furthest from 0 that a value's `min` or `max` may be."""

_ABOUT = Words({**{about: about for about in get_args(About)}, "attacker": "thief"})

_Bound = Annotated[int, Field(ge=-MAX_SIZE, le=MAX_SIZE), BeforeValidator(whole)]


def _read_default(typed: object) -> int:
    """A whole number, or else a yes or no. So `1` is a number."""
    for read in (whole, yes_or_no):
        try:
            return read(typed)
        except MuggingError:
            continue
    raise MuggingError("value_default", value=quoted(typed))


class Declaration(Model):
    """One entry of `[values]`, as it is written."""

    about: Annotated[About, BeforeValidator(_ABOUT.read)]
    label: Label
    min: _Bound | None = None
    max: _Bound | None = None
    default: Annotated[bool | int, BeforeValidator(_read_default)] | None = None


def read_values(written: Mapping[str, object], faults: Faults) -> dict[str, OwnValue]:
    """The values by name. Their mistakes are added to `faults`."""
    values: dict[str, OwnValue] = {}
    for typed, table in written.items():
        with faults.at(field := f"values.{shortened(typed)}"):
            name = read_name(typed)
            if not isinstance(table, dict):
                code = "rule_key_late" if key_words(Head).get(name) else "not_object"
                raise MuggingError(code, value=quoted(table))
            check_name_is_free(name, RESERVED)
            if fold(name) in map(fold, values):
                raise MuggingError("repeated_key")
            values[name] = _read_value(name, table, field, faults)
    return values


def _read_value(name: str, table: dict[str, object], field: str, faults: Faults) -> OwnValue:
    """One value. If its range has a mistake, it is a placeholder that any formula can use."""
    own = Faults()
    declared = read_table(Declaration, table, "", own)
    low, high, default = declared.min, declared.max, declared.default
    value = OwnValue(name, declared.about, declared.label, default=default)
    if value.kind == "yes_no":
        if (low, high) != (None, None):
            own.add(MuggingError("value_yes_no_range", "max" if low is None else "min"))
    elif low is None or high is None:
        value = value._replace(low=1, high=1)
        unread = {fault.field for fault in own.found}
        if "default" not in unread and not has_unknown_key(Declaration, table):
            for key in ("min", "max"):
                if getattr(declared, key) is None and key not in unread:
                    own.add(MuggingError("value_no_range", key))
    elif high < low:
        value = value._replace(low=1, high=1)
        own.add(MuggingError("too_low", "max", value=high, limit=low))
    else:
        value = value._replace(low=low, high=high)
        with own.at("default"):
            value.read(value.typical)
    for fault in own.found:
        faults.add(fault, field)
    return value


def formula_for(value: OwnValue) -> Formula:
    """What its name stands for. A blow's value is the attacker's secret, as the situation modifier is."""
    tree = ast.parse(f"attempt.values[{value.name!r}]", mode="eval").body
    secrets = VICTIM if value.about == "victim" else ATTACKER
    facts = frozenset([value.fact])
    return Formula(value.name, tree, value.kind, value.low, value.high, facts=facts, secrets=secrets)


def described(value: OwnValue) -> Text:
    """A sentence that says what it is about, and what it can be."""
    kind = phrase(f"explain.value.{value.kind}", low=_signed(value.low), high=_signed(value.high))
    return phrase(f"explain.value.{value.about}", label=value.label, kind=kind)


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


class OwnValueData(TypedDict):
    """A value that a rule file asks for.

    Attributes:
        label: Its author's text.
        min: Null for a yes or no, as is `max`.
        default: Null if an answer is required.
    """

    name: str
    about: About
    label: str
    min: int | None
    max: int | None
    default: bool | int | None


def as_data(value: OwnValue) -> OwnValueData:
    """`value`, as a reply gives it."""
    low, high = (value.low, value.high) if value.kind == "number" else (None, None)
    return {
        "name": value.name,
        "about": value.about,
        "label": value.label,
        "min": low,
        "max": high,
        "default": value.default,
    }
