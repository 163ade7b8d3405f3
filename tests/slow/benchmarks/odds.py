"""Exact odds against icepool, in CPython and in the browser; and the editor that shows them."""

from functools import partial
from statistics import median
from time import process_time

from mugging import Scenario, odds
from mugging.rules.odds import _chance
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.slow.benchmarks.bench import SIZES, Figure, in_turns, random_scenario
from tests.support import peer
from tests.support.costly import COSTLY_RULE
from tests.support.hosting import Host, Tab
from tests.support.rule_files import OWN
from tests.support.scenarios import call

# Added to the engine's start-up, so that icepool answers `peer` in the very Worker that answers `chart`.
WITH_ICEPOOL = """
_start = start
def start(extension):
    handle = _start(extension)
    import json, peer
    from mugging import Scenario
    def point(scenario, hp):
        victim = scenario.victim.model_copy(update={"hp": hp})
        return float(peer.chances(scenario.model_copy(update={"victim": victim}))["knocked_out"])
    def either(text):
        if '"op":"peer"' not in text:
            return handle(text)
        request = json.loads(text)
        variants = Scenario.read(request["scenario"]).under_each_ruleset().values()
        curves = {each.ruleset: [point(each, hp) for hp in range(1, 101)] for each in variants}
        return json.dumps({"ok": True, "knocked_out": curves})
    return either
"""

TIMED_CALL = """async (request) => {
  const start = performance.now();
  const replies = [await engine.call(request)];
  while (replies.at(-1).next) replies.push(await engine.call({ ...request, start: replies.at(-1).next }));
  return [performance.now() - start, replies];
}"""


def _with_nothing_cached(case):
    _chance.cache_clear()
    return odds(case).chances


def _first_times(rng, size, choice, in_icepool):
    """Each side's mean microseconds on new scenarios. Both hold the dice's distributions, but no odds."""
    cases = [Scenario.read(random_scenario(rng, size, choice)) for _ in range(40)]
    for case in cases:
        for dice in (case.weapon.damage, case.weapon.value("damage_large")):
            assert peer.die_of(dice).denominator() == dice.ways_below(dice.high) + 1
    times, answers = [], []
    for function in (_with_nothing_cached, in_icepool):
        start = process_time()
        answers.append([function(case) for case in cases])
        times.append((process_time() - start) / len(cases) * 1e6)
    assert answers[0] == answers[1]
    return times


def exact(_bench, rng):
    for ruleset in (*RULESETS, *OWN):
        choice = {"text": OWN[ruleset]} if ruleset in OWN else ruleset
        in_icepool = partial(peer.chances, rules=peer.OWN_RULES.get(ruleset))
        target = 20 if ruleset in ("kerry", "noah") else 10
        for size in SIZES:
            rounds = [_first_times(rng, size, choice, in_icepool) for _ in range(9)]
            ours, theirs = map(median, zip(*rounds, strict=True))
            yield Figure(f"Exact odds, `{ruleset}`, {size}", ours, theirs, "µs", target, faster=True)


def chart(bench, rng):
    with (
        Host(bench.with_icepool(WITH_ICEPOOL)) as host,
        bench.browser.new_context() as context,
    ):
        tab = Tab(context.new_page(), host.page(), host.module())
        tab.make("WorkerEngine", timeout=600_000)
        for size, count in zip(SIZES, (6, 2), strict=True):
            ours = theirs = 0
            for number in range(count + 1):
                scenario = random_scenario(rng, size if number else "small")
                (time, parts), (peer_time, [whole]) = (
                    tab.run(TIMED_CALL, {"op": op, "scenario": scenario, "start": 0})
                    for op in ("chart", "peer")
                )
                curves = {id: [y for part in parts for y in part["knocked_out"][id]] for id in RULESETS}
                assert curves == whole["knocked_out"]
                if number:  # The first warms both up.
                    ours, theirs = ours + time / count, theirs + peer_time / count
            yield Figure(
                f"100-point chart of four rule sets in the browser, {size}",
                ours,
                theirs,
                "ms",
                10,
                faster=True,
            )


def editor(bench, rng):
    with Host(bench.module_files) as host, bench.browser.new_context() as context:
        tab = Tab(context.new_page(), host.page(), host.module())
        tab.make("WorkerEngine")
        for size, text in zip(SIZES, (text_of_ruleset("kerry"), COSTLY_RULE), strict=True):
            form = call(op="open_rules", text=text)["form"]

            unused = rng.sample(range(1, 300), 15)  # Each makes a file that has not been loaded before.

            def keystroke(form=form, unused=unused):
                form["steps"][-1]["values"]["dice"] = f"1d6+{unused.pop()}"
                time, [reply] = tab.run(TIMED_CALL, {"op": "try_rules", "form": form})
                assert not reply["mistakes"]
                return time

            yield Figure(f"A keystroke in the rule editor, {size}", in_turns(15, keystroke)[0], 100, "ms", 1)
