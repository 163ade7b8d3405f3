"""The costliest requests within the limits, in CPU time. The bridge answers nobody else meanwhile."""

import json
from copy import deepcopy
from itertools import cycle, islice
from time import process_time

from mugging.parsing.limits import MAX_KEY_PARTS, MAX_SCENARIO_CHARS, MAX_VALUES
from mugging.protocol import handle
from mugging.sheets.limits import MOST
from tests.slow.benchmarks.bench import Figure, in_turns
from tests.support.actors import UNKNOWN, WORLDS
from tests.support.encounters import Ambush
from tests.support.rule_files import DAMAGE, SAVE, rule

AIM_MS = 100

# As many checks as the limit of work allows, none of which ends a branch early.
COSTLY_CHECK = SAVE | {"at_least": "10 + min(hp_left, 5) // 400", "plus": "blow // 400"}
COSTLY_RULE = rule(DAMAGE | {"dice": "weapon_damage"}, *[COSTLY_CHECK] * 7)


def _milliseconds(request, refusal=None):
    text = json.dumps(request, separators=(",", ":"))
    error = json.loads(handle(text)).get("error", {})
    assert error.get("code") == refusal, error  # Or a limit has cut the work short.

    def once():
        start = process_time()
        handle(text)
        return (process_time() - start) * 1000

    return in_turns(5, once)[0]


def _loaded(system, rng, *, live):
    """An ambush whose thief, and the victim who is a copy of them, hold the most weapons and items."""
    ambush = Ambush(system, live=live)
    own = ambush.thief["items"]
    weapons = [item for item in own if item["type"] == ambush.club["type"]]
    classes = [item for item in own if item["type"] == "class"]
    others = [item for item in own if item not in weapons + classes] or [ambush.club | {"type": "gear"}]
    more = [
        *islice(cycle(weapons), MOST["weapons"] - len(weapons)),
        *islice(cycle(classes), MOST["classes"] - len(classes)),
    ]
    more += islice(cycle(others), MOST["items"] - len(own) - len(more))
    # No two have the same name, so that nothing is answered from a cache.
    own += [
        deepcopy(item) | {"_id": f"copy{n}", "name": f"{item['name']} of {rng.getrandbits(40):x}"}
        for n, item in enumerate(more)
    ]
    return ambush.mug_the_thief()


def _read(system, rng):
    ambush = _loaded(system, rng, live=True)
    sheets = {"victim": ambush.sheet(ambush.guard), "attacker": ambush.sheet(ambush.thief)}
    return {
        "op": "read",
        "system": ambush.world.system,
        "settings": ambush.settings,
        **sheets,
        **ambush.request,
    }


def _export(system, rng):
    text = json.dumps(_loaded(system, rng, live=False).thief)
    return {"op": "export", "text": text, "system": "other" if system == UNKNOWN else WORLDS[system].system}


def _filled(export):
    """Keys that all differ are the slowest values to parse."""
    room = MAX_VALUES - sum(map(json.dumps(export).count, ",[{")) - 1
    actor = json.loads(export["text"]) | {"filling": dict.fromkeys(range(room), 0)}
    return export | {"text": json.dumps(actor, separators=(",", ":"))}


def requests(_bench, rng):
    def figure(what, milliseconds):
        return Figure(f"Costliest request: {what}", milliseconds, AIM_MS, "ms", 1)

    dots = ".a" * (MAX_KEY_PARTS - 1)
    keys = f"[a{dots}]\n" + "".join(f"{n}{dots}=1\n" for n in range(MAX_SCENARIO_CHARS))
    text = keys[:MAX_SCENARIO_CHARS].rpartition("\n")[0]
    yield figure("`scenario`, deepest keys", _milliseconds({"op": "scenario", "text": text}, "unknown_key"))

    scenario = {
        "weapon": {"kind": "blunt", "damage": "20d20"},
        "victim": {"hp": 1},
        "options": {"zero_hp": "con_check", "dead_at": -1000},
    }
    yield figure("`chart`, 20d20", _milliseconds({"op": "chart", "scenario": scenario, "max_hp": 1000}))

    rolled = scenario | {"ruleset": "noah", "victim": {"hp": "20d20"}}
    yield figure("`odds`, 20d20 against 20d20 hit points", _milliseconds({"op": "odds", "scenario": rolled}))

    costly = scenario | {"ruleset": {"text": COSTLY_RULE}}
    yield figure(
        "`odds`, a rule file at the limit of work", _milliseconds({"op": "odds", "scenario": costly})
    )
    yield figure("`chart`, that file", _milliseconds({"op": "chart", "scenario": costly, "max_hp": 1000}))

    yield figure("`guide`, that file", _milliseconds({"op": "guide", "ruleset": costly["ruleset"]}))

    for op, make in (("read", _read), ("export", _export)):
        milliseconds, system = max((_milliseconds(make(system, rng)), system) for system in WORLDS)
        yield figure(f"`{op}`, the most items, in the slowest system ({system})", milliseconds)

    yield figure("that `export`, filled to the limit of values", _milliseconds(_filled(_export(system, rng))))
