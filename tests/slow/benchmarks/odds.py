"""Exact odds against icepool, in CPython and in the browser; and the editor that shows them."""

from functools import partial
from time import process_time

from mugging import Scenario, odds
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.slow.benchmarks.bench import SIZES, Figure, in_turns, random_scenario
from tests.slow.benchmarks.costliest import COSTLY_RULE
from tests.support import peer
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
  const reply = await engine.call(request);
  return [performance.now() - start, reply.knocked_out];
}"""


def exact(_bench, rng):
    for ruleset in (*RULESETS, *OWN):
        choice = {"text": OWN[ruleset]} if ruleset in OWN else ruleset
        in_icepool = partial(peer.chances, rules=peer.OWN_RULES.get(ruleset))
        target = 20 if ruleset in ("kerry", "noah") else 10
        for size in SIZES:
            cases = [Scenario.read(random_scenario(rng, size, choice)) for _ in range(40)]
            assert all(odds(case).chances == in_icepool(case) for case in cases)

            def each(function, repeat, cases=cases):
                start = process_time()
                for case in cases * repeat:
                    function(case)
                return (process_time() - start) / len(cases) / repeat * 1e6

            ours, theirs = in_turns(9, partial(each, odds, 10), partial(each, in_icepool, 1))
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
                (time, curves), (peer_time, peer_curves) = (
                    tab.run(TIMED_CALL, {"op": op, "scenario": scenario}) for op in ("chart", "peer")
                )
                assert curves == peer_curves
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

            def keystroke(form=form):
                form["steps"][-1]["values"]["dice"] = f"1d6+{rng.randrange(1000)}"
                return tab.run(TIMED_CALL, {"op": "try_rules", "form": form})[0]

            yield Figure(f"A keystroke in the rule editor, {size}", in_turns(15, keystroke)[0], 100, "ms", 1)
