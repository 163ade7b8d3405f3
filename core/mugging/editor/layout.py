"""What the editor shows: its fields and the choices in its menus. Each `label` is the key of a message."""

import tomllib
from functools import cache
from typing import Literal, get_args

from typing_extensions import TypedDict

from mugging.editor.form import OWN_CONDITION, TARGETS, Part, step_part
from mugging.editor.sums import CASES, MULTIPLES
from mugging.messages import RULE_FILES, catalogue
from mugging.parsing.package_files import package_text
from mugging.rulefile.model import KINDS, CheckStep, DiceStep, Goal
from mugging.rules.conditions import STANDARD
from mugging.rules.outcome import Unit
from mugging.scenario.fields import ZeroHp

Input = Literal["text", "lines", "formula", "menu", "menu_or_formula", "sum"]


class Choice(TypedDict):
    """One line of a menu."""

    value: str
    label: str


class Control(TypedDict):
    """One field of a part.

    Attributes:
        choices: Its menu or, for a sum, what each term may depend on.
        if_blank: What it is while it is blank, if that can be shown.
        shown: `if_set` is folded away while it is blank, and `folded` always.
    """

    key: str
    label: str
    input: Input
    choices: list[Choice]
    if_blank: str
    shown: Literal["always", "if_set", "folded"]


class Starter(TypedDict):
    """A part that the editor can add."""

    label: str
    part: Part


class Layout(TypedDict):
    """All that the editor needs in order to draw any form.

    Attributes:
        controls: By the `kind` of a part. The steps are in the order in which they must come.
        steps: A new step of each kind that a rule set can do without.
        checks: The kinds of check.
    """

    controls: dict[str, list[Control]]
    steps: list[Starter]
    checks: list[Starter]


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
        "if_blank": STANDARD.get(kind, "") if key == "broken_when" else default,
        "shown": "always",
    }


def _controls(kind: str, always: list[Control], if_set: dict[str, Input] | None = None) -> list[Control]:
    """The controls of one kind of part: its main ones, those in `if_set`, and those that every step has."""
    rare = [_control(kind, key, input) for key, input in (if_set or {}).items()]
    model = KINDS.get(kind)
    if model:
        lines = model.lines if issubclass(model, DiceStep) else ()
        rare += [_control(kind, "let", "lines"), *(_control(kind, f"wording.{key}", "text") for key in lines)]
    if model or kind == "head":
        rare.append(_control(kind, "notes", "lines"))
    for control in rare:
        control["shown"] = "folded" if control["key"] == "id" else "if_set"
    return always + rare


def _head_and_conditions() -> dict[str, list[Control]]:
    head = [
        _control("head", "name", "text"),
        _control("head", "description", "lines"),
        _control("head", "at_zero", "menu", _menu("zero_hp", *get_args(ZeroHp))),
    ]
    own = [_control(OWN_CONDITION, "name", "text"), _control(OWN_CONDITION, "broken_when", "formula")]
    words: dict[str, Input] = {"met": "text", "broken": "text"}
    return {
        "head": _controls("head", head),
        **{code: _controls(code, [], {"broken_when": "formula", **words}) for code in STANDARD},
        OWN_CONDITION: _controls(OWN_CONDITION, own, words),
    }


def _steps() -> dict[str, list[Control]]:
    def formulas(*values: str) -> list[Choice]:
        return _menu("editor.formula", *values)

    by_size = "weapon_damage_large if size >= large else weapon_damage"
    goals = _menu("editor.goal", "", *get_args(Goal))
    attack = [
        _control("attack", "bonus", "sum"),
        _control(
            "attack", "armor_class", "menu_or_formula", formulas("ac_from_behind", "ac_bare_head", "ac_full")
        ),
    ]
    damage = [
        _control(
            "damage", "dice", "menu_or_formula", formulas("weapon_damage", by_size, "1 if sap else 1d3")
        ),
        _control("damage", "plus", "sum"),
        _control("damage", "real", "menu_or_formula", formulas("blow", "blow // 2", "blow // 4", "0")),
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
    rare |= dict.fromkeys(("passes_when", "fails_when"), "menu_or_formula")
    rare |= {"if_passed": "menu", "if_failed": "menu", "id": "text"}
    controls = {
        "attack": _controls("attack", attack),
        "damage": _controls("damage", damage, scaled),
        "check": _controls("check", check, rare),
        "knockout": _controls("knockout", knockout, scaled),
    }
    shortcuts = formulas("", "helpless", "helmet", "blow >= hp", "blow > hp", "thief_level >= level")
    for control in controls["check"]:
        if control["key"].startswith(("if_", "passes_", "fails_")):
            control["choices"] = goals if control["input"] == "menu" else shortcuts
    return controls


@cache
def layout() -> Layout:
    """The editor's layout."""
    kinds = tomllib.loads(package_text(__name__, "checks.toml"))
    checks: list[Starter] = [
        {"label": f"editor.check.{key}", "part": step_part(CheckStep.read({"kind": "check", **step}))}
        for key, step in kinds.items()
    ]
    attack, damage = (
        {"kind": "attack"},
        {"kind": "damage", "dice": "weapon_damage", "plus": "strength_and_magic"},
    )
    parts = [*(step_part(KINDS[step["kind"]].read(step)) for step in (attack, damage)), checks[0]["part"]]
    return {
        "controls": _head_and_conditions() | _steps(),
        "steps": [{"label": f"editor.add.{part['kind']}", "part": part} for part in parts],
        "checks": checks,
    }
