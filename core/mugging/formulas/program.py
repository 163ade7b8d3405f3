"""Collects the formulas of one rule file, and compiles them together.

The compiled code runs once for each attempt, and precomputes every value that needs neither hit points nor
dice. The rest become small functions of the wound, which the odds call for each roll. For example,
`hp_left + 2 * level` becomes a function that adds `hp_left` to a `level` that has already been looked up.
"""

import ast
import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from keyword import iskeyword
from typing import Any, NewType, Protocol, overload

from mugging.adnd.dice import Dice, tidy_dice
from mugging.errors import MuggingError, quoted
from mugging.formulas.formula import FUNCTIONS, Formula, Kind, Secrets, made_from, read_formula
from mugging.formulas.vocabulary import AFTER_DAMAGE, HELPERS, NAMES, NEWER_NAMES, WOUND, meaning
from mugging.parsing.text import MOST_HINTS, Words, tidy
from mugging.scenario.model import SECTIONS, Attempt

DiceKey = NewType("DiceKey", str)
FunctionKey = NewType("FunctionKey", str)

WoundFunction = Callable[[int, int, int, int], tuple[int, ...]]
"""Takes the four numbers of `WOUND`, and gives the value of each of its formulas. A yes or no is a `bool`."""


class Precomputed(Protocol):
    """What has been worked out for one attempt, under the keys from `Program.dice` and `Program.function`.

    At run time it is a plain dictionary, as the odds read it thousands of times.
    """

    @overload
    def __getitem__(self, key: DiceKey, /) -> Dice: ...
    @overload
    def __getitem__(self, key: FunctionKey, /) -> WoundFunction: ...


DICE_CHOICE = re.compile(r"(.+?) if (.+?) else (.+)")
"""Such as `1 if sap else 1d3`."""

_SHOWN = FunctionKey("shown names")  # Each key has a space in it, so that no name in a file can be the same.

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


def check_name_is_free(name: str, in_use: Container[str]) -> None:
    """Raise a `MuggingError` if `name` is built in, or is `in_use`."""
    if name in _TAKEN or name in in_use:
        raise MuggingError("name_taken", value=quoted(name))


class Program:
    """The names that one rule file may use so far, and the formulas that its steps will ask for.

    Attributes:
        facts: The keys of the scenario that those formulas read.
        facts_by_key: Those keys, for each value in `Precomputed`.
        varying: The keys of the functions whose results depend on the wound.
        wound_by_key: The names in `WOUND` that each function reads, if the victim had hit points to lose.
        work_by_key: The `work` of each function.
        fixed_work: The same, for all that is precomputed.
    """

    def __init__(self) -> None:
        self.facts: set[str] = set()
        self.facts_by_key: dict[str, frozenset[str]] = {}
        self.varying: set[str] = set()
        self.wound_by_key: dict[str, set[str]] = {}
        self.work_by_key: dict[str, int] = {}
        self.fixed_work = 0
        self._shown: dict[str, Formula] = {}
        self._unknown_names = 0
        self._own: dict[str, Formula] = {}
        self._built_in_used: set[str] = set()
        self._constants: dict[str, object] = {**FUNCTIONS, **HELPERS}
        self._statements: dict[str, ast.stmt] = {}

    def look_up(self, name: str) -> Formula:
        """What `name` stands for at this point of the file.

        Raises:
            MuggingError: The name is unknown, or exists only after a damage step.
        """
        if name in self._own:
            return self._own[name]
        if name in AFTER_DAMAGE:
            raise MuggingError("name_before_damage", value=quoted(name))
        if name in NAMES:
            self._built_in_used.add(name)
            return meaning(name)
        self._unknown_names += 1
        hint = Words.of([*NAMES, *self._own] if self._unknown_names <= MOST_HINTS else []).hint(name, "key")
        raise MuggingError("unknown_name", None, value=quoted(name), **hint)

    def define(self, name: str, formula: Formula) -> None:
        """Let later formulas use `name` for `formula`.

        Raises:
            MuggingError: The name already means something.
        """
        may_replace_built_in = name in NEWER_NAMES and name not in {*self._built_in_used, *self._own}
        if not may_replace_built_in:
            check_name_is_free(name, self._own)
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
        if re.search(r"[a-ce-z_*/]", tidy_dice(text)):
            raise MuggingError("rule_dice", value=quoted(text))
        dice = Dice.parse(text)
        key = f"dice {dice}"
        self._constants[key] = dice
        return Formula(str(dice), _load(key), "dice", dice.low + dice.flat, dice.high + dice.flat)

    def dice(self, formula: Formula) -> DiceKey:
        """Have the dice that `formula` chooses precomputed, and give their key."""
        key = DiceKey(self._precompute(formula))
        self.facts_by_key[key] = formula.facts
        return key

    def _precompute(self, formula: Formula) -> str:
        """Add a statement that works out `formula`, unless there is one. Gives the name that it sets."""
        self._need([formula])
        if isinstance(formula.tree, ast.Name) and formula.tree.id in self._statements:
            return formula.tree.id
        name = f"value {len(self._statements)}"
        self._fix(name, formula)
        return name

    def _fix(self, name: str, formula: Formula) -> None:
        self._statements[name] = _assign(name, formula)
        self.fixed_work += _size(formula.text)

    def function(self, formulas: Sequence[Formula], key: FunctionKey | None = None) -> FunctionKey:
        """Have a `WoundFunction` made that gives the values of `formulas`, and give its key."""
        repeated = self._need(formulas)
        results = [
            _load(self._precompute(each)) if each.uses and not each.varies else _tree(each)
            for each in formulas
        ]
        key = key or FunctionKey(f"function {len(self._statements)}")
        body = [_assign(name, formula) for name, formula in repeated.items()]
        self._statements[key] = _function(key, WOUND, body, ast.Tuple(results, ast.Load(), **_NOWHERE))
        self.facts_by_key[key] = frozenset[str]().union(*(each.facts for each in formulas))
        if any(each.varies for each in formulas):
            self.varying.add(key)
        # `shock_now` reads the wound only of a victim who was already below 0.
        readers = [*formulas, *(formula for name, formula in repeated.items() if name != "shock_now")]
        self.wound_by_key[key] = {name for each in readers for name in each.uses if name in WOUND}
        self.work_by_key[key] = self.work(formulas)
        return key

    def show(self, named: Mapping[str, Formula]) -> tuple[FunctionKey, dict[str, int]]:
        """Have `named` worked out for wording. Gives a function, and each name's place in its result.

        All wording shares one function, as each would otherwise repeat every `let` that leads to its names.
        """
        self._need(named.values())
        self._shown |= named
        return _SHOWN, {name: place for place, name in enumerate(self._shown) if name in named}

    def work(self, formulas: Sequence[Formula]) -> int:
        """How many names, numbers and signs are worked out afresh each time that `formulas` are."""
        repeated = [*self._need(formulas).values(), *(each for each in formulas if each.varies)]
        return sum(_size(each.text) for each in repeated)

    def _need(self, formulas: Iterable[Formula]) -> dict[str, Formula]:
        """Precompute the fixed names in `formulas`. Gives those that vary, each after any that it uses."""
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
                    self._fix(name, named)

        for formula in formulas:
            visit(formula)
        return varying

    def compile(self) -> Callable[[Attempt], Precomputed]:
        """The function that precomputes the values for one attempt."""
        self.function(list(self._shown.values()), _SHOWN)
        sections = ast.parse("; ".join(f"{section} = attempt.{section}" for section in SECTIONS)).body
        keys: list[ast.expr | None] = [ast.Constant(key, **_NOWHERE) for key in self.facts_by_key]
        precomputed = ast.Dict(keys, list(map(_load, self.facts_by_key)), **_NOWHERE)
        function = _function("precompute", ["attempt"], [*sections, *self._statements.values()], precomputed)
        # Every part that came from the file has passed `read_formula`. Even so, it is given no built-ins.
        namespace: dict[str, Any] = {"__builtins__": {}, **self._constants}
        exec(compile(ast.Module([function], []), "<rule file>", "exec"), namespace)
        precompute: Callable[[Attempt], Precomputed] = namespace["precompute"]
        return precompute


@lru_cache(maxsize=256)  # A `let` is counted again for each step that uses it.
def _size(text: str) -> int:
    return len(re.findall(r"\w+|[-+*<>=]|//", text))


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
