"""Fixtures for tests on the Foundry stand-in. `harness` says how to use a world."""

from collections import defaultdict
from contextlib import ExitStack
from functools import partial

import pytest

from tests.support.building import serving
from tests.support.harness import V14, World


@pytest.fixture
def profile():
    """The Foundry version. A test that a switch or a version matters to is marked `@both_profiles`."""
    return V14


@pytest.fixture(scope="session")
def module_zip(dist):
    """The built module that worlds load."""
    return dist / "mugging.zip"


@pytest.fixture(scope="session")
def kept_bridge():
    """One bridge for all tests that never stop it. A GM's page that uses it loads without Pyodide."""
    with serving("--bridge-only") as served:
        yield served


@pytest.fixture(scope="session")
def spare_sites(browser):
    """For each zip, the sites that no world has now."""
    spares = defaultdict(list)
    yield spares
    for sites in spares.values():
        for site in sites:
            site.close()


@pytest.fixture
def new_world(browser, module_zip, profile, spare_sites):
    return partial(World, browser, module_zip, profile, spare_sites=spare_sites[module_zip])


@pytest.fixture
def world(new_world):
    """Makes worlds, from `World`'s options. Each is checked for problems and closed after the test."""
    with ExitStack() as stack:

        def make(**options):
            made = new_world(**options)
            stack.callback(made.close)
            stack.callback(made.check)
            return made

        yield make


@pytest.fixture(scope="module")
def kept_worlds(spare_sites):
    kept = {}
    yield kept
    for made, _ in kept.values():
        made.close()


@pytest.fixture
def kept_world(new_world, profile, kept_worlds):
    """Like `world`, for tests that can share one with the others in their file.

    `kept_world(set_up, *arguments, **options)` gives what `set_up(world, *arguments)` gave. That function
    seeds the world and opens its tabs. If the next test asks for the same, it gets that world, rewound to
    that moment. Rewinding reloads the tabs, so give the GM `kept_bridge` unless the test is about the Worker.
    """
    in_use = set()
    with ExitStack() as stack:

        def get(set_up, *arguments, **options):
            key = (set_up, arguments, profile, repr(options))
            in_use.add(key)
            for other in kept_worlds.keys() - in_use:
                kept_worlds.pop(other)[0].close()  # Its site saves more than the world would.
            made, result = kept_worlds.pop(key, (None, None))
            with ExitStack() as on_failure:
                if made:
                    on_failure.callback(made.close)
                if not (made and made.rewind()):
                    on_failure.close()
                    made = new_world(**options)
                    on_failure.callback(made.close)
                    result = set_up(made, *arguments)
                    made.save()
                on_failure.pop_all()
            kept_worlds[key] = made, result
            stack.callback(made.check)
            return result

        yield get
