"""Says in words what a rule file does, so that a GM can check it against the rule that they meant."""

import re
from collections.abc import Iterator

from mugging.formulas.vocabulary import CONSTANTS, NAMES
from mugging.messages import word
from mugging.parsing.text import tidy
from mugging.rulefile.document import Document
from mugging.rulefile.model import (
    AnyStep,
    AttackStep,
    CheckStep,
    DamageStep,
    DiceStep,
    KnockoutStep,
)
from mugging.rules.conditions import STANDARD
from mugging.rules.ruleset import RuleSet


def explain(document: Document, ruleset: RuleSet) -> list[str]:
    """The explanation, line by line. A blank line parts its sections."""
    explainer = _Explainer()
    sections = [
        [ruleset.name, *filter(None, [ruleset.description])],
        [word("explain.conditions"), *explainer.conditions(document, ruleset), word("explain.unwaivable")],
        [f"{number}. {' '.join(explainer.step(step))}" for number, step in enumerate(document.steps, 1)],
        [word("explain.at_zero", {"rule": word(f"zero_hp.{ruleset.at_zero}")})],
        [f"{name}: {word(f'name.{name}')}" for name in NAMES if name in explainer.names],
        [word("explain.facts", {"facts": ", ".join(sorted(ruleset.facts))})],
    ]
    return [line for section in sections if section for line in ("", *section)][1:]


class _Explainer:
    """Words the parts of one file, and notes the names in the formulas that it quotes."""

    def __init__(self) -> None:
        self.names: set[str] = set()

    def say(self, key: str, /, **formulas: str) -> str:
        plain = {slot: tidy(formula) for slot, formula in formulas.items()}
        self.names |= set(re.findall(r"\w+", " ".join(plain.values()))) - CONSTANTS.keys()
        return word(f"explain.{key}", plain)

    def conditions(self, document: Document, ruleset: RuleSet) -> Iterator[str]:
        for code, condition in document.conditions.items():
            line = f"  {code}: {ruleset.wording.get(f'step.broken.{code}') or word(f'step.broken.{code}')}"
            is_evident = code != "size" and condition.broken_when == STANDARD.get(code)
            yield line if is_evident else f"{line} {self.say('broken_when', formula=condition.broken_when)}"

    def step(self, step: AnyStep) -> Iterator[str]:
        if isinstance(step, CheckStep):
            yield f"{step.name or word(f'wording.check.{step.by}')}."
        for name, formula in step.let.items():
            yield self.say("let", name=name, formula=formula)
        if isinstance(step, AttackStep):
            yield self.say("attack", bonus=step.bonus, armor_class=step.armor_class)
        elif isinstance(step, DamageStep):
            yield word("explain.damage", {"sum": self.total(step, step.dice, step.divide_by)})
            yield self.say("all_real" if step.real == "blow" else "real", real=step.real)
        elif isinstance(step, CheckStep):
            yield from self.check(step)
        else:
            assert isinstance(step, KnockoutStep)
            length = self.total(step, step.dice, step.divide_by)
            yield word("explain.knockout", {"length": word(f"unit.{step.unit}.many", {"length": length})})

    def check(self, step: CheckStep) -> Iterator[str]:
        for key in ("passes_when", "fails_when"):
            if (formula := getattr(step, key)) is not None:
                yield self.say(key if step.dice else f"{key}.only", formula=formula)
        if step.dice:
            yield word(f"explain.rolls.{step.by}", {"sum": self.total(step, step.dice)})
            key = "at_least" if step.at_most is None else "at_most"
            yield self.say(key, target=getattr(step, key))
        passed, failed = (word(f"explain.goal.{goal}") for goal in step.goals)
        yield word("explain.goals", {"passed": passed, "failed": failed})

    def total(self, step: DiceStep, dice: str, divide_by: str = "1") -> str:
        text = self.operand(dice)
        if step.times != "1":
            text += f" × {self.operand(step.times)}"
        if step.plus != "0":
            text += f" + {self.operand(step.plus)}"
        return text if divide_by == "1" else f"({text}) ÷ {self.operand(divide_by)}"

    def operand(self, formula: str) -> str:
        text = self.say("formula", formula=formula)
        return text if re.fullmatch(r"\w+", text) else f"({text})"
