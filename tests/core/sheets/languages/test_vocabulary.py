"""That each language's file is whole, is used, and is read only when it is needed."""

import subprocess
import sys
from importlib.resources import files

import pytest

from mugging.adnd.tables import WEAPONS
from mugging.sheets.editions import SECOND_EDITION
from mugging.sheets.inventory_layout import COINS
from mugging.sheets.languages import meanings
from mugging.sheets.languages.vocabulary import GRAMMAR, OTHER_LANGUAGES, english_words, lists
from mugging.sheets.names import plain

NOT_IN_ENGLISH = {
    *GRAMMAR,
    *SECOND_EDITION,
    "dwarf",
    "elf",
    "halfling",
    "hide",
    "lifeless",
    "natural or made",
}


def test_every_language_file_is_registered():
    found = {each.name for each in files("mugging.sheets.languages").iterdir() if each.name.endswith(".txt")}
    assert found == {f"{code}.txt" for code in ("en", *OTHER_LANGUAGES)}


@pytest.mark.parametrize("code", OTHER_LANGUAGES)
def test_a_language_has_every_meaning_that_english_has_and_no_misspelt_heading(code):
    assert set(lists("en")) - {"natural"} <= set(lists(code)) <= set(lists("en")) | NOT_IN_ENGLISH


def test_every_weapon_in_the_table_has_a_heading():
    assert set(WEAPONS) - set(lists("en")) == {"blackjack"}


@pytest.mark.parametrize("code", OTHER_LANGUAGES)
def test_every_entry_is_found_under_its_own_name_unless_that_is_english(code):
    lost = [
        (entry, meaning)
        for meaning, entries in lists(code).items()
        for entry in (plain(each.strip("-")) for each in entries)
        if meaning not in (*GRAMMAR, "coin", *COINS)
        and entry not in english_words()
        and not meanings.mentions(entry, meaning)
    ]
    assert lost == []


def test_starting_the_engine_reads_no_language_file():
    script = (
        "import mugging.protocol; from mugging.sheets.languages.vocabulary import lists; "
        "print(lists.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "0"
