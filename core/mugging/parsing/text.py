"""Reads values as people type them: in any letter case, spacing, or style of dash or apostrophe."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Generic, TypeVar
from unicodedata import normalize

from mugging.errors import MuggingError, quoted
from mugging.messages import inset

T = TypeVar("T")

MAX_TEXT = 200
"""No name or value is longer than this."""

MOST_HINTS = 10
"""Only so many unknown names or keys in one file get a suggestion, as each is slow to find."""

DASHES = re.compile(r"[\u2010-\u2015\u2212]")
"""The dashes that word processors and web pages use in place of a hyphen."""

_ALIKE = 0.75
"""How similar a typo must be to a word to suggest it. `clbu` is just close enough to `club`."""

_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]")
_NOT_A_LETTER = re.compile(r"[\W_\u02b9-\u02bf]+")
_WHOLE = re.compile(r"([+-]?) ?(\d{1,12})(?:[.,]0{1,2})?")


def as_text(value: object) -> str:
    """`value` as text. A list or a dictionary may be huge, so it is cut short."""
    return quoted(value) if isinstance(value, list | dict) else str(value)


def tidy(value: object) -> str:
    """`value` as lower-case text with plain digits, dashes and single spaces."""
    text = as_text(value)
    if len(text) > MAX_TEXT:
        raise MuggingError("too_long", limit=MAX_TEXT)
    text = _INVISIBLE.sub("", DASHES.sub("-", normalize("NFKC", text)))
    return " ".join(text.casefold().split())


def fold(value: object) -> str:
    """Only the letters and digits of `value`, so that `Footman’s Mace` equals `footmans mace`."""
    return _NOT_A_LETTER.sub("", tidy(value).replace("&", "and"))


_fold_word = lru_cache(maxsize=1024, typed=True)(fold)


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
        self._spellings = list(meanings)
        self._folded = {_fold_word(spelling): meaning for spelling, meaning in meanings.items()}

    @staticmethod
    def of(words: Iterable[str]) -> "Words[str]":
        """Words that stand for their own proper spelling."""
        return Words({each: each for each in words})

    def get(self, value: object) -> T | None:
        """What `value` means, or None if it is not one of the words."""
        return self._folded.get(_fold_word(value)) if isinstance(value, str | int) else None

    def read(self, value: object) -> T:
        """What `value` means.

        Raises:
            MuggingError: It is not one of the words.
        """
        meaning = self.get(value)
        if meaning is None:
            raise MuggingError("unknown_word", value=quoted(value), choices=", ".join(self._spellings))
        return meaning

    def nearest(self, value: object) -> str | None:
        """The word that `value` is a typo of, or a part of. None if nothing is close."""
        typed = tidy(value)
        likeness = {spelling: _likeness(typed, spelling) for spelling in self._spellings}
        if any(likeness.values()):
            return max(likeness, key=likeness.__getitem__)
        folded = fold(typed)
        longer = [each for each in self._spellings if folded in map(_fold_word, re.split("[_ .]", each))]
        return longer[0] if len(longer) == 1 else None

    def hint(self, value: object, message: str) -> dict[str, str | int]:
        """The error values that suggest the `nearest` word, using the message `hint.<message>`."""
        nearest = self.nearest(value)
        if nearest is None:
            return {"hint": ""}
        return inset("hint", f"hint.{message}", nearest=nearest)


def _likeness(typed: str, spelling: str) -> float:
    """Similarity up to 1, or 0 if it is below `_ALIKE`. Of dotted keys, the least similar part counts."""
    pairs = zip(reversed(typed.split(".")), reversed(spelling.split(".")), strict=False)
    return min(_ratio(_fold_word(known), _fold_word(given)) for given, known in pairs)


def _ratio(known: str, given: str) -> float:
    if 2 * min(len(known), len(given)) < _ALIKE * (len(known) + len(given)):
        return 0  # Their lengths alone rule it out, and the comparison is slow.
    ratio = SequenceMatcher(None, known, given).ratio()
    return ratio if ratio >= _ALIKE else 0


_YES_OR_NO = Words(
    dict.fromkeys(("true", "yes", "y", "on", "1"), True)
    | dict.fromkeys(("false", "no", "n", "off", "0"), False)
)


def yes_or_no(value: object) -> bool:
    """True or false, from a boolean or from a word such as `Yes`."""
    if isinstance(value, bool):
        return value
    meaning = None if tidy(value).startswith("-") else _YES_OR_NO.get(value)
    if meaning is None:
        raise MuggingError("not_yes_or_no", value=quoted(value))
    return meaning
