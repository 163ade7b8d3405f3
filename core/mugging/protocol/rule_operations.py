"""The protocol's operations on rule files: list the built-in ones, and check or describe any."""

from typing import NotRequired

from typing_extensions import TypedDict

from mugging.api import RuleFile, ruleset_of
from mugging.formulas.formula import FUNCTIONS, Kind
from mugging.formulas.vocabulary import AFTER_DAMAGE, NAMES, meaning
from mugging.messages import word
from mugging.protocol.request import Fault, Request, fault_of
from mugging.rulefile.document import Document
from mugging.rulefile.explain import explain
from mugging.rulefile.guide import Guide, guide
from mugging.rulefile.lines import SLOTS
from mugging.rulefile.loader import examine
from mugging.rules.conditions import STANDARD
from mugging.rules.ruleset import RuleSet
from mugging.rulesets import RULESETS, text_of_ruleset


class BuiltIn(TypedDict):
    """A built-in rule set, with the `text` of its file."""

    id: str
    name: str
    description: str
    text: str


class ListRulesReply(TypedDict):
    """The built-in rule sets, in the order in which they are shown."""

    rulesets: list[BuiltIn]


class ListRules(Request):
    """List the built-in rule sets."""

    def reply(self) -> ListRulesReply:
        """Give each with its file."""
        loaded = {ruleset: ruleset_of(ruleset) for ruleset in RULESETS}
        return {
            "rulesets": [
                {"id": key, "name": each.name, "description": each.description, "text": text_of_ruleset(key)}
                for key, each in loaded.items()
            ]
        }


class GuideReply(TypedDict):
    """The rule set in words for players."""

    guide: Guide


class GetGuide(Request):
    """Describe a rule file for players."""

    ruleset: RuleFile

    def reply(self) -> GuideReply:
        """Give its guide."""
        return {"guide": guide(self.ruleset.text)}


class FormulaName(TypedDict):
    """A name that a formula may use.

    Attributes:
        secret: Whether a line that shows it is kept from players.
        after_damage: Whether it exists only after a damage step.
    """

    name: str
    kind: Kind
    meaning: str
    secret: bool
    after_damage: bool


class Vocabulary(TypedDict):
    """What a rule file may name.

    Attributes:
        conditions: The standard conditions, each with the formula that breaks it.
        slots: By kind of step, what its wording can show of the step itself.
    """

    names: list[FormulaName]
    functions: list[str]
    conditions: dict[str, str]
    slots: dict[str, list[str]]


class Understood(TypedDict):
    """A valid rule file, with what it does in words, the scenario keys that it reads and its conditions."""

    name: str
    description: str
    conditions: list[str]
    explanation: list[str]
    facts: list[str]


class CheckRulesReply(TypedDict):
    """Every mistake, or else `rules`. A fault's field is like `step.2.dice`, where the first step is 1."""

    faults: list[Fault]
    rules: NotRequired[Understood]
    vocabulary: Vocabulary


class CheckRules(Request):
    """Check the text of a rule file. Its mistakes are listed in the reply, and are not a refusal."""

    text: str

    def reply(self) -> CheckRulesReply:
        """Load it, and explain it."""
        loaded = examine(self.text)
        if isinstance(loaded, list):
            return {"faults": list(map(fault_of, loaded)), "vocabulary": vocabulary()}
        return {"faults": [], "rules": understood(*loaded), "vocabulary": vocabulary()}


def understood(document: Document, ruleset: RuleSet) -> Understood:
    """A valid rule file, as a reply gives it."""
    return {
        "name": ruleset.name,
        "description": ruleset.description,
        "conditions": list(ruleset.conditions),
        "explanation": explain(document, ruleset),
        "facts": sorted(ruleset.facts),
    }


def vocabulary() -> Vocabulary:
    """What a rule file may name."""
    return {
        "names": [
            {
                "name": name,
                "kind": meaning(name).kind,
                "meaning": word(f"name.{name}"),
                "secret": meaning(name).secret,
                "after_damage": name in AFTER_DAMAGE,
            }
            for name in NAMES
        ],
        "functions": list(FUNCTIONS),
        "conditions": STANDARD,
        "slots": {kind: list(slots) for kind, slots in SLOTS.items()},
    }
