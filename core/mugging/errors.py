"""The exception for bad input. When the rules refuse a mugging, that is a result instead."""

import re
import reprlib

from mugging.messages import word

_MOST_SHOWN = 60
_BRIEF = reprlib.Repr()
_BRIEF.maxlevel = 2
# Control characters, line breaks, text-direction controls and unpaired surrogates.
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class MuggingError(ValueError):
    """Input that cannot be used, and what to change.

    Attributes:
        code: Its message is `error.<code>` in the catalogue.
        field: The dotted path of the input at fault, if there is one.
        values: What fills the message's slots.
        choices: The values that the user could be asked to choose from, if any.
    """

    choices: tuple[str, ...] = ()

    def __init__(self, code: str, field: str | None = None, **values: str | int) -> None:
        super().__init__(code, field)
        self.code = code
        self.field = field
        self.values = values

    def __str__(self) -> str:
        cause = word(f"error.{self.code}", self.values)
        return f"{self.field}: {cause}" if self.field else cause

    def at(self, field: str) -> "MuggingError":
        """The same error about another field, or about none if `field` is empty."""
        return MuggingError(self.code, field or None, **self.values)


def one_line(text: str) -> str:
    """Escape the control characters and line breaks in `text`, so that it is safe to print."""
    return re.sub(_UNSAFE, lambda found: found[0].encode("unicode_escape").decode(), text)


def shortened(text: str) -> str:
    """A user's text, shortened and escaped for use in a message."""
    text = one_line(text[: _MOST_SHOWN + 1])
    return text if len(text) <= _MOST_SHOWN else f"{text[: _MOST_SHOWN - 1]}…"


def quoted(value: object) -> str:
    """Any value, shortened and escaped for use in a message. Text is put in quotes."""
    if isinstance(value, str):
        return f"'{shortened(value)}'"
    return shortened(_BRIEF.repr(value) if isinstance(value, list | dict) else repr(value))
