"""The offline page in a browser tab, driven as a user would drive it."""

import json

from playwright.sync_api import expect

STORAGE_KEY = "mugging-table"


def exported(actor, system, **changes):
    """A constructed actor as Foundry would export it."""
    return actor.data | {"_stats": {"systemId": system}} | changes


class Tab:
    def __init__(self, page):
        self.page = page
        self.outcome = page.locator("#latest")
        self.notices = page.locator("#notices")
        self.sleepers = page.locator("#sleepers li > div")

    def ready(self):
        expect(self.page.locator("#comparison")).not_to_contain_text("Loading")
        expect(self.page.locator("#engine")).to_have_text("Rules ready")
        return self

    def reload(self):
        self.page.reload()
        return self.ready()

    def field(self, path):
        return self.page.locator(f'[id="{path}"]')

    def error(self, path):
        return self.field(f"{path}-error")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def pick(self, what, label):
        self.page.get_by_label(f"Choose a {what}").select_option(label=label)

    def kept(self, what):
        return self.page.get_by_label(f"Choose a {what}").locator('optgroup[label="At this table"] option')

    def type_dice(self, *rolls):
        """Types without waiting for each answer, as a quick typist does."""
        die = self.field("die")
        if not die.is_visible():
            self.press("Type my dice")
        expect(die).to_be_visible()
        die.focus()
        for roll in rolls:
            self.page.keyboard.type(f"{roll}\n")

    def strike(self, *rolls):
        self.type_dice(*rolls)
        expect(self.field("outcome")).to_be_focused()

    def odds(self, result, ruleset):
        return self.page.locator(f'#comparison [data-result="{result}"] [data-ruleset="{ruleset}"]')

    def open_file(self, content, name="file.json"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a file")
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def open_actor(self, actor, role):
        self.open_file(actor)
        self.press(f"The {role}")
        expect(self.notices).to_contain_text(actor["name"])

    def differences(self, title):
        """The rows that say how a character, or the rule options, differ from a file's."""
        return (
            self.page.get_by_role("dialog").get_by_role("group", name=title, exact=True).locator("tbody tr")
        )

    def choose(self, title, choice):
        group = self.page.get_by_role("dialog").get_by_role("group", name=title, exact=True)
        group.get_by_label(choice).check()

    def start_afresh(self):
        self.page.evaluate("localStorage.clear()")
        return self.reload()

    def drop(self, text, name):
        transfer = self.page.evaluate_handle(
            """([text, name]) => {
              const transfer = new DataTransfer();
              transfer.items.add(new File([text], name));
              return transfer;
            }""",
            [text, name],
        )
        self.page.dispatch_event("main", "drop", {"dataTransfer": transfer})

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path().read_bytes()

    def link(self):
        self.press("Share")
        link = self.field("link").input_value()
        self.press("Close")
        return link

    def stored(self):
        return self.page.evaluate("(key) => localStorage.getItem(key)", STORAGE_KEY)

    def contents(self):
        return json.loads(self.stored())["table"]

    def store(self, text):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [STORAGE_KEY, text])
