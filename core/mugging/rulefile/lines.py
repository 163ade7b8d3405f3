"""Checks the wording of one step, supplies what its author left out, and decides who may see each line."""

import re
from collections.abc import Iterable, Mapping

from mugging.errors import MuggingError, quoted, shortened
from mugging.formulas.formula import Formula, Secrets
from mugging.formulas.program import Program
from mugging.messages import message
from mugging.parsing.text import Words
from mugging.rulefile.faults import Faults
from mugging.rulefile.model import DiceStep
from mugging.rules.steps.base import Wording
from mugging.rules.wording import SLOT, Brief, LineTemplate

SLOTS = {
    "damage": ("dice", "roll", "rolled", "times", "plus", "divide_by", "total", "real", "temporary"),
    "check": ("dice", "roll", "rolled", "times", "plus", "total", "name", "target"),
    "knockout": ("dice", "roll", "rolled", "times", "plus", "divide_by", "total", "duration", "rounds"),
}
"""What a step's wording can show of the step itself, besides any name that a formula may use."""

RESERVED = {"length", "unit"}.union(*SLOTS.values())
"""The names that a step defines itself, so that `let` may not."""

_ONLY_AFTER_A_ROLL = ("dice", "roll", "rolled", "total")


def sum_wording(step: DiceStep) -> str:
    """The wording of as much arithmetic as a step has, such as `{rolled} × {times} = {total}`."""
    plus, is_divided = message("wording.plus"), getattr(step, "divide_by", "1") != "1"
    if step.times == "1" and not is_divided:
        return "{rolled}" if step.plus == "0" else f"{{rolled}}[[ {plus} = {{total}}]]"
    wording = "{rolled}" if step.times == "1" else "{rolled} × {times}"
    if step.plus != "0":
        wording += f"[[ {plus}]]"
    if is_divided:
        wording = message("wording.divided").replace("{sum}", wording)
    return wording + " = {total}"


class Lines:
    """The lines of one step, as they are put together."""

    def __init__(
        self, step: DiceStep, field: str, program: Program, faults: Faults, slots: Mapping[str, Secrets]
    ) -> None:
        """`slots` says whose secrets each of the step's own `SLOTS` gives away."""
        self._step = step
        self._slot_secrets = slots
        self._field = field
        self._program = program
        self._faults = faults
        self._lines: dict[str, LineTemplate] = {}
        self._named: dict[str, Formula] = {}
        self.by_author: dict[str, str] = {}
        for typed, wording in step.wording.items():
            with faults.at(f"{field}.wording.{shortened(typed)}"):
                key = typed if typed in step.lines else Words.of(step.lines).read(typed)
                if key in self.by_author:
                    raise MuggingError("repeated_key")
                self.by_author[key] = SLOT.sub(lambda slot: slot[0].lower(), wording)

    def default(self, key: str) -> str:
        """The wording `key` of the rule files' own messages, with this step's arithmetic in it."""
        return message(f"wording.{key}").replace("{sum}", sum_wording(self._step))

    def slots(self, keys: Iterable[str]) -> list[str]:
        """The names other than the step's own in the author's wording of `keys`."""
        names = (name for key in keys for _, name in SLOT.findall(self.by_author.get(key, "")))
        return [name for name in names if name not in SLOTS[self._step.kind]]

    def add(
        self,
        key: str,
        code: str,
        secrets: Secrets,
        default: str,
        *,
        carries: Iterable[str] = (),
        brief: Brief | None = None,
    ) -> None:
        """Add the line `key`, in the author's wording or else the `default`.

        The line gives away `secrets`, whatever its words. A slot may add the attacker's secrets, and `brief`
        then replaces the line if the attacker is an NPC. A slot that would add the victim's secrets is a
        mistake, as it would hide a line that the thief's player needs.
        """
        wording = self.by_author.get(key, default)
        with self._faults.at(f"{self._field}.wording.{key}"):
            if re.search(r"[{}]", SLOT.sub("", wording)):
                raise MuggingError("wording_brace", plain="{blow}", signed="{+blow}")
            for _, name in SLOT.findall(wording):
                shown = self._secrets_in(key, name)
                if "victim" in shown - secrets:
                    raise MuggingError("wording_secret", slot=f"{{{name}}}")
                secrets |= shown
            self._lines[key] = LineTemplate(code, secrets, wording, carries, brief)

    def _secrets_in(self, key: str, name: str) -> Secrets:
        """Whose secrets the slot `name` gives away. Raises a `MuggingError` if the line cannot show it."""
        if name in SLOTS[self._step.kind]:
            is_threshold = getattr(self._step, "dice", None) is None
            if key.endswith("without_roll") and (
                name in _ONLY_AFTER_A_ROLL or (is_threshold and name != "name")
            ):
                raise MuggingError("wording_no_roll", slot=f"{{{name}}}")
            return self._slot_secrets[name]
        try:
            named = self._program.look_up(name)
        except MuggingError as error:
            if error.code != "unknown_name":
                raise
            slots = ", ".join(SLOTS[self._step.kind])
            raise MuggingError("wording_slot", None, slots=slots, **error.values) from None
        if named.kind != "number":
            raise MuggingError("wording_not_number", value=quoted(name))
        self._named[name] = self._program.read(name)
        return named.secrets

    def refuse_unused(self) -> None:
        """Note each line that the author worded, but that this step never shows."""
        failed = {fault.field for fault in self._faults.found}
        for key in self.by_author:
            field = f"{self._field}.wording.{key}"
            if key not in self._lines and field not in failed:
                self._faults.add(MuggingError("wording_unused", field))

    def wording(self) -> Wording:
        """The finished lines."""
        return Wording(self._lines, *self._program.show(self._named))
