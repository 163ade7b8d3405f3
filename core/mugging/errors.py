"""The one root exception. It is for bad input: a refusal by the rules is a result."""

from mugging.messages import word


class MuggingError(ValueError):
    """Input that cannot be used, and what to change.

    Attributes:
        code: Worded by the catalogue under `error.<code>`.
        field: The dotted path of the input at fault, if there is one.
        values: What fills the message's slots.
    """

    def __init__(self, code: str, field: str | None = None, **values: str | int) -> None:
        super().__init__(code, field)
        self.code = code
        self.field = field
        self.values = values

    def __str__(self) -> str:
        cause = word(f"error.{self.code}", self.values)
        return f"{self.field}: {cause}" if self.field else cause


def quoted(value: object) -> str:
    """A user's value as it may stand in a message: short, and with no control characters."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:59]}…"
