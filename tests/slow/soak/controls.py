"""The controls that the people of the soak use, and how often. Nobody calls the module's API."""

from typing import NamedTuple

from tests.support.actors import CLUB, SAP


class Control(NamedTuple):
    """One of the elements that `selector` finds is clicked, or for a number field typed in."""

    selector: str
    chance: float  # in a turn
    chance_when_idle: float  # once nothing else is happening


APPROVE, TYPE_ROUNDS = "clicks on Approve", "rounds typed"
TAKE_TICKED, TAKE_COINS, TAKE_ALL = "takes of what is ticked", "takes of the coins", "takes of everything"
TAKES = (TAKE_TICKED, TAKE_COINS, TAKE_ALL)
PROMPT, SLEEPERS, FINDS = "#mugging-prompt", "#mugging-sleepers", ".mugging-take"
MENU = "#mugging-menu"
LATEST_CARDS = ".chat-message:nth-last-child(-n+6)"


def _in_menu(name, window):
    return f'body:not(:has({window})) {MENU} [data-action="{name}"]'


# In a turn each tab uses at most one control: the first that chance allows and that is there.
IN_THE_FINDS = {
    "counts typed by a thief": Control(f'{FINDS} [type="number"]:enabled', 0.3, 0.3),
    "finds ticked": Control(f'{FINDS} [type="checkbox"]:enabled:not(:checked)', 0.35, 0.35),
    TAKE_TICKED: Control(f'{FINDS}:has(:checked) [data-action="ticked"]', 0.8, 0.8),
    TAKE_COINS: Control(f'{FINDS} [data-action="coins"]', 0.25, 0.25),
    TAKE_ALL: Control(f'{FINDS} [data-action="everything"]', 0.35, 0.35),
    "empty lists of finds closed": Control(f'{FINDS}:not(:has(li)) [data-action="close"]', 1, 1),
    "lists of finds closed": Control(f'{FINDS} [data-action="close"]', 0.05, 0.1),
}
GM_CONTROLS = {
    "give-ups": Control('[data-action="giveUp"]', 0.01, 0.04),
    "resumes": Control('[data-action="resume"]', 0.06, 0.5),
    "rolls for a player": Control('[data-action="rollFor"]', 0.04, 0.2),
    "clicks on Deny": Control('[data-action="deny"]', 0.02, 0.02),
    "denials of the impossible": Control(f'{PROMPT}:has([data-state="broken"]) [data-action="deny"]', 0.3, 1),
    "guesses remembered": Control('[data-action="accept"]', 0.3, 0),
    "finds struck off or put back": Control(f'{PROMPT} [name="find"]:enabled', 0.25, 0.25),
    "counts typed by a GM": Control(f'{PROMPT} [name="count"]', 0.2, 0.2),
    APPROVE: Control('[data-action="approve"][aria-disabled="false"]', 0.7, 1),
    "answers to a request to tie": Control(f"{PROMPT} .mugging-tie button", 0.5, 0.5),
    **IN_THE_FINDS,
    "clicks on Wake": Control(f'{SLEEPERS} [data-action="wake"]', 0.01, 0),
    "clicks on Tie up": Control(f'{SLEEPERS} [data-action="tie"]', 0.01, 0),
    "clicks on Untie": Control(f'{SLEEPERS} [data-action="untie"]', 0.03, 0),
    TYPE_ROUNDS: Control(f'{SLEEPERS} [name="rounds"]', 0.01, 0),
    "rounds passed": Control(f'{SLEEPERS} [data-action="pass"]:enabled', 0.02, 0),
    "alarms": Control(f'{LATEST_CARDS} [data-mugging="alarm"]', 0.02, 0),
    "openings of the prompt": Control(_in_menu("queue", PROMPT), 0, 0.5),
    "openings of the list of sleepers": Control(_in_menu("sleepers", SLEEPERS), 0.05, 0),
    "openings of the menu": Control(f'body:not(:has({MENU})) [data-tool="mugging-menu"]', 0.3, 1),
}
PLAYER_CONTROLS = {
    "roll prompts closed": Control('.mugging-roll [data-action="close"]', 0.04, 0.04),
    "clicks on Roll": Control('.mugging-roll [data-action="roll"]', 0.8, 0.9),
    **IN_THE_FINDS,
    "requests to tie": Control(f'{LATEST_CARDS} [data-mugging="tie"]', 0.02, 0),
}


class FollowUp(NamedTuple):
    """What the Mug dialog asked for after a knockout."""

    tie: bool
    take: str


class Use(NamedTuple):
    """A control that was used, with what its window showed."""

    name: str
    people: list[str]  # in the prompt, the thief and the victim
    rows: list[dict] | None  # if it lists finds: `label`, `count`, `wanted`, `isTicked` and `isInside`
    is_takedown: bool = False  # whether the prompt is about a blow with something to follow


_FIND = "(controls) => controls.find(([, selector]) => document.querySelector(selector))?.[0]"
_USE = """(selector, which, number) => {
    const all = document.querySelectorAll(selector);
    const control = all[Math.floor(which * all.length)];
    if (!control) return null;
    const inside = (selector) => [...(control.closest(".application")?.querySelectorAll(selector) ?? [])];
    const rows = inside(".mugging-finds li[data-id]").map((row) => {
        const count = row.querySelector('[type="number"]');
        return {
            label: row.querySelector("label").textContent.trim(),
            count: Number(count?.max ?? 1),
            wanted: Number(count?.value ?? 1),
            isTicked: row.querySelector("input").checked,
            isInside: row.style.getPropertyValue("--depth").trim() !== "0",
        };
    });
    const people = inside("header figcaption").map((each) => each.textContent);
    const isTakedown = inside(".mugging-follow-up").length > 0;
    const shown = [people, inside(".mugging-finds").length ? rows : null, isTakedown];
    if (control.type === "number") {
        control.value = number;
        for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    } else control.click();
    return shown;
}"""
_UNDO = """(action, back) => {
    const control = [...document.querySelectorAll(`[data-mugging="${action}"]`)].at(-back);
    control?.click();
    return Boolean(control);
}"""
# Nobody looks at the pages, and laying them out would be most of the soak's work.
_DRAW_NOTHING = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("body { display: none !important }");
    document.adoptedStyleSheets = [sheet];
}"""


def unwatched(tab):
    tab.page.add_init_script(_DRAW_NOTHING)
    tab.page.add_script_tag(content=_DRAW_NOTHING)
    return tab


def click(control):
    """Playwright's own click would wait for the control to be drawn."""
    control.evaluate("(control) => control.click()")


def first_on_screen(tab, controls):
    """The name of the first of these controls that the tab shows, or None."""
    return tab.eval(_FIND, [(name, control.selector) for name, control in controls.items()])


def use(tab, name, control, random):
    """Gives a `Use`, or None if the control has gone."""
    shown = tab.eval(_USE, control.selector, random.random(), random.randint(1, 9))
    return shown and Use(name, *shown)


def undo(tab, action, back):
    """Click the Nth last Undo of a kind in the chat. Gives whether there was one."""
    return tab.eval(_UNDO, action, back)


def _select(tab, *tokens):
    """Go back to their scene first: an alarm takes the GM to whoever raised it, who may be in the cellar."""
    tab.eval("(scene) => void (scene === canvas.scene || scene.view())", tokens[0].parent)
    tab.select(*tokens)


def mug(tab, thief, victim, others, random):
    """Target the victim and some others, click Mug, and fill in the dialog. Gives what is to follow."""
    _select(tab, thief)
    tab.target(victim, *others)
    click(tab.tool("mugging-mug"))
    dialog = tab.page.locator(".mugging-choose")
    click(dialog.locator(f'[data-mugging-token="{victim.uuid}"] input'))
    dialog.locator('[name="weapon"]').select_option(random.choice((CLUB, SAP)), force=True)
    follow_up = FollowUp(
        random.random() < 0.3, random.choice(("none", "none", "coins", "everything", "look"))
    )
    if dialog.locator('[name="tie"]').is_checked() != follow_up.tie:
        click(dialog.locator('[name="tie"]'))
    dialog.locator('[name="take"]').select_option(follow_up.take, force=True)
    click(dialog.locator('[data-action="mug"]'))
    return follow_up


def search(tab, thief, victim, random):
    """Click Search, on a card about the victim or in the toolbar."""
    _select(tab, thief)
    on_cards = tab.page.locator(f'[data-mugging="search"][data-victim="{victim.uuid}"]:not([hidden])')
    if on_cards.count() and random.random() < 0.5:
        click(on_cards.last)
    else:
        tab.target(victim)
        click(tab.tool("mugging-search"))


def mark_unaware(tab, tokens):
    _select(tab, *tokens)
    click(tab.tool("mugging-unaware"))


def untie_someone(tab):
    """In the list of sleepers, which must be open. Gives whether anyone was tied up."""
    buttons = tab.page.locator(f'{SLEEPERS} [data-action="untie"]')
    return buttons.evaluate_all("([first]) => (first?.click(), Boolean(first))")
