"""How far apart tokens are, on each kind of grid and across floors, and what follows from that."""

from math import sqrt

import pytest
from playwright.sync_api import expect

from tests.support.alley import MISS, gm_prompt
from tests.support.harness import V13, both_profiles
from tests.support.party import Gathering
from tests.support.standin.schema import GRIDLESS, GROUND_LEVEL, HEX_ODD_ROWS, SQUARE

UPSTAIRS = "upstairs00000000"
MEASURE = """async (from, ...others) => {
    const {distance} = await standin.load("scripts/foundry/distance.mjs");
    const shown = ({spaces, text}) => [spaces === Infinity ? "endless" : spaces, text];
    return others.map((to) => [distance(from, to), distance(to, from)].map(shown));
}"""


@pytest.fixture
def party(gather):
    return gather()


def hex_at(row, column, across=1):
    """Where a token lies if this hex is its middle one."""
    rings = across // 2
    x, y = (column + row % 2 / 2 - rings) * 100, (row - rings) * 50 * sqrt(3)
    return {"x": x, "y": y, "width": across, "height": across}


def assert_distances(party, grid, start, cases):
    """Each case is a token's fields, then the spaces and the text from `start`, which hold both ways."""
    scene = party.world.add_scene("Yard", grid={"type": grid})
    places = [start, *(fields for fields, *_ in cases)]
    tokens = [party.add_token(party.guard_actor, scene=scene, at=(0, 0), **fields) for fields in places]
    party.world.settle()
    assert party.player.eval(MEASURE, *tokens) == [[expected] * 2 for _, *expected in cases]


@both_profiles
def test_on_squares_the_height_between_two_tokens_counts(party):
    cases = [
        ({"x": 100, "y": 100, "elevation": 10}, 1, "5 ft"),
        ({"x": 100, "elevation": 15}, 1, "5 ft"),
        ({"x": 100, "elevation": 40}, 6, "30 ft"),
        ({"elevation": -10}, 4, "20 ft"),
        ({"x": 900, "elevation": 20}, 9, "45 ft"),
        ({"x": 200, "width": 4, "height": 4, "elevation": 10}, 2, "10 ft"),
    ]
    assert_distances(party, SQUARE, {"elevation": 10}, cases)


def test_a_thief_on_a_ledge_is_beside_a_giant_who_is_as_tall(party):
    cases = [({"x": 100, "depth": 3}, 1, "5 ft"), ({"x": 100}, 3, "15 ft")]
    assert_distances(party, SQUARE, {"elevation": 15}, cases)


def test_with_no_grid_tokens_that_touch_are_one_square_apart(party):
    cases = [
        ({"x": 100, "y": 37}, 1, "5 ft"),
        ({"x": 100, "y": 100}, 1, "5 ft"),
        ({"x": 20, "y": 20}, 1, "5 ft"),
        ({"x": 100, "y": -250, "width": 3, "height": 3}, 1, "5 ft"),
        ({"x": 160}, 1.6, "8 ft"),
        ({"x": 400, "y": 500}, 6, "30 ft"),
        ({"x": 400, "elevation": 25}, 6, "30 ft"),
    ]
    assert_distances(party, GRIDLESS, {}, cases)


def test_on_hexes_all_six_neighbours_are_one_space_away(party):
    neighbours = [(4, 3), (4, 5), (3, 3), (3, 4), (5, 3), (5, 4)]
    cases = [
        *((hex_at(*each), 1, "5 ft") for each in neighbours),
        (hex_at(6, 4), 2, "10 ft"),
        (hex_at(5, 5), 2, "10 ft"),
        (hex_at(6, 5, across=3), 1, "5 ft"),
        (hex_at(7, 5, across=3), 2, "10 ft"),
        (hex_at(4, 5) | {"elevation": 20}, 4, "20 ft"),
    ]
    assert_distances(party, HEX_ODD_ROWS, hex_at(4, 4), cases)


def test_no_distance_reaches_another_level_or_another_scene(party):
    above = party.add_token(party.guard_actor, at=(3, 3), level=UPSTAIRS)
    away = party.add_token(party.guard_actor, at=(3, 3), scene=party.world.add_scene("Cellar"))
    party.world.settle()
    assert party.player.eval(MEASURE, party.thief, above, away) == [
        [["endless", "on another level"]] * 2,
        [["endless", "on another scene"]] * 2,
    ]


@both_profiles
def test_the_alarm_does_not_reach_other_floors(party, profile):
    places = [{"elevation": 10}, {"elevation": 100}, *([] if profile == V13 else [{"level": UPSTAIRS}])]
    near, *far = (party.add_token(party.guard_actor, at=(3, 5), **place) for place in places)
    party.mark("unaware", party.guard, near, *far)
    party.mug(MISS)
    party.gm.press("alarm")
    assert (party.mark_of(near), {party.mark_of(each) for each in far}) == ("alert", {"unaware"})


def test_the_prompt_says_that_a_victim_is_on_another_level_and_a_click_goes_there(world, kept_bridge):
    party = Gathering(kept_bridge)(world())
    party.world.update(party.guard, {"level": UPSTAIRS})
    party.prompt(())
    expect(gm_prompt(party.gm).locator(".mugging-hints li")).to_have_text(["on another level"])
    thief, victim = gm_prompt(party.gm).locator("figure").all()
    party.click(victim)
    expect(party.gm.token(party.guard)).to_be_visible()
    assert party.gm.page.locator("#board").get_attribute("data-centre") == "350,450"
    party.click(thief)
    assert party.gm.eval("canvas.level.id") == GROUND_LEVEL
