"""Asks what a name means, in English or any other language. The meanings are the headings in `en.txt`.

Every `name` here is plain, as `names.plain` gives it.
"""

from collections.abc import Iterator
from functools import lru_cache

from mugging.sheets import names
from mugging.sheets.languages import vocabulary
from mugging.sheets.languages.nouns import halves, nouns_in


def mentions(name: str, meaning: str) -> bool:
    """Whether any word of `name` has this `meaning`: `Armure de cuir` mentions leather."""
    return in_english(name, meaning) or any(
        meaning in noun.meanings and noun.is_sure for noun in nouns_in(name)
    )


def is_a(name: str, meaning: str) -> bool:
    """Like `mentions`, but not after another language's link: `Broche de bouclier` is no shield."""
    return in_english(name, meaning) or any(
        meaning in noun.meanings and noun.is_sure and not noun.is_linked for noun in nouns_in(name)
    )


def in_english(text: str, meaning: str) -> bool:
    """Whether any English word in lower-case `text` has this `meaning`."""
    return bool(vocabulary.english_pattern(meaning).search(text))


def of_whole(name: str) -> set[str]:
    """The meanings of the term that is all of `name`, or all of one half of a name in two languages."""
    whole = (noun.meanings for noun in nouns_in(name) if noun.is_sure and noun.is_alone)
    return vocabulary.english_nouns().get(name) or next(whole, set())


def of_each_word(words: list[str]) -> Iterator[list[set[str]]]:
    """The meanings of each of `words`: in English, and then in each other language mixed with English."""
    english = [vocabulary.english_nouns().get(word, set()) for word in words]
    yield english
    for language in vocabulary.other_languages():
        yield [language.meanings(word) or meant for word, meant in zip(words, english, strict=True)]


@lru_cache(maxsize=1024)
def of_main_noun(name: str, among: frozenset[str]) -> set[str]:
    """The meanings of the noun that says what the thing is. Only nouns with a meaning `among` these count.

    An English noun wins, unless the name's own language has the same word: a `Garrote de madera` is a club.
    """
    english = _english_noun(name, among)
    meant = vocabulary.english_nouns().get(english, set())
    for noun in nouns_in(name):
        if among.isdisjoint(noun.meanings):
            continue
        if not english and noun.is_sure:
            return noun.meanings
        if (
            english
            and noun.language.forms(english)
            and (noun.signs > 0 or _agrees(name, noun.meanings, among))
        ):
            return noun.meanings
    return meant


def _agrees(name: str, meanings: set[str], among: frozenset[str]) -> bool:
    """Whether `name` ends with an English translation that has these `meanings`, as `Garrote (Club)` does."""
    _, *rest = halves(name)
    return bool(rest) and vocabulary.english_nouns().get(_english_noun(rest[-1], among)) == meanings


def _english_noun(name: str, among: frozenset[str]) -> str:
    nouns = vocabulary.english_terms(among)
    parts = names.parts(name, nouns)
    for part in parts:
        if span := names.last_noun(part, nouns):
            others = (word for each in parts for word in each)
            return names.most_exact(" ".join(part[slice(*span)]), others, nouns)
    return ""
