"""A rule file as the editor's form holds it."""

from functools import cache
from typing import NotRequired

from typing_extensions import TypedDict

from mugging.editor.notes import notes_in
from mugging.editor.parts import CRITERIA, SUMS, TARGETS, Part, in_menus, on_one_line, part_of
from mugging.editor.sums import OwnKinds
from mugging.rulefile.document import read_document
from mugging.rulefile.faults import Faults
from mugging.rulefile.model import AnyStep, Condition
from mugging.rulefile.own_values import as_data
from mugging.rulefile.stock import stock_documents, without_false_words
from mugging.rules.conditions import STANDARD
from mugging.rulesets import RULESETS, text_of_ruleset
from mugging.scenario.own_values import OwnValue

OWN_CONDITION = "own"


class RuleForm(TypedDict):
    """A whole rule set. It may be half typed.

    Attributes:
        file: The valid file that it was read from. Until the form is changed, that file is what it gives.
    """

    head: Part
    values: NotRequired[list[Part]]
    conditions: list[Part]
    steps: list[Part]
    file: NotRequired[str]


def form_of(text: str) -> RuleForm:
    """The form for the rule file in `text`. Any mistakes in its formulas and wording stay in it.

    Raises:
        MuggingError: The file's keys or its steps are not in order.
    """
    faults = Faults()
    document = read_document(text, faults)
    if document is None or faults.found:
        raise faults.found[0]
    document = without_false_words(document)
    own = {name: value.kind for name, value in document.values.items()}
    conditions = dict(document.written_conditions)
    for code, formula in STANDARD.items():
        conditions.setdefault(code, Condition(on=False, broken_when=formula))

    head = part_of("head", document.head.model_dump(include={"name", "description", "at_zero"}), own)
    steps = [step_part(step, own) for step in document.steps]
    for step in steps:
        for key, line in stock_wording(step).items():
            if step["values"].get(key) == line:
                del step["values"][key]
    # A built-in file's comments explain its numbers, and would be wrong once those are changed.
    notes = {} if text in map(text_of_ruleset, RULESETS) else notes_in(text)
    for number, part in enumerate([head, *steps]):
        part["values"] |= {"notes": notes[number]} if number in notes else {}
    return {
        "head": head,
        "values": list(map(_value_part, document.values.values())),
        "conditions": [_condition_part(code, condition, own) for code, condition in conditions.items()],
        "steps": steps,
    }


def _value_part(value: OwnValue) -> Part:
    typed = {key: each for key, each in as_data(value).items() if each is not None} | {"key": value.name}
    if value.kind == "yes_no":
        typed["default"] = "yes" if value.default else "no"
    return part_of(value.kind, typed, {})


def _condition_part(code: str, condition: Condition, own: OwnKinds) -> Part:
    typed = condition.model_dump(exclude_none=True) | {"on": "yes" if condition.on else ""}
    if code not in STANDARD:
        return part_of(OWN_CONDITION, typed | {"name": code}, own)
    if typed["broken_when"] == STANDARD[code]:
        del typed["broken_when"]
    return part_of(code, typed, own)


def step_part(step: AnyStep, own: OwnKinds) -> Part:
    """One step, as the form holds it."""
    typed = step.model_dump(exclude={"kind", "let"}, exclude_defaults=True)
    typed |= {f"wording.{key.lower()}": line for key, line in typed.pop("wording", {}).items()}
    for key in typed.keys() & TARGETS:
        typed |= {"compare": key, "target": typed.pop(key)}
    part = part_of(step.kind, typed, own)
    if step.let:
        part["values"]["let"] = "\n".join(on_one_line(f"{name} = {each}") for name, each in step.let.items())
    return part


def stock_wording(step: Part) -> dict[str, str]:
    """The wording of the built-in step that is just like `step`, if there is one.

    That wording spells out the step's arithmetic, such as "a quarter of the blow", and would be false once
    the step is changed. So the form leaves it out, and it is written back only while the step still matches.
    """
    workings = _workings(step)
    twin = next((each for each, its_workings in _built_in_steps() if its_workings == workings), None)
    return {key: line for key, line in (twin["values"] if twin else {}).items() if is_wording(key)}


@cache
def _built_in_steps() -> list[tuple[Part, object]]:
    parts = (step_part(step, {}) for _, document in stock_documents() for step in document.steps)
    return [(part, _workings(part)) for part in parts]


def is_wording(key: str) -> bool:
    """Whether `key` holds one of a step's lines."""
    return key.startswith("wording.")


def _workings(step: Part) -> object:
    typed = {key: value for key, value in step["values"].items() if value and not is_wording(key)}
    typed.pop("notes", None)
    formulas = {key: typed.pop(key) for key in CRITERIA if key in typed}
    as_menus = part_of("", formulas, {})
    return step["kind"], typed, [in_menus(as_menus, key) or in_menus(step, key) for key in (*SUMS, *CRITERIA)]
