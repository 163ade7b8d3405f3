"""A sheet in another language plays as the same sheet in English does, all the way through the protocol."""

import pytest

from tests.support import actors
from tests.support.actors import UNKNOWN, WORLDS, item
from tests.support.encounters import Ambush, change
from tests.support.goods import Heist, thing


def odds_with(system, weapon, ruleset):
    ambush = Ambush(system, ruleset=ruleset)
    ambush.club["name"] = weapon
    return ambush.read()["odds"]


@pytest.mark.parametrize("system", WORLDS)
@pytest.mark.parametrize("name", ["Totschläger", "Matraque", "Cachiporra", "Porrete (Sap)"])
def test_a_sap_in_any_language_gives_a_saps_odds_and_not_a_clubs(system, name):
    sap, club = (odds_with(system, english, "kerry") for english in ("Sap", "Club"))
    assert odds_with(system, name, "kerry") == sap != club


@pytest.mark.parametrize("name", ["Dolch", "Dague", "Daga", "Adaga"])
def test_a_dagger_that_the_system_calls_piercing_still_has_a_hilt(name):
    ambush = Ambush("ars")
    ambush.club.update(actors.ars_weapon(name, "1d4", "1d3", "piercing"), _id=actors.CLUB)
    assert ambush.values("weapon.kind") == ("hilt",)


@pytest.mark.parametrize(
    ("name", "blocked_by"),
    [
        ("Eisenhelm", ["helmet"]),
        ("Elmo de ferro", ["helmet"]),
        ("Wilhelms Ring", []),
        ("Trank (Eisenhelm)", []),
    ],
)
def test_a_helmet_in_any_language_bars_a_mugging(name, blocked_by):
    ambush = Ambush(UNKNOWN, ruleset="noah", weapon=None, improvised="Club")
    ambush.guard["items"].append(item(name, "gear"))
    assert ambush.read()["odds"]["blocked_by"] == blocked_by


@pytest.mark.parametrize(
    ("gear", "key", "value"),
    [
        (item("Holzschild +1", "item"), "shield", 2),
        (item("Anneau de protection +2", "item"), "protection", 2),
        (item("Cota de malla", "item"), "armor_worn", True),
        (item("Mordida", "weapon"), "armor_worn", False),
        (item("Mort-vivant", "ability"), "immune", True),
    ],
)
def test_a_monsters_translated_gear_is_evidence(gear, key, value):
    ambush = Ambush("ose")
    ambush.guard |= {"name": "Stranger", "items": [gear]}
    change(ambush.guard, {"details.biography": ""})
    row = ambush.facts()[f"victim.{key}"]
    assert (row["value"], row["evidence"]) == (value, f"{value}, {gear['name']}")


@pytest.mark.parametrize(
    "name", ["Leise bewegen", "Déplacement silencieux (DS)", "Moverse en silencio", "Mover-se em silêncio"]
)
def test_move_silently_is_read_in_any_language(name):
    ambush = Ambush("ose")
    ambush.thief["items"].append(item(name, "ability", roll="1d100", rollType="below", rollTarget=35))
    assert ambush.read()["move_silently"]["value"] == 35


@pytest.mark.parametrize(
    ("name", "ability", "level"),
    [("Schurkin", "Klettern", 1), ("Stranger", "Attaque sournoise", 1), ("Stranger", "Attaque", 0)],
)
def test_a_stat_block_is_a_thief_by_a_translated_name_or_backstab(name, ability, level):
    ambush = Ambush("ose", weapon=None, improvised="Sap")
    ambush.thief = ambush.guard | {"name": name, "items": [item(ability, "ability")]}
    assert ambush.values("attacker.thief_level") == (level,)


def test_in_ose_a_translated_blunt_tag_is_read():
    ambush = Ambush("ose")
    change(ambush.club, {"tags": [{"value": "Contondante"}]})
    assert ambush.facts()["weapon.kind"]["source"] == "read"


def test_in_hyperborea_a_translated_subclass_is_a_thief():
    ambush = Ambush("hyp3e", live=False)
    level = ambush.values("attacker.thief_level")
    change(ambush.thief, {"details.class": "Barde"})
    assert ambush.values("attacker.thief_level") == level != (0,)


def test_in_ars_a_cloak_of_protection_works_over_translated_leather():
    def protection(suit):
        ambush = Ambush("ars", live=False).mug_the_thief()
        ambush.guard["items"] = [
            actors.ars_armor(suit, "armor", 8),
            actors.ars_armor("Umhang", "cloak", 0, 2),
        ]
        return ambush.values("victim.protection")

    assert [protection(suit) for suit in ("Lederrüstung", "Armure de cuir", "Kettenhemd")] == [
        (2,),
        (2,),
        (0,),
    ]


@pytest.mark.parametrize(
    ("system", "name", "kind", "doubtful"),
    [
        ("ose", "Biss", "weapon", []),
        ("ose", "Armure naturelle", "armor", []),
        ("ose", "Dicke Haut", "armor", [True]),
        ("ose", "Armure de peau", "armor", [False]),
        ("ose", "Kurzschwert", "weapon", [False]),
        ("dnd5e", "Waffenloser Schlag", "weapon", []),
    ],
)
def test_a_monsters_body_cannot_be_stolen_in_any_language(system, name, kind, doubtful):
    guard = WORLDS[system].guard(5).data | {"items": [thing(system, name, kind, cost=0)]}
    finds = Heist(system, WORLDS[system].thief().data, guard).search()["finds"]
    assert [each["doubtful"] for each in finds if not each["coin"]] == doubtful
