import json

from playwright.sync_api import expect


def test_stored_data_that_cannot_be_read_is_reported_and_never_overwritten(table):
    table.press("Bob")
    table.strike(15, 2, 3)
    good = table.stored()
    for text, report in [
        (good[:-20], "is damaged"),
        ("null", "is damaged"),
        ('{"format": "mugging-table", "version": 1, "table": {"log": [null], "pending": {}}}', "is damaged"),
        (good.replace('"hp_after":19', '"hp_after":null'), "is damaged"),
        (json.dumps(json.loads(good) | {"version": 3}), "newer version"),
    ]:
        table.store(text)
        table.page.reload()
        expect(table.notices).to_contain_text(report)
        table.field("victim.name").fill("Unsaved")
        assert table.stored() == text
        assert table.download("Download the saved data").decode() == text
    table.ready().strike(1)
    assert table.stored() == text


def test_damaged_data_can_be_set_aside_whole_so_that_saving_resumes(table):
    table.store("{oops")
    table.reload().field("victim.name").fill("Kept")
    table.press("Set it aside and save again")
    expect(table.notices).to_be_empty()
    expect(table.reload().field("victim.name")).to_have_value("Kept")
    assert "{oops" in table.page.evaluate("Object.values(localStorage)")


def test_with_storage_blocked_the_table_says_so_and_still_plays_and_exports(open_table):
    table = open_table(
        before="""Object.defineProperty(window, "localStorage", {
          get() { throw new DOMException("Denied", "SecurityError"); } })"""
    ).ready()
    expect(table.notices).to_contain_text("blocks storage")
    table.strike(1)
    assert len(json.loads(table.download("Export"))["table"]["log"]) == 1


def test_full_storage_is_reported_and_saving_resumes_when_there_is_room(table):
    table.page.evaluate(
        """() => { for (let size = 2 ** 22; size >= 1; size /= 2) {
          try { localStorage.setItem(`filler ${size}`, "x".repeat(size)); } catch {} } }"""
    )
    table.field("victim.name").fill("Crowded")
    expect(table.notices).to_contain_text("storage is full")
    table.page.evaluate("localStorage.clear()")
    table.field("victim.hp").fill("9")
    expect(table.notices).to_be_empty()
    expect(table.reload().kept("victim")).to_have_text(["Crowded (9 hp)"])


def test_two_tabs_share_one_table_and_lose_nothing_of_each_others(table, open_table):
    other = open_table().ready()
    table.press("Bob")
    table.strike(15, 2, 3)
    expect(other.field("victim.hp")).to_have_value("19")
    other.press("Hamish")
    other.strike(15, 4, 7)
    expect(table.outcome).to_contain_text("Famous Hamish")
    table.press("A round passes")

    other.reload()
    expect(other.kept("victim")).to_have_text(["Guard (19 hp)", "Captain Halcyon (57 hp)"])
    expect(other.field("sleepers")).to_contain_text("6 rounds left")
    expect(other.field("blows")).to_contain_text("Bob against Guard")


def test_a_tab_that_could_not_save_keeps_its_changes_and_takes_the_other_tabs(table, open_table):
    table.press("Bob")
    table.strike(15, 2, 3)
    table.press("Hamish")
    table.strike(15, 4, 7)
    other = open_table().ready()
    table.page.evaluate(
        """() => {
          Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
        }"""
    )
    table.pick("victim", "Guard (19 hp)")
    table.field("victim.hp").fill("10")
    expect(table.notices).to_contain_text("storage is full")
    for left in (6, 5):
        other.press("A round passes")
        expect(table.sleepers).to_have_text([f"Captain Halcyon {left} rounds left"])
        expect(table.kept("victim")).to_have_text(["Guard (10 hp)", "Captain Halcyon (57 hp)"])


def test_a_link_sets_up_an_empty_table_and_asks_before_touching_a_used_one(table, open_table):
    table.press("Hamish")
    table.field("victim.name").fill("Капитан #1 & 100%")
    table.field("victim.helmet").check()
    table.page.get_by_label("Waive: No helmet").check()
    link = table.link()
    table.page.evaluate("localStorage.clear()")
    table.page.close()

    table = open_table(link).ready()
    expect(table.field("victim.name")).to_have_value("Капитан #1 & 100%")
    table.strike(15, 4, 7)
    expect(table.outcome).to_contain_text("58 ≥ 57")
    expect(table.reload().field("victim.hp")).to_have_value("57")

    saved = table.stored()
    table.page.goto(link)
    expect(table.notices).to_contain_text("This link holds a scenario: Famous Hamish against Капитан")
    assert table.stored() == saved
    table.press("Open it")
    table.choose("Капитан #1 & 100%", "Replace")
    table.press("Continue")
    expect(table.field("victim.hp")).to_have_value("68")
    expect(table.kept("victim")).to_have_count(1)

    for broken, reason in [(link[:-30], "not valid JSON"), (link.replace("v=1", "v=2"), "newer version")]:
        table.page.goto(broken)
        expect(table.notices).to_contain_text(reason)
