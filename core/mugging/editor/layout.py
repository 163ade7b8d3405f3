"""What the editor shows: its fields and the choices in its menus. Each `label` is the key of a message."""

import json
import tomllib
from functools import cache
from typing import Literal, get_args

from typing_extensions import TypedDict

from mugging.editor import criteria
from mugging.editor.form import OWN_CONDITION, RuleForm, form_of, is_wording, step_part
from mugging.editor.parts import TARGETS, Part, part_of
from mugging.editor.sums import CASES, MULTIPLES
from mugging.messages import RULE_FILES, catalogue
from mugging.parsing.package_files import package_text
from mugging.rulefile.model import KINDS, CheckStep, DiceStep, Goal
from mugging.rules.conditions import STANDARD
from mugging.rules.outcome import Unit
from mugging.scenario.fields import ZeroHp
from mugging.scenario.own_values import About

Input = Literal["text", "lines", "formula", "menu", "menu_or_formula", "sum", "criteria"]

_BLANK = 'name = "Blank"\n[[step]]\nkind = "knockout"\ndice = "1d6"'


class Choice(TypedDict):
    """One line of a menu."""

    value: str
    label: str


class Control(TypedDict):
    """One field of a part.

    Attributes:
        choices: Its menu. For a sum, what each term may depend on. For criteria, the subjects of a clause
            that need no comparison.
        numbers: For criteria, the subjects that are compared.
        if_blank: What it is while it is blank, if that can be shown.
        shown: `if_set` is folded away while it is blank, and `folded` always.
    """

    key: str
    label: str
    input: Input
    choices: list[Choice]
    numbers: list[Choice]
    if_blank: str
    shown: Literal["always", "if_set", "folded"]


class Starter(TypedDict):
    """A part that the editor can add."""

    label: str
    part: Part


class Example(TypedDict):
    """A rule set to start from. The messages `editor.example.<id>.name` and `.about` present it."""

    id: str
    form: RuleForm


class Layout(TypedDict):
    """All that the editor needs in order to draw any form.

    Attributes:
        controls: By the `kind` of a part. The steps are in the order in which they must come.
        steps: A new step of each kind that a rule set can do without.
        checks: The kinds of check.
        own_checks: The kinds of check against one of the rule's own numbers, which is to be their target.
        values: A new value of each kind.
        signs: How a clause may compare.
        sizes: What it may compare with, besides numbers.
        examples: The rule sets to start from, other than the built-in ones and the `blank` one.
    """

    controls: dict[str, list[Control]]
    steps: list[Starter]
    checks: list[Starter]
    own_checks: list[Part]
    values: list[Part]
    signs: list[Choice]
    sizes: list[Choice]
    blank: RuleForm
    examples: list[Example]


def _menu(prefix: str, *values: str) -> list[Choice]:
    return [{"value": value, "label": f"{prefix}.{value or 'blank'}"} for value in values]


def _control(kind: str, key: str, input: Input, choices: list[Choice] | None = None) -> Control:
    field = KINDS[kind].model_fields.get(key) if kind in KINDS else None
    default = field.default if field and isinstance(field.default, str) else ""
    own_label = f"editor.field.{kind}.{key}"
    return {
        "key": key,
        "label": own_label if own_label in catalogue(RULE_FILES) else f"editor.field.{key}",
        "input": input,
        "choices": _menu("editor.per", "", *CASES, *MULTIPLES) if input == "sum" else choices or [],
        "numbers": [],
        "if_blank": default,
        "shown": "always",
    }


def _terms(*formulas: str) -> list[Choice]:
    """A menu of names, in the words that the guide has for them."""
    own_words = catalogue(RULE_FILES)
    labels = (f"term.{each}" if f"term.{each}" in own_words else f"editor.term.{each}" for each in formulas)
    return [{"value": value, "label": label} for value, label in zip(formulas, labels, strict=True)]


def _criteria(kind: str, key: str, if_blank: str) -> Control:
    """The control for a condition or a shortcut. `editor.clause.<if_blank>` says what no clause means."""
    is_condition = key == "broken_when"
    flags: list[Choice] = [
        {"value": prefix + flag, "label": f"{label}.{flag}"}
        for flag in criteria.FLAGS
        for prefix, label in (("", "term"), ("not ", "formula.opposite"))
    ]
    choices: list[Choice] = [
        {"value": "", "label": f"editor.clause.{if_blank}"},
        *flags,
        {"value": criteria.FORMULA, "label": f"editor.clause.{'false' if is_condition else 'true'}"},
    ]
    numbers = _terms(*(() if is_condition else criteria.AFTER_DAMAGE), *criteria.NUMBERS)
    return {**_control(kind, key, "criteria", choices), "numbers": numbers}


def _controls(kind: str, always: list[Control], if_set: dict[str, Input] | None = None) -> list[Control]:
    """The controls of one kind of part: its main ones, those in `if_set`, and those that every step has."""
    rare = [
        _criteria(kind, key, "never" if kind == "check" else "usual")
        if input == "criteria"
        else _control(kind, key, input)
        for key, input in (if_set or {}).items()
    ]
    model = KINDS.get(kind)
    if model:
        lines = model.lines if issubclass(model, DiceStep) else ()
        rare += [_control(kind, "let", "lines"), *(_control(kind, f"wording.{key}", "text") for key in lines)]
    if model or kind == "head":
        rare.append(_control(kind, "notes", "lines"))
    for control in rare:
        control["shown"] = "folded" if control["key"] in ("id", "name") else "if_set"
    return always + rare


def _head_and_conditions() -> dict[str, list[Control]]:
    head = [
        _control("head", "name", "text"),
        _control("head", "description", "lines"),
        _control("head", "at_zero", "menu", _menu("zero_hp", *get_args(ZeroHp))),
    ]
    own = [_criteria(OWN_CONDITION, "broken_when", "choose")]
    words: dict[str, Input] = {"met": "text", "broken": "text"}
    return {
        "head": _controls("head", head),
        **{code: _controls(code, [], {"broken_when": "criteria", **words}) for code in STANDARD},
        OWN_CONDITION: _controls(OWN_CONDITION, own, {**words, "name": "text"}),
    }


def _values() -> dict[str, list[Control]]:
    def controls(kind: str, *own: Control) -> list[Control]:
        about = _control(kind, "about", "menu", _menu("editor.about", *get_args(About)))
        return _controls(kind, [_control(kind, "label", "text"), about, *own], {"name": "text"})

    return {
        "number": controls("number", *(_control("number", key, "text") for key in ("min", "max", "default"))),
        "yes_no": controls(
            "yes_no", _control("yes_no", "default", "menu", _menu("editor.answer", "no", "yes"))
        ),
    }


def _steps() -> dict[str, list[Control]]:
    def formulas(*values: str) -> list[Choice]:
        return _menu("editor.formula", *values)

    by_size = "weapon_damage_large if size >= large else weapon_damage"
    goals = _menu("editor.goal", "", *get_args(Goal))
    armor_classes = formulas(
        *("ac_from_behind", "ac_bare_head", "ac_full"),
        *("ac_from_behind if helmet else ac_bare_head", "ac_full if aware else ac_from_behind"),
    )
    attack = [
        _control("attack", "bonus", "sum"),
        _control("attack", "armor_class", "menu_or_formula", armor_classes),
    ]
    damage = [
        _control(
            "damage", "dice", "menu_or_formula", formulas("weapon_damage", by_size, "1 if sap else 1d3")
        ),
        _control("damage", "plus", "sum"),
        _control("damage", "real", "menu_or_formula", formulas("blow", "blow // 2", "blow // 4", "0")),
        _control("damage", "heals_every", "menu_or_formula", _menu("editor.heals", "", "1", "5", "10", "60")),
    ]
    check = [
        _control("check", "name", "text"),
        _control("check", "by", "menu", _menu("editor.by", "attacker", "victim")),
        _control("check", "dice", "formula"),
        _control("check", "plus", "sum"),
        _control("check", "compare", "menu", _menu("editor.compare", *TARGETS)),
        _control("check", "target", "sum"),
    ]
    knockout = [
        _control("knockout", "dice", "formula"),
        _control("knockout", "unit", "menu", _menu("editor.unit", *get_args(Unit))),
        _control("knockout", "plus", "sum"),
    ]
    scaled: dict[str, Input] = {"times": "formula", "divide_by": "formula"}
    rare: dict[str, Input] = {"most": "formula", "times": "formula"}
    rare |= dict.fromkeys(("passes_when", "fails_when"), "criteria")
    rare |= {"if_passed": "menu", "if_failed": "menu", "id": "text"}
    controls = {
        "attack": _controls("attack", attack),
        "damage": _controls("damage", damage, scaled),
        "check": _controls("check", check, rare),
        "knockout": _controls("knockout", knockout, scaled),
    }
    for control in controls["check"]:
        if control["key"].startswith("if_"):
            control["choices"] = goals
    return controls


def _example(id: str, text: str) -> Example:
    """An example, without the words and notes that would be false once the GM has changed it."""
    form = form_of(text)
    for part in (form["head"], *form["conditions"], *form["steps"]):
        for key in [*part["values"]]:
            if is_wording(key) or key in ("description", "met", "broken", "notes"):
                del part["values"][key]
    return {"id": id, "form": form}


@cache
def layout() -> Layout:
    """The editor's layout."""
    kinds = tomllib.loads(package_text(__name__, "checks.toml"))
    checks: list[Starter] = [
        {"label": f"editor.check.{key}", "part": step_part(CheckStep.read({"kind": "check", **step}), {})}
        for key, step in kinds.items()
    ]
    steps = [
        part_of("attack", {}, {}),
        part_of("damage", {"dice": "weapon_damage", "plus": "strength_and_magic"}, {}),
        checks[0]["part"],
    ]
    values = [
        part_of("number", {"about": "victim", "min": 1, "max": 20}, {}),
        part_of("yes_no", {"about": "victim", "default": "no"}, {}),
    ]
    examples = json.loads(package_text(__name__, "examples.json"))
    return {
        "controls": _head_and_conditions() | _values() | _steps(),
        "steps": [{"label": f"editor.add.{part['kind']}", "part": part} for part in steps],
        "checks": checks,
        "own_checks": [part_of("check", {"dice": "1d20", "compare": key}, {}) for key in TARGETS],
        "values": values,
        "signs": _menu("editor.sign", *criteria.SIGNS),
        "sizes": _terms(*criteria.SIZES),
        "blank": form_of(_BLANK),
        "examples": [_example(id, text) for id, text in examples.items()],
    }
