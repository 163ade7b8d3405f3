"""The lines of a transcript that a rule file words.

Wording that is the same as the catalogue's is sent as a code, and so can be translated. Any other is sent
as finished text, and so is stored with the card.
"""

import re
from collections.abc import Iterable
from functools import cached_property

from mugging.messages import catalogue, word
from mugging.rules.outcome import Audience, Step, Values, step, term

SLOT = re.compile(r"\{(\+?)(\w+)\}")
"""`{blow}` is a number, and `{+blow}` the same with its sign, as it follows another in a sum."""

_OPTIONAL = re.compile(r"\[\[(.*?)\]\]")
_FIRST_NUMBER_IS_ZERO = re.compile(r"\D*0(?!\d)")
_HYPHEN_FOR_MINUS = re.compile(r"(?<![^\W\d])-(?=\d)")

_CATALOGUE_CODES = {"damage.real": "quarter"}
"""The catalogue's code for a line, where it is not the line's own."""


def step_text(line: Step) -> str:
    """One line of a transcript, in words."""
    return line["text"] if "text" in line else _finish(word(f"step.{line['code']}", line["values"]))


def _finish(text: str) -> str:
    """Drop each `[[part]]` whose first number is 0, and write every minus as `−`."""
    kept = _OPTIONAL.sub(lambda part: "" if _FIRST_NUMBER_IS_ZERO.match(part[1]) else part[1], text)
    return _HYPHEN_FOR_MINUS.sub("−", kept)


class Line:
    """One line of a rule file's wording."""

    def __init__(
        self, code: str, audience: Audience, wording: str, carries: Iterable[str] = (), totals: str = ""
    ) -> None:
        """Describe a line.

        Args:
            code: Its code in the transcript.
            audience: Who may see it. The loader has made sure that they may see each of its values.
            wording: Its text, with slots.
            carries: The values that it has besides those in its slots, for a translation to use.
            totals: Its text for when the thief's dice and bonuses are hidden, if it could show them.
        """
        self.code = code
        self.audience: Audience = audience
        self.wording = wording
        self.totals = totals
        self._is_signed = dict.fromkeys(carries, False)
        self._is_signed |= {name: bool(sign) for sign, name in SLOT.findall(wording)}

    @cached_property
    def _catalogue_code(self) -> str | None:
        code = _CATALOGUE_CODES.get(self.code, self.code)
        return code if catalogue().get(f"step.{code}") == SLOT.sub(r"{\2}", self.wording) else None

    def tell(self, values: Values) -> Step:
        """The line, filled in from `values`. It carries only those that it may show."""
        shown = {name: _show(values[name], signed=signed) for name, signed in self._is_signed.items()}
        line = step(self._catalogue_code or self.code, self.audience, **shown)
        if self._catalogue_code is None:
            line["text"] = _fill(self.wording, values)
            if self.totals:
                line["totals_text"] = _fill(self.totals, values)
        return line


def _show(value: int | str, *, signed: bool) -> int | str:
    return term(value) if signed and isinstance(value, int) else value


def _fill(wording: str, values: Values) -> str:
    return _finish(SLOT.sub(lambda slot: str(_show(values[slot[2]], signed=bool(slot[1]))), wording))
