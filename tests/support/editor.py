"""The rule editor, in Foundry or on the offline page, driven as a GM would drive it."""

from playwright.sync_api import expect


class Editor:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".mugging-editor")
        self.status = self.root.get_by_role("status")
        self.sample = self.root.locator(".mugging-transcript")
        self.mistakes = self.root.locator("[data-error]:not(:empty)")

    def row(self, name):
        return self.root.locator("li[data-rule]").filter(has=self.page.get_by_text(name, exact=True))

    def press(self, label, within=None):
        (within or self.root).get_by_role("button", name=label, exact=True).click()

    def on(self, name, label):
        self.press(label, self.row(name))

    def copy(self, name, new_name=None):
        self.on(name, "Copy and edit")
        expect(self.field("Name")).to_be_focused()
        if new_name:
            self.field("Name").fill(new_name)

    def part(self, title):
        return self.root.get_by_role("group", name=title)

    def field(self, label, part=None):
        return (self.part(part) if part else self.root).get_by_label(label, exact=True)

    def choose(self, label, choice, part=None):
        self.field(label, part).select_option(label=choice)

    def set_terms(self, label, part, *terms):
        """Fill a sum that has one row with (amount, when it counts) pairs."""
        box = self.part(part).locator('[data-input="sum"]', has=self.page.get_by_label(label, exact=True))
        for index, (amount, per) in enumerate(terms):
            if index:
                self.press("Add a modifier", box)
            box.locator("input").nth(index).fill(amount)
            box.locator("select").nth(index).select_option(label=per)

    def set_clause(self, field, subject, sign=None, other=None, amount=None):
        """Fill in the last clause of a field such as `step.2.passes_when`."""
        row = self.root.locator(f'[data-field="{field}"] .mugging-editor-clause').last
        row.locator(".mugging-editor-subject").select_option(label=subject)
        for label, choice in (("Comparison", sign), ("Compared with", other)):
            if choice:
                row.get_by_label(label).select_option(label=choice)
        if amount:
            row.locator("input").fill(amount)

    def odds(self, victim):
        """The chance under the edited rule set, and then under its source."""
        return self.root.locator("tbody tr", has_text=victim).locator("td")

    def save(self, label="Save and use"):
        self.press(label)
        expect(self.root.locator(".mugging-editor-list")).to_be_visible()

    def open_file(self, data, name="mine.toml"):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a rule file")
        buffer = data if isinstance(data, bytes) else data.encode()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": buffer})

    def download(self, within=None):
        with self.page.expect_download() as download:
            self.press("Save as a file", within)
        return download.value
