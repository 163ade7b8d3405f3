"""The counts that a thief is shown follow the victim's sheet."""

import pytest

from tests.support.robbing import Marks


@pytest.mark.parametrize("system", ["ars", "dnd5e", "ose", "adnd2e"])
def test_they_fall_with_the_sheet_and_never_rise_above_what_was_approved(gather, system):
    marks = Marks(gather(system=system))
    party, world = marks.party, marks.world
    marks.knock_out()
    party.player.press("search", party.thief, marks.merchant)
    marks.approve()

    def shown():
        world.settle()
        finds = party.player.eval('(...pair) => standin.view("finds", ...pair)', party.thief, marks.merchant)
        return {each["coin"] or each["name"]: each for each in finds}

    for name in ("gp", "Arrows"):
        find = shown()[name]
        holder = world.actor_of(marks.merchant)
        holder = holder.child("Item", find["item_id"]) if find["item_id"] else holder
        for stored, expected in [(2, 2), ("1,200", find["count"]), (0, None)]:
            world.update(holder, {find["count_path"]: stored})
            assert shown().get(name, {}).get("count") == expected
            if stored == 2:
                assert marks.wealth(marks.merchant)[name] == 2
