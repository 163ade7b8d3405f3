"""Loads each language's file. `en.txt` and `de.txt` explain how one is written."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from mugging.parsing.package_files import word_lists
from mugging.sheets import names

OTHER_LANGUAGES = ("de", "fr", "es", "pt")
"""The files beside `en.txt`. If two fit a name equally well, the earlier one is used."""

WORD = re.compile(r"[^\W\d_]+")

GRAMMAR = ("main noun", "endings", "spellings", "links", "common words")
"""The headings that are not meanings."""

_ACCENT = re.compile("[\u0300-\u036f]")
_SHORTEST_STEM = 3
"""A shorter word, such as the coin `po`, takes no ending."""

_SHORTEST_START = 3
"""A compound has at least this many letters before its ending: `Eishelm` is one, and `Schelm` is not."""


@cache
def lists(code: str) -> dict[str, list[str]]:
    """The entries in a language's file, by each meaning in their heading."""
    found: dict[str, list[str]] = {}
    for heading, entries in word_lists(__name__, f"{code}.txt").items():
        for meaning in heading.split(", "):
            found.setdefault(meaning, []).extend(entries)
    return found


def without_accents(text: str) -> str:
    """Lower-case `text` as it is typed on an English keyboard."""
    if text.isascii():
        return text
    return _ACCENT.sub("", normalize("NFD", text.casefold())).replace("œ", "oe").replace("æ", "ae")


@cache
def english_nouns() -> dict[str, set[str]]:
    """The meanings of each English entry."""
    nouns: dict[str, set[str]] = {}
    for meaning, entries in lists("en").items():
        for entry in () if meaning in GRAMMAR else entries:
            nouns.setdefault(entry.strip("-"), set()).add(meaning)
    return nouns


@cache
def english_entries(meanings: frozenset[str]) -> frozenset[str]:
    """The English entries that have any of `meanings`."""
    return frozenset(noun for noun, own in english_nouns().items() if not meanings.isdisjoint(own))


@cache
def english_words() -> frozenset[str]:
    """Everything that the English file lists."""
    return frozenset((*english_nouns(), *lists("en")["common words"]))


@cache
def english_pattern(meaning: str) -> re.Pattern[str]:
    """A regex that finds any English entry with this `meaning` in lower-case text."""
    patterns = [re.sub(r"^\\-|\\-$", r"\\w*", re.escape(entry)) for entry in lists("en").get(meaning, ())]
    return names.words("|".join(patterns) or "(?!)")


class Entry(NamedTuple):
    """A noun's meanings in a name that also has the words `others`."""

    others: tuple[str, ...]
    meanings: set[str]


class Language:
    """The words and grammar of a language other than English.

    Attributes:
        noun_first: Whether the first of two nouns says what a thing is, and not the last.
        links: The words such as `de`, after which a name no longer says what the thing is.
        entries: By their noun, the longest first.
    """

    def __init__(self, code: str) -> None:
        listed = lists(code)
        self.noun_first = listed["main noun"] == ["first"]
        self._endings = _replacements(listed["endings"])
        self._spellings = _replacements(listed.get("spellings", []))
        self.links = {without_accents(link) for link in listed["links"]}
        self._known = set(self._words(" ".join(listed["links"] + listed["common words"])))
        self._compound_endings: set[str] = set()
        self.entries: dict[str, list[Entry]] = {}
        for meaning, entries in listed.items():
            for entry in () if meaning in GRAMMAR else entries:
                self._add(entry, meaning)

    def _add(self, text: str, meaning: str) -> None:
        noun, *rest = self._words(text)
        others = tuple(word for word in rest if word not in self.links)
        self._known.update((noun, *others))
        if text.startswith("-"):
            self._compound_endings.add(noun)
        entries = self.entries.setdefault(noun, [])
        if same := next((entry for entry in entries if entry.others == others), None):
            same.meanings.add(meaning)
        else:
            entries.append(Entry(others, {meaning}))
            entries.sort(key=lambda entry: -len(entry.others))

    def _words(self, text: str) -> list[str]:
        return WORD.findall(self._spelt(text))

    def _spelt(self, text: str) -> str:
        text = without_accents(text)
        for written, meant in self._spellings:
            text = text.replace(written, meant)
        return text

    def forms(self, word: str) -> list[str]:
        """The listed words that `word` is a form of, the closest first. Failing those, its compound's end."""
        stems = list(self._stems(self._spelt(word)))
        if listed := [stem for stem in stems if stem in self._known]:
            return listed
        endings = [
            stem[start:]
            for stem in (stems if self._compound_endings else ())
            for start in range(_SHORTEST_START, len(stem))
            if stem[start:] in self._compound_endings
        ]
        return [max(endings, key=len)] if endings else []

    def meanings(self, word: str) -> set[str]:
        """What `word` means by itself."""
        entries = (entry for form in self.forms(word) for entry in self.entries.get(form, ()))
        return next((entry.meanings for entry in entries if not entry.others), set())

    def _stems(self, word: str) -> Iterator[str]:
        yield word
        for ending, plain in self._endings:
            if word.endswith(ending) and len(stem := word.removesuffix(ending) + plain) >= _SHORTEST_STEM:
                yield stem


def _replacements(entries: list[str]) -> list[tuple[str, str]]:
    """Read `a > b` as the pair of `a` and `b`, and a lone `a` as `a` and nothing."""
    return [without_accents(entry).partition(" > ")[::2] for entry in entries]


@cache
def other_languages() -> tuple[Language, ...]:
    """Every language but English. They are loaded on first use, so that the engine starts without them."""
    return tuple(map(Language, OTHER_LANGUAGES))
