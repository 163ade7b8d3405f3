"""What a creature's name says of it: its kind and its size. The words are in `creatures.txt`."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, get_args

from mugging.adnd.tables import Size
from mugging.parsing.package_files import word_lists
from mugging.sheets import names

SIZES: tuple[Size, ...] = get_args(Size)

_HEADING = re.compile(r"(\w+) ([TSMLHG])(?:, (\d+) hit dice)?")
_EPITHET = re.compile(r"(?<!\bof)(?<!\bo)(?<!\bo') the (.+)")
_SHORTEST_ENDING = 3


@dataclass(frozen=True, slots=True)
class Creature:
    """A sort of creature.

    Attributes:
        kind: `folk`, `beast`, or one that cannot be knocked out, such as `undead`.
        hit_dice: For a sort that comes in many sizes, the hit dice at which it has `size`.
        at_least: The least size of a sort that is sized by its hit dice, such as a giant bug.
        grows: Whether it is larger than `size` if it has unusually many hit dice.
    """

    kind: str
    size: Size
    hit_dice: int | None = None
    at_least: Size | None = None
    grows: bool = False

    @property
    def immune(self) -> bool:
        """Whether a blow to the head cannot knock it out."""
        return self.kind not in ("folk", "beast")


PERSON = Creature("folk", "M")
SOME_BEAST = Creature("beast", "M", at_least="S")


class _Lexicon(NamedTuple):
    nouns: dict[str, Creature]
    lists: dict[str, set[str]]
    known: set[str]


@cache
def _lexicon() -> _Lexicon:
    nouns: dict[str, Creature] = {}
    lists = {heading: set(terms) for heading, terms in word_lists(__name__, "creatures.txt").items()}
    for heading, listed in lists.items():
        if match := _HEADING.fullmatch(heading):
            size = SIZES["TSMLHG".index(match[2])]
            nouns |= dict.fromkeys(listed, Creature(match[1], size, int(match[3]) if match[3] else None))
    for noun, creature in nouns.items():
        if noun.removeprefix("giant ") in lists["growing"]:
            nouns[noun] = replace(creature, grows=True)
    lists["people"] = lists["roles"] | lists["titles"] | lists["trades"] | lists["trades with beasts"]
    return _Lexicon(nouns, lists, set(" ".join(map(" ".join, lists.values())).split()))


def size_up(size: Size, classes: int) -> Size:
    """The size that is this many `classes` larger, kept between tiny and gargantuan."""
    return SIZES[max(0, min(SIZES.index(size) + classes, len(SIZES) - 1))]


def identify(name: str) -> Creature | None:
    """The creature that `name` stands for, if any of its words is known."""
    text = names.without_owner(names.plain(name))
    # In `Raven the Thief`, `Raven` is only a personal name.
    epithet = _EPITHET.search(text)
    return (_identify(epithet[1]) if epithet else None) or _identify(text)


def is_known_to_live(name: str) -> bool:
    """Whether every word of `name` is known, and none suggests a creature that cannot be knocked out.

    One unknown word is enough for doubt: a `Brass Cobra` may be no snake, and a `Grey Wanderer` no man.
    """
    nouns, lists, known = _lexicon()
    parts = names.parts(names.plain(name), known)
    said = [word for part in parts for word in part if len(word) > 1 and word not in ("hd", "the")]
    whole = " ".join(said)
    noun = whole if whole in nouns or whole in lists["people"] else _subject(parts, said)[1]
    terms = {noun, *set(said).difference(noun.split())} - {""}
    harmless = lists["people"], lists["larger"], lists["smaller"]
    return bool(terms) and all(
        not nouns[term].immune if term in nouns else any(term in each for each in harmless) for term in terms
    )


def is_lifeless_kind(text: str) -> bool:
    """Whether a creature type such as `undead, humanoid` names a kind that cannot be knocked out."""
    _, lists, known = _lexicon()
    found = {word for part in names.parts(names.plain(text), known) for word in part}
    return not found.isdisjoint(lists["kinds"] | lists["lifeless"])


def _identify(text: str) -> Creature | None:
    nouns, lists, known = _lexicon()
    parts = [_without_quarry(part) for part in names.parts(text, known)]
    said = [word for part in parts for word in part]
    whole = " ".join(said)
    creature, noun = (nouns[whole], whole) if whole in nouns else _subject(parts, said)
    # The `Giant` of `Giant, Cyclops` is its group, and makes it no larger.
    group = parts[0] if parts[:1] == [["giant"]] else []
    others = [word for word in said if word not in (*noun.split(), *group)]
    if creature is None:
        creature = _unlisted(said)
    elif _is_a_persons_name(creature, noun, said, others) or _is_a_surname(noun, parts[0]):
        creature = PERSON
    elif creature.kind != "folk":
        creature = _resized(creature, noun, others)
    # A `Priest of the Ghoul` is alive.
    own = {word for part in parts if part[0] not in names.LINKS for word in part}.intersection(others)
    if (creature is None or not creature.immune) and not lists["lifeless"].isdisjoint(own):
        return replace(creature or PERSON, kind="lifeless")
    return creature


def _is_a_persons_name(creature: Creature, noun: str, said: list[str], others: list[str]) -> bool:
    """Whether a creature's word is only part of a person's name: `Captain Wolf`, `Tree Warden`."""
    lists = _lexicon().lists
    titled = said[0] in lists["titles"]
    if creature.kind == "beast":
        return titled or "half" in others
    return noun in lists["everyday"] and (titled or _names_a_person(said[-1:]))


def _is_a_surname(noun: str, part: list[str]) -> bool:
    lists = _lexicon().lists
    return noun in lists["surnames"] and noun in part and part[0] in lists["titles"] | lists["first names"]


def _without_quarry(part: list[str]) -> list[str]:
    """Drop the creature that someone rides or hunts, as in `Wolf Rider`. An `Orc Hunter` stays an orc."""
    nouns, lists, _ = _lexicon()
    if " ".join(part) in nouns:
        return part
    for place, word in enumerate(part):
        if word not in lists["trades"] and word not in lists["trades with beasts"]:
            continue
        span = names.last_noun(part[:place], nouns)
        if span and span[1] == place:
            kind = nouns[" ".join(part[span[0] : place])].kind
            if kind == "beast" or (kind != "folk" and word in lists["trades"]):
                return part[: span[0]] + part[place:]
    return part


def _subject(parts: list[list[str]], said: list[str]) -> tuple[Creature | None, str]:
    """The creature that the name is about, and the noun that names it."""
    nouns, lists, _ = _lexicon()
    is_person = _names_a_person(said)
    # `Giant Fire Beetle` is a fire beetle before it is a giant beetle.
    others = sorted(said, key=lists["larger"].__contains__)
    creature, noun = None, ""
    for place, part in enumerate(parts):
        if part[0] in names.LINKS and (creature or is_person):
            break
        # Compound words are not split for a person: `Guard Turnbull` is not a bull.
        found = _noun_in(part, first=place == 0) if is_person else _compound_in(part, first=place == 0)
        if found is None or (creature and found in lists["descriptive"]):
            continue
        noun = names.most_exact(found, others, nouns)
        # `Plant, Intelligent, Hornwort` and `Golem, Gargoyle` keep the kind of their group.
        creature = replace(nouns[noun], kind=creature.kind) if creature and creature.immune else nouns[noun]
        if noun not in lists["groups"]:
            had_a_body = noun in lists["lifeless"] and creature.kind != "swarm"
            return _made_from(creature, noun, parts) if had_a_body else creature, noun
    return creature, noun


def _noun_in(part: list[str], *, first: bool) -> str | None:
    span = names.last_noun(part, _lexicon().nouns)
    if span is None:
        return None
    noun, after = " ".join(part[slice(*span)]), part[span[1] :]
    if noun != "giant":
        return noun
    # `Hill Giant` and `Giant Chief` are giants. `Giant Gribble` and `Gribble, Giant` are gribbles.
    is_adjective = not span[0] and (not _names_a_person(after) if after else not first)
    return None if is_adjective else noun


def _compound_in(part: list[str], *, first: bool) -> str | None:
    """Like `_noun_in`, but also finds a creature at the end of an unknown word, such as `Snowhorse`."""
    nouns, _, known = _lexicon()
    _, end = names.last_noun(part, nouns) or (0, 0)
    endings = (_compound(word) for word in reversed(part[end:]) if word not in known)
    return next(filter(None, endings), None) or _noun_in(part, first=first)


def _compound(word: str) -> str | None:
    """The living creature at the end of a word such as `bloodhound`, `frogman` or `werehyena`."""
    nouns = _lexicon().nouns
    if word.startswith("were"):
        return "lycanthrope"
    if word.endswith(("saur", "saurus", "saurs")):
        return "dinosaur"
    for start in range(max(_SHORTEST_ENDING, len(word) - 10), len(word) - _SHORTEST_ENDING + 1):
        ending = names.singular(word[start:], nouns)
        # Many ordinary words end in `ant` or `rat`, and many surnames in `lich` or `wight`.
        if ending in nouns and not nouns[ending].immune and (len(ending) > 3 or ending == "man"):
            return ending
    return None


def _made_from(creature: Creature, noun: str, parts: list[list[str]]) -> Creature:
    """Give `creature` the size of the body that it was made from: an `Ogre Zombie` is ogre-sized."""
    rest = [kept for part in parts if (kept := [word for word in part if word != noun])]
    body, _ = _subject(rest, [word for part in rest for word in part])
    return replace(body, kind=creature.kind) if body and not body.immune else creature


def _resized(creature: Creature, noun: str, others: list[str]) -> Creature:
    lists = _lexicon().lists
    if not lists["smaller"].isdisjoint(others):
        return replace(creature, size=size_up(creature.size, -1), hit_dice=None, grows=False)
    if "medium" in others or {"man", "sized"}.issubset(others):
        return replace(creature, size="M", hit_dice=None, grows=False)
    if noun.startswith("giant ") and creature.size == "T":
        return replace(creature, at_least="T")
    # A name of two words, such as `Fire Beetle`, is listed at the size of its giant form.
    if lists["larger"].isdisjoint(others) or (" " in noun and "giant" in others) or noun == "giant":
        return creature
    if creature.size in "TS":
        return replace(creature, size="M", at_least=size_up(creature.size, 1))
    return replace(creature, size=size_up(creature.size, 1), hit_dice=None)


def _names_a_person(said: list[str]) -> bool:
    return names.last_noun(said, _lexicon().lists["people"]) is not None


def _unlisted(said: list[str]) -> Creature | None:
    if _names_a_person(said):
        return PERSON
    if "giant" in said or not _lexicon().lists["animals"].isdisjoint(said):
        return SOME_BEAST
    return None
