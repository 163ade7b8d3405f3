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
def open_tab(context, dist):
    """Opens the single file from file:// with the network off. Any request for the network fails the test."""
    context.set_offline(True)
    requested = []
    context.on("request", lambda request: requested.append(request.url))

    def open_tab(url=None, *, before=None):
        page = context.new_page()
        if before:
            page.add_init_script(before)
        page.goto(url or (dist / "mugging-table.html").as_uri())
        return Tab(page)

    yield open_tab
    assert [url for url in requested if not url.startswith(("file:", "data:", "blob:"))] == []


@pytest.fixture
def tab(open_tab):
    return open_tab().ready()
