"""One part of the editor's form, and how its menus stand for a file's formulas."""

from collections.abc import Mapping
from typing import NotRequired

from typing_extensions import TypedDict

from mugging.editor.criteria import Criteria, chosen, criteria_of, opposite
from mugging.editor.sums import OwnKinds, Term, filled, split_cap, terms_of

TARGETS = ("at_least", "at_most")
SUMS = ("bonus", "plus", "target")
CRITERIA = ("broken_when", "passes_when", "fails_when")


class Part(TypedDict):
    """The top of a rule, or one value, condition or step. What is blank or left out has its default.

    Attributes:
        kind: `head`; `number` or `yes_no`; a standard condition's code, or `own`; or the kind of step.
        values: What was typed or chosen, by the keys of the layout. A value also has a `key`, by which the
            menus of other parts refer to it.
        sums: The numbers that are given as terms, by the keys of the layout.
        criteria: Likewise, what is given as clauses. Those under `broken_when` say when a condition is met.
            A formula under the same key of `values` takes their place.
        as_read: The formulas that `sums` and `criteria` came from. Each is written back until it is changed.
    """

    kind: str
    values: dict[str, str]
    sums: dict[str, list[Term]]
    criteria: NotRequired[dict[str, Criteria]]
    as_read: NotRequired[dict[str, str]]


def part_of(kind: str, typed: Mapping[str, object], own: OwnKinds) -> Part:
    """The part with these values. Those under the keys of `SUMS` and `CRITERIA` go into menus."""
    values = {key: on_one_line(str(value)) for key, value in typed.items()}
    as_read = {key: values.pop(key) for key in (*SUMS, *CRITERIA) if key in values}
    sums = {key: formula for key, formula in as_read.items() if key in SUMS}
    if "target" in sums:
        sums["target"], values["most"] = split_cap(sums["target"])
    criteria = {key: criteria_of(formula, own) for key, formula in as_read.items() if key in CRITERIA}
    return {
        "kind": kind,
        "values": values,
        "sums": {key: terms_of(formula, own) for key, formula in sums.items()},
        "criteria": {key: opposite(each) if key == "broken_when" else each for key, each in criteria.items()},
        "as_read": as_read,
    }


def on_one_line(text: str) -> str:
    """A file's formula may span lines, and a field holds one."""
    return " ".join(text.split())


def in_menus(part: Part, key: str) -> object:
    """What the menus of `key` hold, leaving out blank rows. It is None if that leaves nothing."""
    if terms := filled(part["sums"].get(key, [])):
        return terms, part["values"].get("most", "") if key == "target" else ""
    criteria = part.get("criteria", {}).get(key)
    return (criteria["joined_by"], chosen(criteria)) if criteria and chosen(criteria) else None


def unchanged_formula(part: Part, key: str, own: OwnKinds) -> str | None:
    """The formula that `key` was read from, if its menus are still as they were."""
    typed = part.get("as_read", {}).get(key)
    is_unchanged = typed is not None and in_menus(part_of("", {key: typed}, own), key) == in_menus(part, key)
    return typed if is_unchanged else None
