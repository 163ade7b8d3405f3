"""A roster against icepool in the same Worker, at two sizes, and on the command line."""

import json
import subprocess
from time import perf_counter

from tests.slow.benchmarks.bench import Figure
from tests.support import samples
from tests.support.actors import WORLDS, ose_weapon
from tests.support.building import MUG
from tests.support.encounters import Ambush, change
from tests.support.hosting import Host, Tab
from tests.support.monsters import books
from tests.support.page import exported
from tests.support.rosters import entry, saved

MONSTERS = 250

# Added to the engine's start-up, so that icepool answers `peer` in the same Pyodide that answers `roster`.
WITH_ICEPOOL = """
_start = start
def start(extension):
    handle = _start(extension)
    import json, peer
    from mugging import Scenario
    from mugging.roster.typed import TypedCharacter
    def prospect(thief, target, ruleset):
        parts = {"attacker": thief.attacker, "weapon": thief.weapon, "victim": target.victim}
        scenario = Scenario(**parts, ruleset=ruleset)
        chances = peer.chances(scenario)
        return {"knocked_out": str(chances["knocked_out"]), "death": str(chances["dead"] + chances["dying"])}
    def either(text):
        if '"op":"peer"' not in text:
            return handle(text)
        request = json.loads(text)
        thieves = [TypedCharacter.read(each).as_thief() for each in request["thieves"]]
        targets = [TypedCharacter.read(each).as_victim() for each in request["victims"]]
        rows = [[{id: prospect(thief, one, id) for id in peer.RULES} for thief in thieves] for one in targets]
        return json.dumps({"ok": True, "victims": [{"prospects": each} for each in rows], "wording": {}})
    return either
"""

TIMED_ROSTER = """async ([module, rules, thieves, victims]) => {
  const { Roster } = await import(`${module}shared/roster/roster.mjs`);
  const people = (inputs) => inputs.map((input) => ({ input }));
  let [longest, start] = [0, performance.now()];
  const roster = new Roster(async (request) => {
    const asked = performance.now();
    return engine.call(request).finally(() => { longest = Math.max(longest, performance.now() - asked); });
  }, () => {});
  await roster.update(rules, people(thieves), people(victims));
  const time = performance.now() - start;
  const chances = roster.pairs.flatMap(({ odds }) => Object.values(odds));
  return { time, longest, chances: chances.map(({ knocked_out, death }) => [knocked_out, death]) };
}"""


def _thieves(rng):
    weapons = [("Sap", "1d2"), ("Club", "1d4"), ("Mace", "1d6"), ("Dagger", "1d4")]
    for weapon in weapons:
        thief = exported(WORLDS["ose"].thief(), "ose", items=[ose_weapon(*weapon)])
        change(thief, {"details.level": rng.randint(1, 14), "scores.str.value": rng.randint(6, 18)})
        yield thief


def _monsters(rng, count):
    names = [each.name for book in books().values() for each in book]
    for number in range(count):
        dice = min(rng.randint(1, 12), rng.randint(1, 12))
        monster = exported(WORLDS["ose"].guard(0), "ose", name=f"{rng.choice(names)} {number}")
        values = {"hp.hd": f"{dice}d8{rng.choice((-1, 0, 0, 0, 1, 2, 3)):+}", "ac.value": rng.randint(0, 9)}
        change(monster, values | {"saves.paralysis.value": rng.randint(6, 16)})
        yield monster


def _entries(thieves, monsters, op="roster"):
    return (
        {"op": op},
        [entry(each, "attacker") for each in thieves],
        [entry(each, "victim") for each in monsters],
    )


def _sheets(thieves, monsters):
    def sheet(actor):
        return Ambush("ose").sheet(actor) | {"exported": True}

    rules = {"op": "roster_of_sheets", "system": "ose"}
    return rules, [{"sheet": sheet(each)} for each in thieves], list(map(sheet, monsters))


def in_the_browser(bench, rng):
    thieves, monsters = list(_thieves(rng)), list(_monsters(rng, 10 * MONSTERS))
    town = monsters[:MONSTERS]
    with Host(bench.with_icepool(WITH_ICEPOOL)) as host:

        def timed(rules, gang, victims):
            """In a new Worker, which has loaded its code on one pair and knows nothing of the rest."""
            with bench.browser.new_context() as context:
                tab = Tab(context.new_page(), host.page(), host.module())
                tab.make("WorkerEngine", timeout=600_000)
                tab.run(TIMED_ROSTER, [host.module(), rules, gang[:1], victims[:1]])
                return tab.run(TIMED_ROSTER, [host.module(), rules, gang, victims])

        theirs = timed(*_entries(thieves, town, "peer"))
        runs = {"the page": timed(*_entries(thieves, town)), "Foundry": timed(*_sheets(thieves, town))}
        for where, ours in runs.items():
            assert ours["chances"] == theirs["chances"]
            yield Figure(
                f"Roster of 4 × {MONSTERS} × 4, as {where} asks",
                ours["time"],
                theirs["time"],
                "ms",
                50,
                faster=True,
            )
        large = timed(*_sheets(thieves, monsters))
        yield Figure(
            "That roster with ten times the monsters", large["time"], runs["Foundry"]["time"], "ms", 10
        )
        yield Figure("The longest that it keeps the engine from a mugging", large["longest"], 100, "ms", 2)

        if samples.FOLDER.is_dir():
            real = [each for system in samples.SAMPLED_SYSTEMS for each in samples.town_of(system)[1]]
            ours, theirs = (timed(*_entries(thieves, real, op)) for op in ("roster", "peer"))
            pairs = zip(ours["chances"], theirs["chances"], strict=True)
            assert all(our in (their, [None, None]) for our, their in pairs)
            yield Figure(
                f"Roster of 4 × {len(real)} real monsters × 4",
                ours["time"],
                theirs["time"],
                "ms",
                10,
                faster=True,
            )


def on_the_command_line(bench, rng):
    thieves, monsters = (
        saved(bench.folder, list(_thieves(rng)), "thief"),
        saved(bench.folder, list(_monsters(rng, 10 * MONSTERS))),
    )

    def timed(count):
        start = perf_counter()
        output = subprocess.check_output(
            [*MUG, "odds", "--json", "--thief", *thieves, "--victim", *monsters[:count]]
        )
        elapsed = perf_counter() - start
        assert len(json.loads(output)) == 16 * count
        return elapsed * 1000

    yield Figure(
        f"`mug odds` on {10 * MONSTERS:,} exports, against {MONSTERS}",
        timed(10 * MONSTERS),
        timed(MONSTERS),
        "ms",
        10,
    )
