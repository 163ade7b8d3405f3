"""A formula as a list of terms, such as "+4 with a helmet", which a GM can change from menus."""

import ast
from collections.abc import Iterator

from typing_extensions import TypedDict

from mugging.errors import MuggingError
from mugging.formulas.formula import parse_formula
from mugging.parsing.text import whole

CASES = ("helmet", "aware", "helpless", "in_combat", "sap")
"""A term may count only when one of these is true."""

MULTIPLES = (
    *("thief_level", "thief_level // 2", "thief_level - level", "strength", "strength_and_magic"),
    *("backstab_multiplier", "blow", "level", "hp", "hp_left", "constitution", "system_shock", "shock_now"),
    *("save_paralysis", "save_petrification"),
)
"""A term may be a multiple of one of these."""


class Term(TypedDict):
    """One part of a sum.

    Attributes:
        amount: A number or a formula, as it was typed. A term without one is left out.
        per: One of `CASES` or `MULTIPLES`, or nothing if the amount always counts, once.
    """

    amount: str
    per: str


def terms_of(formula: str) -> list[Term]:
    """The terms of `formula`. If it uses none of `CASES` and `MULTIPLES`, it is one term, as typed."""
    try:
        terms = list(_terms(parse_formula(formula)[1], 1))
    except MuggingError:
        terms = []
    return terms if any(term["per"] for term in terms) else [{"amount": formula, "per": ""}]


def split_cap(formula: str) -> tuple[str, str]:
    """The two arguments of a `formula` such as `min(5 * blow, 40)`. Any other formula comes with a blank."""
    try:
        match parse_formula(formula)[1]:
            case ast.Call(ast.Name("min"), [amount, ast.Constant() | ast.Name() as most], []):
                return ast.unparse(amount), ast.unparse(most)
    except MuggingError:
        pass
    return formula, ""


def _terms(node: ast.expr, sign: int) -> Iterator[Term]:
    """The terms of `sign` × `node`."""
    text = ast.unparse(node)
    match node:
        case _ if text in MULTIPLES:
            yield _term(sign, text)
        case ast.Constant(int(number)):
            yield _term(sign * number)
        case ast.UnaryOp(ast.USub(), operand):
            yield from _terms(operand, -sign)
        case ast.BinOp(left, ast.Add() | ast.Sub() as how, right):
            yield from _terms(left, sign)
            yield from _terms(right, sign if isinstance(how, ast.Add) else -sign)
        case ast.BinOp(left, ast.Mult(), right) if (times := _value(left)) and _is_multiple(right):
            yield _term(sign * times, ast.unparse(right))
        case ast.BinOp(left, ast.Mult(), right) if (times := _value(right)) and _is_multiple(left):
            yield _term(sign * times, ast.unparse(left))
        case ast.IfExp(ast.Name(name), if_so, if_not) if name in CASES and _are_numbers(if_so, if_not):
            so, usual = _value(if_so) or 0, _value(if_not) or 0
            yield from [_term(sign * usual)] if usual else []
            yield _term(sign * (so - usual), name)
        case _:
            yield {"amount": text if sign > 0 else f"-{_bracketed(text)}", "per": ""}


def _term(amount: int, per: str = "") -> Term:
    return {"amount": str(amount), "per": per}


def _value(node: ast.expr) -> int | None:
    return _number(ast.unparse(node))


def _are_numbers(*nodes: ast.expr) -> bool:
    return None not in map(_value, nodes)


def _is_multiple(node: ast.expr) -> bool:
    return ast.unparse(node) in MULTIPLES


def formula_of(terms: list[Term]) -> str:
    """The formula that adds up `terms`. It is empty if none has an amount.

    Raises:
        MuggingError: An amount is neither a number nor written like a formula.
    """
    filled = [(term["amount"].strip(), term["per"]) for term in terms if term["amount"].strip()]
    formula = ""
    for typed, per in filled:
        number = _number(typed)
        is_negative = number is not None and number < 0
        amount = parse_formula(typed)[0] if number is None else str(abs(number))
        if len(filled) == 1 and not per and not is_negative:
            return amount
        sign = ("-" if is_negative else "") if not formula else (" - " if is_negative else " + ")
        formula += sign + _product(_bracketed(amount), per)
    return formula


def _product(amount: str, per: str) -> str:
    if not per:
        return amount
    if per in CASES:
        return f"({amount} if {per} else 0)"
    return _bracketed(per) if amount == "1" else f"{amount} * {_bracketed(per)}"


def _bracketed(formula: str) -> str:
    return formula if formula.replace("_", "").isalnum() else f"({formula})"


def _number(typed: str) -> int | None:
    try:
        return whole(typed)
    except MuggingError:
        return None
