"""Size, immunity and helplessness: what a sheet states, and what its words suggest."""

import re
from collections import Counter
from importlib.resources import files

import pytest

from tests.support.actors import UNKNOWN, WORLDS, item
from tests.support.encounters import Ambush, change
from tests.support.monsters import books, score


def monster(name="Gribble", lore="", hit_dice=None, width=1, items=()):
    ambush = Ambush("ose")
    ambush.guard |= {"name": name, "token_width": width, "items": list(items)}
    change(ambush.guard, {"details.biography": lore, "hp.hd": hit_dice})
    return ambush


def fact(ambush, name):
    row = ambush.facts()[f"victim.{name}"]
    return row["value"], row["source"]


@pytest.mark.parametrize("book", books())
def test_nineteen_in_twenty_of_a_books_monsters_are_guessed_right_by_name(book):
    for count, wrong in score(books()[book]).values():
        assert len(wrong) <= count / 20, wrong


def test_no_creature_is_listed_under_two_sizes_or_kinds():
    text = files("mugging.sheets.guesses").joinpath("creatures.txt").read_text(encoding="utf-8")
    sections = re.findall(
        r"^\[\w+ [TSMLHG]\b.*\]\n((?:[a-z].*\n)+)", re.sub("#.*\n", "", text), flags=re.MULTILINE
    )
    listed = Counter(name for section in sections for name in re.split(", |\n", section.strip()))
    assert (len(listed) > 900, [name for name, count in listed.items() if count > 1]) == (True, [])


@pytest.mark.parametrize(
    ("name", "size", "immune"),
    [
        ("Centipede, Giant", "T", False),
        ("Dragon, Red (Young)", "L", False),
        ("Ancient Red Dragon", "G", False),
        ("Hill Giant", "H", False),
        ("Giant Chief", "H", False),
        ("Giant, Cyclops", "H", False),
        ("Giant Gribble", "M", False),
        ("Gribble, Giant", "M", False),
        ("Man-sized Centipede", "M", False),
        ("Giant Centipede (20 ft long)", "H", False),
        ("Beetle, Giant Fire", "S", False),
        ("Dinosaurs, Brontosaurs", "G", False),
        ("Gribblesaurus", "H", False),
        ("Werehyena", "M", False),
        ("Snowhorses", "L", False),
        ("Guard Turnbull", "M", False),
        ("Ehrlich", "M", False),
        ("Captain Wolf", "M", False),
        ("Lady Raven", "M", False),
        ("Raven the Thief", "M", False),
        ("Grok the Ogre", "L", False),
        ("Ogre the Unready", "L", False),
        ("Eye of the Deep", "L", False),
        ("Half-Dragon", "M", False),
        ("Little Goblin Giant Slayer", "S", False),
        ("Goblin Wolf Rider", "S", False),
        ("Kobold Hunter", "S", False),
        ("Ghost Hunter", "M", False),
        ("Vampire’s Servant", "M", False),
        ("Priest of the Ghoul", "M", False),
        ("Tree Warden", "M", False),
        ("Lady Moss", "M", False),
        ("Golem Maker", "M", False),
        ("Captain Bones", "M", False),
        ("Rose", "M", False),
        ("Ivy", "M", False),
        ("Elemental Mage", "M", False),
        ("Zombie Master", "M", False),
        ("Swarm Keeper", "M", False),
        ("Dr. Wight", "M", False),
        ("Tom Bush", "M", False),
        ("Kate Moss", "M", False),
        ("Tom (Wight)", "M", True),
        ("Gribble Moss", "S", True),
        ("Wight Lord", "M", True),
        ("Zombie Lord", "M", True),
        ("Vampire Master", "M", True),
        ("Skeleton Mage", "M", True),
        ("Shambling Mound", "L", True),
        ("Myconid Guard", "M", True),
        ("Vampire Bat", "T", False),
        ("Shadow Mastiff", "M", False),
        ("Lizard, Tree", "T", False),
        ("Skeleton Warrior", "M", True),
        ("Skeleton Rider", "M", True),
        ("Skeleton 3", "M", True),
        ("Ogre Zombie", "L", True),
        ("Zombie, Ogre", "L", True),
        ("Undead Dragon", "H", True),
        ("Clockwork Gribble", "M", True),
        ("Swarm of Rats", "M", True),
        ("Plant, Dangerous, Snapper", "M", True),
        ("", "M", False),
        ("骸骨", "M", False),
    ],
)
def test_size_and_immunity_are_guessed_from_a_name(name, size, immune):
    assert monster(name).values("victim.size", "victim.immune") == (size, immune)


@pytest.mark.parametrize(
    ("name", "lore", "size"),
    [
        ("Gribble", "It is 5-1/2 to 6 feet tall.", "M"),
        ("Gribble", "It stands 3 to 31&frasl;2 feet tall.", "S"),
        ("Gribble", "It is 2½’ tall.", "S"),
        ("Gribble", "It is 7’ 6” tall.", "L"),
        ("Gribble", "It is 7.5 ft. tall.", "L"),
        ("Gribble", "They stand between fourteen and sixteen feet in height.", "H"),
        ("Gribble", "They are 10 to 18 inches long.", "T"),
        ("Gribble", "12’–16’ long serpents with legs.", "H"),
        ("Gribble", "Worms with bodies 100’ long.", "G"),
        ("Gribble", "<p>Size: L</p><p>It is 3 feet tall.</p>", "L"),
        ("Gribble", "<p>Damage: 1d6</p><p>Huge, hairy brutes.</p>", "H"),
        ("Gribble", "It is about a foot long.", "T"),
        ("Gribble", "It reaches a height of 8 to 9 feet.", "L"),
        ("Gribble", "It stands 20 feet, and is green.", "H"),
        ("Boar", "It is 10 feet long and 5 feet tall.", "L"),
        ("Spider", "It is the size of a cow.", "L"),
        ("Spider", "A horse-sized hunter.", "L"),
        ("Bear", "It has a mouth the size of a cat.", "L"),
        ("Gribble", "It looks like an elephant with scales.", "H"),
        ("Bear", "It can carry off halfling-sized victims.", "L"),
        ("Bear", "It is a giant-sized brute.", "L"),
        ("Bear", "Its roar fills an area 60' long. Its lair is 30 feet across.", "L"),
        ("Bear", "It casts darkness 30 feet in diameter, or light in a 10' radius.", "L"),
        ("Hawk", "It hunts by day. Giant hawks are 5 feet long.", "T"),
        ("Dwarf", "They are 4 feet tall.", "M"),
        ("Bear", "It is 4 feet high at the shoulder.", "L"),
        ("Bear", "It has a tail 2 feet long.", "L"),
        ("Bear", "It has 1’ long claws.", "L"),
        ("Giant Crocodile", "Most are 10 feet long. Giant ones are 20 feet long.", "H"),
    ],
)
def test_a_stated_height_or_length_of_the_whole_body_gives_the_size(name, lore, size):
    assert fact(monster(name, lore), "size") == (size, "assumed")


@pytest.mark.parametrize(
    ("name", "lore", "width", "size"),
    [
        ("Gribble", "", 2, "L"),
        ("Guard", "", 3, "H"),
        ("Ogre", "", 6, "G"),
        ("Ogre", "", 1, "L"),
        ("Gribble", "", 0.5, "S"),
        ("Pixie", "", 0.5, "T"),
        ("Gribble", "It is 20 feet tall.", 2, "H"),
        ("Gribble", "Its lure is 1 foot long.", 2, "L"),
    ],
)
def test_a_token_that_is_not_one_space_wide_suggests_a_size(name, lore, width, size):
    assert fact(monster(name, lore, width=width), "size") == (size, "assumed")


@pytest.mark.parametrize(
    ("name", "items", "hit_dice", "size"),
    [
        ("Gribble", [item("Bite", "weapon")], "6", "L"),
        ("Gribble", [item("Bite", "weapon")], "1d4", "T"),
        ("Gribble", [item("Sword", "weapon")], "9", "M"),
        ("Gribble", [], "20", "G"),
        ("Archmage", [], "20", "M"),
        ("Giant Gribble", [], "10", "H"),
        ("Giant Snail", [], "1", "L"),
        ("Giant Mole", [], "1d4", "S"),
        ("Giant Centipede", [], "3", "M"),
        ("Boar", [], "3", "M"),
        ("Sewer Boar", [], "7", "L"),
        ("Imp", [], "3", "T"),
        ("Dragon", [], "4", "L"),
        ("Dragon", [], "10", "H"),
        ("Elemental", [], "16", "H"),
    ],
)
def test_hit_dice_size_a_beast_but_never_a_person(name, items, hit_dice, size):
    assert fact(monster(name, hit_dice=hit_dice, items=items), "size") == (size, "assumed")


@pytest.mark.parametrize("system", WORLDS)
def test_an_ordinary_guard_is_not_immune_and_that_is_no_guess(system):
    value, source = fact(Ambush(system), "immune")
    assert (value, source in ("read", "derived")) == (False, True)


@pytest.mark.parametrize("system", WORLDS)
def test_a_monsters_name_suggests_immunity_but_a_characters_does_not(system):
    ambush = Ambush(system)
    ambush.guard["name"] = "Skeleton"
    assert fact(ambush, "immune") == (True, "assumed")
    assert ambush.read()["odds"]["blocked_by"] == ["immune"]
    ambush.mug_the_thief().guard |= {"name": "Skeleton"}
    assert fact(ambush, "immune") == (False, "derived")


@pytest.mark.parametrize(
    ("system", "stored", "expected"),
    [
        ("dnd5e", {"traits.ci.value": ["unconscious"], "details.type.value": "fey"}, (True, "read")),
        ("dnd5e", {"details.type.value": "ooze"}, (True, "read")),
        ("dnd5e", {"details.type": {"value": "beast", "swarm": "tiny"}}, (True, "read")),
        ("dnd5e", {"details.type": {"value": "custom", "custom": "Undead horror"}}, (True, "read")),
        ("dnd5e", {"traits.ci.value": ["poisoned"], "details.type.value": "fiend"}, (False, "read")),
        ("ars", {"details.type": "humanoid, Undead"}, (True, "read")),
        ("ars", {"details.type": "humanoid"}, (False, "derived")),
        ("adnd2e", {"details.types": ["undead"]}, (True, "read")),
        ("hyp3e", {"phenotype": "Automaton"}, (True, "read")),
        ("hyp3e", {"phenotype": "Giant-kind"}, (False, "derived")),
    ],
)
def test_immunity_is_read_where_the_sheet_has_it(system, stored, expected):
    ambush = Ambush(system)
    change(ambush.guard, stored)
    assert fact(ambush, "immune") == expected


def test_a_dnd5e_characters_type_is_their_races():
    ambush = Ambush("dnd5e").mug_the_thief()
    ambush.guard["items"].append(item("Gearborn", "race", type={"value": "construct"}))
    assert fact(ambush, "immune") == (True, "read")


@pytest.mark.parametrize(
    ("lore", "immune"),
    [
        ("Shuffling, undead horrors that guard tombs.", True),
        ("<p>Damage: 1d6</p><p>Gribbles are carnivorous plants with long roots.</p>", True),
        ("A gribble is a stone construct.", True),
        ("It howls at night. Like all undead, it never sleeps; as with all undead it can be turned.", True),
        ("A gribble is a kind of undead.", True),
        ("It howls at night. It can be turned by a cleric.", True),
        ("It howls at night. They are constructs.", True),
        ("It howls at night. Its victims may be turned to stone.", False),
        ("Priests who hunt the undead.", False),
        ("Clerics turn undead.", False),
        ("He is an undead hunter.", False),
        ("He is a shadow of his former self.", False),
        ("They are not undead.", False),
        ("Plant-eating lizards.", False),
    ],
)
def test_a_description_suggests_immunity_only_if_it_says_so_of_this_creature(lore, immune):
    assert fact(monster(lore=lore), "immune") == (immune, "assumed")


@pytest.mark.parametrize(
    "name",
    [
        "Gribble",
        "Grey Wanderer",
        "Brass Cobra",
        "Giant Gribble",
        "Snowhorse",
        "Shadow Hound",
        "Wache",
        "7",
        "",
    ],
)
def test_not_immune_is_a_guess_unless_the_whole_name_is_known(name):
    row = monster(name).facts()["victim.immune"]
    assert (row["value"], row["source"], row["note"]) == (False, "assumed", "unknown_name")


@pytest.mark.parametrize(
    "name",
    ["Guard", "Guard (2)", "Orc Chieftain", "Centipede, Giant", "Beetle, Fire", "Magic-User", "Wolves"],
)
def test_a_known_living_creature_is_not_immune_without_asking(name):
    assert fact(monster(name), "immune") == (False, "derived")


def test_a_known_race_decides_immunity_whatever_the_name():
    assert fact(monster("Old Grobble", items=[item("Halfling", "race")]), "immune") == (False, "derived")


def test_a_blow_at_an_unknown_monster_is_not_routine_until_its_immunity_is_remembered():
    def guessed():
        reasons = ambush.read(alertness="unaware")["not_routine"]
        return [key for reason in reasons if reason["code"] == "guessed" for key in reason["facts"]]

    ambush = monster("Grey Wanderer", "A traveller who died of thirst and still walks the dunes.")
    assert "victim.immune" in guessed()
    evidence = ambush.facts()["victim.immune"]["evidence"]
    ambush.guard["remembered"] = [{"name": "immune", "value": False, "evidence": evidence}]
    assert "victim.immune" not in guessed()


def test_no_immune_monster_of_any_book_passes_for_living_without_a_word():
    immune = [each.name for listed in books().values() for each in listed if each.immune]
    assert immune
    assert [name for name in immune if fact(monster(name), "immune") == (False, "derived")] == []


@pytest.mark.parametrize(("trait", "immune"), [("Undead Nature", True), ("Turn Undead", False)])
def test_a_trait_suggests_immunity(trait, immune):
    assert fact(monster(items=[item(trait, "ability")]), "immune")[0] is immune


HELPLESS = {
    "ars": ("sleep", "paralysis", "hold"),
    "ose": ("sleep", "paralysis"),
    "hyp3e": ("sleep", "paralysis"),
    "basicfantasyrpg": ("sleep", "paralysis"),
    "swords-wizardry": ("sleep", "paralysis"),
    "adnd2e": ("sleeping", "paralyzed"),
    "dnd5e": ("sleeping", "paralyzed"),
    UNKNOWN: ("sleep", "sleeping", "paralysis", "paralyzed"),
}


@pytest.mark.parametrize("system", WORLDS)
def test_sleep_paralysis_and_a_hold_spell_are_helpless_but_a_grapple_is_not(system):
    ambush = Ambush(system)
    for status in HELPLESS[system]:
        ambush.guard["statuses"] = [status]
        assert fact(ambush, "helpless") == (True, "read"), status
    ambush.guard["statuses"] = ["grappled", "restrain", "restrained", "entangled", "prone", "stunned"]
    assert fact(ambush, "helpless") == (False, "read")


@pytest.mark.parametrize(("statuses", "source"), [(["held"], "assumed"), (["held", "sleeping"], "read")])
def test_held_is_for_the_gm_to_confirm_where_wrestling_sets_it_too(statuses, source):
    ambush = Ambush("adnd2e")
    ambush.guard["statuses"] = statuses
    assert fact(ambush, "helpless") == (True, source)
