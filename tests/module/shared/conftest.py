import pytest

from tests.support.hosting import Host, tabs_in


@pytest.fixture
def host(module_files):
    with Host(module_files) as running:
        yield running


@pytest.fixture
def open_tab(browser):
    with tabs_in(browser) as open_tab:
        yield open_tab


@pytest.fixture
def tab(open_tab, host):
    return open_tab(host.page(), host.module())
