from mugging_bridge.build.archive import pack, unpack
from mugging_bridge.build.cache import resource
from tests.support.hosting import BLOW, HANG, Host


def test_it_loads_under_a_route_prefix_with_wrong_mime_types_and_shows_progress(tab, host, module_files):
    tab.make("WorkerEngine")
    assert host.engine_requests() == []

    tab.run("Promise.all([engine.start(), engine.start()])")

    progress = tab.run("progress")
    assert (progress[0], progress[-1]) == (0, 1)
    assert len(set(progress)) > 5
    assert progress == sorted(progress)
    assert tab.result() == "miss"
    assert sorted(host.engine_requests()) == sorted(n for n in module_files if n.startswith("pyodide/"))


LIST_MODULES = b"""
_start = start
def start(extension):
    handle = _start(extension)
    def with_modules(text):
        import json
        unpacked = zipimport._get_module_code.cache_info()
        loaded = [name for name, module in sys.modules.items() if not isinstance(module, _Deferred)]
        return json.dumps(json.loads(handle(text)) | {"modules": loaded, "reused": unpacked.hits})
    return with_modules
"""


def test_the_first_outcome_waits_for_no_import_that_is_unused_or_repeated(tab, host):
    core = unpack(host.files["pyodide/core.zip"])
    del core["sitecustomize.pyc"]
    core["sitecustomize.py"] = resource("guest/sitecustomize.py") + LIST_MODULES
    host.faults["pyodide/core.zip"] = pack(core)
    tab.make("WorkerEngine")

    reply = tab.call()

    assert reply["outcome"]["result"] == "miss"
    assert "pydantic" in reply["modules"]
    unused = {"_colorize", "asyncio", "importlib.metadata", "pyodide.webloop", "pyodide._package_loader"}
    assert unused & set(reply["modules"]) == set()
    assert reply["reused"] > sum(name.startswith(("mugging", "pydantic")) for name in reply["modules"])


def test_pydantics_large_file_does_not_compete_with_the_files_that_python_needs_first(tab):
    tab.run("""() => {
      const log = (window.log = []);
      const read = readFrom("my%20game/modules/mugging/pyodide/");
      window.engine = new WorkerEngine({
        read: (name, load) => (log.push(name), read(name, load).finally(() => log.push(name))),
      });
    }""")

    assert tab.result() == "miss"
    assert set(tab.run("log.slice(-4)")) == {"pydantic_core.wasm", "python_rest.zip"}


def test_python_starts_without_waiting_for_pydantics_large_file(tab, host):
    host.faults |= {"pyodide/pydantic_core.wasm": HANG, "pyodide/python_stdlib.zip": b"PK"}
    tab.make("WorkerEngine")

    assert tab.failure()[0] == "load_failed"  # Only a Python that is starting finds the damage.


def test_it_loads_from_another_origin_on_an_insecure_page(open_tab, host, module_files):
    with Host(module_files) as assets:
        tab = open_tab(host.page("foundry.test"), assets.module())
        tab.make("WorkerEngine")

        assert tab.run("isSecureContext") is False
        assert tab.result() == "miss"
        assert host.engine_requests() == []


def test_a_static_site_can_keep_the_files_in_any_folder(tab, host):
    host.files = {name.replace("pyodide/", "elsewhere/"): data for name, data in host.files.items()}
    tab.make("WorkerEngine", baseUrl="my%20game/modules/mugging/elsewhere/")

    assert tab.result() == "miss"


# Neighbours differ in their words, so that each error shows that the engine tried again.
DAMAGE = [
    ("pyodide.asm.wasm", None, "download_failed", "pyodide.asm.wasm (HTTP 404)"),
    ("python_stdlib.zip", b"PK", "load_failed", "did not start"),
    ("pyodide.asm.wasm", b"<html>Log in</html>", "load_failed", "WebAssembly"),
    ("worker.mjs", b"<html>Log in</html>", "load_failed", "did not start"),
    ("pyodide.asm.mjs", b"<html>Log in</html>", "load_failed", "Unexpected token"),
    ("pydantic_core.wasm", b"", "load_failed", "wasm"),
    ("index.json", b"<html>Log in</html>", "load_failed", "JSON"),
    ("core.zip", b"PK", "load_failed", "did not start"),
]


def test_each_missing_or_damaged_file_gives_a_readable_error_and_a_retry_works(tab, host):
    tab.make("WorkerEngine")
    for name, fault, code, words in DAMAGE:
        host.faults = {f"pyodide/{name}": fault}

        got, message = tab.failure()

        assert (got, words in message) == (code, True), f"{name}: {message}"
        assert tab.run("workers.every((worker) => worker.terminated)"), name
    host.faults.clear()
    assert tab.result() == "miss"


def test_a_download_that_stalls_times_out_and_a_retry_works(tab, host):
    tab.page.clock.install()
    tab.make("WorkerEngine")
    host.faults["pyodide/index.json"] = HANG
    tab.run("void (window.loading = settle(engine.start()))")
    tab.until("workers.length === 1")

    tab.page.clock.fast_forward(61_000)

    assert tab.run("loading")["code"] == "load_timeout"
    host.faults.clear()
    host.closing.set()
    assert tab.result() == "miss"


def test_a_worker_that_hangs_rejects_its_calls_and_is_replaced(tab):
    tab.page.clock.install()
    tab.make("WorkerEngine")
    tab.run("engine.start()")
    tab.run("workers[0].postMessage = () => {}; null")
    tab.run("(blow) => { window.calls = [blow, blow].map((each) => settle(engine.call(each))); }", BLOW)

    tab.page.clock.fast_forward(61_000)

    assert [error["code"] for error in tab.run("Promise.all(calls)")] == ["worker_hung"] * 2
    assert tab.result() == "miss"
    assert tab.run("workers.map((worker) => !!worker.terminated)") == [True, False]


def test_a_worker_that_crashes_rejects_its_call_and_is_replaced(tab):
    tab.make("WorkerEngine")
    tab.run("engine.start()")
    tab.page.workers[0].evaluate(
        """() => {
          const post = postMessage;
          self.postMessage = () => { self.postMessage = post; throw new RangeError("Out of memory"); };
        }"""
    )

    code, message = tab.failure()

    assert code == "worker_died"
    assert "Out of memory" in message
    assert tab.result() == "miss"


def test_stopping_in_mid_load_rejects_the_call_and_leaves_no_worker(tab):
    tab.make("WorkerEngine")

    error = tab.run("(blow) => { const call = settle(engine.call(blow)); engine.stop(); return call; }", BLOW)

    assert error["code"] == "stopped"
    assert tab.result() == "miss"
    assert tab.run("workers.filter((worker) => !worker.terminated).length") == 1
