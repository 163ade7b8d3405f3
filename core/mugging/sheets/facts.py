"""Facts about a thief, a weapon or a victim, each with its source."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from mugging.adnd.dice import Dice
from mugging.errors import MuggingError, quoted
from mugging.parsing.model import Model
from mugging.parsing.text import MAX_TEXT, Words
from mugging.scenario import fields
from mugging.scenario.model import FOLLOWS, SECTIONS, Attacker, Victim, Weapon
from mugging.sheets.sheet import Correction

Section = Literal["attacker", "weapon", "victim"]
Value = bool | int | str
AcDirection = Literal["descending", "ascending"]

Source = Literal["read", "derived", "assumed", "remembered", "given", "missing"]
"""Where a fact came from. `remembered` is a stored correction, and `given` one for this mugging only."""


class _WholeAc(Model):
    """A monster's total AC, how its game system counts AC, and whether it comes from worn armour."""

    all_in_ac: fields.ArmorClass
    ac_direction: Annotated[AcDirection, BeforeValidator(Words.of(get_args(AcDirection)).read)]
    unarmored_ac: fields.ArmorClass
    armor_worn: fields.YesOrNo


class _Skills(Model):
    """A thief's chance to Move Silently. No rule set uses it."""

    move_silently: fields.Percent


_NOT_IN_A_SCENARIO = {name: model for model in (_WholeAc, _Skills) for name in model.model_fields}

OF_THE_WORLD = ("ac_direction", "unarmored_ac")
"""The victim's facts that are about the game system. A correction of one applies to every sheet."""

SYSTEM_RULE = ("zero_hp", "dead_at")
"""The victim's keys that hold the game system's rule at 0. They are not facts that a GM corrects."""

FIELDS = {
    "attacker": Attacker.model_fields | _Skills.model_fields,
    "weapon": Weapon.model_fields,
    "victim": {name: field for name, field in Victim.model_fields.items() if name not in SYSTEM_RULE}
    | _WholeAc.model_fields,
}


_PLACES: Words[tuple[Section, str]] = Words(
    {f"{section}.{name}": (section, name) for section in get_args(Section) for name in FIELDS[section]}
)


def place_of(key: str) -> tuple[Section, str]:
    """The section and the name of the fact with this dotted `key`.

    Raises:
        MuggingError: There is no such fact.
    """
    if place := _PLACES.get(key):
        return place
    raise MuggingError("unknown_key", "key", **_PLACES.hint(key, "key"))


def clean(section: Section, name: str, value: object) -> Value:
    """Validate `value` as the fact `name`, and return it in its clean form.

    Raises:
        MuggingError: It is not valid for that fact.
    """
    if value is None:
        raise MuggingError("missing", f"{section}.{name}")
    model = _NOT_IN_A_SCENARIO.get(name, SECTIONS[section])
    try:
        cleaned: Value | Dice = model.read_field(name, value)
    except MuggingError as fault:
        raise fault.at(f"{section}.{name}") from None
    return str(cleaned) if isinstance(cleaned, Dice) else cleaned


@dataclass(slots=True)
class Fact:
    """One fact.

    Attributes:
        note: Why it was assumed or derived. Its message is `why.<note>` in the catalogue.
        bases: The names of the facts that it is derived from.
        sheet: What it would be without the GM's correction.
        unreadable: What the sheet holds, if that could not be used.
        on_sheet: Whether it was read or derived from the sheet, as opposed to guessed or missing.
        evidence: The sheet's own value, with the names of the items that suggest it. The GM's correction is
            stored with this, and counts only for a token that shows the same.
        gear: The names of those items.
    """

    value: Value | None = None
    source: Source = "missing"
    note: str | None = None
    bases: tuple[str, ...] = ()
    sheet: Value | None = None
    unreadable: str | None = None
    on_sheet: bool = False
    evidence: str = ""
    gear: tuple[str, ...] = ()

    @property
    def is_corrected(self) -> bool:
        """Whether its value is the GM's."""
        return self.source in ("given", "remembered")


def _evidence(items: Iterable[str], *value: Value) -> str:
    return ", ".join([*map(str, value), *_gear(items)])[:MAX_TEXT]


def _gear(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({item[:MAX_TEXT] for item in items}))


def _overruled(fact: Fact, value: Value, source: Source) -> Fact:
    gear = fact.gear if value == fact.value else ()
    return Fact(value, source, sheet=fact.sheet, on_sheet=fact.on_sheet, evidence=fact.evidence, gear=gear)


def corrected(
    fact: Fact,
    for_now: Value | None,
    remembered: Sequence[tuple[Value, str | None]],
    *,
    from_token: bool = False,
) -> Fact:
    """Apply the GM's correction to `fact`. If the sheet has changed since, the GM is asked again.

    Args:
        fact: As the sheet gives it.
        for_now: A correction for this mugging only.
        remembered: The stored corrections, each with its evidence. The first that applies wins.
        from_token: Whether the token's gear or width suggested `fact`.
    """
    if for_now is not None:
        return _overruled(fact, for_now, "given")
    for value, evidence in remembered:
        if evidence == fact.evidence:
            return _overruled(fact, value, "remembered")
        # A correction stored without evidence applies unless the token's gear or width contradicts it.
        if evidence is None and (not from_token or fact.value in (value, None)):
            return _overruled(fact, value, "remembered")
    if fact.on_sheet and any(value != fact.value for value, _ in remembered):
        return replace(fact, source="assumed", note="changed")
    return fact


class Facts:
    """Collects one section's facts. The first value offered for a name stands, and a correction beats it.

    An adapter offers its best value first and its fallbacks after, and passes None for what is absent.
    If a value comes from gear, `items` names that gear.
    An unreadable value leaves the fact missing, so that the GM is asked and no guess hides it.
    """

    def __init__(
        self,
        section: Section,
        remembered: Iterable[Correction] = (),
        for_now: Mapping[str, object] | None = None,
    ) -> None:
        """Start from the GM's corrections. One `for_now` beats the `remembered`, of which the first wins.

        An invalid correction `for_now` is an error. An invalid `remembered` one is ignored.
        """
        self.section: Section = section
        self._facts: dict[str, Fact] = {}
        self._offered: set[str] = set()
        self._for_now = {name: clean(section, name, value) for name, value in (for_now or {}).items()}
        self._remembered: dict[str, list[tuple[Value, str | None]]] = {}
        for correction in remembered:
            self.remember(correction.name, correction.value, correction.evidence)

    def remember(self, name: str, value: object, evidence: str | None = None) -> None:
        """Add a stored correction, which counts after any earlier one. An invalid one is ignored."""
        if name in FIELDS[self.section]:
            with suppress(MuggingError):
                correction = clean(self.section, name, value), None if name in OF_THE_WORLD else evidence
                self._remembered.setdefault(name, []).append(correction)

    def corrected_while_blank(self, name: str, items: Iterable[str]) -> bool:
        """Whether the GM corrected `name` for this gear, at a time when the sheet suggested no value."""
        return any(evidence in (_evidence(items), None) for _, evidence in self._remembered.get(name, ()))

    def read(self, name: str, value: object, items: Iterable[str] = ()) -> None:
        """Offer a value from the sheet. If it is None, a later offer is used."""
        if value is not None:
            self._offer(name, value, "read", items=items)

    def require(self, name: str, value: object, items: Iterable[str] = ()) -> None:
        """Offer a value that the sheet should have. If it is None, the GM is asked for it."""
        self._offer(name, value, "read", items=items)

    def assume(
        self, name: str, value: object, *bases: str, note: str = "default", items: Iterable[str] = ()
    ) -> None:
        """Offer a guess, whose source is `assumed`. If it is None, a later offer is used."""
        if value is not None:
            self._offer(name, value, "assumed", note, bases, items)

    def derive(self, name: str, value: object, *bases: str, note: str = "table") -> None:
        """Offer a value derived from the facts `bases`. If it is None, the GM is asked for those."""
        self._offer(name, value, "derived", note, bases)

    def follow(
        self, name: str, own: object = None, table: Callable[[Any], object] | None = None, note: str = "table"
    ) -> None:
        """Offer a fact that follows from another, as `Section.follows` lists.

        The sheet's `own` value is used until the GM corrects that other fact. Otherwise it is looked up in
        the game system's `table`, or else in AD&D's.
        """
        base, adnd_table = FOLLOWS[name]
        table = table or adnd_table
        basis = self.fact(base)
        if own is None or basis.value != basis.sheet:
            self.derive(name, None if basis.value is None else table(basis.value), base, note=note)
        else:
            self._offer(name, own, "read", bases=() if basis.value is None else (base,))

    def _offer(
        self,
        name: str,
        value: object,
        source: Source,
        note: str | None = None,
        bases: tuple[str, ...] = (),
        items: Iterable[str] = (),
    ) -> None:
        if name in self._offered:
            return
        self._offered.add(name)
        gear = _gear(items)
        try:
            own = clean(self.section, name, value)
        except MuggingError:
            fact = Fact(
                bases=bases,
                unreadable=None if value is None else quoted(value),
                evidence=_evidence(gear),
            )
        else:
            evidence = _evidence(gear, own)
            fact = Fact(own, source, note, bases, own, on_sheet=source != "assumed", evidence=evidence)
            fact.gear = gear
        self._facts[name] = self._corrected(name, fact, from_token=bool(gear) or note == "token")

    def _corrected(self, name: str, fact: Fact, *, from_token: bool = False) -> Fact:
        return corrected(fact, self._for_now.get(name), self._remembered.get(name, ()), from_token=from_token)

    def offered(self, name: str) -> bool:
        """Whether anything was offered for `name`, even if that left it missing."""
        return name in self._offered

    def lacks(self, name: str) -> bool:
        """Whether the GM must give `name`: it is missing, but no fact that it is derived from is."""
        return self[name] is None and all(self[base] is not None for base in self.fact(name).bases)

    def awaits_gm(self, name: str) -> bool:
        """Whether the GM must give `name`, or any fact that it is derived from."""
        fact = self.fact(name)
        return fact.value is None or any(map(self.awaits_gm, fact.bases))

    def fact(self, name: str) -> Fact:
        """The fact called `name`, which is missing until something is offered."""
        if name not in self._facts:
            self._facts[name] = self._corrected(name, Fact())
        return self._facts[name]

    def __getitem__(self, name: str) -> Value | None:
        return self.fact(name).value

    def number(self, name: str) -> int | None:
        """The value of a fact, if it is a number."""
        value = self[name]
        return value if type(value) is int else None

    def needed_for(self, used: Container[str]) -> list[str]:
        """The names of the facts whose dotted keys are `used`, and of all that those are derived from."""
        names = FIELDS[self.section]
        wanted = {
            base for name in names if f"{self.section}.{name}" in used for base in self.with_bases(name)
        }
        return [name for name in names if name in wanted]

    def with_bases(self, name: str) -> Iterator[str]:
        """The names of all the facts that `name` is derived from, and then `name` itself."""
        for base in self.fact(name).bases:
            yield from self.with_bases(base)
        yield name
