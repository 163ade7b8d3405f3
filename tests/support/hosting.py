"""A web host that serves the module with wrong MIME types, and a browser tab that drives its engines."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from mugging.messages import word

PREFIX = "/my%20game/modules/mugging/"
HANG = object()

BLOW = {"op": "resolve", "scenario": {"weapon": {"name": "club"}, "victim": {"hp": 5}}, "rolls": [1]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix(PREFIX)
        self.server.requested.append(name)
        body = self.server.faults.get(name, self.server.files.get(name))
        if body is HANG:
            self.server.closing.wait()
            return
        # Only what the page itself imports gets its proper type.
        kind = "text/javascript" if name.startswith("shared/") else "application/octet-stream"
        if self.path == "/":
            body, kind = b"<!doctype html><link rel=icon href=data:,>", "text/html"
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Type", kind)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Serves the module under a route prefix. `faults` replaces a file with bytes, None or HANG."""

    request_queue_size = 64

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.faults, self.requested = files, {}, []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def page(self, name="127.0.0.1"):
        return f"http://{name}:{self.server_port}/"

    def module(self, name="127.0.0.1"):
        return f"http://{name}:{self.server_port}{PREFIX}"

    def engine_requests(self):
        return [name for name in self.requested if name.startswith("pyodide/")]


SET_UP = """async (module) => {
  for (const name of ["errors", "files", "worker-engine", "bridge-engine", "engine"]) {
    Object.assign(window, await import(`${module}shared/engine/${name}.mjs`));
  }
  window.workers = [];
  window.Worker = class extends Worker {
    constructor(...args) { super(...args); workers.push(this); }
    terminate() { this.terminated = true; super.terminate(); }
  };
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(...args) { super(...args); sockets.push(this); }
  };
  window.fallbacks = [];
  window.progress = [];
  window.settle = (promise) => promise.catch(
    (error) => ({ ...error, name: error.name, message: error.message }),
  );
}"""


class Tab:
    def __init__(self, page, url, module):
        self.page = page
        self.run = page.evaluate
        page.goto(url)
        self.run(SET_UP, module)

    def make(self, kind, **options):
        """Set `window.engine` to a new engine of the class `kind`."""
        self.run(
            """([kind, options]) => { window.engine = new window[kind]({
              onProgress: (fraction) => progress.push(fraction),
              onFallback: (error) => fallbacks.push(error.code),
              ...options,
            }); }""",
            [kind, options],
        )

    def call(self, request=BLOW):
        """The reply, or the fields of the error."""
        return self.run("(request) => settle(engine.call(request))", request)

    def result(self):
        """Play a blow that misses, and give its result."""
        reply = self.call()
        assert reply.get("ok"), reply
        return reply["outcome"]["result"]

    def failure(self, request=BLOW):
        """The code of the EngineError that a call ends in, and its English."""
        error = self.call(request)
        assert error.get("name") == "EngineError", error
        return error["code"], word(f"engine.{error['code']}", error["values"])

    def until(self, condition):
        """Wait for a JavaScript condition, without relying on the page's timers."""
        deadline = time.monotonic() + 90
        while not self.run(condition):
            assert time.monotonic() < deadline, condition
            time.sleep(0.05)


@contextmanager
def tabs_in(browser):
    """Gives a function that opens a `Tab`. An uncaught error in any of them is a failure."""
    errors = []
    with browser.new_context() as context:
        context.on("weberror", lambda event: errors.append(event.error))
        yield lambda url, module: Tab(context.new_page(), url, module)
    assert errors == []
