"""What names mean in German, French, Spanish and Portuguese, and that English is not mistaken for them."""

from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mugging.adnd.tables import WEAPONS
from mugging.sheets import levels, weapon_names
from mugging.sheets.inventory_layout import coin_named
from mugging.sheets.languages.meanings import is_a
from mugging.sheets.languages.vocabulary import OTHER_LANGUAGES, lists
from mugging.sheets.names import MAX_WORDS, plain


def cases(table):
    return [(name, meaning) for meaning, names in table.items() for name in names.split("; ")]


def worn(name):
    return [kind for kind in ("helmet", "shield", "armor", "protection") if is_a(plain(name), kind)]


@pytest.mark.parametrize(
    ("name", "like"),
    cases(
        {
            "sap": "Totschläger; Ledertotschläger +1; Matraque; Cachiporra; Porrete de couro; Nerf de bœuf",
            "club": "Schwere Keule; Holzknüppel; Gourdin; Manche de hache; Gran garrote; Porrete",
            "quarterstaff": "Kampfstab; Stäbe; Langer Stab; Bâton; Baton de combat; Bastón; Bordões",
            "footman's mace": "Streitkolben; Masse d’armes; Maza de armas; Maça; Maza con bola",
            "horseman's mace": "Reiterstreitkolben; Masse de cavalier",
            "footman's flail": "Dreschflegel; Fléau d'armes; Mangual",
            "warhammer": "Kriegshammer; Marteau de guerre; Martillo ligero; Martelo de guerra",
            "knife": "Jagdmesser; Couteaux; Cuchillo; Faca",
            "dagger": "Dolch; Silberdolche; Horn-Dolch; Dolch of Venom; Dague; Puñales; Punhais",
            "short sword": "Kurzschwert; Kurzes Schwert; Schwert, kurz; Épée courte; Épées magiques courtes; "
            "Espada (corta); Espada curta",
            "broad sword": "Breitschwert; Épée large; Espada ancha; Espada larga de aço",
            "long sword": "Langschwerter; Zweihänder; Épée à deux mains; Espada larga; Espada longa",
        }
    ),
)
def test_a_weapon_has_the_kind_and_dice_of_its_english_namesake(name, like):
    assert (weapon_names.kind(name), weapon_names.row(name)) == (WEAPONS[like].kind, WEAPONS[like])


@pytest.mark.parametrize(
    ("name", "kind"),
    cases(
        {
            "other": "Hammeraxt; Schwert-Lanze; Stabschleuder; Helmbarte; Luzerner Hammer; "
            "Bogen des Schwertes; Lanza de la espada; "
            "Hache-marteau; Hache à long manche; Bâton-fronde; Arc; Arc long; Hoces",
            "blunt": "Axthammer; Marteau-hache; Morgenstern; Maça-estrela; Lucero del alba",
            "hilt": "Dolch mit Keule; Paire de dagues",
        }
    ),
)
def test_the_last_noun_says_what_a_weapon_is_in_german_and_the_first_in_the_romance_languages(name, kind):
    assert weapon_names.kind(name) == kind


@pytest.mark.parametrize(
    ("proper", "typed"),
    [
        *[
            ("Totschläger", name)
            for name in ("Totschlaeger", "Totschlager", "TOTSCHLÄGER", "Tot\xadschläger")
        ],
        ("Totschläger", normalize("NFD", "Totschläger")),
        ("Épée courte", normalize("NFD", "ÉPÉE COURTE")),
        ("Épée courte", "epee courte"),
        *[("Spieß", name) for name in ("Spiess", "SPIEẞ")],
        ("Äxte", "Aexte"),
        *[("Nerf de bœuf", name) for name in ("Nerf de boeuf", "NERF DE BŒUF")],
        ("Maça", "Maca"),
    ],
)
def test_accents_and_capitals_may_be_typed_in_any_way(proper, typed):
    assert weapon_names.kind(proper) is not None
    assert (weapon_names.kind(typed), weapon_names.row(typed)) == (
        weapon_names.kind(proper),
        weapon_names.row(proper),
    )


@pytest.mark.parametrize(
    ("name", "like"),
    cases(
        {
            "dagger": "Dolch (Dagger); Dagger / Dolch; Dolch (Rondel)",
            "sap": "Porrete (Sap); Totschläger - Blackjack",
            "club": "Garrote (Club); Cachiporra (Club)",
            "quarterstaff": "Bâton (Quarterstaff); Stab (Staff)",
        }
    ),
)
def test_in_a_name_in_two_languages_the_english_half_decides_a_doubt(name, like):
    assert weapon_names.row(name) == WEAPONS[like]


@pytest.mark.parametrize(
    ("name", "kind"),
    cases(
        {
            None: "Stab; Backstab; Arc Lightning; Lightning Arc; Red Blade; Sable Wand; Blackthorn; Spike; "
            "Tremorsense; Jackhammer; Gauntlet of Frosthammer; Coup de Grace; Faux Pas; Musketeer; "
            "Lame Strike; Nicklaus",
            "other": "Garrote; Garrote (Wire); Lance; Red Bow",
            "blunt": "Baton; Arc Mace; Mace of Espada",
            "hilt": "Sword de la Mort; Faux Dagger",
        }
    ),
)
def test_an_english_name_is_not_read_as_another_languages_weapon(name, kind):
    assert weapon_names.kind(name) == kind


@pytest.mark.parametrize(
    ("name", "natural"),
    cases(
        {
            True: "Biss; 2 x Klauen; Giftstachel; Morsure; Coup de queue; Mordisco; Cascos; Mordida; Garras",
            False: "Klauenhammer; Dolch; Bec de corbin; Arbalète de poing; Pico de guerra",
            None: "Angriff; Attaque; Pico; Dard; Contact; Defenses",
        }
    ),
)
def test_a_name_tells_a_claw_from_a_weapon_unless_it_means_both(name, natural):
    assert weapon_names.is_natural(name) is natural


@pytest.mark.parametrize(
    ("name", "kind"),
    cases(
        {
            "helmet": "Eisenhelm; Topfhelme; Alter Eisenhelm verbeult; Kettenhaube; Grand heaume; "
            "Casque à cornes; Bassinet; Yelmo; Casco de cuero; Elmo de ferro; Eisenhelm (Iron Helm)",
            "shield": "Großer Holzschild; Écu; Bouclier +1; Escudo; Broquéis",
            "armor": "Kettenhemd mit Topfhelm; Lederrüstung; Cotte de mailles; Cota de malla; Couraça",
            "protection": "Schutzring +2; Ring des Schutzes; Cape de protection; Anillo de protección; "
            "Manto da Proteção",
        }
    ),
)
def test_what_is_worn_is_known_by_its_name(name, kind):
    assert worn(name) == [kind]


@pytest.mark.parametrize(
    "name",
    [
        *("Wilhelm", "Wilhelms Ring", "Schelm", "Erzschelm", "Helmbarte", "Helmbusch", "Overwhelm"),
        *("Ironhelm Ale", "Schildkröte", "Namensschild", "Brosche des Schildes", "Broche de bouclier"),
        *("Anel do escudo", "Sans armure", "Anneau de protection mentale", "Cape of Protection", "Ring"),
    ],
)
def test_what_only_sounds_like_armour_is_not(name):
    assert worn(name) == []


def test_only_the_first_words_of_a_name_are_read():
    assert weapon_names.kind("x " * (MAX_WORDS - 1) + "Dolch") == "hilt"
    assert weapon_names.kind("x " * MAX_WORDS + "Dolch") is None


@pytest.mark.parametrize(
    ("name", "coin"),
    cases(
        {
            "gp": "GM; Goldmünzen; Goldmünzen (gp); PO; Pièces d'or; Monedas de oro; Peças de ouro",
            "sp": "Silberstücke; Pièce d’argent (pa); Piezas de plata (pp); Moedas de prata",
            "pp": "PP; Platinmünzen",
            None: "Goldring; 50 PO; Lingot d'or; Gold und Silber; Münzen; Pox",
        }
    ),
)
def test_a_heap_of_coins_is_known_by_its_name(name, coin):
    assert coin_named(name) == coin


@pytest.mark.parametrize(
    ("name", "english"),
    cases(
        {
            "thief": "Diebin; Voleur; Ladrón; Ladrao; Dieb (Thief)",
            "fighter": "Kämpfer; Guerrière",
            "magicuser": "Magic-User; Zauberkundiger; Mago",
            "guerriermage": "Guerrier mage",
        }
    ),
)
def test_a_class_is_looked_up_under_its_english_name(name, english):
    assert levels.in_english(name) == english


WORDS = sorted({each for code in OTHER_LANGUAGES for listed in lists(code).values() for each in listed})


@given(st.lists(st.sampled_from([*WORDS, *"(),/-'+"]) | st.text(max_size=4), max_size=6).map(" ".join))
def test_whatever_follows_it_in_brackets_an_english_sap_stays_a_sap(rest):
    assert weapon_names.kind(f"Blackjack ({rest})") == "sap"
