"""A click acts on what the user saw, although the page redraws under it."""

from playwright.sync_api import expect


def click_twice(tab, button, between):
    """Two separate clicks on one spot. The page's clock stands still, so the second is always a quick one."""
    button.hover()
    box = button.bounding_box()
    spot = (box["x"] + 20, box["y"] + 5)
    clock = tab.page.clock
    clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 3600)
    tab.page.mouse.click(*spot)
    clock.run_for(1)
    between()
    tab.page.mouse.click(*spot)
    clock.run_for(1)
    clock.resume()


def knock_out_commoners(tab, count):
    tab.press("Hamish")
    for _ in range(count):
        tab.pick("victim", "Commoner")
        tab.strike(15, 7)


def test_a_second_click_on_wake_does_not_wake_the_next_sleeper(tab):
    knock_out_commoners(tab, 3)
    left = ["Commoner 2 7 rounds left", "Commoner 3 7 rounds left"]
    click_twice(tab, tab.button("Wake Commoner"), lambda: expect(tab.sleepers).to_have_text(left))
    expect(tab.sleepers).to_have_text(left)
    tab.press("Wake Commoner 2")
    expect(tab.sleepers).to_have_text(left[1:])


def test_a_second_click_on_undo_does_not_undo_the_blow_before(tab):
    tab.press("Bob")
    for _ in range(3):
        tab.strike(15, 2, 1)
    hp = tab.field("victim.hp")
    click_twice(tab, tab.button("Undo this blow"), lambda: expect(hp).to_have_value("17"))
    tab.strike(1)
    assert [blow["outcome"]["hp_after"] for blow in tab.contents()["log"]] == [19, 17, 17]


def test_a_second_click_on_dismiss_does_not_answer_the_next_notice(tab):
    tab.field("victim.name").fill("Kept")
    link = tab.link()
    tab.open_file(b"[")
    expect(tab.notices).to_contain_text("was not opened")
    tab.page.goto(link)
    notices = tab.notices.locator(".notice")
    expect(notices).to_have_count(2)
    click_twice(tab, tab.button("Dismiss").first, lambda: expect(notices).to_have_count(1))
    expect(notices).to_contain_text(["This link holds Thief against Kept."])


def test_a_click_that_begins_just_after_typing_lands_although_the_answer_moves_the_button(tab):
    tab.press("Bob")
    tab.field("attacker.thief_level").fill("0")
    expect(tab.field("obstacle")).to_contain_text("A condition is broken")
    tab.button("Type my dice").hover()
    tab.page.evaluate(
        """() => {
          const post = Worker.prototype.postMessage;
          const pressed = new Promise((resolve) => addEventListener("pointerdown", resolve));
          Worker.prototype.postMessage = function (message, ...rest) {
            window.answered ??= new Promise((resolve) => this.addEventListener("message", resolve));
            pressed.then(() => post.call(this, message, ...rest));
          };
        }"""
    )
    tab.field("attacker.thief_level").fill("5")
    tab.page.mouse.down()
    tab.page.evaluate("answered.then(() => new Promise(requestAnimationFrame))")
    tab.page.mouse.up()
    expect(tab.field("die-label")).to_have_text("To hit: roll 1d20")
