"""What a monster's description says of it."""

import re
from collections.abc import Iterator
from functools import cached_property
from html import unescape

from mugging.adnd.tables import Size
from mugging.sheets.guesses import creatures
from mugging.sheets.guesses.creatures import Creature
from mugging.sheets.names import words

MAX_CHARS = 5000
"""A stat block says what a creature is, and what it wears, near its start."""

_TAG = re.compile(r"<[^<>]*>")
_END_OF_BLOCK = re.compile(r"</(?:p|li|tr|div|h\d)>|<br\b")
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?!\d)|;")
_PLAIN_PUNCTUATION = str.maketrans(
    {"–": "-", "—": " - ", "’": "'", "\u2032": "'", "\u2044": "/", "”": '"', "\u2033": '"'}
)

# Finds the sentences about a creature's leaders, or about what it does not wear.
_NOT_ABOUT_IT = words(r"chief\w*|king|captain|leader|one out of every|no|not|never|cannot|natural armou?r")

_SPELT = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_NUMBERS = {word: number for number, word in enumerate(_SPELT.split(), 1)}
_NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_HALF = r"[ -]?1/2|½| and a half"
_NUMBER = rf"(\d{{1,3}}?(?:\.\d\d?)?|{'|'.join(_NUMBERS)})({_HALF})?"
_FEET = r"'|feet'?|foot|ft\b\.?"
_MEASURE = (
    rf"(?<![\w./])(?:{_NUMBER}(?: ?(?:{_FEET}))?(?: to | and | or | ?- ?)(?!1/2))?{_NUMBER}\+?[ -]?"
    rf"(?:({_FEET})(?:,? ?(\d\d?) ?(?:\"|inches))?|inch(?:es)?|\")(?: or (?:more|so))?[ -]?"
    r"(?:tall|high|long|(?:in )?(?:height|length|diameter)|across|from (?:nose|head|snout|beak))\b"
)
_REWORDED = (
    (r"\ba foot\b", "1 foot"),
    (
        r"\b(height|length)s? of (?:about |up to |over |nearly )?(\d[^a-z]{0,9}(?:to \d+ )?(?:feet|'))",
        r"\2 \1",
    ),
    (
        r"\b(stand(?:s|ing)? (?:[a-z]+ ){0,2}\d[^a-z]{0,9}(?:to \d+ )?feet)(?=[,.]| and| above| when)",
        r"\1 tall",
    ),
)
"""Rewrites other ways of giving a measure into the form that `_MEASURE` reads."""
_AS_LARGE_AS = (
    r"(?:\bthe size of|same size as|in (?:size|stature) to|as (?:large|big|tall) as) (?:an? )?([a-z -]{3,30})"
    r"|\b(?!giant)([a-z]+)-sized?\b(?! (?:or|and|victim|opponent|target|prey|foe|weapon|creatures))"
)
_LOOKS_LIKE = (
    r"\b(?:resembl\w+|looks? (?:\w+ )?like|appears? (?:as|to be)|(?:akin|similar|related) to"
    r"|(?:form|variant|relative|cousin|version|body)s? of) ([a-z ,-]{3,50})"
)
_OPENING_SENTENCES = 3
_NOT_ITS_BODY = (
    "tail|tentacle|tendril|horn|tusk|tongue|wing|wingspan|claw|fang|tooth|teeth|neck|leg|arm|beak|jaw|mandible|"
    "proboscis|antennae|stinger|spike|spine|quill|shoulder|spear|pole|sword|club|cone|cloud|line|breath|web|"
    "wall|mound|nest|pit|tunnel|egg|young|leap|jump|whirlwind|"
    "area|radius|darkness|ink|gas|spray|stream|blast|lair|burrow|door|trapdoor|hole|hive|room|passage|"
    "mantle|antler|trunk|ear|eye|mouth|stalk|whip|chain|rope|blade|strand|net|circle|swallow|victim"
)
_STATED_SIZE = r"\bsize: ?(?:\. )?([tsmlhg])(?:iny|mall|edium|arge|uge|argantuan)?\b"
_SIZE_WORDS: dict[Size, str] = {
    "T": "tiny",
    "S": "small|diminutive",
    "M": "(?:man|human)-sized?",
    "L": "large|(?:horse|ogre)-sized?",
    "H": "huge|gigantic|enormous|massive",
    "G": "gargantuan|colossal",
}

_STAT_LINE = r"^\W*[\w. ]{1,20}:"
_AFTER_THE_SUBJECT = r"\b(?:that|which|who|whose|with|of|in|on|from|by|to|for|at|like|as|not|no|than)\b"
_SORT_OF = r"\b(?:form|type|kind|sort|species|race|breed|variety)s? of\b"
_PLURAL = r"\b\w+[^\Wsu]s\b"
_SAYS_IMMUNE = (
    r"(?:\b(?:(?:like|as with|as) (?:all|other|most|any)(?: other)?|being|this|these)"
    r"|(?:^|\. )(?:as|(?:it|he|she) is|they are)(?: an?)?) (?:undead|constructs?|golems?)\b(?! hunt| slay)"
    r"|\b(?:can be|may be|is|are) turned (?:by (?:a )?cleric|as (?:an? |if ))"
)


class Description:
    """The start of a description, as lower-case text without its markup."""

    def __init__(self, html: str) -> None:
        blocks = _END_OF_BLOCK.sub(r". \g<0>", html[:MAX_CHARS])
        self.text = " ".join(unescape(_TAG.sub(" ", blocks)).casefold().translate(_PLAIN_PUNCTUATION).split())

    @cached_property
    def _sentences(self) -> list[str]:
        return [sentence.strip() for sentence in _SENTENCE_END.split(self.text) if sentence.strip()]

    @cached_property
    def about_itself(self) -> str:
        """The sentences that are not about its leaders, or about what it lacks."""
        return ". ".join(sentence for sentence in self._sentences if not _NOT_ABOUT_IT.search(sentence))

    @cached_property
    def _definition(self) -> str:
        """What it is said to be: `walking corpses` in `Zombies are walking corpses that obey orders`."""
        prose = (line for line in self._sentences if " " in line and not re.match(_STAT_LINE, line))
        opening = re.split(_AFTER_THE_SUBJECT, re.sub(_SORT_OF, "", next(prose, "")), maxsplit=1)[0]
        phrase = re.split(r"\b(?:is|are)\b", opening, maxsplit=1)[-1]
        # The first plural ends it, whether that is its noun or a verb: `clerics turn undead`.
        plural = re.search(_PLURAL, phrase)
        return phrase[: plural.end() if plural else None].replace(",", " ")

    @cached_property
    def creature(self) -> Creature | None:
        """The creature that it is said to be. Use only its kind, as `birds` or `lizards` come in any size."""
        found = creatures.identify(self._definition)
        # A living person may be called a `shadow` or a `vampire`.
        return None if found and found.immune and not creatures.is_lifeless_kind(self._definition) else found

    @property
    def says_immune(self) -> bool:
        """Whether it is said to be of a kind that cannot be knocked out."""
        return bool(self.creature and self.creature.immune) or bool(
            re.search(_SAYS_IMMUNE, self.about_itself)
        )

    @property
    def stated_size(self) -> Size | None:
        """The size in a line such as `Size: L`."""
        match = re.search(_STATED_SIZE, self.text)
        return creatures.SIZES["tsmlhg".index(match[1])] if match else None

    @property
    def size_in_words(self) -> Size | None:
        """The size in an opening such as `Huge, hairy brutes`, or that of what it `looks like`."""
        said = (size for size, said in _SIZE_WORDS.items() if words(said).search(self._definition))
        opening = ". ".join(self._sentences[:_OPENING_SENTENCES])
        alike = (_size_of(phrase) for phrase in re.findall(_LOOKS_LIKE, opening))
        # A monster that looks like a spider is seldom tiny.
        return next(said, None) or next((size for size in alike if size not in (None, "T")), None)

    def comparisons(self) -> Iterator[Size]:
        """The size of each creature that it is said to be as large as: `the size of a cow`, `pony-sized`."""
        for sentence in self._sentences[:_OPENING_SENTENCES]:
            for match in re.finditer(_AS_LARGE_AS, sentence):
                if _is_of_its_body(match) and (size := _size_of(match[1] or match[2])):
                    yield size

    def measures(self, expected: Size | None = None) -> Iterator[float]:
        """Each height or length of its whole body, in feet. A range counts as its middle."""
        for sentence in self._sentences:
            # Skip a sentence about a larger relative, such as the giant hawk in a hawk's description.
            cousin = re.match(r"(?:an? |the )?((?:giant|large) \w+)", sentence)
            size = _size_of(cousin[1]) if cousin else None
            if size and expected and creatures.SIZES.index(size) > creatures.SIZES.index(expected):
                continue
            for pattern, rewording in _REWORDED:
                sentence = re.sub(pattern, rewording, sentence)
            found = [match for match in re.finditer(_MEASURE, sentence) if _is_of_its_body(match)]
            # A boar that is `10 feet long and 5 feet tall` is as large as it is long.
            length = max(
                (_feet(match) for match in found if match[0].endswith(("long", "length"))), default=0
            )
            for match in found:
                if _feet(match) >= length or not match[0].endswith(("tall", "high", "height")):
                    yield _feet(match)


def _is_of_its_body(measure: re.Match[str]) -> bool:
    # In `Lizards with tails, 8' long` and `8' long, with tails`, it is the lizard that is long.
    before = measure.string[: measure.start()].rpartition(",")[2].split()[-4:]
    after = re.split(r",| with | and | to ", measure.string[measure.end() :], maxsplit=1)[0].split()[:3]
    return not words(_NOT_ITS_BODY).search(" ".join([*before, *after]))


def _size_of(phrase: str) -> Size | None:
    """The size of the creature that `phrase` starts by naming."""
    start = re.split(rf"{_AFTER_THE_SUBJECT}|\b(?:and|or|but)\b", phrase, maxsplit=1)[0]
    creature = creatures.identify(start.replace(",", " "))
    return creature.size if creature and not creature.at_least else None


def _feet(measure: re.Match[str]) -> float:
    low, low_half, high, high_half, in_feet, inches = measure.groups()
    ends = [
        (_NUMBERS.get(number) or float(number)) + (0.5 if half else 0)
        for number, half in ((low, low_half), (high, high_half))
        if number
    ]
    middle = sum(ends) / len(ends)
    return middle + int(inches or 0) / 12 if in_feet else middle / 12
