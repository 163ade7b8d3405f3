"""The lines of a transcript that a rule file words.

Wording that is the same as the catalogue's is sent as a code, and so can be translated. Any other is sent
as finished text, and so is stored with the card.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from mugging.formulas.formula import Secrets
from mugging.messages import catalogue, inset, word
from mugging.rules.outcome import Step, Totals, Values, line_with, term

SLOT = re.compile(r"\{(\+?)(\w+)\}")
"""`{blow}` is a number, and `{+blow}` the same with its sign, as it follows another in a sum."""

_OPTIONAL = re.compile(r"\[\[(.*?)\]\]")
_FIRST_NUMBER_IS_ZERO = re.compile(r"\D*0(?!\d)")
_HYPHEN_FOR_MINUS = re.compile(r"(?<![^\W\d])-(?=\d)")

_OTHER_CODES = {"damage.real": "quarter", "sap_chance.no_roll": "sap_chance.adds_up"}
"""A second code under which the catalogue may have a line's wording.

A released wording keeps its code, as stored cards and copies of the built-in files still use it.
"""


def line_text(line: Step) -> str:
    """One line of a transcript, in words."""
    return line["text"] if "text" in line else _from_catalogue(line)


def _from_catalogue(line: Step | Totals) -> str:
    return _finish(word(f"step.{line['code']}", line["values"]))


def _finish(text: str) -> str:
    """Drop each `[[part]]` whose first number is 0, and write every minus as `−`."""
    kept = _OPTIONAL.sub(lambda part: "" if _FIRST_NUMBER_IS_ZERO.match(part[1]) else part[1], text)
    return _HYPHEN_FOR_MINUS.sub("−", kept)


class Brief(NamedTuple):
    """The wording that replaces a line which would give away an NPC attacker's secrets.

    Attributes:
        code: Its message is `step.<code>`.
        slots: The values that it shows. None of them may be one of those secrets.
        roll: The name of the roll whose label is in the slot `name`, if it has that slot.
    """

    code: str
    slots: tuple[str, ...]
    roll: str = ""

    def tell(self, values: Values) -> Totals:
        """The line, filled in from `values`. A roll's label is translated if it is the catalogue's."""
        shown = {slot: values[slot] for slot in self.slots}
        if self.roll and shown["name"] == catalogue().get(key := f"roll.{self.roll}"):
            shown |= inset("name", key)
        return {"code": self.code, "values": shown}


class LineTemplate:
    """One line of a rule file's wording."""

    def __init__(
        self, code: str, secrets: Secrets, wording: str, carries: Iterable[str], brief: Brief | None
    ) -> None:
        """Describe a line.

        Args:
            code: Its code in the transcript.
            secrets: Whose secrets it gives away, by its slots or by being there at all.
            wording: Its text, with slots.
            carries: The names of values to include for other programs, although no slot shows them.
            brief: What players see instead, if it gives away the secrets of an NPC attacker.
        """
        self.code = code
        self.secrets = secrets
        self.wording = wording
        self.brief = brief
        self._is_signed = dict.fromkeys(carries, False)
        self._is_signed |= {name: bool(sign) for sign, name in SLOT.findall(wording)}

    @cached_property
    def _catalogue_code(self) -> str | None:
        codes, wording = (self.code, _OTHER_CODES.get(self.code)), SLOT.sub(r"{\2}", self.wording)
        return next((code for code in codes if catalogue().get(f"step.{code}") == wording), None)

    def tell(self, values: Values) -> Step:
        """The line, filled in from `values`, for those who may see it."""
        shown = {name: _show(values[name], signed=signed) for name, signed in self._is_signed.items()}
        totals = self.brief.tell(values) if self.brief and "attacker" in self.secrets else None
        line = line_with(self.secrets, self._catalogue_code or self.code, shown, totals)
        if self._catalogue_code is None:
            line["text"] = _fill(self.wording, values)
            if "totals" in line:
                line["totals_text"] = _from_catalogue(line["totals"])
        return line


def _show(value: int | str, *, signed: bool) -> int | str:
    return term(value) if signed and isinstance(value, int) else value


def _fill(wording: str, values: Values) -> str:
    return _finish(SLOT.sub(lambda slot: str(_show(values[slot[2]], signed=bool(slot[1]))), wording))
