import pytest

from tests.support.hosting import Host, Tab


@pytest.fixture
def host(module_files):
    with Host(module_files) as running:
        yield running


@pytest.fixture
def open_tab(browser):
    """Opens a page with the engine classes loaded, from `module` if that is elsewhere."""
    context = browser.new_context()
    errors = []
    context.on("weberror", lambda event: errors.append(event.error))
    yield lambda url, module: Tab(context.new_page(), url, module)
    context.close()
    assert errors == []


@pytest.fixture
def tab(open_tab, host):
    return open_tab(host.page(), host.module())
