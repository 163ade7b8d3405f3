"""A rule file's own values as facts, which the GM answers and corrects like any other."""

from collections.abc import Iterable
from dataclasses import replace

from mugging.errors import MuggingError, quoted
from mugging.scenario.own_values import OwnValue, as_answer
from mugging.sheets.facts import Fact, Source, corrected
from mugging.sheets.sheet import Correction


def typed_fact(value: OwnValue, remembered: Iterable[Correction], for_now: object) -> Fact:
    """The GM's answer as it was typed, or else the default. A thief's or a victim's default is a guess.

    An answer `for_now`, if there is one, beats those that are `remembered` for this value.

    An answer is remembered under the value's `key`, so no other rule set shares it. Its evidence is what the
    value is about and its kind, so the GM is asked again if an edit of the rule changes either.
    """
    fact = Fact(evidence=f"{value.about}, {value.kind}")
    if value.default is not None:
        source: Source = "read" if value.about == "blow" else "assumed"
        fact = replace(fact, value=value.default, sheet=value.default, source=source, note="rule_default")
    stored = [
        (as_answer(each.value), each.evidence)
        for each in remembered
        if each.value is not None and value.about != "blow"
    ]
    return corrected(fact, None if for_now is None else as_answer(for_now), stored)


def checked(value: OwnValue, fact: Fact) -> Fact:
    """A `typed_fact` with its answer read. One that does not fit leaves it missing, default or no default."""
    if not fact.is_corrected:
        return fact
    try:
        return replace(fact, value=value.read(fact.value))
    except MuggingError:
        return Fact(unreadable=quoted(fact.value), evidence=fact.evidence)
