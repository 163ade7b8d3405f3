"""The document types and fields that are modelled, with their defaults. The client is sent these."""

from dataclasses import dataclass, field

PLAYER, TRUSTED, ASSISTANT, GAMEMASTER = 1, 2, 3, 4
INHERIT, NONE, OWNER = -1, 0, 3
GRIDLESS, SQUARE, HEX_ODD_ROWS = 0, 1, 2
GROUND_LEVEL = "groundLevel00000"
PORTRAIT = "icons/svg/mystery-man.svg"
TOP_LEVEL = ("User", "Folder", "Actor", "Scene", "Combat", "JournalEntry", "ChatMessage")
TIME = "core.time"
# Seeded facts that only the live document shows, such as derived values.
LIVE = "_live"


@dataclass(frozen=True)
class Schema:
    """A type's fields, and the field that holds each type embedded in it."""

    fields: dict
    embedded: dict = field(default_factory=dict)


def _schema(embedded=None, **fields):
    return Schema({"_id": None, "flags": {}, **fields}, embedded or {})


def _effect_fields(generation):
    if generation >= 14:
        duration = {"value": None, "units": "seconds", "expiry": None, "expired": False}
        return {"duration": duration, "start": None, "showIcon": 1}
    keys = ("seconds", "rounds", "turns", "startTime", "startRound", "startTurn", "combat")
    return {"duration": dict.fromkeys(keys), "changes": []}


def schemas(generation, system):
    """Every type's schema in one Foundry version and game system."""
    named = {"name": "", "_stats": {}}
    owned = {**named, "ownership": {"default": NONE}}
    typed = {"type": "base", "img": PORTRAIT, "system": {}}
    return {
        "User": _schema(**named, role=PLAYER, character=None),
        "Actor": _schema(
            {"Item": "items", "ActiveEffect": "effects"},
            **owned,
            **typed,
            folder=None,
            prototypeToken={"width": 1},
        ),
        "Folder": _schema(**named, type="Actor", folder=None),
        "Item": _schema({"ActiveEffect": "effects"}, **named, **typed),
        "ActiveEffect": _schema(
            **named,
            **typed,
            **_effect_fields(generation),
            statuses=[],
            disabled=False,
            origin=None,
            description="",
        ),
        "Scene": _schema(
            {"Token": "tokens"},
            **owned,
            active=False,
            navigation=True,
            grid={"type": SQUARE, "size": 100, "distance": 5, "units": "ft"},
        ),
        "Token": _schema(
            name="",
            actorId=None,
            actorLink=False,
            delta={},
            hidden=False,
            displayName=0,
            disposition=-1,
            texture={"src": PORTRAIT},
            bar1={"attribute": system.bar},
            **dict.fromkeys(("x", "y", "elevation", "rotation"), 0),
            lockRotation=False,
            width=1,
            height=1,
            **({"level": GROUND_LEVEL, "depth": 1} if generation >= 14 else {}),
        ),
        "Combat": _schema({"Combatant": "combatants"}, _stats={}, scene=None, active=False, round=0, turn=0),
        "Combatant": _schema(_stats={}, tokenId=None, sceneId=None, actorId=None),
        "JournalEntry": _schema({"JournalEntryPage": "pages"}, **owned),
        "JournalEntryPage": _schema(
            **named, type="text", text={"content": None, "format": 1}, ownership={"default": INHERIT}
        ),
        "ChatMessage": _schema(
            _stats={},
            author=None,
            content="",
            flavor="",
            whisper=[],
            blind=False,
            timestamp=None,
            speaker=dict.fromkeys(("scene", "actor", "token", "alias")),
        ),
    }
