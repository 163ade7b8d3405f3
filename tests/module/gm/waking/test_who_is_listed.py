"""Who is on the list of sleepers, and what it says of them."""

import pytest

from tests.support.alley import KILLING_BLOW
from tests.support.harness import Ref, both_profiles
from tests.support.party import told


@pytest.fixture
def party(gather):
    return gather("assistant", "second_player")


@pytest.fixture
def killed(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.guard, 2)
    party.mug(KILLING_BLOW)
    return party


def listed(party, key="state"):
    return [row[key] for row in party.sleepers]


def test_each_guard_is_listed_with_whoever_felled_him(party):
    party.mug()
    party.mug(victim=party.guards[1], tab=party.second_player, thief=party.rogue)
    party.world.delete(party.rogue)
    assert listed(party, "felledBy") == ["felled by Shadow", "felled by Rogue"]


def test_the_list_knows_who_felled_a_sleeper_after_the_ledger_is_deleted(party):
    party.mug()
    party.world.delete(Ref(f"JournalEntry.{party.world.documents('JournalEntry')[0]['_id']}"))
    assert listed(party, "felledBy") == ["felled by Shadow"]


def test_someone_killed_outright_is_listed_last_and_can_only_be_taken_off(killed):
    killed.mug(victim=killed.guards[1])
    killed.gm.reload()
    assert listed(killed) == ["out", "dead"]
    row = killed.sleepers[-1]
    controls = [key for key, value in row.items() if value is True]
    assert (row["felledBy"], controls) == ("felled by Shadow", ["canTakeOff"])


@both_profiles
def test_someone_who_is_taken_off_the_list_stays_dead_and_off_it_for_every_gm_and_can_be_undone(killed):
    killed.gm.press("takeOff")
    killed.gm.reload()
    assert (killed.state(), killed.sleepers) == ((0, "dead"), [])
    assert killed.assistant.view("panel")["list"]["rows"] == []
    killed.undo()
    assert (killed.state(), killed.announcements, told(killed.gm)) == ((2,), [], [])


def test_someone_who_is_spared_instead_is_listed_once_as_out(killed):
    killed.world.script_rolls(killed.world.gm, 7)
    killed.gm.press("spare")
    assert (listed(killed), listed(killed, "felledBy")) == (["out"], ["felled by Shadow"])


def test_someone_whose_death_is_undone_leaves_the_list(killed):
    assert listed(killed) == ["dead"]
    killed.undo()
    assert killed.sleepers == []


def test_someone_who_died_of_something_else_is_not_listed(party):
    party.add_status(party.guard, "dead")
    assert party.sleepers == []
