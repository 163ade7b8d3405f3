"""The built page in a browser, with its own engine or with the quicker one of `support/relay.py`."""

import pytest
from playwright.sync_api import expect

from tests.support.harness import PATIENCE
from tests.support.page import Tab

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def context(browser):
    """A fresh browser profile. An uncaught error in any of its pages fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE * 1000)
    errors = []
    context.on("weberror", lambda event: errors.append(event.error))
    yield context
    context.close()
    assert errors == []


@pytest.fixture
def page_file(request, context):
    """A test that is marked `pyodide` gets the file that ships, with the network off."""
    if not request.node.get_closest_marker("pyodide"):
        return request.getfixturevalue("relayed_page")
    context.set_offline(True)
    return request.getfixturevalue("dist") / "mugging-table.html"


@pytest.fixture
def open_tab(context, page_file):
    """Opens the page from file://. Any request for the network fails the test."""
    requested = []
    context.on("request", lambda request: requested.append(request.url))

    def open_tab(url=None, *, before=None):
        page = context.new_page()
        if before:
            page.add_init_script(before)
        page.goto(url or page_file.as_uri())
        return Tab(page)

    yield open_tab
    assert [url for url in requested if not url.startswith(("file:", "data:", "blob:"))] == []


@pytest.fixture
def tab(open_tab):
    return open_tab().ready()
