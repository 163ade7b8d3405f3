"""A click acts on what the user saw, although the page redraws under it."""

from playwright.sync_api import expect


def click_twice(table, button, between):
    """Two separate clicks on one spot. The page's clock stands still, so the second is always a quick one."""
    button.hover()
    box = button.bounding_box()
    spot = (box["x"] + 20, box["y"] + 5)
    clock = table.page.clock
    clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 3600)
    table.page.mouse.click(*spot)
    clock.run_for(1)
    between()
    table.page.mouse.click(*spot)
    clock.run_for(1)
    clock.resume()


def knock_out_commoners(table, count):
    table.press("Hamish")
    for _ in range(count):
        table.pick("victim", "Commoner")
        table.strike(15, 7)


def test_a_second_click_on_wake_does_not_wake_the_next_sleeper(table):
    knock_out_commoners(table, 3)
    left = ["Commoner 2 7 rounds left", "Commoner 3 7 rounds left"]
    click_twice(table, table.button("Wake Commoner"), lambda: expect(table.sleepers).to_have_text(left))
    expect(table.sleepers).to_have_text(left)
    table.press("Wake Commoner 2")
    expect(table.sleepers).to_have_text(left[1:])


def test_a_second_click_on_undo_does_not_undo_the_blow_before(table):
    table.press("Bob")
    for _ in range(3):
        table.strike(15, 2, 1)
    hp = table.field("victim.hp")
    click_twice(table, table.button("Undo this blow"), lambda: expect(hp).to_have_value("17"))
    table.strike(1)
    assert [blow["outcome"]["hp_after"] for blow in table.contents()["log"]] == [19, 17, 17]


def test_a_second_click_on_dismiss_does_not_answer_the_next_notice(table):
    table.field("victim.name").fill("Kept")
    link = table.link()
    table.open_file(b"[")
    expect(table.notices).to_contain_text("was not opened")
    table.page.goto(link)
    notices = table.notices.locator(".notice")
    expect(notices).to_have_count(2)
    click_twice(table, table.button("Dismiss").first, lambda: expect(notices).to_have_count(1))
    expect(notices).to_contain_text(["This link holds a scenario"])


def test_a_click_that_begins_just_after_typing_lands_although_the_answer_moves_the_button(table):
    table.press("Bob")
    table.field("attacker.thief_level").fill("0")
    expect(table.field("obstacle")).to_contain_text("A condition is broken")
    table.button("Type my dice").hover()
    table.page.evaluate(
        """() => {
          const post = Worker.prototype.postMessage;
          const pressed = new Promise((resolve) => addEventListener("pointerdown", resolve));
          Worker.prototype.postMessage = function (message, ...rest) {
            window.answered ??= new Promise((resolve) => this.addEventListener("message", resolve));
            pressed.then(() => post.call(this, message, ...rest));
          };
        }"""
    )
    table.field("attacker.thief_level").fill("5")
    table.page.mouse.down()
    table.page.evaluate("answered.then(() => new Promise(requestAnimationFrame))")
    table.page.mouse.up()
    expect(table.field("die-label")).to_have_text("To hit: roll 1d20")
