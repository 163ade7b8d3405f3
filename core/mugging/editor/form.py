"""A rule file as the editor's form holds it."""

from functools import cache

from typing_extensions import TypedDict

from mugging.editor.notes import notes_in
from mugging.editor.sums import Term, split_cap, terms_of
from mugging.rulefile.document import Document, read_document
from mugging.rulefile.faults import Faults
from mugging.rulefile.model import AnyStep, Condition
from mugging.rules.conditions import STANDARD
from mugging.rulesets import RULESETS, text_of_ruleset

OWN_CONDITION = "own"
TARGETS = ("at_least", "at_most")


class Part(TypedDict):
    """The top of a rule, one condition or one step. What is blank or left out has its default.

    Attributes:
        kind: `head`; a standard condition's code, or `own`; or the kind of step.
        values: What was typed or chosen, by the keys of the layout.
        sums: The numbers that are given as terms, by the keys of the layout.
    """

    kind: str
    values: dict[str, str]
    sums: dict[str, list[Term]]


class RuleForm(TypedDict):
    """A whole rule set. It may be half typed."""

    head: Part
    conditions: list[Part]
    steps: list[Part]


def form_of(text: str) -> RuleForm:
    """The form for the rule file in `text`. Any mistakes in its formulas and wording stay in it.

    Raises:
        MuggingError: The file's keys or its steps are not in order.
    """
    document = _document(text)
    # A built-in file's comments explain its numbers, and would be wrong once those are changed.
    notes = {} if text in map(text_of_ruleset, RULESETS) else notes_in(text)
    head = document.head.model_dump(include={"name", "description", "at_zero"})
    conditions = dict(document.written_conditions)
    for code, formula in STANDARD.items():
        conditions.setdefault(code, Condition(on=False, broken_when=formula))
    steps = [step_part(step) for step in document.steps]
    for number, step in enumerate(steps, 1):
        for key, line in stock_wording(step).items():
            if step["values"].get(key) == line:
                del step["values"][key]
        step["values"] |= {"notes": notes[number]} if number in notes else {}
    return {
        "head": {"kind": "head", "values": head | ({"notes": notes[0]} if 0 in notes else {}), "sums": {}},
        "conditions": [_condition_part(code, condition) for code, condition in conditions.items()],
        "steps": steps,
    }


def _document(text: str) -> Document:
    faults = Faults()
    document = read_document(text, faults)
    if document is None:
        raise faults.found[0]
    return document


def _condition_part(code: str, condition: Condition) -> Part:
    values = condition.model_dump(exclude_none=True) | {"on": "yes" if condition.on else ""}
    if code not in STANDARD:
        return {"kind": OWN_CONDITION, "values": values | {"name": code.replace("_", " ")}, "sums": {}}
    if values["broken_when"] == STANDARD[code]:
        del values["broken_when"]
    return {"kind": code, "values": values, "sums": {}}


def step_part(step: AnyStep) -> Part:
    """One step, as the form holds it."""
    values = step.model_dump(exclude={"kind"}, exclude_defaults=True)
    if "heals_every" in values:
        values["heals_every"] = str(values["heals_every"])
    values |= {f"wording.{key.lower()}": line for key, line in values.pop("wording", {}).items()}
    if names := values.pop("let", None):
        values["let"] = "\n".join(f"{name} = {formula}" for name, formula in names.items())
    sums: dict[str, str] = {key: values.pop(key) for key in ("bonus", "plus") if key in values}
    for key in values.keys() & TARGETS:
        values["compare"] = key
        sums["target"], values["most"] = split_cap(values.pop(key))
    return {"kind": step.kind, "values": values, "sums": {key: terms_of(each) for key, each in sums.items()}}


def stock_wording(step: Part) -> dict[str, str]:
    """The wording of the built-in step that is just like `step`, if there is one.

    That wording spells out the step's arithmetic, such as "a quarter of the blow", and would be false once
    the step is changed. So the form leaves it out, and it is written back only while the step still matches.
    """
    twin = next((each for each in _built_in_steps() if _workings(each) == _workings(step)), None)
    return {key: line for key, line in (twin["values"] if twin else {}).items() if _is_wording(key)}


@cache
def _built_in_steps() -> list[Part]:
    return [step_part(step) for ruleset in RULESETS for step in _document(text_of_ruleset(ruleset)).steps]


def _is_wording(key: str) -> bool:
    return key.startswith("wording.")


def _workings(step: Part) -> object:
    values = {key: value for key, value in step["values"].items() if value and not _is_wording(key)}
    values.pop("notes", None)
    sums = {
        key: filled for key, terms in step["sums"].items() if (filled := [t for t in terms if t["amount"]])
    }
    return step["kind"], values, sums
