"""Says what a rule file does, with its formulas as typed, so that its author can check it."""

import re

from mugging.formulas.program import read_name
from mugging.formulas.vocabulary import CONSTANTS, NAMES
from mugging.messages import word
from mugging.parsing.text import tidy
from mugging.rulefile import outline
from mugging.rulefile.document import Document
from mugging.rulefile.own_values import described
from mugging.rulefile.phrases import in_english
from mugging.rules.ruleset import RuleSet
from mugging.scenario.own_values import OwnValue


def explain(document: Document, ruleset: RuleSet) -> list[str]:
    """The explanation, line by line. A blank line parts its sections."""
    voice = _AsTyped()
    bars = [
        f"  {code}: {in_english(bar)}" for code, bar in outline.conditions(document, ruleset, voice).items()
    ]
    paragraphs = outline.steps(document, ruleset, voice)
    steps = [f"{number}. {in_english(step)}" for number, step in enumerate(paragraphs, 1)]
    sections = [
        [ruleset.name, *filter(None, [ruleset.description])],
        [_own_value(value, is_asked=value in ruleset.asked) for value in ruleset.values],
        [word("report.conditions"), *bars, word("report.unwaivable")],
        steps,
        [word("report.at_zero", {"rule": word(f"zero_hp.{ruleset.at_zero}")})],
        [f"{name}: {word(f'name.{name}')}" for name in NAMES if name in voice.names - voice.own_names],
        [word("report.facts", {"facts": ", ".join(sorted(ruleset.facts))})],
    ]
    return [line for section in sections if section for line in ("", *section)][1:]


def _own_value(value: OwnValue, *, is_asked: bool) -> str:
    sentences = [in_english(described(value))]
    if value.default is not None:
        sentences.append(word("report.value_default", {"default": str(value.default).lower()}))
    if not is_asked:
        sentences.append(word("report.value_unused"))
    return f"{value.name}: {' '.join(sentences)}"


class _AsTyped:
    """Quotes formulas as they are, and notes the names in them."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.own_names: set[str] = set()

    def formula(self, typed: str) -> str:
        text = tidy(typed)
        self.names |= set(re.findall(r"\w+", text)) - CONSTANTS.keys()
        return text

    def operand(self, typed: str) -> str:
        text = self.formula(typed)
        return text if re.fullmatch(r"\w+", text) else f"({text})"

    dice = operand

    def name(self, typed: str) -> str:
        return typed

    def define(self, name: str, typed: str) -> str:
        self.own_names.add(read_name(name))
        return self.formula(typed)
