"""The costliest requests within the limits, in CPU time. The bridge answers nobody else meanwhile."""

import json
from copy import deepcopy
from itertools import cycle, islice
from time import process_time

from mugging.parsing.limits import MAX_KEY_PARTS, MAX_SCENARIO_CHARS, MAX_TIMED_VICTIMS, MAX_VALUES
from mugging.protocol import handle
from mugging.robbery.requests import MAX_APPROVED
from mugging.rules.temporary_damage import MAX_SHARES
from mugging.sheets.limits import MOST
from tests.slow.benchmarks.bench import Figure, empty_caches, in_turns
from tests.support import costly
from tests.support.actors import UNKNOWN, WORLDS
from tests.support.costly import BY_HP_LEFT, COSTLY_RULE, copies, heavy, hoard, robbery, typed_roster
from tests.support.encounters import Ambush
from tests.support.scenarios import call

MOST_MS = 500


def _milliseconds(request, refusal=None):
    """The time of a first request: the code is loaded, but nothing has been worked out before."""
    text = json.dumps(request, separators=(",", ":"))
    error = json.loads(handle(text)).get("error", {})
    assert error.get("code") == refusal, error  # Or a limit has cut the work short.

    def once():
        empty_caches()
        start = process_time()
        handle(text)
        return (process_time() - start) * 1000

    return in_turns(3, once)[0]


def _slowest_part(request):
    start, times = 0, []
    while start is not None:
        times.append(_milliseconds(request | {"start": start}))
        start = call(**request, start=start).get("next")
    return max(times)


def _at_the_limit(make):
    """The request that `make` gives for the most damage totals whose odds are still worked out."""
    requests = (make(f"1d{faces}") for faces in range(400, 1, -1))
    return next(request for request in requests if "too_costly" not in handle(json.dumps(request)))


def _odds(_rng):
    def odds(ruleset, damage="20d20"):
        return {"op": "odds", "scenario": heavy(damage, ruleset=ruleset)}

    files, file = copies(COSTLY_RULE), {"text": COSTLY_RULE}
    yield "`odds`, 20d20 against 20d20 hit points, Noah's rules", _milliseconds(odds("noah"))
    yield "The same, seven checks on the hit points left", _milliseconds(odds({"text": BY_HP_LEFT}))
    yield "The same, seven checks on the blow too: refused", _milliseconds(odds(file), "too_costly")
    yield (
        "`odds`, that file, at the limit of work",
        _milliseconds(_at_the_limit(lambda dice: odds(file, dice))),
    )
    compare = _at_the_limit(lambda dice: {"op": "compare", "scenario": heavy(dice), "others": files})
    yield "`compare`, eight such files, at the limit", _milliseconds(compare)
    yield "`review`, the same", _milliseconds(compare | {"op": "review"})
    chart = _at_the_limit(
        lambda dice: {"op": "chart", "scenario": heavy(dice, 1, ruleset=file), "max_hp": 1000}
    )
    yield "`chart`, whole, at the limit", _milliseconds(chart)
    chart |= {"scenario": heavy(hp=1), "others": files, "start": 50}
    yield "`chart`, 20d20 and eight such files, one part", _milliseconds(chart)
    roster = typed_roster("20d20", "20d20", others=copies(BY_HP_LEFT))
    yield "`roster`, four 20d20 against 20d20, eight files: refused", _milliseconds(roster, "too_costly")
    yield "The same in parts, the slowest", _slowest_part(roster)
    whole_row = _at_the_limit(lambda dice: typed_roster(dice, "4d20", victims=50, others=files))
    yield "`roster`, a whole row at the limit", _milliseconds(whole_row)


def _rule_files(_rng):
    long, mistaken = costly.long_formulas(), costly.unknown_names()
    yield "`check_rules`, the longest formulas", _milliseconds({"op": "check_rules", "text": long})
    yield "`check_rules`, 180 unknown names", _milliseconds({"op": "check_rules", "text": mistaken})
    yield "`guide`, the longest formulas", _milliseconds({"op": "guide", "ruleset": {"text": long}})
    form = call(op="open_rules", text=long)["form"]
    tried = {"op": "try_rules", "form": form, "source": {"text": long}}
    yield "`try_rules`, those beside a copy", _milliseconds(tried)
    compare = {"op": "compare", "scenario": heavy("1d6", 9)}
    yield "`compare`, eight files of unknown names", _milliseconds(compare | {"others": copies(mistaken)})
    broken = compare | {"others": copies("[", 3000)}
    yield "`compare`, 3,000 broken files: refused", _milliseconds(broken, "too_many")
    dots = ".a" * (MAX_KEY_PARTS - 1)
    keys = f"[a{dots}]\n" + "".join(f"{n}{dots}=1\n" for n in range(MAX_SCENARIO_CHARS))
    text = keys[:MAX_SCENARIO_CHARS].rpartition("\n")[0]
    yield "`scenario`, deepest keys", _milliseconds({"op": "scenario", "text": text}, "unknown_key")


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


def _wordy(rng):
    """A sheet whose names are the slowest to look up: gear in several languages, among new words."""
    words = ["helm", "escudo", "massue", "de", "keule"]

    def name():
        return " ".join(rng.choice([*words, *(f"{rng.getrandbits(12):x}" for _ in words)]) for _ in range(9))

    items = [
        {"id": str(n), "type": "weapon" if n < MOST["weapons"] else "armor", "name": name()}
        for n in range(MOST["items"])
    ]
    room = MOST["letters"] // MOST["items"]
    return {"type": "npc", "items": [item | {"name": item["name"][:room]} for item in items]}


def _sheets(rng):
    for op, make in (("read", _read), ("export", _export)):
        milliseconds, system = max((_milliseconds(make(system, rng)), system) for system in WORLDS)
        yield f"`{op}`, the most items, in the slowest system ({system})", milliseconds
    yield "That `export`, filled to the limit of values", _milliseconds(_filled(_export(system, rng)))
    thief, victim = _wordy(rng), _wordy(rng)
    read = {"op": "read", "system": "ose", "attacker": thief, "victim": victim}
    yield "`read`, the most items, with the slowest names", _milliseconds(read)
    roster = {
        "op": "roster_of_sheets",
        "system": "ose",
        "thieves": [{"sheet": thief}],
        "victims": [victim] * 9,
    }
    yield "`roster_of_sheets`, ten such sheets", _milliseconds(roster)
    sleeper = {"hit_points": {"hp": 1, "temp_hp": 0, "max_hp": 3}, "hp_after": 1, "rounds": 1}
    sleepers = dict.fromkeys(range(MAX_TIMED_VICTIMS), sleeper)
    yield "`count_down`, the most sleepers", _milliseconds({"op": "count_down", "sleepers": sleepers})
    wounded = {
        n: {"shares": [{"points": 1, "heals_every": 1}] * MAX_SHARES, "total": 500} for n in range(640)
    }
    yield (
        "`temporary_damage`, shares up to the limit of values",
        _milliseconds({"op": "temporary_damage", "victims": wounded}),
    )


def _robberies(_rng):
    count, systems = MOST["items"] - 1, ("ars", "ose", "dnd5e")
    robs = [robbery(system, hoard(system, shape, count)) for system in systems for shape in ("bag", "coins")]
    yield "`rob`, the most items, in one bag or as heaps of coins", max(map(_milliseconds, robs))
    yield "`give_back`, the same", max(_milliseconds(costly.giving_back(rob)) for rob in robs)
    approved = robbery("ose", hoard("ose", "loose", count), MAX_APPROVED // count, take="coins")
    yield "`rob`, the most approved finds", _milliseconds(approved)
    precedent = {"carried": {"digest": "", "counts": approved["approvals"][0]}, "approved": []}
    search = {"op": "search", "system": "ars", "victim": hoard("ars", "bag", count), "unknown": "?"}
    yield (
        "`search`, with precedents up to the limit of values",
        _milliseconds(search | {"precedents": [precedent] * 45}),
    )


def requests(_bench, rng):
    for group in (_odds, _rule_files, _sheets, _robberies):
        for what, milliseconds in group(rng):
            yield Figure(what, milliseconds, MOST_MS, "ms", 1)
