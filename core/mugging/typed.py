"""Reads values as people type them: in any letter case, spacing, or style of dash or apostrophe."""

import re
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar
from unicodedata import normalize

from mugging.errors import MuggingError, quoted

T = TypeVar("T")

MAX_CHARS = 4_000_000
"""The longest request or file. A large character's whole export is about a tenth of this."""

MAX_TEXT = 200
"""No name or value is longer than this."""

_DASHES = re.compile(r"[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]")
_NOT_A_LETTER = re.compile(r"[\W_\u02b9-\u02bf]+")
_WHOLE = re.compile(r"([+-]?) ?(\d{1,12})(?:[.,]0{1,2})?")


def tidy(value: object) -> str:
    """`value` as lower-case text with plain digits, dashes and single spaces."""
    text = str(value)
    if len(text) > MAX_TEXT:
        raise MuggingError("too_long", limit=MAX_TEXT)
    if not text.isascii():
        text = _INVISIBLE.sub("", _DASHES.sub("-", normalize("NFKC", text)))
    return " ".join(text.casefold().split())


def fold(value: object) -> str:
    """Only the letters and digits of `value`, so that `Footman’s Mace` equals `footmans mace`."""
    return _NOT_A_LETTER.sub("", tidy(value).replace("&", "and"))


def whole(value: object) -> int:
    """A whole number from a number or from text. `1.000` could be a thousand, so it is refused."""
    if type(value) is int:
        return value
    if match := _WHOLE.fullmatch(tidy(value)):
        return int(match[1] + match[2])
    raise MuggingError("not_whole", value=quoted(value))


class Words(Generic[T]):
    """A closed set of words, each standing for a value."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._exact = dict(meanings)
        self._folded = {fold(spelling): meaning for spelling, meaning in meanings.items()}

    @staticmethod
    def of(words: Iterable[str]) -> "Words[str]":
        """Words that stand for their own proper spelling."""
        return Words({word: word for word in words})

    def get(self, value: object) -> T | None:
        """What `value` means, or None if it is not one of the words."""
        if type(value) is str and value in self._exact:
            return self._exact[value]
        return self._folded.get(fold(value)) if isinstance(value, str | int) else None

    def read(self, value: object) -> T:
        """What `value` means.

        Raises:
            MuggingError: It is not one of the words.
        """
        meaning = self.get(value)
        if meaning is None:
            raise MuggingError("unknown_word", value=quoted(value), choices=", ".join(self._exact))
        return meaning

    def nearest(self, value: object) -> str:
        """The word that `value` is most likely a slip for."""
        from difflib import get_close_matches  # Only errors need it.

        spellings = {fold(spelling): spelling for spelling in self._exact}
        return spellings[get_close_matches(fold(value), spellings, n=1, cutoff=0)[0]]


_YES_OR_NO = Words(
    dict.fromkeys(("true", "yes", "y", "on", "1"), True)
    | dict.fromkeys(("false", "no", "n", "off", "0"), False)
)


def yes_or_no(value: object) -> bool:
    """True or false, from a boolean or from a word such as `Yes`."""
    if type(value) is bool:
        return value
    meaning = None if tidy(value).startswith("-") else _YES_OR_NO.get(value)
    if meaning is None:
        raise MuggingError("not_yes_or_no", value=quoted(value))
    return meaning
