import json
import zlib
from base64 import b64encode

import pytest
from playwright.sync_api import expect


def test_stored_data_that_cannot_be_read_is_reported_and_never_overwritten(tab):
    tab.press("Bob")
    tab.strike(15, 2, 3)
    good = tab.stored()
    for text, report in [
        (good[:-20], "is damaged"),
        (json.dumps(json.loads(good) | {"version": 5}), "newer version"),
    ]:
        tab.store(text)
        tab.page.reload()
        expect(tab.notices).to_contain_text(report)
        tab.field("victim.name").fill("Unsaved")
        assert tab.stored() == text
        assert tab.download("Download the saved data").decode() == text
    tab.ready().strike(1)
    assert tab.stored() == text


def test_damaged_data_can_be_set_aside_whole_so_that_saving_resumes(tab):
    tab.store("{oops")
    tab.reload().field("victim.name").fill("Kept")
    tab.press("Set it aside and save again")
    expect(tab.notices).to_be_empty()
    expect(tab.reload().field("victim.name")).to_have_value("Kept")
    assert "{oops" in tab.page.evaluate("Object.values(localStorage)")


def test_with_storage_blocked_the_page_says_so_and_still_plays_and_exports(open_tab):
    tab = open_tab(
        before="""Object.defineProperty(window, "localStorage", {
          get() { throw new DOMException("Denied", "SecurityError"); } })"""
    ).ready()
    expect(tab.notices).to_contain_text("blocks storage")
    tab.strike(1)
    assert len(json.loads(tab.download("Export"))["table"]["log"]) == 1


def test_full_storage_is_reported_and_saving_resumes_when_there_is_room(tab):
    tab.page.evaluate(
        """() => { for (let size = 2 ** 22; size >= 1; size /= 2) {
          try { localStorage.setItem(`filler ${size}`, "x".repeat(size)); } catch {} } }"""
    )
    tab.field("victim.name").fill("Crowded")
    expect(tab.notices).to_contain_text("storage is full")
    tab.page.evaluate("localStorage.clear()")
    tab.field("victim.hp").fill("9")
    expect(tab.notices).to_be_empty()
    expect(tab.reload().kept("victim")).to_have_text(["Crowded (9 hp)"])


def test_two_tabs_share_one_state_and_lose_nothing_of_each_others(tab, open_tab):
    other = open_tab().ready()
    tab.press("Bob")
    tab.strike(15, 2, 3)
    expect(other.field("victim.hp")).to_have_value("19")
    other.press("Hamish")
    other.strike(15, 4, 7)
    expect(tab.outcome).to_contain_text("Famous Hamish")
    tab.press("A round passes")

    other.reload()
    expect(other.kept("victim")).to_have_text(["Guard (19 hp)", "Captain Halcyon (57 hp)"])
    expect(other.field("sleepers")).to_contain_text("6 rounds left")
    expect(other.field("blows")).to_contain_text("Bob against Guard")


def test_a_tab_that_could_not_save_keeps_its_changes_and_takes_the_other_tabs(tab, open_tab):
    tab.press("Bob")
    tab.strike(15, 2, 3)
    tab.press("Hamish")
    tab.strike(15, 4, 7)
    other = open_tab().ready()
    tab.page.evaluate(
        """() => {
          Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
        }"""
    )
    tab.pick("victim", "Guard (19 hp)")
    tab.field("victim.hp").fill("10")
    expect(tab.notices).to_contain_text("storage is full")
    for left in (6, 5):
        other.press("A round passes")
        expect(tab.sleepers).to_have_text([f"Captain Halcyon {left} rounds left"])
        expect(tab.kept("victim")).to_have_text(["Guard (10 hp)", "Captain Halcyon (57 hp)"])


@pytest.mark.main_flow
def test_a_link_sets_up_an_empty_page_and_asks_before_touching_a_used_one(tab, open_tab):
    tab.press("Hamish")
    tab.field("victim.name").fill("Капитан #1 & 100%")
    tab.field("victim.helmet").check()
    tab.page.get_by_label("Waive: No helmet").check()
    link = tab.link()
    tab.page.evaluate("localStorage.clear()")
    tab.page.close()

    tab = open_tab(link).ready()
    expect(tab.field("victim.name")).to_have_value("Капитан #1 & 100%")
    tab.strike(15, 4, 7)
    expect(tab.outcome).to_contain_text("58 reaches the 57")
    expect(tab.reload().field("victim.hp")).to_have_value("57")

    saved = tab.stored()
    tab.page.goto(link)
    expect(tab.notices).to_contain_text("This link holds Famous Hamish against Капитан")
    assert tab.stored() == saved
    tab.press("Open it")
    tab.choose("Капитан #1 & 100%", "Replace")
    tab.press("Continue")
    expect(tab.field("victim.hp")).to_have_value("68")
    expect(tab.kept("victim")).to_have_count(1)

    for broken, reason in [(link[:-30], "cut short"), (link.replace("v=3", "v=4"), "newer version")]:
        tab.page.goto(broken)
        expect(tab.notices).to_contain_text(reason)


COUNT_UNPACKED = """
  window.fed = 0;
  const Real = DecompressionStream;
  window.DecompressionStream = function (format) {
    const { readable, writable } = new TransformStream({
      transform(chunk, output) { window.fed += chunk.length; output.enqueue(chunk); },
    });
    return { writable, readable: readable.pipeThrough(new Real(format)) };
  };
"""


def test_a_huge_link_is_refused_without_being_unpacked_whole(open_tab, page_file):
    packed = zlib.compress(bytes(64_000_000))
    tab = open_tab(f"{page_file.as_uri()}#v=3&table={b64encode(packed).decode()}", before=COUNT_UNPACKED)
    expect(tab.notices).to_contain_text("The link was not opened. It unpacks to more than 16 MB")
    assert 0 < tab.page.evaluate("fed") < len(packed) / 2
