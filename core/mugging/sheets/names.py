"""Takes apart the names that people give to creatures and things: `Giant Rat`, `Sword, short (+1)`."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from unicodedata import normalize

from mugging.parsing.text import tidy

MAX_CHARS = 100
MAX_WORDS = 16
"""Only this much of a name is read."""

LINKS = ("of", "with", "from", "in", "on", "vs", "versus")
"""The words after one of these do not say what the thing is: `Mace of the Bow`."""

_LONGEST_PHRASE = 4
_BREAK = re.compile(rf"[,;:/()\[\]]| - | or | (?=(?:{'|'.join(LINKS)}) )")
_OWNER = re.compile(r"\w+['’]s (?=\w)")
_APOSTROPHE = re.compile(r"['’]")
_WORD = re.compile(r"[a-z]+")
_PLURALS = (
    ("saurs", "saurus"),
    ("saur", "saurus"),
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("i", "us"),
)


def plain(value: object) -> str:
    """The start of `value` as lower-case text with plain dashes and spaces. Empty for a list or object."""
    if isinstance(value, list | dict):
        return ""
    return _plain_text(str(value)[:MAX_CHARS])


@lru_cache(maxsize=4096)  # Both sheets are read again for each roll of a blow.
def _plain_text(text: str) -> str:
    # Normalising can turn one character into eighteen, so the text is cut again after it.
    return tidy(normalize("NFKD", text)[:MAX_CHARS])


def words(pattern: str) -> re.Pattern[str]:
    """A regex for any alternative in `pattern` as a whole word, singular or plural."""
    return re.compile(rf"\b(?:{pattern})s?\b")


def without_owner(name: str) -> str:
    """Remove the possessive from a plain `name`: a `Vampire's Servant` is a servant."""
    return _OWNER.sub("", name)


def parts(name: str, known: Container[str]) -> list[list[str]]:
    """The words of a plain `name`, split at commas, brackets and words such as `of`.

    Each word is in the singular, if `known` has that.
    """
    name = normalize("NFD", _APOSTROPHE.sub("", name).replace("æ", "ae")).encode("ascii", "ignore").decode()
    found, room = [], MAX_WORDS
    for part in _BREAK.split(name):
        if kept := _WORD.findall(part)[:room]:
            found.append([singular(word, known) for word in kept])
            room -= len(kept)
    return found


def singular(word: str, known: Container[str]) -> str:
    """The form of `word` that `known` has, or else `word` itself."""
    if word in known:
        return word
    forms = (word.removesuffix(plural) + ending for plural, ending in _PLURALS if word.endswith(plural))
    return next((form for form in forms if form in known), word)


def last_noun(part: Sequence[str], nouns: Container[str]) -> tuple[int, int] | None:
    """Where the last of `nouns` starts and ends in `part`. In English it says what the thing is."""
    for end in range(len(part), 0, -1):
        for start in range(max(end - _LONGEST_PHRASE, 0), end):
            if " ".join(part[start:end]) in nouns:
                return start, end
    return None


def most_exact(noun: str, others: Iterable[str], nouns: Container[str]) -> str:
    """Extend `noun` with any of `others` that makes a longer known noun: `Sword, short` is `short sword`."""
    for word in others:
        if f"{word} {noun}" in nouns:
            noun = f"{word} {noun}"
    return noun
