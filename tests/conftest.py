"""Which tests each run takes, their order, and the browser that tests share."""

import pytest
from hypothesis import is_hypothesis_test, settings
from playwright.sync_api import sync_playwright

from tests.support.programs import find_program, lacking

pytest.register_assert_rewrite("tests.support.jobs")
pytest_plugins = [f"tests.support.{name}" for name in ("building", "pageless.party", "relay", "worlds")]

# Every run tries the same examples, so a failure can be repeated.
settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
settings.load_profile("repeatable")

COVERING = ("tests/core/", "tests/bridge/cli/", "tests/bridge/server/")

CHROMIUM_ARGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # A name for this machine that is not a secure context, like a Foundry on a LAN address.
    "--host-resolver-rules=MAP foundry.test 127.0.0.1",
    "--no-proxy-server",
]
# Optimising Pyodide's WebAssembly takes longer than a test uses it.
SHORT_LIVED = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out slow tests, and all but the main browser flows"
    )


def pytest_itemcollected(item):
    """Measuring coverage more than doubles a test's time, so tests with very many inputs are left out."""
    has_many_inputs = is_hypothesis_test(item.obj) or item.get_closest_marker("many_inputs")
    if item.nodeid.startswith(COVERING) and not has_many_inputs:
        item.add_marker("covering")


def pytest_collection_modifyitems(config, items):
    def is_quick(item):
        if "playwright" in item.fixturenames:
            return item.get_closest_marker("main_flow")
        return not item.get_closest_marker("slow")

    # The longest go first, so that the workers finish together.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/slow/"))
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


def find_chromium(names=("chromium-headless-shell", "chromium")):
    """`MUG_CHROMIUM`, or else the first of these on the PATH. None if it is not there.

    The headless shell is Chromium without its tabs and toolbars, and runs the tests in half the time.
    """
    return find_program("MUG_CHROMIUM", *names)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    """One Chromium for the whole run."""
    executable = find_chromium() or lacking("Chromium", "chromium", "MUG_CHROMIUM")
    with playwright.chromium.launch(
        executable_path=executable, args=[*CHROMIUM_ARGS, SHORT_LIVED]
    ) as chromium:
        yield chromium
