"""Cold start, against stock Pyodide with nothing loaded. Each start has a new browser profile."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from mugging_bridge.build import downloads
from mugging_bridge.build.archive import within
from mugging_bridge.build.cache import quiet
from tests.slow.benchmarks.bench import Figure, in_turns, random_request

STOCK_WORKER = b"""
import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));
"""

STOCK = """() => new Promise((done, fail) => {
  const start = performance.now();
  const worker = new Worker("/stock/worker.mjs", { type: "module" });
  worker.onmessage = () => done(performance.now() - start);
  worker.onerror = fail;
})"""

MODULE = """async (request) => {
  const start = performance.now();
  const { WorkerEngine } = await import("/shared/engine/worker-engine.mjs");
  await new WorkerEngine().call(request);
  return performance.now() - start;
}"""

# Clicks as soon as the button takes a click, and times from the start of the navigation.
PAGE = """() => new Promise((done) => {
  let clicked = false;
  const look = () => {
    if (document.getElementById("outcome")) return done(performance.now());
    const roll = document.getElementById("roll-all");
    if (!clicked && roll && !document.body.inert) {
      clicked = true;
      roll.click();
    }
    setTimeout(look, 5);
  };
  look();
})"""


class QuietHandler(SimpleHTTPRequestHandler):
    """Sends the right MIME types, without which stock Pyodide does not start."""

    def log_message(self, *_):
        pass


def cold(bench, rng):
    stock = downloads.pyodide(quiet) | {"worker.mjs": STOCK_WORKER}
    root = bench.folder / "site"
    files = bench.module_files | within("stock", stock) | {"index.html": b"<!doctype html>"}
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)

    def opened(url, script, argument=None):
        with bench.browser.new_context() as context:
            page = context.new_page()
            page.wait_for_timeout(500)  # For the browser to finish setting the profile up.
            page.goto(url, wait_until="domcontentloaded")
            return page.evaluate(script, argument)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root)) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        home = f"http://127.0.0.1:{host.server_port}/"
        baseline, module, page = in_turns(
            15,
            lambda: opened(home, STOCK),
            lambda: opened(home, MODULE, random_request(rng, "small")),
            lambda: opened((bench.dist / "mugging-table.html").as_uri(), PAGE),
        )
        host.shutdown()
    yield Figure("Cold start to the first outcome, module", module, baseline, "ms", 0.55)
    yield Figure("Cold start to the first outcome, offline page", page, baseline, "ms", 0.6)
