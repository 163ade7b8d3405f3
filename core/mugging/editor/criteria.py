"""A true-or-false formula as clauses, such as "the victim's hit points, at most, 50", chosen from menus."""

import ast
from collections.abc import Iterable
from typing import Literal

from typing_extensions import TypedDict

from mugging.adnd.tables import SIZE_WORDS
from mugging.editor.sums import MOST_ROWS, OwnKinds, Term, bracketed, checked, formula_of, number_in, tree_of
from mugging.errors import MuggingError

FLAGS = (
    *("helmet", "aware", "helpless", "in_combat", "head_reachable", "immune"),
    *("sap", "hilt", "unfit_weapon"),
)
"""A clause may say that one of these is true, or with `not ` before it that it is false."""

NUMBERS = (
    *("hp", "level", "size", "constitution", "ac_full", "temporary_damage"),
    *("thief_level", "strength", "thief_size", "abs(size - thief_size)"),
)
AFTER_DAMAGE = ("blow", "blow + temporary_damage", "real_damage", "hp_left")
"""A clause may compare one of `NUMBERS` with another, or in a check one of these."""

SIZES = tuple(SIZE_WORDS.values())
"""It may also compare it with one of these."""

SIGNS = {"<=": ast.LtE, "<": ast.Lt, ">=": ast.GtE, ">": ast.Gt, "==": ast.Eq, "!=": ast.NotEq}
_OPPOSITE_SIGNS = {"<=": ">", ">": "<=", "<": ">=", ">=": "<", "==": "!=", "!=": "=="}

FORMULA = "="
"""The subject of a clause that is typed as a formula."""


class Clause(TypedDict):
    """One thing that must hold. A clause with no subject is left out.

    Attributes:
        subject: A flag, a number or one of the rule's own values; or `=`, if `amount` is a whole formula.
        sign: How a number is compared with `other` + `amount`, either of which may be blank.
    """

    subject: str
    sign: str
    other: str
    amount: str


class Criteria(TypedDict):
    """Clauses of which all must hold, or any one."""

    joined_by: Literal["and", "or"]
    clauses: list[Clause]


def criteria_of(formula: str, own: OwnKinds) -> Criteria:
    """The clauses of `formula`. If the menus cannot say all of it, it is one clause, as typed."""
    as_typed: Criteria = {"joined_by": "and", "clauses": [_clause(FORMULA, amount=formula)]}
    try:
        tree = tree_of(formula)
    except MuggingError:
        return as_typed
    nodes = tree.values if isinstance(tree, ast.BoolOp) else [tree]
    clauses = [clause for node in nodes if (clause := _clause_of(node, own))]
    is_either = isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.Or)
    return (
        {"joined_by": "or" if is_either else "and", "clauses": clauses}
        if len(clauses) == len(nodes) <= MOST_ROWS
        else as_typed
    )


def _clause(subject: str, sign: str = "", other: str = "", amount: str = "") -> Clause:
    return {"subject": subject, "sign": sign, "other": other, "amount": amount}


def _clause_of(node: ast.expr, own: OwnKinds) -> Clause | None:
    match node:
        case ast.Name(name) | ast.UnaryOp(ast.Not(), ast.Name(name)) if _is_flag(name, own):
            return _clause(ast.unparse(node))
        case ast.Compare(left, [how], [right]) if _is_number(subject := ast.unparse(left), own):
            sign = next((sign for sign, kind in SIGNS.items() if isinstance(how, kind)), None)
            compared = _compared_with(right, own)
            return _clause(subject, sign, *compared) if sign and compared else None
    return None


def _compared_with(node: ast.expr, own: OwnKinds) -> tuple[str, str] | None:
    """The `other` and the `amount` in `50`, `level` or `level + 6`."""
    match node:
        case _ if (number := number_in(node)) is not None:
            return "", str(number)
        case _ if _is_other(ast.unparse(node), own):
            return ast.unparse(node), ""
        case ast.BinOp(left, ast.Add() | ast.Sub() as how, ast.Constant(int(number))):
            amount = f"{number if isinstance(how, ast.Add) else -number:+}"
            return (ast.unparse(left), amount) if _is_other(ast.unparse(left), own) else None
    return None


def _is_flag(name: str, own: OwnKinds) -> bool:
    return name in FLAGS or own.get(name) == "yes_no"


def _is_number(text: str, own: OwnKinds) -> bool:
    return text in NUMBERS or text in AFTER_DAMAGE or own.get(text) == "number"


def _is_other(text: str, own: OwnKinds) -> bool:
    return text in SIZES or _is_number(text, own)


def chosen(criteria: Criteria) -> list[Clause]:
    """The clauses that have a subject."""
    return [clause for clause in criteria["clauses"] if clause["subject"]]


def opposite(criteria: Criteria) -> Criteria:
    """What holds when `criteria` do not. A file says what breaks a condition, and the form what meets it.

    A typed formula stays as it is, and the form says that it must be false.
    """
    clauses = list(map(_opposite, chosen(criteria)))
    is_either = criteria["joined_by"] == "and" and len(clauses) > 1
    return {"joined_by": "or" if is_either else "and", "clauses": clauses}


def _opposite(clause: Clause) -> Clause:
    subject = clause["subject"]
    if subject == FORMULA:
        return clause
    if clause["sign"]:
        return {**clause, "sign": _OPPOSITE_SIGNS.get(clause["sign"], clause["sign"])}
    return _clause(subject.removeprefix("not ") if subject.startswith("not ") else f"not {subject}")


def formula_for(criteria: Criteria, own: OwnKinds) -> str:
    """The formula that is true when `criteria` hold. It is empty if no clause has a subject.

    Raises:
        MuggingError: A clause is unfinished or is not written like a formula, or its value is gone.
    """
    clauses = chosen(criteria)
    parts: Iterable[str] = (_formula(clause, own, is_alone=len(clauses) == 1) for clause in clauses)
    return f" {criteria['joined_by']} ".join(parts)


def _formula(clause: Clause, own: OwnKinds, *, is_alone: bool) -> str:
    subject, other, amount = clause["subject"], clause["other"], clause["amount"].strip()
    if _is_flag(subject.removeprefix("not "), own):
        return subject
    if subject != FORMULA and not (_is_number(subject, own) and (not other or _is_other(other, own))):
        raise MuggingError("value_removed")
    if not amount and (subject == FORMULA or not other):
        raise MuggingError("missing")
    if subject == FORMULA:
        return checked(amount) if is_alone else f"({checked(amount)})"
    terms: list[Term] = [{"amount": other, "per": ""}, {"amount": amount, "per": ""}]
    compared = formula_of(terms, own)
    is_loose = isinstance(tree_of(compared), ast.IfExp | ast.BoolOp | ast.Compare)
    return f"{subject} {clause['sign']} {bracketed(compared) if is_loose else compared}"
