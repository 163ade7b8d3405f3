"""Collects the formulas of one rule file, and compiles them together.

The compiled code settles (works out once) every value that needs neither hit points nor dice.
The rest become small functions of the wound, which the odds call for each roll.
"""

import ast
import re
from collections.abc import Callable, Iterable, Sequence
from keyword import iskeyword
from typing import Any

from mugging.adnd.dice import Dice
from mugging.errors import MuggingError, quoted
from mugging.formulas.formula import FUNCTIONS, Formula, Kind, Secrets, made_from, read_formula
from mugging.formulas.vocabulary import AFTER_DAMAGE, HELPERS, NAMES, WOUND, meaning
from mugging.parsing.text import Words, tidy
from mugging.scenario.model import SECTIONS, Attempt

Settled = dict[str, Any]
"""What one attempt settles, under the keys that `Program.value` and `Program.function` gave."""

DICE_CHOICE = re.compile(r"(.+?) if (.+?) else (.+)")
"""Such as `1 if sap else 1d3`."""

_DICE_NAMES = ("weapon_damage", "weapon_damage_large")
_TAKEN = {*NAMES, *FUNCTIONS, *HELPERS, *SECTIONS, "attempt"}
_NOWHERE: dict[str, Any] = {"lineno": 1, "col_offset": 0}  # Python wants a place in the source for each node.


def read_name(typed: str) -> str:
    """A name that a rule file makes up, in its plain form.

    Raises:
        MuggingError: It could not be written in a formula.
    """
    name = tidy(typed).replace(" ", "_")
    if not re.fullmatch(r"(?!d\d+$)[a-z][a-z0-9_]{0,29}", name) or iskeyword(name):
        raise MuggingError("bad_name", value=quoted(typed))
    return name


class Program:
    """The names that one rule file may use so far, and the formulas that its steps will ask for.

    Attributes:
        facts: The keys of the scenario that those formulas read.
        facts_by_key: The same, for each key in `Settled`.
        varying: The keys of the functions whose results depend on the wound.
    """

    def __init__(self) -> None:
        self.facts: set[str] = set()
        self.facts_by_key: dict[str, frozenset[str]] = {}
        self.varying: set[str] = set()
        self._own: dict[str, Formula] = {}
        self._constants: dict[str, object] = {**FUNCTIONS, **HELPERS}
        self._statements: dict[str, ast.stmt] = {}

    def look_up(self, name: str) -> Formula:
        """What `name` stands for at this point of the file.

        Raises:
            MuggingError: Nothing, or nothing yet.
        """
        if name in self._own:
            return self._own[name]
        if name in AFTER_DAMAGE:
            raise MuggingError("name_before_damage", value=quoted(name))
        if name in NAMES:
            return meaning(name)
        hint = Words.of([*NAMES, *self._own]).hint(name, "key")
        raise MuggingError("unknown_name", None, value=quoted(name), **hint)

    def define(self, name: str, formula: Formula) -> None:
        """Let later formulas use `name` for `formula`.

        Raises:
            MuggingError: The name already means something.
        """
        if name in _TAKEN or name in self._own:
            raise MuggingError("name_taken", value=quoted(name))
        self._own[name] = formula

    def add_blow(self, most: int, secrets: Secrets) -> None:
        """Let later formulas use `blow`, which is from 1 to `most` and gives away these `secrets`."""
        self._own["blow"] = meaning("blow")._replace(low=1, high=most, secrets=secrets)

    def add_real_damage(self, secrets: Secrets) -> None:
        """Let later formulas use the other names that exist after a damage step."""
        blow, hp = self._own["blow"], meaning("hp")
        self._own["real_damage"] = blow._replace(low=0, secrets=secrets | blow.secrets)
        self._own["hp_left"] = hp._replace(low=hp.low - blow.high)
        self._own["shock_now"] = meaning("shock_now")

    def read(self, typed: str, kind: Kind | None = None) -> Formula:
        """Read a formula with the names that exist so far.

        Raises:
            MuggingError: It is not a safe formula of that kind.
        """
        return self._read_dice(typed) if kind == "dice" else read_formula(typed, self.look_up, kind)

    def _read_dice(self, typed: str) -> Formula:
        """Dice, or a choice between them such as `1 if sap else 1d3`."""
        text = tidy(typed)
        choice = DICE_CHOICE.fullmatch(text)
        if choice is None:
            return self._plain_dice(text)
        first, test = self._plain_dice(choice[1]), self.read(choice[2], "yes_no")
        second = self._read_dice(choice[3])
        if test.varies:
            raise MuggingError("dice_vary", value=quoted(test.text))
        tree = ast.IfExp(*(_tree(part) for part in (test, first, second)), **_NOWHERE)
        used = {name: self.look_up(name) for part in (test, first, second) for name in part.uses}
        low, high = min(first.low, second.low), max(first.high, second.high)
        return made_from(used, Formula(text, tree, "dice", low, high))

    def _plain_dice(self, text: str) -> Formula:
        if text in _DICE_NAMES:
            named = meaning(text)
            return made_from({text: named}, named._replace(tree=_load(text)))
        if re.search(r"[a-ce-z_*/]", text):
            raise MuggingError("rule_dice", value=quoted(text))
        dice = Dice.parse(text)
        key = f"dice {dice}"  # No formula can hold a name with a space in it.
        self._constants[key] = dice
        return Formula(str(dice), _load(key), "dice", dice.low + dice.flat, dice.high + dice.flat)

    def value(self, formula: Formula) -> str:
        """Add `formula`, which must not vary, to those that are settled. Gives its key in `Settled`."""
        key = self._settle(formula)
        self.facts_by_key[key] = formula.facts
        return key

    def _settle(self, formula: Formula) -> str:
        """Add a statement that works out `formula`, unless there is one. Gives the name that it sets."""
        self._need([formula])
        if isinstance(formula.tree, ast.Name) and formula.tree.id in self._statements:
            return formula.tree.id
        name = f"value {len(self._statements)}"
        self._statements[name] = _assign(name, formula)
        return name

    def function(self, formulas: Sequence[Formula]) -> str:
        """Have a function made that takes the four numbers of `WOUND`, and gives a tuple of `formulas`.

        Gives its key in `Settled`.
        """
        repeated = self._need(formulas)
        results = [
            _load(self._settle(each)) if each.uses and not each.varies else _tree(each) for each in formulas
        ]
        key = f"function {len(self._statements)}"
        body = [_assign(name, formula) for name, formula in repeated.items()]
        self._statements[key] = _function(key, WOUND, body, ast.Tuple(results, ast.Load(), **_NOWHERE))
        self.facts_by_key[key] = frozenset[str]().union(*(each.facts for each in formulas))
        if any(each.varies for each in formulas):
            self.varying.add(key)
        return key

    def work(self, formulas: Sequence[Formula]) -> int:
        """How many names, numbers and signs are worked out afresh each time that `formulas` are."""
        repeated = [*self._need(formulas).values(), *(each for each in formulas if each.varies)]
        return sum(len(re.findall(r"\w+|[-+*<>=]|//", each.text)) for each in repeated)

    def _need(self, formulas: Iterable[Formula]) -> dict[str, Formula]:
        """Settle the names that `formulas` use. Gives those that vary, each after the ones that it uses."""
        varying: dict[str, Formula] = {}

        def visit(formula: Formula) -> None:
            self.facts |= formula.facts
            for name in formula.uses:
                if name in WOUND or name in varying or name in self._statements:
                    continue
                named = self.look_up(name)
                visit(named)
                if named.varies:
                    varying[name] = named
                else:
                    self._statements[name] = _assign(name, named)

        for formula in formulas:
            visit(formula)
        return varying

    def compile(self) -> Callable[[Attempt], Settled]:
        """The function that settles an attempt."""
        sections = ast.parse("; ".join(f"{section} = attempt.{section}" for section in SECTIONS)).body
        keys: list[ast.expr | None] = [ast.Constant(key, **_NOWHERE) for key in self.facts_by_key]
        settled = ast.Dict(keys, list(map(_load, self.facts_by_key)), **_NOWHERE)
        function = _function("settle", ["attempt"], [*sections, *self._statements.values()], settled)
        # Every part that came from the file has passed `read_formula`. Even so, it is given no built-ins.
        namespace: dict[str, Any] = {"__builtins__": {}, **self._constants}
        exec(compile(ast.Module([function], []), "<rule file>", "exec"), namespace)
        settle: Callable[[Attempt], Settled] = namespace["settle"]
        return settle


def _tree(formula: Formula) -> ast.expr:
    assert formula.tree is not None
    return formula.tree


def _load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load(), **_NOWHERE)


def _assign(name: str, formula: Formula) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store(), **_NOWHERE)], _tree(formula), **_NOWHERE)


def _function(name: str, arguments: Iterable[str], body: list[ast.stmt], result: ast.expr) -> ast.stmt:
    (function,) = ast.parse(f"def function({', '.join(arguments)}): pass").body
    assert isinstance(function, ast.FunctionDef)
    function.name, function.body = name, [*body, ast.Return(result, **_NOWHERE)]
    return function
