"""Finds the nouns in a name that is not in English, without being told its language."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mugging.sheets import names
from mugging.sheets.languages import vocabulary
from mugging.sheets.languages.vocabulary import WORD, Language, Term

_BETWEEN_HALVES = re.compile(r"[/|()\[\]]| - ")
_BETWEEN_CLAUSES = re.compile(r"[,;:]")


class Noun(NamedTuple):
    """One noun of a name, as one language reads it.

    Attributes:
        signs: In its half of the name, the words in this language less the words in English.
        is_sure: False if it may as well be English, like the `Arc` of `Arc Blade`.
        is_linked: Whether it follows a link, like the shield in `Broche de bouclier`.
        is_alone: Whether its half of the name has no other words than its term's.
        rank: Lowest for the noun that says what the thing is.
    """

    meanings: set[str]
    language: Language
    signs: int
    is_sure: bool
    is_linked: bool
    is_alone: bool
    rank: tuple[int, int, int]


class _Word(NamedTuple):
    """What is known of a word. `forms` holds only the languages that know it."""

    text: str
    forms: dict[Language, list[str]]
    is_english: bool
    is_link: bool


class _Part(NamedTuple):
    """A run of words with no link or punctuation in it."""

    words: list[_Word]
    half: list[_Word]
    is_linked: bool


def halves(name: str) -> list[str]:
    """The pieces of a plain `name` that may each be in its own language, as in `dolch (dagger)`."""
    return [half.strip() for half in _BETWEEN_HALVES.split(name) if half.strip()]


@lru_cache(maxsize=2048)
def nouns_in(name: str) -> tuple[Noun, ...]:
    """Every noun that another language finds in a plain `name`, the main one first."""
    words = [_word(text) for text in WORD.findall(name)[: names.MAX_WORDS]]
    languages = [
        language
        for language in vocabulary.other_languages()
        if any(form in language.terms for word in words for form in word.forms.get(language, ()))
    ]
    parts = list(_parts(name)) if languages else []
    found = (noun for language in languages for noun in _nouns(language, parts))
    return tuple(sorted(found, key=lambda noun: noun.rank))


@lru_cache(maxsize=4096)
def _word(text: str) -> _Word:
    languages, english = vocabulary.other_languages(), vocabulary.english_words()
    bare = vocabulary.without_accents(text)
    return _Word(
        text,
        {language: forms for language in languages if (forms := language.forms(text))},
        is_english=names.singular(text, english) in english,
        # Any language's link will do, as `escudo` is also Spanish in the Portuguese `Anel do escudo`.
        is_link=text in names.LINKS or any(bare in language.links for language in languages),
    )


def _parts(name: str) -> Iterator[_Part]:
    room = names.MAX_WORDS
    for text in halves(name):
        clauses = []
        for clause in _BETWEEN_CLAUSES.split(text):
            clauses.append([_word(each) for each in WORD.findall(clause)[:room]])
            room -= len(clauses[-1])
        half = [word for words in clauses for word in words]
        for words in clauses:
            part = _Part([], half, is_linked=False)
            for word in words:
                if word.is_link:
                    yield part
                    part = _Part([], half, is_linked=True)
                else:
                    part.words.append(word)
            yield part


def _nouns(language: Language, parts: list[_Part]) -> Iterator[Noun]:
    said = {form for part in parts for word in part.half for form in word.forms.get(language, ())}
    for number, part in enumerate(parts):
        for place, word in enumerate(part.words):
            terms = (each for form in word.forms.get(language, ()) for each in language.terms.get(form, ()))
            if term := next((each for each in terms if said.issuperset(each.others)), None):
                signs = sum(_sign(language, each) for each in part.half)
                is_alone = _is_alone(language, term, word, part.half)
                is_sure = _is_sure(language, word, part, signs, is_alone=is_alone)
                rank = (number, -signs, place if language.noun_first else -place)
                yield Noun(term.meanings, language, signs, is_sure, part.is_linked, is_alone, rank)


def _sign(language: Language, word: _Word) -> int:
    """1 for a word that `language` has and English lacks, -1 for the reverse, and otherwise 0."""
    return (language in word.forms) - word.is_english


def _is_alone(language: Language, term: Term, noun: _Word, half: list[_Word]) -> bool:
    rest = (word for word in half if word is not noun and not word.is_link)
    return all(not set(term.others).isdisjoint(word.forms.get(language, ())) for word in rest)


def _is_sure(language: Language, word: _Word, part: _Part, signs: int, *, is_alone: bool) -> bool:
    if word.is_english:
        # `Arc long` is French, but `Garrote` is an English weapon too.
        is_whole_name = is_alone and signs == 0 and part.half[0] is word
        english = vocabulary.english_nouns()
        return signs > 0 or (is_whole_name and names.singular(word.text, english) not in english)
    noun = word.forms[language][0]
    if noun in vocabulary.english_words() and not vocabulary.without_accents(word.text).startswith(noun):
        # A compound that ends in an English word may be a proper name, as in `Ironhelm Ale`.
        return signs > (0 if word is part.words[-1] else 1)
    return True
