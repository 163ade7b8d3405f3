"""A fact as a row in which the GM sees and corrects it, in the prompt or the roster."""

from typing import Literal, NotRequired, get_args, get_origin

from typing_extensions import TypedDict

from mugging.scenario.own_values import OwnValue
from mugging.sheets.facts import FIELDS, Fact, Facts, Section, Source, Value
from mugging.sheets.reading import TRANSIENT


class FactData(TypedDict):
    """One fact, as the GM sees it.

    Attributes:
        section: Whose fact it is. The situation modifier and a blow's own value count as the attacker's.
        name: The `key` without its section. A remembered correction is stored under this.
        lasting: Whether a correction is always remembered, as it is for an assumed or missing fact.
            If not, the module sends it in `given`.
        keepable: Whether a correction can be remembered if the GM asks.
        evidence: To be stored with a remembered correction.
        control: `text`, `checkbox`, or the catalogue prefix that labels `choices`.
        label: For a rule file's own value, its author's text. Any other's is the catalogue's `field.<key>`.
        range: For such a value that is a number, the least and the most that it can be.
    """

    key: str
    section: Section
    name: str
    value: Value | None
    source: Source
    note: str | None
    sheet: Value | None
    unreadable: str | None
    lasting: bool
    keepable: bool
    evidence: str
    control: str
    choices: list[str]
    label: NotRequired[str]
    range: NotRequired[list[int]]


def row(
    key: str, section: Section, fact: Fact, annotation: object = int, *, keepable: bool = False
) -> FactData:
    """The row for `fact`, whose field has the type `annotation`."""
    name = key.removeprefix(f"{section}.")
    has_choices = get_origin(annotation) is Literal
    return {
        "key": key,
        "section": section,
        "name": name,
        "value": fact.value,
        "source": fact.source,
        "note": fact.note,
        "sheet": fact.sheet,
        "unreadable": fact.unreadable,
        "lasting": keepable and not fact.on_sheet,
        "keepable": keepable,
        "evidence": fact.evidence,
        "control": name if has_choices else "checkbox" if annotation is bool else "text",
        "choices": list(get_args(annotation)) if has_choices else [],
    }


def sheet_row(facts: Facts, name: str, *, has_document: bool = True) -> FactData:
    """The row for one of `facts`. A correction can be remembered only if there is a document to keep it."""
    annotation, keepable = FIELDS[facts.section][name].annotation, has_document and name not in TRANSIENT
    return row(f"{facts.section}.{name}", facts.section, facts.fact(name), annotation, keepable=keepable)


def own_row(value: OwnValue, fact: Fact) -> FactData:
    """The row for one of a rule file's own values. An answer about the blow is never remembered."""
    section: Section = "victim" if value.about == "victim" else "attacker"
    is_number = value.kind == "number"
    found = row(value.key, section, fact, int if is_number else bool, keepable=value.about != "blow")
    found["label"] = value.label
    return {**found, "range": [value.low, value.high]} if is_number else found
