"""The roster of the real actors is the same in Foundry, on the page and on the command line."""

import json
from itertools import groupby

import pytest

from mugging.messages import word
from tests.support.alley import bridge_settings
from tests.support.harness import live
from tests.support.page import Tab
from tests.support.rosters import mug_odds, saved, shown
from tests.support.samples import SAMPLED_SYSTEMS, needs_samples, town_of

pytestmark = needs_samples


def in_foundry(town, bridge, thieves, monsters):
    folder, owner = town.add("Folder", {"name": "Town"}), town.add_user("Alice")
    for each in (*thieves, *monsters):
        items = [
            {"name": item["name"], "type": item["type"], "system": item.get("system") or item["data"]}
            for item in each["items"]
            if isinstance(item, dict)
        ]
        width = (each.get("prototypeToken") or each.get("token") or {}).get("width", 1)
        source = {"name": each["name"], "type": each["type"], "system": each.get("system") or each["data"]}
        # The stand-in applies no effects, so it is told what Foundry would make of a mage's Mage Armor.
        changes = {
            one["key"]: one["value"] for effect in each.get("effects", []) for one in effect["changes"]
        }
        source |= {"items": items, "prototypeToken": {"width": width}, **live(changes)}
        town.add(
            "Actor", source | ({"ownership": {owner.id: 3}} if each in thieves else {"folder": folder.id})
        )
    gm = town.open(town.gm, client_settings=bridge_settings(bridge))
    gm.tool("mugging-roster").click()
    window = gm.page.locator("#mugging-roster-window")
    for thief in thieves:
        window.get_by_label(thief["name"], exact=True).check()
    window.get_by_label("Show every rule set").check()
    window.get_by_label("Victims").select_option(label="Town")
    return shown(window, len(thieves) * len(monsters))


def on_the_page(page, thieves, monsters):
    tab = Tab(page).ready()
    page.set_input_files("#file", [*thieves, *monsters])
    tab.press("Characters are thieves, the rest victims")
    page.get_by_label("Show every rule set").check()
    return shown(page.locator("#roster"), len(thieves) * len(monsters))


def by_name(rows):
    return {(row["thief"], row["victim"]): (row["cells"], row["guesses"]) for row in rows}


@pytest.mark.parametrize("system", SAMPLED_SYSTEMS)
def test_foundry_the_page_and_the_command_line_give_the_same_roster(
    system, world, kept_bridge, browser, relayed_page, tmp_path
):
    thieves, monsters = town_of(system)
    files = saved(tmp_path, thieves, "thief"), saved(tmp_path, monsters)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(relayed_page.as_uri())
        paged = by_name(on_the_page(page, *files))
    assert by_name(in_foundry(world(system=system), kept_bridge, thieves, monsters)) == paged

    rows = json.loads(mug_odds("--json", "--thief", *files[0], "--victim", *files[1]).stdout)
    assert len(rows) == 4 * len(paged)
    for pair, prospects in groupby(rows, lambda row: (row["thief"], row["victim"])):
        cells, guesses = iter(paged[pair][0]), paged[pair][1]
        for each in prospects:
            assert all(word(f"field.{key}") in guesses for key in each["guesses"])
            if each["missing"] or each["barred_by"]:
                reasons = " ".join(word(f"step.broken.{code}") for code in each["barred_by"])
                assert next(cells).startswith(reasons or "Missing")
            else:
                assert (next(cells), next(cells)) == (each["knocked_out"], each["death"])
