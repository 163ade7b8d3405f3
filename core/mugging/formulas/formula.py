"""Reads a formula, and proves that it is safe to run before it ever is.

A formula is parsed by Python's `ast`, and only the few kinds of node that are named here are let through.
Every name has a known range, so the range of each part is known too. That is how a division by zero or a
huge number is found when the file is loaded.
"""

import ast
import re
from collections.abc import Callable
from operator import add, floordiv, mul, sub
from typing import Literal, NamedTuple

from mugging.errors import MuggingError, quoted
from mugging.parsing.text import tidy

Kind = Literal["number", "yes_no", "dice"]

Side = Literal["attacker", "victim"]
Secrets = frozenset[Side]
"""Whose secrets a value gives away.

Only the victim's own players may know the victim's. No player may know the attacker's, if that is an NPC.
"""

NO_SECRETS: Secrets = frozenset()
ATTACKER: Secrets = frozenset(["attacker"])
VICTIM: Secrets = frozenset(["victim"])

MAX_NUMBER = 10**15
"""No part of a formula can be larger than this, which JavaScript still holds exactly."""

MAX_DEPTH = 25
"""How deeply the parts of a formula may be nested."""

FUNCTIONS = {"min": min, "max": max, "abs": abs}

_ARITHMETIC = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.FloorDiv: floordiv}
_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_PRINTED_SIGNS = str.maketrans({"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_SLIPS = {
    "formula_dice": r"\b\d*d\d+\b",
    "formula_percent": r"%",
    "formula_fraction": r"\d\.|\.\d|(?<!/)/(?!/)",
    "formula_equals": r"(?<![<>=!])=(?!=)",
    "formula_syntax": r"[^a-z0-9_ +\-*/<>=!(),]|\b\d+[a-z_]",
}
"""Patterns for common mistakes, by the code of the error that explains each."""


class Formula(NamedTuple):
    """A formula that is safe to run, and what is known of it beforehand.

    Attributes:
        tree: The expression to compile. None for a value that the steps supply, such as `blow`.
        low: The least that it can be, if it is a number. For dice, the least total.
        high: The most that it can be.
        uses: The names in it.
        facts: The keys of the scenario that it reads, directly or through those names.
        secrets: Whose secrets it depends on.
        varies: Whether it depends on the victim's hit points or on the blow.
    """

    text: str
    tree: ast.expr | None
    kind: Kind
    low: int = 0
    high: int = 0
    uses: tuple[str, ...] = ()
    facts: frozenset[str] = frozenset()
    secrets: Secrets = NO_SECRETS
    varies: bool = False

    @property
    def secret(self) -> bool:
        """Whether it depends on one of the victim's numbers, which the thief's player is never shown."""
        return "victim" in self.secrets


class _Part(NamedTuple):
    kind: Kind
    low: int = 0
    high: int = 0


LookUp = Callable[[str], Formula]
"""Gives what a name stands for, or raises a `MuggingError`."""


def read_formula(typed: str, look_up: LookUp, kind: Kind | None = None) -> Formula:
    """The formula in `typed`. If a `kind` is given, it must be of that kind.

    Raises:
        MuggingError: It is not a formula, or it could go wrong for some thief or victim.
    """
    text, tree = parse_formula(typed)
    checker = _Checker(text, look_up)
    return made_from(checker.used, Formula(text, tree, *checker.check(tree, kind, 0)))


def parse_formula(typed: str) -> tuple[str, ast.expr]:
    """The plain text of `typed`, and its tree. Its names and its parts have not been checked.

    Raises:
        MuggingError: It is not written like a formula.
    """
    text = tidy(typed).translate(_PRINTED_SIGNS)
    for code, slip in _SLIPS.items():
        if re.search(slip, text):
            raise MuggingError(code, value=quoted(typed))
    try:
        return text, ast.parse(text, mode="eval").body
    except SyntaxError:
        raise MuggingError("formula_syntax", value=quoted(typed)) from None


def made_from(used: dict[str, Formula], formula: Formula) -> Formula:
    """`formula`, with the `facts`, `secrets` and `varies` that it inherits from the names in `used`."""
    return formula._replace(
        uses=tuple(used),
        facts=formula.facts.union(*(each.facts for each in used.values())),
        secrets=secrets_of(formula, *used.values()),
        varies=formula.varies or any(each.varies for each in used.values()),
    )


def secrets_of(*formulas: Formula) -> Secrets:
    """Whose secrets any of `formulas` depends on."""
    return NO_SECRETS.union(*(each.secrets for each in formulas))


def negated(formula: Formula) -> Formula:
    """The formula that is true when `formula` is false."""
    assert formula.tree is not None
    return formula._replace(tree=ast.copy_location(ast.UnaryOp(ast.Not(), formula.tree), formula.tree))


class _Checker:
    """Works out the kind and the range of each part of one formula, and refuses any other sort of part."""

    def __init__(self, text: str, look_up: LookUp) -> None:
        self.text = text
        self.look_up = look_up
        self.used: dict[str, Formula] = {}

    def check(self, node: ast.expr, kind: Kind | None, depth: int) -> _Part:
        if depth > MAX_DEPTH:
            raise MuggingError("formula_too_deep", limit=MAX_DEPTH)
        part = self._part(node, lambda inner, wanted: self.check(inner, wanted, depth + 1))
        if part.kind == "dice":
            raise self._fault("formula_dice", node)
        if kind and part.kind != kind:
            raise self._fault(f"formula_not_{kind}", node)
        if max(part.high, -part.low) > MAX_NUMBER:
            raise self._fault("formula_too_large", node, limit=f"{MAX_NUMBER:,}")
        return part

    def _part(self, node: ast.expr, check: Callable[[ast.expr, Kind | None], _Part]) -> _Part:
        match node:
            case ast.Constant(int(number)):
                return _Part("number", number, number)
            case ast.Name(name):
                named = self.used[name] = self.look_up(name)
                return _Part(named.kind, named.low, named.high)
            case ast.UnaryOp(ast.UAdd(), operand):
                return check(operand, "number")
            case ast.UnaryOp(ast.USub(), operand):
                part = check(operand, "number")
                return _Part("number", -part.high, -part.low)
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                first, second = check(left, "number"), check(right, "number")
                if isinstance(sign, ast.FloorDiv) and second.low <= 0 <= second.high:
                    raise self._fault("formula_zero", right)
                ends = [_ARITHMETIC[type(sign)](one, other) for one in first[1:] for other in second[1:]]
                return _Part("number", min(ends), max(ends))
            case ast.Call(ast.Name("abs"), [argument], []):
                part = check(argument, "number")
                return _Part("number", max(part.low, -part.high, 0), max(part.high, -part.low))
            case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as arguments, []):
                _, lows, highs = zip(*(check(each, "number") for each in arguments), strict=True)
                pick = min if name == "min" else max
                return _Part("number", pick(lows), pick(highs))
            case ast.Call():
                raise self._fault("formula_function", node)
            case ast.IfExp(test, if_yes, if_no):
                check(test, "yes_no")
                first = check(if_yes, None)
                second = check(if_no, first.kind)
                return _Part(first.kind, min(first.low, second.low), max(first.high, second.high))
            case ast.UnaryOp(ast.Not(), operand):
                return check(operand, "yes_no")
            case ast.BoolOp(_, operands):
                for operand in operands:
                    check(operand, "yes_no")
                return _Part("yes_no")
            case ast.Compare(left, signs, others) if all(isinstance(sign, _COMPARISONS) for sign in signs):
                for operand in (left, *others):
                    check(operand, "number")
                return _Part("yes_no")
        raise self._fault("formula_syntax", node)

    def _fault(self, code: str, node: ast.expr, **values: str) -> MuggingError:
        return MuggingError(code, value=quoted(self.text[node.col_offset : node.end_col_offset]), **values)
