"""Writes the editor's form as a rule file, and puts each of that file's mistakes at a field of the form."""

import re
from itertools import islice
from typing import Any

from tomli_w import dumps

from mugging.editor.criteria import formula_for, opposite
from mugging.editor.form import OWN_CONDITION, RuleForm, is_wording, stock_wording
from mugging.editor.names import codes_for_conditions, name_for_value
from mugging.editor.notes import as_comments
from mugging.editor.parts import TARGETS, Part, unchanged_formula
from mugging.editor.sums import checked, filled, formula_of
from mugging.errors import MuggingError, quoted
from mugging.formulas.program import check_name_is_free, read_name
from mugging.parsing.text import whole
from mugging.rulefile.document import Document
from mugging.rulefile.faults import Faults
from mugging.rulefile.lines import RESERVED
from mugging.rulefile.model import MAX_NAMES
from mugging.rules.conditions import ON_BY_DEFAULT, STANDARD

Table = dict[str, Any]

_WORDS = ("name", "label", "description", "id", "met", "broken", "notes")
"""These keys hold text, even if it looks like a number. So does a step's wording."""

_FIRST_KEYS = ("kind", "id", "name", "by", "bonus", "dice", "times", "plus", "divide_by", *TARGETS)
_ABOUT_A_NAME = ("rule_key_late", "condition_fixed", "repeated_key", "bad_name")

_MOST_READ = 2 * MAX_NAMES
"""Further values, steps or lines of a `let` are not read. These already hold a mistake, or are too many."""


class Writer:
    """The file for one form. What cannot go into a file gets a placeholder, so that the rest can be checked.

    Attributes:
        faults: The mistakes that needed a placeholder. A field is the form's, such as `step.2.target`.
    """

    def __init__(self, form: RuleForm) -> None:
        self.faults = Faults()
        self._places: dict[str, str] = {}
        self._kinds: dict[str, str] = {}
        self._names: dict[str, str] = {}
        values = self._values(form.get("values", [])[:_MOST_READ])
        self._head = {"version": 1, **_filled(form["head"]["values"])}
        self._head |= {"values": values} if values else {}
        self._head["conditions"] = self._conditions(form["conditions"])
        self._steps = [self._step(number, step) for number, step in enumerate(form["steps"][:_MOST_READ], 1)]

    @property
    def text(self) -> str:
        """The file."""
        head = dict(self._head)
        return "\n".join([as_comments(head.pop("notes", "")) + dumps(head), *map(_step_text, self._steps)])

    def keep_the_words_of(self, document: Document) -> None:
        """Leave out the built-in words that loading the file as `document` found to be false."""
        if not document.head.description:
            self._head.pop("description", None)
        for table, step in zip(self._steps, document.steps, strict=True):
            table.pop("wording", None)
            table |= {"wording": lines} if (lines := getattr(step, "wording", None)) else {}

    def at_its_field(self, fault: MuggingError) -> MuggingError:
        """One of the file's mistakes, at a field of the form: `head.name` or `conditions.1.met`."""
        field = fault.field or ""
        start = next((each for each in self._places if f"{field}.".startswith(f"{each}.")), None)
        if start == field and not field.startswith("step"):
            is_formula = field.startswith("conditions") and fault.code not in _ABOUT_A_NAME
            field = f"{self._places[field]}.{'broken_when' if is_formula else 'name'}"
        elif start:
            field = self._places[start] + field.removeprefix(start)
        elif field and not field.startswith(("step", "values", "conditions")):
            field = f"head.{field}"
        return fault.at(field)

    def _values(self, parts: list[Part]) -> Table:
        values: Table = {}
        typed_names = [part["values"].get("name", "") for part in parts]
        for number, part in enumerate(parts, 1):
            table, name = _filled(part["values"]), f"unnamed_{number}"
            key, typed = str(table.pop("key", "")), table.pop("name", "")
            with self.faults.at(f"values.{number}.name"):
                wanted = read_name(typed or name_for_value(part, [*values, *typed_names]))
                check_name_is_free(wanted, [*RESERVED, *values])
                name = wanted
            if part["kind"] == "yes_no":
                table["default"] = table.get("default") == "yes"
            elif (default := table.pop("default", None)) is not None:
                with self.faults.at(f"values.{number}.default"):
                    table["default"] = whole(default)
            self._kinds[key], self._names[key] = part["kind"], name
            self._places[f"values.{name}"] = f"values.{number}"
            values[name] = table
        return values

    def _conditions(self, parts: list[Part]) -> Table:
        conditions: Table = {}
        free_codes = codes_for_conditions(part["values"].get("name", "") for part in parts)
        for number, part in enumerate(parts, 1):
            field, code = f"conditions.{number}", part["kind"]
            is_on = bool(part["values"].get("on", "").strip())
            table = _filled(self._with_formulas(part, field) | {"on": ""})
            if code == OWN_CONDITION:
                typed = table.pop("name", "")
                code = f"unnamed_{number}" if typed else next(free_codes)
                with self.faults.at(f"{field}.name"):
                    code = _own_code(typed, in_use=[*STANDARD, *conditions]) if typed else code
                table = table if is_on else {"broken_when": "", **table}
            self._places[f"conditions.{code}"] = field
            if table or code not in STANDARD:
                conditions[code] = table if is_on else {"on": False, **table}
            elif is_on or code in ON_BY_DEFAULT:
                conditions[code] = is_on
        unsaid = ON_BY_DEFAULT if len(conditions) > MAX_NAMES else ()
        return {code: each for code, each in conditions.items() if not (code in unsaid and each is True)}

    def _step(self, number: int, part: Part) -> Table:
        field = f"step.{number}"
        typed = self._with_formulas(part, field) | {"most": ""}
        table = {"kind": part["kind"], **_filled(typed)}
        compare = table.pop("compare", TARGETS[0])
        if "target" in table:
            table[compare] = table.pop("target")
        self._places |= {f"{field}.{key}": f"{field}.target" for key in TARGETS}
        if "let" in table:
            table["let"] = self._let(str(table["let"]), f"{field}.let")
        lines = stock_wording(part) | {key: table.pop(key) for key in [*table] if is_wording(key)}
        if lines:
            table["wording"] = {key.removeprefix("wording."): line for key, line in lines.items()}
        return {key: table[key] for key in _FIRST_KEYS if key in table} | table

    def _with_formulas(self, part: Part, field: str) -> dict[str, str]:
        """The part's values, with a formula for each key that has menus."""
        typed = dict(part["values"])
        for key in (*part["sums"], *part.get("criteria", {})):
            if not typed.get(key):
                as_read = unchanged_formula(part, key, self._kinds)
                formula = self._formula(part, key, field) if as_read is None else as_read
                typed[key] = re.sub(r"\w+", lambda word: self._names.get(word[0].lower(), word[0]), formula)
        return typed

    def _formula(self, part: Part, key: str, field: str) -> str:
        if key not in part["sums"]:
            criteria = part["criteria"][key]
            with self.faults.at(f"{field}.{key}"):
                return formula_for(opposite(criteria) if key == "broken_when" else criteria, self._kinds)
            return "false"
        terms = filled(part["sums"][key])
        for index, term in enumerate(terms):
            terms[index] = {"amount": "1", "per": ""}
            with self.faults.at(f"{field}.{key}"):
                formula_of([term], self._kinds)
                terms[index] = term
        total, most = formula_of(terms, self._kinds), part["values"].get("most", "").strip()
        if key == "target" and most:
            with self.faults.at(f"{field}.most"):
                cap = checked(most)
                return total and f"min({total}, {cap})"
        return total

    def _let(self, typed: str, field: str) -> dict[str, str | int]:
        """The names in lines such as `edge = thief_level - level`."""
        names: dict[str, str | int] = {}
        for line in islice(filter(str.strip, typed.splitlines()), _MOST_READ):
            name, equals, formula = (each.strip() for each in line.partition("="))
            with self.faults.at(field):
                if not equals:
                    raise MuggingError("let_line", value=quoted(line))
                if name in names:
                    raise MuggingError("name_taken", value=quoted(name))
                names[name] = _plain(formula)
        return names


def _step_text(table: Table) -> str:
    step = dict(table)
    notes = as_comments(step.pop("notes", ""))
    # tomli-w would put a short `[[step]]` inline, so it is written as `[step]` and then renamed.
    return notes + dumps({"step": step}).replace("[step]", "[[step]]", 1)


def _own_code(name: str, in_use: list[str]) -> str:
    if read_name(name) in in_use:
        raise MuggingError("name_taken", value=quoted(name))
    return read_name(name)


def _filled(typed: dict[str, str]) -> Table:
    """The values that are not blank, as the file holds them."""
    texts = {key: text.strip() for key, text in typed.items() if text.strip()}
    return {key: text if key in _WORDS or is_wording(key) else _plain(text) for key, text in texts.items()}


def _plain(formula: str) -> str | int:
    return int(formula) if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", formula) else formula
