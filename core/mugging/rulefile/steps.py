"""Reads the formulas and the wording of each step, and links the steps together."""

from collections.abc import Callable, Mapping
from functools import partial

from mugging.adnd.dice import MAX_TOTAL
from mugging.errors import MuggingError, quoted, shortened
from mugging.formulas.formula import NO_SECRETS, VICTIM, Formula, Kind, Secrets, Side, negated, secrets_of
from mugging.formulas.program import Program, read_name
from mugging.formulas.vocabulary import meaning
from mugging.messages import message, word
from mugging.rulefile.faults import Faults
from mugging.rulefile.lines import RESERVED, Lines
from mugging.rulefile.model import AnyStep, AttackStep, CheckStep, DamageStep, DiceStep, KnockoutStep
from mugging.rulefile.phrases import in_english
from mugging.rulefile.plain_words import WordsWithNumbers
from mugging.rulefile.secrets import CheckSecrets, damage_slots, knockout_slots, roller, shortcut_secrets
from mugging.rules.steps.attack import Attack
from mugging.rules.steps.base import Place, Roll
from mugging.rules.steps.check import Check, StayUp
from mugging.rules.steps.damage import BLOW_ALONE, Damage
from mugging.rules.steps.knockout import Knockout
from mugging.rules.wording import Brief
from mugging.rules.work import STEP_WORK

MAX_AMOUNT = 1_000_000
"""The largest blow, and the longest knockout in its own unit, that a file may be able to reach."""

MAX_WORK = 100_000
"""The most work that the odds may take: the totals of the damage dice × the work that each total causes."""

Link = Callable[[Place, Place], Place]
"""Makes a step, given the step after it and the place where a victim who stays up goes."""

_PLACEHOLDERS: dict[Kind | None, str] = {None: "1", "number": "1", "yes_no": "false", "dice": "1"}
_OWN_CODES = (
    "attack",
    "damage",
    "duration",
    "constitution",
    "zero",
    "broken",
    "waived",
    "hp",
    "hit_dice",
    "bleeding",
)


class StepReader:
    """Reads the steps of one file, in order. After a mistake it goes on, so as to find the others.

    Attributes:
        rolls: The rolls of the steps read so far, other than the knockout's.
        heals_every: The damage step's, if it has one.
    """

    def __init__(self, program: Program, faults: Faults, words: WordsWithNumbers) -> None:
        self.program = program
        self.faults = faults
        self.rolls: list[Roll] = []
        self.heals_every: int | None = None
        self._words = words
        self._number = 0
        self._totals = 1
        self._work = 0
        self._blow = NO_SECRETS

    @property
    def _field(self) -> str:
        return f"step.{self._number}"

    def begin(self, step: AnyStep) -> None:
        """Move on to `step`, and define the names in its `let`."""
        self._number += 1
        for typed, text in step.let.items():
            key = f"let.{shortened(typed)}"
            formula = self._read(key, text, None)
            with self.faults.at(f"{self._field}.{key}"):
                name = read_name(typed)
                if name in RESERVED:
                    raise MuggingError("name_taken", value=quoted(name))
                self.program.define(name, formula)
                self._words.learn(name, formula)

    def attack(self, step: AttackStep) -> Link:
        """Read an attack."""
        bonus, armor_class = self._read("bonus", step.bonus), self._read("armor_class", step.armor_class)
        numbers = self.program.function([bonus, armor_class, *map(self.program.read, Attack.NAMES)])
        roll = self._roll("attack", self.program.read("1d20", "dice"), "attacker")
        return lambda then, _: Attack(roll, numbers, bonus.secrets, then)

    def damage(self, step: DamageStep) -> Link:
        """Read the damage, after which formulas may use the blow."""
        dice, parts, most = self._amount(step)
        amount = secrets_of(dice, *parts)
        self._blow = amount & VICTIM  # Players see the total, even of an NPC's damage.
        self.program.add_blow(most, self._blow)
        real = self._read("real", step.real)
        self.program.add_real_damage(real.secrets)
        self._totals = min(dice.high - dice.low + 1, MAX_TOTAL)
        self._count_work([real])
        self.heals_every = step.heals_every
        if step.heals_every:
            self.program.facts |= meaning("temporary_damage").facts
            if step.real == "blow":
                self.faults.add(MuggingError("nothing_to_heal", "heals_every"), self._field)

        lines = self._lines(step, damage_slots(amount, real.secrets))
        fits_catalogue = _texts(parts) == ["1", "strength_and_magic", "1"] and not self._blow
        if "rolled" in lines.by_author or not fits_catalogue:
            default = lines.default("damage")
            lines.add("rolled", "damage.rolled", self._blow, default, carries=["blow"], brief=BLOW_ALONE)
        if "real" in lines.by_author or real.text != "blow":
            lines.add("real", "damage.real", self._blow | real.secrets, lines.default("real"))

        roll = self._roll("damage", dice, "attacker", dice.secrets)
        keys = self.program.function(parts), self.program.function([real])
        make = partial(Damage, roll, *keys, lines.wording(), adds_up=bool(step.heals_every))
        return lambda then, _: make(then)

    def check(self, step: CheckStep) -> Link:
        """Read a check."""
        passes = self._read("passes_when", step.passes_when, "yes_no")
        fails = self._read("fails_when", step.fails_when, "yes_no")
        dice = self._read("dice", step.dice, "dice")
        times, plus = self._factor("times", step.times), self._read("plus", step.plus)
        target_key = "at_least" if step.at_most is None else "at_most"
        target = self._read(target_key, getattr(step, target_key))
        name = step.name or message(f"explain.check.{step.by}")
        shortcuts = shortcut_secrets(passes, self._blow) | shortcut_secrets(fails, self._blow)
        secrets = CheckSecrets(step.by, shortcuts, dice, times, plus, target)
        roll = self._roll(self._check_id(step), dice, step.by, secrets.choice, name)

        reasons = {}
        if step.passes_when is not None:
            reasons["passed"] = self._reason(passes, holds=True)
        if step.fails_when is not None:
            reasons["failed"] = self._reason(fails, holds=True)
        # With no dice, whatever does not pass fails, and the other way round.
        if step.dice is None and step.fails_when is None:
            reasons["failed"], fails = self._reason(passes, holds=False), negated(passes)
        elif step.dice is None:
            reasons["passed"], passes = self._reason(fails, holds=False), negated(fails)

        lines = self._lines(step, secrets.slots())
        if step.dice is not None and step.by == "attacker":
            _add_thiefs_roll(lines, roll.name, secrets)
        _add_verdicts(lines, step, roll.name, reasons, secrets)
        lines.refuse_unused()

        formulas = [passes, fails, times, plus, target]
        self._count_work(formulas)
        make = partial(Check, roll, self.program.function(formulas), lines.wording())

        def link(then: Place, standing: Place) -> Place:
            places: dict[str, Place] = {"next": then, "standing": standing, "knocked_out": "knocked_out"}
            passed, failed = (places[goal] for goal in step.goals)
            return make(high_passes=step.at_most is None, passed=passed, failed=failed)

        return link

    def knockout(self, step: KnockoutStep) -> Knockout:
        """Read the knockout."""
        dice, parts, _ = self._amount(step)
        amount = secrets_of(dice, *parts)
        lines = self._lines(step, knockout_slots(amount))
        is_plain = _texts(parts) == ["1", "0", "1"]
        always_several_rounds = step.unit == "rounds" and 1 < dice.low < dice.high
        fits_catalogue = is_plain and always_several_rounds and "victim" not in amount
        if "rolled" in lines.by_author or not fits_catalogue:
            default = lines.default("knockout.plain" if is_plain else "knockout")
            for_the_card = ("duration", "length", "unit", "rounds")
            lines.add("rolled", "duration", amount & VICTIM, default, carries=for_the_card)
        label = None if step.unit == "rounds" else message(f"unit.{step.unit}.roll")
        roll = Roll("duration", self.program.dice(dice), "gm", label, amount)
        return Knockout(roll, self.program.function(parts), step.unit, lines.wording())

    def standing(self) -> Place:
        """Where a victim goes who is not knocked out. After damage, they may have to roll to stay up."""
        if all(roll.name != "damage" for roll in self.rolls):
            return "standing"
        return StayUp(self._roll("constitution", self.program.read("1d20", "dice"), "victim"))

    def _read(self, key: str, typed: str | None, kind: Kind | None = "number") -> Formula:
        """The formula under `key`. One that is left out or is wrong gets a harmless placeholder."""
        if typed is not None:
            with self.faults.at(f"{self._field}.{key}"):
                return self.program.read(typed, kind)
        return self.program.read(_PLACEHOLDERS[kind], kind)

    def _factor(self, key: str, typed: str) -> Formula:
        formula = self._read(key, typed)
        if formula.low < 1 or formula.high > MAX_AMOUNT:
            error = MuggingError("factor", key, value=quoted(formula.text), limit=MAX_AMOUNT)
            self.faults.add(error, self._field)
            return self._read(key, None)
        return formula

    def _amount(self, step: DamageStep | KnockoutStep) -> tuple[Formula, list[Formula], int]:
        """The dice; `times`, `plus` and `divide_by`; and the most that they can come to."""
        dice = self._read("dice", step.dice, "dice")
        times, plus = self._factor("times", step.times), self._read("plus", step.plus)
        divide_by = self._factor("divide_by", step.divide_by)
        most = max((max(dice.high, 0) * times.high + plus.high) // divide_by.low, 1)
        if most > MAX_AMOUNT:
            key = "plus" if plus.high > most // 2 else "times"
            self.faults.add(MuggingError("amount", key, limit=MAX_AMOUNT), self._field)
        return dice, [times, plus, divide_by], min(most, MAX_AMOUNT)

    def _roll(
        self, name: str, dice: Formula, side: Side, chosen_by: Secrets = NO_SECRETS, label: str | None = None
    ) -> Roll:
        """Add one side's roll. The secrets `chosen_by` decide whether and which dice are rolled."""
        self.rolls.append(
            Roll(name, self.program.dice(dice), roller(side, chosen_by), label, chosen_by | {side})
        )
        return self.rolls[-1]

    def _check_id(self, step: CheckStep) -> str:
        """The name of a check's roll, which is also the start of its lines' codes."""
        with self.faults.at(f"{self._field}.id"):
            name = read_name(step.id or f"check_{self._number}")
            if name in _OWN_CODES or any(roll.name == name for roll in self.rolls):
                raise MuggingError("name_taken", value=quoted(name))
            return name
        return ""

    def _lines(self, step: DiceStep, slots: Mapping[str, Secrets]) -> Lines:
        return Lines(step, self._field, self.program, self.faults, slots)

    def _reason(self, formula: Formula, *, holds: bool) -> str:
        """The wording of why a check needed no roll: its formula in words, with the numbers in it."""
        return word("wording.because", {"reason": in_english(self._words.claim(formula, holds=holds))})

    def _count_work(self, formulas: list[Formula]) -> None:
        """Count a step that the odds repeat for each total of the damage dice."""
        was_within = self._work <= MAX_WORK
        self._work += self._totals * (STEP_WORK + self.program.work(formulas))
        if was_within and self._work > MAX_WORK:
            self.faults.add(MuggingError("too_much_work"), self._field)


def _texts(formulas: list[Formula]) -> list[str]:
    return [formula.text for formula in formulas]


def _add_thiefs_roll(lines: Lines, check_id: str, secrets: CheckSecrets) -> None:
    """Add the line of the thief's roll. If an NPC's secret decides that it is rolled, players see none."""
    lines.add(
        "rolled",
        f"{check_id}.rolled",
        secrets.shortcuts | secrets.slots()["total"],
        lines.default("check.rolled"),
        carries=("dice", "roll", "total"),
        brief=None if "attacker" in secrets.shortcuts else Brief("brief.total", ("name", "total"), check_id),
    )


def _add_verdicts(
    lines: Lines, step: CheckStep, check_id: str, reasons: dict[str, str], secrets: CheckSecrets
) -> None:
    """Add the lines that say how a check went. `reasons` words each verdict that needs no roll."""
    shared = lines.slots(key for key in step.lines if key != "rolled")
    always = VICTIM | secrets.shortcuts
    is_roll_open = step.by == "victim" and "attacker" not in secrets.choice
    for verdict in ("passed", "failed"):
        fells = (verdict == "passed") == (step.by == "attacker")
        bare = Brief(f"brief.{verdict}", ("name",), check_id)
        if step.dice is not None:
            default = lines.default(f"check.{'at_least' if step.at_most is None else 'at_most'}.{verdict}")
            code = f"{check_id}.{'fells' if fells else 'holds'}"
            brief = Brief(f"brief.roll_{verdict}", ("name", "roll"), check_id) if is_roll_open else bare
            carries = ("target", "dice", "roll", "total", *shared)
            lines.add(verdict, code, always, default, carries=carries, brief=brief)
        if verdict in reasons:
            default = lines.default(f"check.{'threshold' if step.dice is None else 'no_roll'}.{verdict}")
            code = f"{check_id}.{'no_roll' if fells else 'holds_with_no_roll'}"
            lines.add(
                f"{verdict}_without_roll",
                code,
                always,
                default + reasons[verdict],
                carries=shared,
                brief=bare,
            )
