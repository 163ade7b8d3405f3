import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from mugging_bridge.build import offline_page as bundler
from tests.support.building import serving
from tests.support.page import Tab


class Quiet(SimpleHTTPRequestHandler):
    def send_head(self):
        # Files change here within a second, which is finer than this header can tell.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(dist, tmp_path):
    """A plain static host, with the site in a folder below its root."""
    shutil.copytree(dist / "table", tmp_path / "table")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/table/"
        server.shutdown()


def visit(context, url):
    tab = Tab(context.new_page())
    tab.page.goto(url)
    expect(tab.ready().field("offline")).to_have_text("Ready to use offline.")
    return tab


def test_the_served_site_can_be_installed_and_reloads_with_the_server_gone(context):
    with serving() as served:
        tab = visit(context, served.http)
        manifest = context.new_cdp_session(tab.page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["startUrl"] == f"{served.http}/index.html"
        for icon in manifest["manifest"]["icons"]:
            assert context.request.get(icon["url"]).body().startswith(b"\x89PNG")
        assert tab.page.evaluate("fetch('module.json').then((reply) => reply.json())")["id"] == "mugging"
        tab.press("Bob")
        tab.strike(15, 2, 3)

    context.set_offline(True)
    tab.reload().strike(15, 2, 3)
    expect(tab.field("victim.hp")).to_have_value("17")
    tab.page.goto(manifest["manifest"]["startUrl"])
    expect(tab.ready().field("victim.hp")).to_have_value("17")


def test_a_new_build_is_picked_up_only_once_it_is_all_there(context, host, tmp_path, monkeypatch):
    tab = visit(context, host)
    tab.field("victim.name").fill("Still here")
    monkeypatch.setattr(bundler, "__version__", "99.0")
    for name, data in bundler.page_files().items():
        (tmp_path / name).write_bytes(data)
    core = tmp_path / "table/engine/core.zip"
    whole = core.read_bytes()
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (!["redundant", "activated"].includes(installing.state)) {
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
      }
      return installing.state;
    }"""

    core.write_bytes(whole[:1000])
    assert tab.page.evaluate(update) == "redundant"
    expect(tab.notices).to_be_empty()

    core.write_bytes(whole)
    assert tab.page.evaluate(update) == "activated"
    context.set_offline(True)
    tab.press("Reload")
    expect(tab.page.locator("footer > p")).to_contain_text("Mugging 99.0")
    expect(tab.ready().field("victim.name")).to_have_value("Still here")
    assert len(tab.page.evaluate("caches.keys()")) == 1


def test_on_a_plain_http_address_it_plays_and_says_that_it_cannot_be_kept_offline(context, host):
    tab = Tab(context.new_page())
    tab.page.goto(host.replace("127.0.0.1", "foundry.test"))
    tab.ready().press("Roll all the dice")
    expect(tab.outcome).to_contain_text("Thief against Guard")
    expect(tab.field("offline")).to_contain_text("needs an https address")
