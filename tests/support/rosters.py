"""A roster as each front end gives it, and as icepool works it out."""

import json

from click.testing import CliRunner
from playwright.sync_api import expect

from mugging import Scenario
from mugging_bridge.cli import main
from tests.support import peer
from tests.support.encounters import Ambush
from tests.support.scenarios import call

READ_TABLE = """(rows) => rows.map((row) => ({
  victim: row.querySelector("th button").textContent,
  thief: row.cells[1].firstChild.textContent,
  cells: [...row.querySelectorAll("[data-ruleset]")].map((cell) => cell.title || cell.textContent),
  guesses: row.lastChild.textContent,
}))"""


def shown(place, pairs):
    """The rows of the roster in `place`, once it has this many. A chance is given as its exact fraction."""
    expect(place.locator(".mugging-roster").get_by_role("status")).to_have_text(f"Pairs worked out: {pairs}.")
    while (more := place.get_by_role("button", name="Show more")).count():
        more.click()
    return place.locator(".mugging-roster tbody tr").evaluate_all(READ_TABLE)


def saved(folder, documents, start="actor"):
    """The paths of the `documents`, written as JSON."""
    paths = [folder / f"{start}-{number}.json" for number in range(len(documents))]
    for path, document in zip(paths, documents, strict=True):
        path.write_text(json.dumps(document), encoding="utf-8")
    return list(map(str, paths))


def mug_odds(*arguments):
    return CliRunner().invoke(main, ["odds", *arguments], catch_exceptions=False)


def entry(actor, role):
    """An exported actor as the protocol's `roster` takes them."""
    read = call(op="export", text=json.dumps(actor))
    parts = {role: role}
    if role == "attacker":
        parts["weapon"] = f"weapons.{read['fittest_weapon']}"
        read["weapon"] = read["weapons"][read["fittest_weapon"]]
    values = {f"{part}.{key}": value for part in parts for key, value in read[part].items()}
    sources = {
        key.replace(start, part): source
        for key, source in read["sources"].items()
        for part, start in parts.items()
        if key.startswith(f"{start}.") and source != "read"
    }
    return {"values": values, "sources": sources}


def by_icepool(thief, victim, ruleset):
    """The chances of a knockout and of a death, for two entries."""
    scenario = {"ruleset": ruleset}
    for path, value in (thief["values"] | victim["values"]).items():
        section, key = path.split(".")
        if value is not None:
            scenario.setdefault(section, {})[key] = value
    chances = peer.chances(Scenario.read(scenario))
    return str(chances["knocked_out"]), str(chances["dead"] + chances["dying"])


def roster_requests():
    """One request for each of the roster's operations."""
    ambush = Ambush("ose", hp=0)
    thief, guard = ambush.sheet(ambush.thief), ambush.sheet(ambush.guard)
    entries = {"thieves": [{"values": {"weapon.name": "sap"}}], "victims": [{"values": {"victim.hp": "1d8"}}]}
    return [
        {"op": "roster", **entries},
        {"op": "roster_of_sheets", "system": "ose", "thieves": [{"sheet": thief}], "victims": [guard]},
        {"op": "guesses", "system": "ose", "sheet": guard, "role": "victim"},
        {"op": "check_fact", "key": "victim.size", "typed": "large"},
        {"op": "roll_hit_dice", "dice": "2d8"},
    ]
