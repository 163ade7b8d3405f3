"""Writes the editor's form as a rule file, and puts each of that file's mistakes at a field of the form."""

import re
from typing import Any

from tomli_w import dumps

from mugging.editor.form import OWN_CONDITION, TARGETS, Part, RuleForm, stock_wording
from mugging.editor.notes import as_comments
from mugging.editor.sums import formula_of
from mugging.errors import MuggingError, quoted
from mugging.formulas.formula import parse_formula
from mugging.formulas.program import read_name
from mugging.rulefile.faults import Faults
from mugging.rulefile.loader import examine
from mugging.rules.conditions import ON_BY_DEFAULT, STANDARD

_WORDS = ("name", "description", "id", "met", "broken", "notes", "wording.")
"""Keys that start with one of these hold text, even if it looks like a number."""

_FIRST_KEYS = ("kind", "id", "name", "by", "bonus", "dice", "times", "plus", "divide_by", *TARGETS)


class Writer:
    """The file for one form.

    Attributes:
        loaded: What `examine` gives for `text`, but a mistake's field is the form's: `head.name`,
            `conditions.1` or `step.2.target`.
    """

    def __init__(self, form: RuleForm) -> None:
        self._own_faults = Faults()
        self._places: dict[str, str] = {}
        steps = [self._step(number, step) for number, step in enumerate(form["steps"], 1)]
        head = {
            "version": 1,
            **_filled(form["head"]["values"]),
            "conditions": self._conditions(form["conditions"]),
        }
        self.text = "\n".join([as_comments(head.pop("notes", "")) + dumps(head), *steps])
        loaded = self._own_faults.found or examine(self.text)
        self.loaded = list(map(self._at_its_field, loaded)) if isinstance(loaded, list) else loaded

    def _conditions(self, parts: list[Part]) -> dict[str, object]:
        conditions: dict[str, object] = {}
        for number, part in enumerate(parts, 1):
            table, code = _filled(part["values"]), part["kind"]
            is_on = bool(table.pop("on", False))
            if code == OWN_CONDITION:
                with self._own_faults.at(f"conditions.{number}.name"):
                    code = _own_code(table.pop("name", ""), in_use=[*STANDARD, *conditions])
            self._places[f"conditions.{code}"] = f"conditions.{number}"
            if table or code not in STANDARD:
                conditions[code] = table if is_on else {"on": False, **table}
            elif is_on or code in ON_BY_DEFAULT:
                conditions[code] = is_on
        return conditions

    def _step(self, number: int, part: Part) -> str:
        typed = dict(part["values"])
        for key, terms in part["sums"].items():
            with self._own_faults.at(f"step.{number}.{key}"):
                typed[key] = formula_of(terms)
        table = {"kind": part["kind"], **_filled(typed)}
        compare, most = table.pop("compare", TARGETS[0]), str(table.pop("most", ""))
        with self._own_faults.at(f"step.{number}.most"):
            if (target := table.pop("target", None)) is not None:
                table[compare] = f"min({target}, {parse_formula(most)[0]})" if most else target
        self._places |= {f"step.{number}.{key}": f"step.{number}.target" for key in TARGETS}
        with self._own_faults.at(f"step.{number}.let"):
            if "let" in table:
                table["let"] = _names(str(table["let"]))
        lines = stock_wording(part) | {key: table.pop(key) for key in [*table] if key.startswith("wording.")}
        if lines:
            table["wording"] = {key.removeprefix("wording."): line for key, line in lines.items()}
        notes = as_comments(table.pop("notes", ""))
        first = {key: table[key] for key in _FIRST_KEYS if key in table}
        # tomli-w would put a short `[[step]]` inline, so it is written as `[step]` and then renamed.
        return notes + dumps({"step": first | table}).replace("[step]", "[[step]]", 1)

    def _at_its_field(self, fault: MuggingError) -> MuggingError:
        field = fault.field or ""
        start = next((each for each in self._places if f"{field}.".startswith(f"{each}.")), None)
        if start:
            field = self._places[start] + field.removeprefix(start)
        elif field and not field.startswith(("step", "conditions")):
            field = f"head.{field}"
        return fault.at(field)


def _own_code(name: str, in_use: list[str]) -> str:
    if not name:
        raise MuggingError("missing")
    if read_name(name) in in_use:
        raise MuggingError("name_taken", value=quoted(name))
    return read_name(name)


def _filled(typed: dict[str, str]) -> dict[str, Any]:
    """The values that are not blank, as the file holds them."""
    filled = {key: text.strip() for key, text in typed.items() if text.strip()}
    return {key: text if key.startswith(_WORDS) else _plain(text) for key, text in filled.items()}


def _plain(formula: str) -> str | int:
    return int(formula) if re.fullmatch(r"-?[0-9]{1,9}", formula) else formula


def _names(typed: str) -> dict[str, str | int]:
    """The names in lines such as `edge = thief_level - level`."""
    names: dict[str, str | int] = {}
    for line in filter(str.strip, typed.splitlines()):
        name, equals, formula = (each.strip() for each in line.partition("="))
        if not equals:
            raise MuggingError("let_line", value=quoted(line))
        if name in names:
            raise MuggingError("name_taken", value=quoted(name))
        names[name] = _plain(formula)
    return names
