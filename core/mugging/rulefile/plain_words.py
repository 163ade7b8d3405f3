"""Puts the formulas of a valid rule file into words that a player can read."""

import ast
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from mugging.adnd.dice import Dice
from mugging.formulas.formula import Formula, parse_formula
from mugging.formulas.program import DICE_CHOICE, read_name
from mugging.formulas.vocabulary import CONSTANTS, NAMES
from mugging.parsing.text import tidy
from mugging.rulefile.phrases import Text, phrase
from mugging.scenario.own_values import OwnValue

# Precedence, lowest first. A lower part inside a higher one gets brackets.
_CLAUSE, _BOTH, _COMPARISON, _SUM, _PRODUCT, _WHOLE = range(6)

_SIGNS = {ast.Add: (" + ", _SUM), ast.Sub: (" − ", _SUM), ast.Mult: (" × ", _PRODUCT)}
_COMPARISONS = {
    ast.Lt: ("less", "at_least"),
    ast.LtE: ("at_most", "more"),
    ast.Gt: ("more", "at_most"),
    ast.GtE: ("at_least", "less"),
    ast.Eq: ("equal", "unequal"),
    ast.NotEq: ("unequal", "equal"),
}
"""For each sign: its message, and its opposite's."""

_PLURAL = ("hp", "hp_left", "strength_and_magic")
"""The names whose English words take "are"."""

_SHORT = 7
"""A name from `let` is replaced by its formula, if that has at most this many terms and signs."""


class _Said(NamedTuple):
    text: Text
    precedence: int = _WHOLE
    size: int = 1
    is_plural: bool = False

    def within(self, precedence: int) -> Text:
        return self.text if self.precedence >= precedence else ["(", self.text, ")"]


_THAT_NUMBER = _Said(phrase("formula.that_number"))


def _size(parts: Iterable[_Said]) -> int:
    return 1 + sum(part.size for part in parts)


def _message(key: str, precedence: int, inner_precedence: int, **parts: _Said) -> _Said:
    values = {slot: part.within(inner_precedence) for slot, part in parts.items()}
    return _Said(phrase(f"formula.{key}", **values), precedence, _size(parts.values()))


def _chain(key: str, precedence: int, inner_precedence: int, parts: list[_Said]) -> _Said:
    return reduce(
        lambda first, second: _message(key, precedence, inner_precedence, first=first, second=second), parts
    )


def _listed(key: str, parts: list[_Said]) -> _Said:
    """`parts` with `and` or `or` between them. Only a part that is itself such a list gets brackets."""
    if len(parts) == 1:
        return parts[0]
    return _chain(key, _BOTH, _BOTH, [_Said(part.within(_COMPARISON), size=part.size) for part in parts])


class PlainWords:
    """Puts formulas into words. Call it in the file's order, as it remembers each `let`."""

    def __init__(self, values: Iterable[OwnValue] = ()) -> None:
        """The file's own `values` are called by their labels."""
        self._own: dict[str, _Said] = {}
        self._opposites: dict[str, _Said] = {}
        for value in values:
            label = self._quote(value.label)
            self._own[value.name] = self._with_number(value.name, _Said(label))
            if value.kind == "yes_no":
                self._own[value.name] = _Said(phrase("formula.yes", first=label))
                self._opposites[value.name] = _Said(phrase("formula.no", first=label))

    def _quote(self, users_text: str) -> str:
        return f"“{users_text}”"

    def _with_number(self, name: str, said: _Said) -> _Said:
        return said

    def claim(self, formula: Formula, *, holds: bool) -> Text:
        """Say that a true-or-false formula `holds`, or else that its opposite does."""
        assert formula.tree is not None
        return (self._say if holds else self._deny)(formula.tree).text

    def formula(self, typed: str) -> Text:
        """A formula that stands by itself."""
        return self._read(typed).text

    def operand(self, typed: str) -> Text:
        """A formula as part of a sum."""
        return self._read(typed).within(_PRODUCT)

    def dice(self, typed: str) -> Text:
        """Dice as part of a sum. A range such as `2-7` is said as its dice."""
        return self._dice(tidy(typed)).within(_PRODUCT)

    def name(self, typed: str) -> str:
        """One of the file's own names."""
        return typed.replace("_", " ")

    def define(self, name: str, typed: str) -> Text | None:
        """What `name` stands for, unless that is short enough to be said in its place."""
        return self._define(read_name(name), parse_formula(typed)[1], label=name)

    def _define(self, name: str, tree: ast.expr, label: str) -> Text | None:
        said = self._say(tree)
        if said.size <= _SHORT:
            self._own[name], self._opposites[name] = said, self._deny(tree)
            return None
        named = _Said(self._quote(self.name(label)))
        self._own[name] = self._with_number(name, named)
        self._opposites[name] = _message("not", _BOTH, _COMPARISON, first=named)
        return said.text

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
                term = _Said(phrase(f"term.{name}"), is_plural=name in _PLURAL)
                return self._own.get(name) or self._with_number(name, term)
            case ast.UnaryOp(ast.Not(), operand):
                return self._deny(operand)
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
                return _listed(type(sign).__name__.lower(), list(map(say, operands)))
            case ast.Compare():
                return self._compare(node, holds=True)
        return _Said(ast.unparse(node))

    def _deny(self, node: ast.expr) -> _Said:
        """The opposite of `node`, with as few "not"s as will do."""
        match node:
            case ast.Name(name) if name in self._own:
                return self._opposites.get(name, self._own[name])  # A number has no opposite.
            case ast.Name(name):
                return _Said(phrase(f"formula.opposite.{name}"))
            case ast.UnaryOp(ast.Not(), operand):
                return self._say(operand)
            case ast.BoolOp(sign, operands):
                key = "or" if isinstance(sign, ast.And) else "and"
                return _listed(key, list(map(self._deny, operands)))
            case ast.Compare():
                return self._compare(node, holds=False)
        return _message("not", _BOTH, _COMPARISON, first=self._say(node))

    def _compare(self, node: ast.Compare, *, holds: bool) -> _Said:
        """One comparison, or each of those in `1 < level < 5`."""
        parts = [self._say(each) for each in (node.left, *node.comparators)]
        comparisons: list[_Said] = []
        for sign, (first, second) in zip(node.ops, pairwise(parts), strict=True):
            # Saying a long middle part twice would double the text at each depth.
            subject = _THAT_NUMBER if comparisons and first.size > _SHORT else first
            key = _COMPARISONS[type(sign)][0 if holds else 1]
            key = f"plural.{key}" if subject.is_plural else key
            comparisons.append(_message(key, _COMPARISON, _SUM, first=subject, second=second))
        return _listed("and" if holds else "or", comparisons)


class WordsWithNumbers(PlainWords):
    """Puts formulas into a line's wording, with a slot after each number: "the damage ({blow})"."""

    def __init__(self, values: Iterable[OwnValue], look_up: Callable[[str], Formula]) -> None:
        self._look_up = look_up
        super().__init__(values)

    def learn(self, name: str, formula: Formula) -> None:
        """Remember a `let`, once it can be looked up."""
        assert formula.tree is not None
        self._define(name, formula.tree, label=name)

    def _quote(self, users_text: str) -> str:
        """Braces and square brackets mean something in wording, so they become round ones."""
        return super()._quote(users_text.translate(str.maketrans("{}[]", "()()")))

    def _with_number(self, name: str, said: _Said) -> _Said:
        if name in CONSTANTS or self._look_up(name).kind != "number":
            return said
        return said._replace(text=[said.text, f" ({{{name}}})"])
