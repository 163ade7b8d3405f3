"""Puts the formulas of a valid rule file into words that a player can read."""

import ast
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from mugging.adnd.dice import Dice
from mugging.formulas.formula import parse_formula
from mugging.formulas.program import DICE_CHOICE, read_name
from mugging.formulas.vocabulary import NAMES
from mugging.parsing.text import tidy
from mugging.rulefile.phrases import Text, phrase
from mugging.scenario.own_values import OwnValue

# Precedence, lowest first. A lower part inside a higher one gets brackets.
_CLAUSE, _BOTH, _COMPARISON, _SUM, _PRODUCT, _WHOLE = range(6)

_SIGNS = {ast.Add: (" + ", _SUM), ast.Sub: (" − ", _SUM), ast.Mult: (" × ", _PRODUCT)}
_COMPARISONS = {
    ast.Lt: ("less", "<"),
    ast.LtE: ("at_most", "≤"),
    ast.Gt: ("more", ">"),
    ast.GtE: ("at_least", "≥"),
    ast.Eq: ("equal", "="),
    ast.NotEq: ("unequal", "≠"),
}
_SHORT = 7
"""A name from `let` is replaced by its formula, if that has at most this many terms and signs."""


class _Said(NamedTuple):
    text: Text
    precedence: int = _WHOLE
    size: int = 1

    def within(self, precedence: int) -> Text:
        return self.text if self.precedence >= precedence else ["(", self.text, ")"]


def _size(parts: Iterable[_Said]) -> int:
    return 1 + sum(part.size for part in parts)


def _message(key: str, precedence: int, inner_precedence: int, **parts: _Said) -> _Said:
    values = {slot: part.within(inner_precedence) for slot, part in parts.items()}
    return _Said(phrase(f"formula.{key}", **values), precedence, _size(parts.values()))


def _chain(key: str, precedence: int, inner_precedence: int, parts: list[_Said]) -> _Said:
    return reduce(
        lambda first, second: _message(key, precedence, inner_precedence, first=first, second=second), parts
    )


class PlainWords:
    """Puts formulas into words. Call it in the file's order, as it remembers each `let`."""

    def __init__(self, values: Iterable[OwnValue] = ()) -> None:
        """The file's own `values` are called by their labels."""
        self._own = {value.name: _Said(f"“{value.label}”") for value in values}

    def formula(self, typed: str) -> Text:
        """A formula that stands by itself."""
        return self._read(typed).text

    def operand(self, typed: str) -> Text:
        """A formula as part of a sum."""
        return self._read(typed).within(_PRODUCT)

    def dice(self, typed: str) -> Text:
        """Dice as part of a sum. A range such as `2-7` is said as its dice."""
        return self._dice(tidy(typed)).within(_PRODUCT)

    def define(self, name: str, typed: str) -> Text | None:
        """What `name` stands for, unless that is short enough to be said in its place."""
        said = self._read(typed)
        is_short = said.size <= _SHORT
        self._own[read_name(name)] = said if is_short else _Said(f"“{name}”")
        return None if is_short else said.text

    def _read(self, typed: str) -> _Said:
        return self._say(parse_formula(typed)[1])

    def _dice(self, text: str) -> _Said:
        if choice := DICE_CHOICE.fullmatch(text):
            first, test, second = self._dice(choice[1]), self._read(choice[2]), self._dice(choice[3])
            return _message("if", _CLAUSE, _BOTH, first=first, test=test, second=second)
        if text in NAMES:
            return self._read(text)
        dice = str(Dice.parse(text))
        return _Said(dice.replace("-", "−"), _WHOLE if dice.isalnum() else _SUM)

    def _say(self, node: ast.expr) -> _Said:
        say = self._say
        match node:
            case ast.Name(name):
                return self._own.get(name) or _Said(phrase(f"term.{name}"))
            case ast.UnaryOp(ast.Not(), operand):
                return _message("not", _BOTH, _COMPARISON, first=say(operand))
            case ast.UnaryOp(sign, operand):
                said = say(operand)
                return (
                    said
                    if isinstance(sign, ast.UAdd)
                    else _Said(["−", said.within(_WHOLE)], _SUM, _size([said]))
                )
            case ast.BinOp(left, ast.FloorDiv(), right):
                return _message("divided", _CLAUSE, _WHOLE, first=say(left), second=say(right))
            case ast.BinOp(left, sign, right):
                (symbol, precedence), first, second = _SIGNS[type(sign)], say(left), say(right)
                text: list[Text] = [first.within(precedence), symbol, second.within(precedence + 1)]
                return _Said(text, precedence, _size([first, second]))
            case ast.Call(ast.Name("abs"), [ast.BinOp(left, ast.Sub(), right)]):
                return _message("gap", _SUM, _PRODUCT, first=say(left), second=say(right))
            case ast.Call(ast.Name("abs"), [argument]):
                return _message("abs", _CLAUSE, _SUM, first=say(argument))
            case ast.Call(ast.Name(name), arguments):
                return _chain(name, _COMPARISON, _SUM, list(map(say, arguments)))
            case ast.IfExp(test, if_yes, if_no):
                return _message("if", _CLAUSE, _BOTH, first=say(if_yes), test=say(test), second=say(if_no))
            case ast.BoolOp(sign, operands):
                return _chain(type(sign).__name__.lower(), _BOTH, _COMPARISON, list(map(say, operands)))
            case ast.Compare(left, [sign], [right]):
                return _chain(_COMPARISONS[type(sign)][0], _COMPARISON, _SUM, [say(left), say(right)])
            case ast.Compare(left, signs, others):
                parts = [say(each) for each in (left, *others)]
                symbols = ["", *(f" {_COMPARISONS[type(sign)][1]} " for sign in signs)]
                text = [[symbol, part.within(_SUM)] for symbol, part in zip(symbols, parts, strict=True)]
                return _Said(text, _COMPARISON, _size(parts))
        return _Said(ast.unparse(node))
