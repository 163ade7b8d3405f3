"""The results of the rules, as data. The message catalogue supplies the words."""

from dataclasses import dataclass, field
from typing import Literal, NotRequired, Self

from typing_extensions import TypedDict

from mugging.adnd.dice import Dice
from mugging.formulas.formula import NO_SECRETS, Secrets, Side
from mugging.messages import word

Result = Literal["ineligible", "miss", "standing", "knocked_out", "dying", "dead"]
RESULTS: tuple[Result, ...] = ("knocked_out", "standing", "miss", "dying", "dead")
"""The results that the odds give a chance for, in the order in which they are shown."""

Roller = Literal["attacker", "victim", "gm"]
"""Whose die it is."""

Audience = Literal["all", "victim", "gm"]
"""Who may be shown a step: everyone; the GM and the victim's own player; or the GM alone."""

Values = dict[str, int | str]

Unit = Literal["rounds", "turns", "minutes", "hours"]


class Duration(TypedDict):
    """How long a knockout lasts, in the rule set's own unit."""

    length: int
    unit: Unit


class Totals(TypedDict):
    """A line that gives only how a roll came out. Its message is `step.<code>` in the catalogue."""

    code: str
    values: Values
    damage_total: NotRequired[int]


class Step(TypedDict):
    """One line of the transcript. Its message is `step.<code>` in the catalogue, unless it has a `text`.

    Attributes:
        text: The finished line, if a rule file words it. It is plain text, with no slots left to fill.
        attacker_secret: Whether it gives away the attacker's weapon, dice or numbers, so that no player may
            see it if the attacker is an NPC. Only a line for the GM alone lacks this key.
        totals: What those players see in its place, if anything.
        totals_text: The same in words, if the line has a `text`.
        damage_total: On the line of the damage roll, and on its `totals`: what the damage came to, both
            real and temporary.
        duration: On the line that says how long a knockout lasts.
    """

    code: str
    values: Values
    audience: Audience
    text: NotRequired[str]
    attacker_secret: NotRequired[bool]
    totals: NotRequired[Totals]
    totals_text: NotRequired[str]
    damage_total: NotRequired[int]
    duration: NotRequired[Duration]


@dataclass(slots=True)
class Need:
    """The next roll: the sum of `dice`, from `low` to `high`. The catalogue labels it `roll.<name>`.

    Attributes:
        secrets: Whose secrets a player could learn from being asked for these dice, or from seeing them.
    """

    name: str
    dice: str
    low: int
    high: int
    by: Roller
    secrets: tuple[Side, ...] = field(default=(), kw_only=True)

    @classmethod
    def of(cls, name: str, dice: Dice, by: Roller, secrets: Secrets = NO_SECRETS) -> Self:
        """The roll of `dice`, without their flat part."""
        return cls(name, dice.rolled, dice.low, dice.high, by, secrets=tuple(sorted(secrets)))


@dataclass(slots=True)
class LabelledNeed(Need):
    """The next roll, if a rule file gives it a `label` that the catalogue does not have."""

    label: str


@dataclass(slots=True)
class Outcome:
    """How a mugging ended.

    Attributes:
        result: The ending.
        blocked_by: For `ineligible`, the codes of the broken conditions, sorted.
        damage: Hit points really lost.
        hp_after: Hit points left.
        rounds: For `knocked_out`, how many rounds it lasts, whatever unit the rule set counts in.
        rolls: Every roll, in order. Resolving with these replays the mugging.
        steps: The transcript.
        temporary_damage: The victim's total afterwards, with any that they had before.
    """

    result: Result
    blocked_by: list[str]
    damage: int
    hp_after: int
    rounds: int | None
    rolls: list[int]
    steps: list[Step]
    temporary_damage: int = 0

    @property
    def hp_before(self) -> int:
        """The hit points before the blow, which may have been rolled."""
        return self.hp_after + self.damage

    @property
    def was_spared(self) -> bool:
        """Whether the rule at 0 hit points spared the victim, and so cancelled some or all of the damage."""
        return any(line["code"] == "zero.knocked_out" for line in self.steps)

    @property
    def duration(self) -> str | None:
        """For `knocked_out`, how long it lasts in the rule set's own unit, such as `7 turns`."""
        return next((duration_text(line["duration"]) for line in self.steps if "duration" in line), None)


def duration_text(duration: Duration) -> str:
    """`duration` in English, such as `7 turns`."""
    length = duration["length"]
    return word(f"unit.{duration['unit']}.{'one' if length == 1 else 'other'}", {"count": length})


def line_with(secrets: Secrets, code: str, values: Values, totals: Totals | None = None) -> Step:
    """A line of the transcript that gives away `secrets`, marked with who may see it.

    If the attacker's secrets are among them and the attacker is an NPC, players see `totals` in its place.
    """
    line: Step = {
        "code": code,
        "values": values,
        "audience": "victim" if "victim" in secrets else "all",
        "attacker_secret": "attacker" in secrets,
    }
    if totals and "attacker" in secrets:
        line["totals"] = totals
    return line


def line_for_gm(code: str, **values: int | str) -> Step:
    """A line of the transcript that no player sees."""
    return {"code": code, "values": values, "audience": "gm"}


def term(number: int) -> str:
    """`number` as it follows another in a sum: `+ 3` or `− 2`."""
    return f"− {-number}" if number < 0 else f"+ {number}"
