"""The words for a condition that the catalogue has none for, or none that are true."""

import re

from mugging.formulas.formula import Formula
from mugging.formulas.vocabulary import CONSTANTS
from mugging.messages import catalogue, word
from mugging.parsing.text import tidy
from mugging.rulefile.model import Condition
from mugging.rulefile.phrases import Text, in_english
from mugging.rulefile.plain_words import PlainWords
from mugging.rules.conditions import STANDARD

_ABOUT_SIZE = {"size", "thief_size", "abs", "min", "max", "and", "or", "not", *CONSTANTS}


def fits_catalogue(code: str, condition: Condition) -> bool:
    """Whether the catalogue's words are true of it. "The wrong size" fits any formula of sizes alone."""
    formula = tidy(condition.broken_when)
    if code == "size":
        return set(re.findall(r"[a-z]\w*", formula)) <= _ABOUT_SIZE
    return formula.replace(" ", "") == STANDARD.get(code, "").replace(" ", "")


def condition_wording(code: str, condition: Condition, formula: Formula, words: PlainWords) -> dict[str, str]:
    """The words that replace the catalogue's, under its keys. What the author left out, the formula says."""
    met, broken = condition.met, condition.broken
    if not fits_catalogue(code, condition):
        unmet = word("wording.condition.unmet", {"met": met.rstrip(".")}) if met else None
        broken = broken or unmet or f"{_capitalised(words.claim(formula, holds=True))}."
        met = met or _capitalised(words.claim(formula, holds=False))
    wording = {f"condition.{code}": met} if met else {}
    if broken and broken != catalogue().get(f"step.broken.{code}"):
        wording[f"step.broken.{code}"] = broken
        wording[f"step.waived.{code}"] = word("wording.condition.waived", {"broken": broken})
    return wording


def _capitalised(text: Text) -> str:
    english = in_english(text)
    return english[0].upper() + english[1:]
