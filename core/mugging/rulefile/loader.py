"""Turns the text of a rule file into a rule set. Every mistake is found here, and none in mid-mugging."""

from functools import lru_cache

from mugging.errors import MuggingError, shortened
from mugging.formulas.commas import refuse_decimal_comma
from mugging.formulas.formula import Formula
from mugging.formulas.program import Program
from mugging.rulefile.condition_words import condition_wording
from mugging.rulefile.costs import cost_of, halves_of
from mugging.rulefile.document import MAX_CHARS, Document, read_document
from mugging.rulefile.faults import Faults
from mugging.rulefile.model import FORMULA_KEYS, AttackStep, CheckStep, DamageStep, KnockoutStep
from mugging.rulefile.own_values import formula_for
from mugging.rulefile.plain_words import PlainWords, WordsWithNumbers
from mugging.rulefile.steps import Link, StepReader
from mugging.rulefile.stock import without_false_words
from mugging.rules.ruleset import HpSteps, RuleSet
from mugging.rules.steps.attack import Attack
from mugging.rules.steps.base import Place
from mugging.rulesets import RULESETS, text_of_ruleset

_ALWAYS_READ = ("attacker.down", "victim.hp", "victim.unconscious")
"""The facts behind the conditions that cannot be waived."""


@lru_cache(maxsize=64)  # The core keeps no state, so the same file comes with every request.
def load(text: str) -> RuleSet:
    """The rule set in `text`, which may be a stored one.

    Raises:
        MuggingError: The first mistake in the file.
    """
    loaded = examine(text, is_stored=True)
    if isinstance(loaded, list):
        raise loaded[0].at(loaded[0].field or "")  # A copy, or the cached one would collect tracebacks.
    return loaded[1]


def examine(text: str, *, is_stored: bool = False) -> tuple[Document, RuleSet] | list[MuggingError]:
    """The file's parts and its rule set, or else all its mistakes.

    A file that `is_stored` may have a decimal comma. Earlier releases passed those, and it must still play.
    """
    document, ruleset, faults = _read(text) if len(text) > MAX_CHARS else _read_once(text)
    if document and not is_stored:
        faults = [*faults, *_decimal_commas(document)]
    return (document, ruleset) if document and ruleset and not faults else faults


def _read(text: str) -> tuple[Document | None, RuleSet | None, list[MuggingError]]:
    faults = Faults()
    document = read_document(text, faults)
    if document is None:
        return None, None, faults.found
    if text not in map(text_of_ruleset, RULESETS):
        document = without_false_words(document)
    return document, _assemble(document, faults), faults.found


_read_once = lru_cache(maxsize=8)(_read)  # The guide and the editor also `load` what they examine.


def _decimal_commas(document: Document) -> list[MuggingError]:
    formulas = {f"conditions.{code}": each.broken_when for code, each in document.conditions.items()}
    for number, step in enumerate(document.steps, 1):
        formulas |= {f"step.{number}.let.{shortened(name)}": typed for name, typed in step.let.items()}
        formulas |= {f"step.{number}.{key}": typed for key, typed in step if key in FORMULA_KEYS}
    faults = Faults()
    for field, typed in formulas.items():
        with faults.at(field):
            refuse_decimal_comma(str(typed))
    return faults.found


def _assemble(document: Document, faults: Faults) -> RuleSet:
    program = Program()
    for name, value in document.values.items():
        program.define(name, formula_for(value))
    broken: dict[str, Formula] = {}
    wording: dict[str, str] = {}
    words = PlainWords(document.values.values())
    for code, condition in document.conditions.items():
        with faults.at(f"conditions.{code}"):
            broken[code] = program.read(condition.broken_when, "yes_no")
            wording |= condition_wording(code, condition, broken[code], words)

    reader = StepReader(program, faults, WordsWithNumbers(document.values.values(), program.look_up))
    links: list[Link] = []
    *steps, last = document.steps
    for step in steps:
        reader.begin(step)
        if isinstance(step, AttackStep):
            links.append(reader.attack(step))
        elif isinstance(step, DamageStep):
            links.append(reader.damage(step))
        else:
            assert isinstance(step, CheckStep)
            links.append(reader.check(step))
    assert isinstance(last, KnockoutStep)
    reader.begin(last)
    knockout = reader.knockout(last)

    standing = reader.standing()
    first: Place = "knocked_out"
    for link in reversed(links):
        first = link(first, standing)

    broken_key = program.function(list(broken.values()))
    return RuleSet(
        name=document.head.name,
        description=document.head.description,
        at_zero=document.head.at_zero,
        facts=frozenset(program.facts.union(_ALWAYS_READ)),
        values=tuple(document.values.values()),
        conditions=broken,
        broken=broken_key,
        conditions_read_hp=broken_key in program.varying,
        hp_steps=_hp_steps(
            program, first, broken_key, does_damage=any(isinstance(step, DamageStep) for step in steps)
        ),
        wording=wording,
        first=first,
        rolls=tuple(reader.rolls),
        knockout=knockout,
        heals_every=reader.heals_every,
        precompute=program.compile(),
        cost=cost_of(program, first, broken_key),
    )


def _hp_steps(program: Program, first: Place, broken_key: str, *, does_damage: bool) -> HpSteps | None:
    """Find where the hit points begin to matter. That is after the attack, unless it reads them too."""
    keys = program.facts_by_key.keys() - {broken_key}
    if isinstance(first, Attack) and first.numbers not in program.varying:
        keys.remove(first.numbers)
        first = first.above
    if not does_damage and program.varying.isdisjoint(keys):
        return None
    read = set[str]().union(*(program.facts_by_key[key] for key in keys))
    facts = tuple(sorted({*read, "victim.constitution"}))
    return HpSteps(first, facts, halves_of(program, first), any(key.startswith("victim.") for key in read))
