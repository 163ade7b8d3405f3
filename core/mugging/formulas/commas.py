"""Finds a comma that its author meant as a decimal point or for thousands, as in `min(1,5 * strength, 75)`.

That is a valid formula, but with three arguments where two were meant. `min(1,5)` can only mean two.
"""

import re
from unicodedata import normalize

from mugging.errors import MuggingError, quoted

_MARKS = re.compile(r"(?P<opens>\()|(?P<closes>\))|(?P<between_digits>\b\d+,(?=\d))|,")


def refuse_decimal_comma(typed: str) -> None:
    """Raise a `MuggingError` if a comma between digits parts two of three or more arguments."""
    commas_by_depth: list[list[bool]] = []
    for mark in _MARKS.finditer(normalize("NFKC", typed)):
        if mark["opens"]:
            commas_by_depth.append([])
        elif commas_by_depth and not mark["closes"]:
            commas_by_depth[-1].append(bool(mark["between_digits"]))
        elif commas_by_depth and len(commas := commas_by_depth.pop()) > 1 and any(commas):
            raise MuggingError("formula_comma", value=quoted(typed))
