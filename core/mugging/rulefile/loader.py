"""Turns the text of a rule file into a rule set. Every mistake is found here, and none in mid-mugging."""

from functools import lru_cache

from mugging.errors import MuggingError
from mugging.formulas.formula import Formula
from mugging.formulas.program import Program
from mugging.messages import catalogue, word
from mugging.rulefile.costs import cost_of, halves_of
from mugging.rulefile.document import MAX_CHARS, Document, read_document
from mugging.rulefile.faults import Faults
from mugging.rulefile.model import AttackStep, CheckStep, Condition, DamageStep, KnockoutStep
from mugging.rulefile.own_values import formula_for
from mugging.rulefile.steps import Link, StepReader
from mugging.rules.conditions import STANDARD
from mugging.rules.ruleset import HpSteps, RuleSet
from mugging.rules.steps.attack import Attack
from mugging.rules.steps.base import Place

_ALWAYS_READ = ("attacker.down", "victim.hp", "victim.unconscious")
"""The facts behind the conditions that cannot be waived."""


@lru_cache(maxsize=64)  # The core keeps no state, so the same file comes with every request.
def load(text: str) -> RuleSet:
    """The rule set in `text`.

    Raises:
        MuggingError: The first mistake in the file.
    """
    loaded = examine(text)
    if isinstance(loaded, list):
        raise loaded[0].at(loaded[0].field or "")  # A copy, or the cached one would collect tracebacks.
    return loaded[1]


def examine(text: str) -> tuple[Document, RuleSet] | list[MuggingError]:
    """The file's parts and its rule set, or else its mistakes. Formulas are read once the keys are right."""
    return _examine(text) if len(text) > MAX_CHARS else _examine_once(text)


def _examine(text: str) -> tuple[Document, RuleSet] | list[MuggingError]:
    faults = Faults()
    document = read_document(text, faults)
    if document is None:
        return faults.found
    ruleset = _assemble(document, faults)
    return faults.found or (document, ruleset)


_examine_once = lru_cache(maxsize=8)(_examine)  # The guide and the editor also `load` what they examine.


def _assemble(document: Document, faults: Faults) -> RuleSet:
    program = Program()
    for name, value in document.values.items():
        program.define(name, formula_for(value))
    broken: dict[str, Formula] = {}
    wording: dict[str, str] = {}
    for code, condition in document.conditions.items():
        with faults.at(f"conditions.{code}"):
            broken[code] = program.read(condition.broken_when, "yes_no")
            wording |= _condition_wording(code, condition)

    reader = StepReader(program, faults)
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
    facts = {"victim.constitution"}.union(*(program.facts_by_key[key] for key in keys))
    return HpSteps(first, tuple(sorted(facts)), halves_of(program, first))


def _condition_wording(code: str, condition: Condition) -> dict[str, str]:
    """The words for a condition that the catalogue does not have, under the keys that it would use."""
    met, broken = condition.met, condition.broken
    if code not in STANDARD:
        values = {"condition": code.replace("_", " ")}
        unmet = word("wording.condition.unmet", {"met": met.rstrip(".")}) if met else None
        met = met or word("wording.condition.met", values)
        broken = broken or unmet or word("wording.condition.broken", values)
    wording = {f"condition.{code}": met} if met else {}
    if broken and broken != catalogue().get(f"step.broken.{code}"):
        wording[f"step.broken.{code}"] = broken
        wording[f"step.waived.{code}"] = word("wording.condition.waived", {"broken": broken})
    return wording
