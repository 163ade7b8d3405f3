"""A formula as a list of terms, such as "+4 with a helmet", which a GM can change from menus."""

import ast
from collections.abc import Iterator, Mapping

from typing_extensions import TypedDict

from mugging.errors import MuggingError, quoted
from mugging.formulas.commas import refuse_decimal_comma
from mugging.formulas.formula import parse_formula
from mugging.parsing.text import whole

CASES = ("helmet", "aware", "helpless", "in_combat", "sap")
"""A term may count only when one of these is true."""

MULTIPLES = (
    *("thief_level", "thief_level // 2", "thief_level - level", "strength", "strength_and_magic"),
    *("backstab_multiplier", "blow", "level", "hp", "hp_left", "constitution", "system_shock", "shock_now"),
    *("save_paralysis", "save_petrification", "temporary_damage"),
)
"""A term may be a multiple of one of these."""

OwnKinds = Mapping[str, str]
"""Whether each of a rule's own values is a `number` or a `yes_no`. Menus offer them beside the rest."""

MOST_ROWS = 8
"""The most terms or clauses that a formula is shown as. A longer one is easier to read as it was typed."""


class Term(TypedDict):
    """One part of a sum.

    Attributes:
        amount: A number or a formula, as it was typed. A term without one is left out.
        per: One of `CASES`, `MULTIPLES` or the rule's own values. If blank, the amount counts once.
    """

    amount: str
    per: str


def tree_of(typed: str) -> ast.expr:
    """The tree of a formula that is to be taken apart, or put together with others.

    Raises:
        MuggingError: It is not written like a formula, or has a comma that would then change its meaning.
    """
    return _parsed(typed)[1]


def _parsed(typed: str) -> tuple[str, ast.expr]:
    text, tree = parse_formula(typed)
    refuse_decimal_comma(typed)
    if isinstance(tree, ast.Tuple):
        raise MuggingError("formula_comma", value=quoted(typed))
    return text, tree


def terms_of(formula: str, own: OwnKinds) -> list[Term]:
    """The terms of `formula`. If it uses nothing that the menus have, it is one term, as typed."""
    try:
        terms = list(_terms(tree_of(formula), 1, own))
    except MuggingError:
        terms = []
    suits_menus = any(term["per"] for term in terms) and len(terms) <= MOST_ROWS
    return terms if suits_menus else [{"amount": formula, "per": ""}]


def split_cap(formula: str) -> tuple[str, str]:
    """The two arguments of a `formula` such as `min(5 * blow, 40)`. Any other formula comes with a blank."""
    try:
        match tree_of(formula):
            case ast.Call(ast.Name("min"), [amount, ast.Constant() | ast.Name() as most], []):
                return ast.unparse(amount), ast.unparse(most)
    except MuggingError:
        pass
    return formula, ""


def _terms(node: ast.expr, sign: int, own: OwnKinds) -> Iterator[Term]:
    """The terms of `sign` × `node`."""
    text = ast.unparse(node)
    match node:
        case _ if _is_multiple(text, own):
            yield _term(sign, text)
        case ast.Constant(int(number)):
            yield _term(sign * number)
        case ast.UnaryOp(ast.USub(), operand):
            yield from _terms(operand, -sign, own)
        case ast.BinOp(left, ast.Add() | ast.Sub() as how, right):
            yield from _terms(left, sign, own)
            yield from _terms(right, sign if isinstance(how, ast.Add) else -sign, own)
        case ast.BinOp(left, ast.Mult(), right) if product := _times(left, right, own):
            yield _term(sign * product[0], product[1])
        case ast.IfExp(ast.Name(name), if_so, if_not) if _is_case(name, own) and _are_numbers(if_so, if_not):
            so, usual = number_in(if_so) or 0, number_in(if_not) or 0
            yield from [_term(sign * usual)] if usual else []
            yield _term(sign * (so - usual), name)
        case _:
            yield {"amount": text if sign > 0 else f"-{bracketed(text)}", "per": ""}


def _times(left: ast.expr, right: ast.expr, own: OwnKinds) -> tuple[int, str] | None:
    """The number and the multiple in a product such as `5 * blow` or `blow * 5`."""
    for number, multiple in ((left, right), (right, left)):
        if (times := number_in(number)) and _is_multiple(ast.unparse(multiple), own):
            return times, ast.unparse(multiple)
    return None


def _term(amount: int, per: str = "") -> Term:
    return {"amount": str(amount), "per": per}


def number_in(node: ast.expr) -> int | None:
    """The whole number that `node` is, if it is nothing else."""
    return _number(ast.unparse(node))


def _are_numbers(*nodes: ast.expr) -> bool:
    return None not in map(number_in, nodes)


def _is_multiple(text: str, own: OwnKinds) -> bool:
    return text in MULTIPLES or own.get(text) == "number"


def _is_case(text: str, own: OwnKinds) -> bool:
    return text in CASES or own.get(text) == "yes_no"


def filled(terms: list[Term]) -> list[Term]:
    """The terms that have an amount."""
    return [term for term in terms if term["amount"].strip()]


def formula_of(terms: list[Term], own: OwnKinds) -> str:
    """The formula that adds up `terms`. It is empty if none has an amount.

    Raises:
        MuggingError: An amount is neither a number nor written like a formula, or a term's value is gone.
    """
    formula, terms = "", filled(terms)
    for term in terms:
        typed, per = term["amount"].strip(), term["per"]
        number = _number(typed)
        is_negative = number is not None and number < 0
        amount = checked(typed) if number is None else str(abs(number))
        if len(terms) == 1 and not per and not is_negative:
            return amount
        sign = ("-" if is_negative else "") if not formula else (" - " if is_negative else " + ")
        formula += sign + _product(bracketed(amount), per, own)
    return formula


def checked(typed: str) -> str:
    """The plain text of a formula that is to be a part of another. It raises what `tree_of` does."""
    return _parsed(typed)[0]


def _product(amount: str, per: str, own: OwnKinds) -> str:
    if not per:
        return amount
    if _is_case(per, own):
        return f"({amount} if {per} else 0)"
    if not _is_multiple(per, own):
        raise MuggingError("value_removed")
    return bracketed(per) if amount == "1" else f"{amount} * {bracketed(per)}"


def bracketed(formula: str) -> str:
    """`formula`, in brackets unless it is one name or number."""
    return formula if formula.replace("_", "").isalnum() else f"({formula})"


def _number(typed: str) -> int | None:
    try:
        return whole(typed)
    except MuggingError:
        return None
