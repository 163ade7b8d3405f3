"""A stolen item as it arrives and as it goes back, and what a resumed robbery leaves alone."""

import pytest

from tests.support.goods import named, thing
from tests.support.party import told
from tests.support.robbing import Marks
from tests.support.standin.systems import SHORTSWORD_UUID
from tests.support.writes import write

BLADE = "Poisoned blade"
DEPARTURE = write("the departure of the items", "delete", "Item")


def as_stored(marks, name):
    """The merchant's item, without the server's stamps or our receipt."""
    item = named(marks.world.actor(marks.merchant), name)
    effects = [each | {"_stats": None} for each in item["effects"]]
    return item | {"_stats": None, "effects": effects, "flags": item["flags"] | {"mugging": None}}


@pytest.fixture
def marks(gather):
    return Marks(gather())


def armed(marks):
    """Give the dnd5e merchant a boosted copy of the compendium's shortsword, and a wand with an effect."""
    poison = {"base": {"number": 1, "denomination": 6}, "parts": [{"number": 5, "denomination": 6}]}
    in_hand = {"properties": ["gear"], "equipped": True, "attuned": False, "container": None}
    blade = thing("dnd5e", BLADE, "weapon", damage=poison, identified=True, **in_hand)
    rod = thing("dnd5e", "Rod", "equipment", uses={"spent": 0}, **in_hand)
    owner = marks.merchant_actor.uuid
    origins = [f"{owner}.Item.{rod['_id']}", owner, "Item.fromTheSidebar00"]
    rod["effects"] = [{"_id": f"{n:016}", "name": "Glow", "origin": each} for n, each in enumerate(origins)]
    marks.world.add_many("Item", [blade, rod], marks.merchant_actor)
    made_from = {"_stats.compendiumSource": SHORTSWORD_UUID}
    marks.world.update(marks.merchant_actor.child("Item", blade["_id"]), made_from)
    marks.world.settle()
    return marks


def test_a_monsters_gear_arrives_as_a_drag_would_bring_it_and_undo_returns_the_original(gather):
    marks = armed(Marks(gather(system="dnd5e")))
    party, world = marks.party, marks.world
    blade, rod = (as_stored(marks, name) for name in (BLADE, "Rod"))
    marks.open_search()
    marks.take_all_of(BLADE, "Rod")
    sword, stolen_rod = (named(world.actor(party.thief), name) for name in ("Shortsword", "Rod"))
    assert sword["system"]["damage"] == {"base": {"number": 1, "denomination": 6}}
    assert sword["system"]["equipped"] is False
    in_hand = world.actor_of(party.thief).child("Item", stolen_rod["_id"])
    origins = [each["origin"] for each in stolen_rod["effects"]]
    assert origins == [in_hand.uuid, in_hand.uuid, "Item.fromTheSidebar00"]

    world.update(in_hand, {"system.uses.spent": 2})
    party.gm.reload()
    party.gm.press("undoRobbery")
    world.wait_for(lambda: party.stages[-1] == "undone")
    rod["system"]["uses"]["spent"] = 2
    assert [as_stored(marks, name) for name in (BLADE, "Rod")] == [blade, rod]


def test_giving_up_after_the_victim_has_lost_an_item_returns_the_original(gather):
    party = gather(system="dnd5e", switches={"veto_throws": False})  # The other items are then deleted.
    marks = armed(Marks(party))
    blade, own = as_stored(marks, BLADE), marks.wealth(party.thief)
    marks.knock_out()
    marks.ask("everything")
    handle = party.gm.eval("""() => Hooks.on("preDeleteItem", ({name}) => name !== "Rod")""")
    marks.approve()
    assert (marks.wealth(marks.merchant)[BLADE], len(told(party.gm))) == (0, 1)
    assert marks.wealth(party.thief)["Shortsword"] == 1
    party.gm.eval("""(handle) => Hooks.off("preDeleteItem", handle)""", handle)
    party.gm.press("giveUp")
    assert as_stored(marks, BLADE) == blade
    assert marks.wealth(party.thief) == own


@pytest.mark.parametrize("others", [[], ["Arrows", "gp"]])
def test_resuming_a_robbery_does_not_make_again_what_the_thief_has_used_up(marks, others):
    party, world = marks.party, marks.world
    marks.open_search()
    party.gm.hold_at(DEPARTURE)
    marks.take_all_of("Rope", *others)
    assert party.gm.is_held
    thief = world.actor_of(party.thief)
    for name, left in {"Rope": 0, "Arrows": 15, "Gold Coins": 2}.items() if others else [("Rope", 0)]:
        item = thief.child("Item", named(world.actor(thief), name)["_id"])
        world.update(item, {"system.quantity": left}) if left else world.delete(item)
    own = marks.wealth(party.thief)
    party.gm.reload()
    world.wait_for(lambda: not party.unfinished)
    assert marks.wealth(party.thief) == own
    assert [marks.wealth(marks.merchant)[each] for each in ("Rope", "Arrows", "gp")] == (
        [0, 0, 0] if others else [0, 20, 12]
    )


def test_an_item_that_another_module_stopped_from_arriving_is_not_taken_for_used_up(marks):
    party = marks.party
    marks.open_search()
    party.gm.eval("""() => {
        const handle = Hooks.on("preCreateItem", ({name}) => {
            if (name === "Arrows") Hooks.off("preCreateItem", handle);
            return name !== "Arrows";
        });
    }""")
    marks.take_all_of("Rope", "Arrows")
    assert (len(told(party.gm)), marks.wealth(party.thief)["Arrows"]) == (1, 0)
    party.gm.press("resume")
    assert [marks.wealth(party.thief)[name] for name in ("Rope", "Arrows")] == [1, 20]
