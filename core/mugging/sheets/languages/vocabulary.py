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
    """The terms in a language's file, by each meaning in their heading."""
    found: dict[str, list[str]] = {}
    for heading, terms in word_lists(__name__, f"{code}.txt").items():
        for meaning in heading.split(", "):
            found.setdefault(meaning, []).extend(terms)
    return found


def without_accents(text: str) -> str:
    """Lower-case `text` as it is typed on an English keyboard."""
    if text.isascii():
        return text
    return _ACCENT.sub("", normalize("NFD", text.casefold())).replace("œ", "oe").replace("æ", "ae")


@cache
def english_nouns() -> dict[str, set[str]]:
    """The meanings of each English term."""
    nouns: dict[str, set[str]] = {}
    for meaning, terms in lists("en").items():
        for term in () if meaning in GRAMMAR else terms:
            nouns.setdefault(term.strip("-"), set()).add(meaning)
    return nouns


@cache
def english_terms(meanings: frozenset[str]) -> frozenset[str]:
    """The English terms that have any of `meanings`."""
    return frozenset(noun for noun, own in english_nouns().items() if not meanings.isdisjoint(own))


@cache
def english_words() -> frozenset[str]:
    """Everything that the English file lists."""
    return frozenset((*english_nouns(), *lists("en")["common words"]))


@cache
def english_pattern(meaning: str) -> re.Pattern[str]:
    """A regex that finds any English term with this `meaning` in lower-case text."""
    patterns = [re.sub(r"^\\-|\\-$", r"\\w*", re.escape(term)) for term in lists("en").get(meaning, ())]
    return names.words("|".join(patterns) or "(?!)")


class Term(NamedTuple):
    """What a noun means when the name also has the words `others`, as `kurz` in `Schwert, kurz`."""

    others: tuple[str, ...]
    meanings: set[str]


class Language:
    """The words and grammar of a language other than English.

    Attributes:
        noun_first: Whether the first of two nouns says what a thing is, and not the last.
        links: The words such as `de`, after which a name no longer says what the thing is.
        terms: By their noun, the longest first.
    """

    def __init__(self, code: str) -> None:
        listed = lists(code)
        self.noun_first = listed["main noun"] == ["first"]
        self._endings = _replacements(listed["endings"])
        self._spellings = _replacements(listed.get("spellings", []))
        self.links = {without_accents(link) for link in listed["links"]}
        self._known = set(self._words(" ".join(listed["links"] + listed["common words"])))
        self._compound_endings: set[str] = set()
        self.terms: dict[str, list[Term]] = {}
        for meaning, terms in listed.items():
            for term in () if meaning in GRAMMAR else terms:
                self._add(term, meaning)

    def _add(self, text: str, meaning: str) -> None:
        noun, *rest = self._words(text)
        others = tuple(word for word in rest if word not in self.links)
        self._known.update((noun, *others))
        if text.startswith("-"):
            self._compound_endings.add(noun)
        terms = self.terms.setdefault(noun, [])
        if same := next((term for term in terms if term.others == others), None):
            same.meanings.add(meaning)
        else:
            terms.append(Term(others, {meaning}))
            terms.sort(key=lambda term: -len(term.others))

    def _words(self, text: str) -> list[str]:
        return WORD.findall(self._spelt(text))

    def _spelt(self, text: str) -> str:
        text = without_accents(text)
        for written, meant in self._spellings:
            text = text.replace(written, meant)
        return text

    def forms(self, word: str) -> list[str]:
        """The listed words that `word` is a form of, the closest first. Or else a compound's last noun."""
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
        terms = (term for form in self.forms(word) for term in self.terms.get(form, ()))
        return next((term.meanings for term in terms if not term.others), set())

    def _stems(self, word: str) -> Iterator[str]:
        yield word
        for ending, plain in self._endings:
            if word.endswith(ending) and len(stem := word.removesuffix(ending) + plain) >= _SHORTEST_STEM:
                yield stem


def _replacements(terms: list[str]) -> list[tuple[str, str]]:
    """Read `a > b` as the pair of `a` and `b`, and a lone `a` as `a` and nothing."""
    return [without_accents(term).partition(" > ")[::2] for term in terms]


@cache
def other_languages() -> tuple[Language, ...]:
    """Every language but English. They are loaded on first use, so that the engine starts without them."""
    return tuple(map(Language, OTHER_LANGUAGES))
