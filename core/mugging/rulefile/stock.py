"""Takes the built-in rule sets' words out of a copy, once a change may have made them false.

A copy of Kerry's rules that kills must not say "It never kills". Words that a file's author wrote are theirs,
and always stay.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from mugging.parsing.package_files import package_text
from mugging.rulefile.document import Document, read_document
from mugging.rulefile.faults import Faults
from mugging.rulefile.model import AnyStep, CheckStep, DiceStep
from mugging.rulesets import RULESETS, text_of_ruleset

_EARLIER = {"combat_and_tactics-0.2.0": "combat_and_tactics"}
"""The files in `rulesets/released`, of which GMs may have stored copies, each with its rule set's id."""

_NOT_WORKINGS = {"id", "wording", "if_passed", "if_failed"}


def without_false_words(document: Document) -> Document:
    """`document`, with no built-in description or line that was written about something else."""
    stock = _stock()

    def holds(words: str, about: object) -> bool:
        return words not in stock or about in stock[words]

    head, steps = document.head, list(document.steps)
    if not holds(head.description, _rule_workings(document)):
        head = head.model_copy(update={"description": ""})
    for index, key, line, about in _lines(document):
        if isinstance(step := steps[index], DiceStep) and not holds(line, about):
            kept = {other: each for other, each in step.wording.items() if other != key}
            steps[index] = step.model_copy(update={"wording": kept})
    return document._replace(head=head, steps=steps)


@cache
def stock_documents() -> list[tuple[str, Document]]:
    """Each built-in rule set with its id, as it is and as earlier releases had it."""
    texts = [(ruleset, text_of_ruleset(ruleset)) for ruleset in RULESETS]
    texts += [(ruleset, _released(name)) for name, ruleset in _EARLIER.items()]
    return [(ruleset, document) for ruleset, text in texts if (document := read_document(text, Faults()))]


def _released(name: str) -> str:
    return package_text("mugging.rulesets", f"released/{name}.toml")


@cache
def _stock() -> dict[str, list[object]]:
    """For each built-in description and line, the workings that it is true of."""
    translations = tomllib.loads(_released("descriptions"))
    stock: dict[str, list[object]] = defaultdict(list)
    for ruleset, document in stock_documents():
        for description in (document.head.description, *translations[ruleset]):
            stock[description].append(_rule_workings(document))
        for _, _, line, about in _lines(document):
            stock[line].append(about)
    return dict(stock)


def _lines(document: Document) -> Iterator[tuple[int, str, str, object]]:
    """Each line of wording: the index of its step, its key, its text, and the workings that it tells of."""
    for index, step in enumerate(document.steps):
        for key, line in step.wording.items() if isinstance(step, DiceStep) else ():
            # "A knockout" and "no knockout" tell how the mugging ends, which later steps decide too.
            ending = _endings(document, index).get(key.lower().split("_")[0]) if " knockout" in line else None
            yield index, key, line, (_step_workings(step), ending)


def _endings(document: Document, index: int) -> dict[str, str]:
    step = document.steps[index]
    if not isinstance(step, CheckStep):
        return {}
    endings = step.endings(is_last=index == len(document.steps) - 2)
    return dict(zip(("passed", "failed"), endings, strict=True))


def _step_workings(step: AnyStep) -> object:
    return {key: _plain(value) for key, value in step if key not in _NOT_WORKINGS}


def _rule_workings(document: Document) -> object:
    conditions = {code: _plain(each.broken_when) for code, each in document.conditions.items()}
    steps = [(_step_workings(step), _endings(document, index)) for index, step in enumerate(document.steps)]
    return document.head.at_zero, conditions, steps


def _plain(value: object) -> str:
    return "".join(str(value).casefold().split())
