"""The Foundry versions that the stand-in plays, and the facts about them that nobody has verified."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, kw_only=True)
class Switches:
    """Unverified facts. The two profiles take opposite sides, which says nothing of the real versions."""

    # Creating a top-level document under a taken id replaces it silently; else it is rejected.
    duplicate_id_replaces: bool
    # A player can create a chat message that names another user as its author.
    author_can_be_forged: bool
    # A fresh unlinked token's delta is null, and the first write replaces its actor with a new object.
    first_write_replaces_actor: bool
    # Any update to a token or its actor erases the hit points that the game system rolled in memory only.
    update_erases_rolled: bool
    # The game system's own `CONFIG.time.turnTime` is in force; else it is 0.
    turn_time_applies: bool
    # A write that a `pre…` hook vetoes throws; else it yields nothing.
    veto_throws: bool
    # A socket message goes only to its `recipients`; else to every other tab.
    recipients_honoured: bool
    # `renderChatMessageHTML` fires again when a message is redrawn; else it is redrawn as stored.
    chat_hook_repeats: bool
    # Whoever creates a top-level document is added to its ownership.
    creator_owns: bool
    # A broken server, for the self-check to catch: an embedded duplicate replaces the original.
    embedded_duplicates_accepted: bool = False
    # Another: an unlinked token cannot be given an item again under the id of one that was deleted from it.
    tombstones_block_ids: bool = False


@dataclass(frozen=True)
class Profile:
    """A Foundry version."""

    generation: int
    build: int
    switches: Switches

    def __str__(self):
        return f"v{self.generation}"

    def switched(self, **switches):
        """This version with some switches set otherwise."""
        return replace(self, switches=replace(self.switches, **switches))


V13 = Profile(
    13,
    351,
    Switches(
        duplicate_id_replaces=True,
        author_can_be_forged=True,
        first_write_replaces_actor=False,
        update_erases_rolled=False,
        turn_time_applies=True,
        veto_throws=False,
        recipients_honoured=False,
        chat_hook_repeats=True,
        creator_owns=True,
    ),
)
V14 = Profile(
    14,
    363,
    Switches(
        duplicate_id_replaces=False,
        author_can_be_forged=False,
        first_write_replaces_actor=True,
        update_erases_rolled=True,
        turn_time_applies=False,
        veto_throws=True,
        recipients_honoured=True,
        chat_hook_repeats=False,
        creator_owns=False,
    ),
)
