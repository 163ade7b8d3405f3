"""All that happened in an evening, in order, so that a failure can be traced."""

import re
from dataclasses import asdict

from tests.support.writes import PAGE, name_of

BEFORE_THE_END = 120  # lines


class History:
    def __init__(self, world):
        self._log = world.log
        self._lines = []
        self._taken = {"writes": 0, "notifications": 0}
        self._names = {}  # a victim's name, by the id of their token, linked actor, mugging or ledger page

    def follow(self, name, *documents):
        """Put this name on every later write to these documents, and to their muggings."""
        self._names.update({document.id: name for document in documents})

    def note(self, text):
        self.catch_up()
        self._lines.append(text)

    def catch_up(self):
        """Take in what the server has logged since the last call."""
        for kind, describe in (("writes", self._write), ("notifications", self._notification)):
            fresh = getattr(self._log, kind)[self._taken[kind] :]
            self._taken[kind] += len(fresh)
            self._lines += map(describe, fresh)

    def empty_logs(self):
        self.catch_up()
        for kind in ("writes", "emits", "rolls", "dice3d", "notifications"):
            getattr(self._log, kind).clear()
        self._taken = dict.fromkeys(self._taken, 0)

    def about(self, complaint):
        """Every line about the victims that `complaint` names, and then the last lines of the evening."""
        self.catch_up()
        names = set(re.findall(r"Victim \d+", complaint))
        numbered = [f"{number:6} {line}" for number, line in enumerate(self._lines)]
        theirs = [line for line in numbered if names & set(re.findall(r"Victim \d+", line))]
        return "\n".join([f"About {sorted(names)}:", *theirs, "The end:", *numbered[-BEFORE_THE_END:]])

    @property
    def whole(self):
        self.catch_up()
        return "\n".join(self._lines)

    def _write(self, write):
        text = f"{write.parent} {write.data}"
        name = next((self._names[key] for key in re.findall(r"\w{16}", text) if key in self._names), "")
        details = write.data if write.type in ("Actor", "Token", "Item") or write.action == "delete" else ""
        if write.type == PAGE and write.action != "delete":
            [page] = write.data
            record = page["flags"]["mugging"]["mugging"]
            self._names.update(dict.fromkeys((page["_id"], record.get("id")), name))
            details = (
                page["_id"],
                {key: record[key] for key in ("id", "kind", "stage") if key in record},
                record.get("body", {}).get("ending"),
            )
        elif write.type == "ActiveEffect" and write.action == "update":
            details = [each["flags"]["mugging"]["knockout"].get("timer") for each in write.data]
        refused = f" REFUSED: {write.error}" if write.error else ""
        return f"  {write.tab} [{name}] {name_of(asdict(write))} {details}{refused}"

    def _notification(self, shown):
        return f"  {shown.tab} is told: {shown.text}"
