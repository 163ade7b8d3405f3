"""Resident memory after 100,000 calls, against that after 1,000. No request is sent twice."""

import json

import psutil

from tests.slow.benchmarks.bench import SIZES, Figure, random_request
from tests.slow.benchmarks.bridge import exchange
from tests.support.building import serving
from tests.support.hosting import Host, Tab

CALLS = "async (text) => { for (const request of JSON.parse(text)) await engine.call(request); }"


def _grown(what, rng, send, megabytes):
    def thousand():
        send([random_request(rng, rng.choice(SIZES)) for _ in range(1000)])

    thousand()
    before = megabytes()
    for _ in range(99):
        thousand()
    return Figure(f"Memory after 100,000 calls, {what}", megabytes(), before, "MB", 1.1)


def growth(bench, rng):
    with serving("--bridge-only") as bridge:
        yield _grown(
            "bridge",
            rng,
            lambda requests: exchange(bridge.url, bridge.token, list(map(json.dumps, requests))),
            lambda: psutil.Process(bridge.process.pid).memory_info().rss / 1e6,
        )

    with Host(bench.module_files) as host, bench.browser.new_context() as context:
        tab = Tab(context.new_page(), host.page(), host.module())
        tab.make("WorkerEngine")

        def renderer():
            for scope in (tab.page, *tab.page.workers):
                scope.evaluate("gc({type: 'major', execution: 'sync', flavor: 'last-resort'})")
            tab.page.wait_for_timeout(2000)  # Freed pages go back to the system in the background.
            processes = bench.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
                "processInfo"
            ]
            pids = [each["id"] for each in processes if each["type"] == "renderer"]
            return max(psutil.Process(pid).memory_info().rss for pid in pids) / 1e6

        yield _grown("Worker's process", rng, lambda requests: tab.run(CALLS, json.dumps(requests)), renderer)
