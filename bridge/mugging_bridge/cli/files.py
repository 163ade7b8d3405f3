"""The file that a command is given."""

from typing import TextIO

import click

from mugging.errors import MuggingError
from mugging.parsing.limits import MAX_CHARS

file_argument = click.argument("file", type=click.File(encoding="utf-8-sig"))


def text_of(file: TextIO) -> str:
    """The whole of `file`.

    Raises:
        MuggingError: It is not UTF-8, or is longer than a request may be.
    """
    try:
        text = file.read(MAX_CHARS + 1)
    except UnicodeDecodeError:
        raise MuggingError("not_utf8", "FILE") from None
    if len(text) > MAX_CHARS:
        raise MuggingError("too_long", "FILE", limit=MAX_CHARS)
    return text
