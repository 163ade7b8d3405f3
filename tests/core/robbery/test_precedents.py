"""When an approved search stands for another token of the same actor."""

import json

import pytest

from tests.support.actors import KNOWN, WORLDS
from tests.support.goods import ARROWS, DAGGER, RING, TRUE_NAME, Heist, named, stocked, thing


def guard(system="dnd5e", *more):
    heist = Heist(system, WORLDS[system].thief().data, stocked(system, WORLDS[system].guard(5)).data)
    heist.victim["items"] += [thing(system, name) for name in more]
    return heist


def note(heist, precedents=(), but=(), counts=None):
    """The precedents once the GM has approved a search, with the keys in `but` struck off."""
    approved = [each | {"count": (counts or {}).get(each["key"])} for each in heist.approvals(but)[0]]
    return [*precedents, {"carried": heist.search()["carried"], "approved": approved}]


def allowed(heist, precedents, **more):
    approved = heist.send("search", precedents=precedents, **more)["precedent"]
    return approved and {each["key"]: each["count"] for each in approved}


@pytest.mark.parametrize("system", KNOWN)
def test_the_same_things_are_approved_with_the_same_strike_offs_in_any_order_and_language(system):
    precedents = note(guard(system), but=[DAGGER], counts={ARROWS: 5})
    other = guard(system)
    other.victim["items"].reverse()
    finds = allowed(other, precedents, unknown="Unbekannt")
    assert (DAGGER in finds, finds[ARROWS], finds[RING]) == (False, 5, None)


@pytest.mark.parametrize(
    "change",
    [
        lambda victim: victim["items"].append(thing("ose", "Key")),
        lambda victim: victim["items"].remove(named(victim, "Dagger")),
        lambda victim: named(victim, "Dagger").update(name="Dagger +3"),
        lambda victim: named(victim, "Dagger").update(hidden=True),
        lambda victim: named(victim, "Arrows")["system"]["quantity"].update(value=21),
        lambda victim: victim.update(flags={"mugging": {"purseDice": {"text": "3d6 pp"}}}),
    ],
)
def test_a_victim_who_carries_anything_else_has_no_precedent(change):
    other = guard("ose")
    change(other.victim)
    assert allowed(other, note(guard("ose"))) is None


def test_a_precedent_names_nothing():
    assert not any(name in json.dumps(note(guard())) for name in ("Dagger", TRUE_NAME))


def test_a_guard_with_a_key_does_not_end_the_precedent_for_the_others():
    precedents = note(guard("dnd5e", "Key"), note(guard()))
    assert allowed(guard(), precedents)


@pytest.mark.parametrize("struck_off", [{"but": [DAGGER]}, {"counts": {ARROWS: 5}}])
def test_striking_something_off_ends_every_precedent_that_allowed_it(struck_off):
    precedents = note(guard("dnd5e", "Key"), note(guard()), **struck_off)
    assert allowed(guard(), precedents) is None


def test_allowing_more_of_the_same_list_replaces_its_precedent():
    precedents = note(guard(), note(guard(), but=[DAGGER]))
    assert DAGGER in allowed(guard(), precedents)
