"""Who may write what, under Foundry's default permissions."""

from tests.support.standin.schema import ASSISTANT, INHERIT, NONE, OWNER, TRUSTED


def is_gm(user):
    return user["role"] >= ASSISTANT


def _level(user, node):
    if node is None:
        return NONE
    if node.type == "User":
        return OWNER if node.source["_id"] == user["_id"] else NONE
    if node.type == "ChatMessage":
        return OWNER if node.source["author"] == user["_id"] else NONE
    if node.type == "Token":
        return _level(user, node.actor())
    ownership = node.source.get("ownership", {})
    level = ownership.get(user["_id"], ownership.get("default", INHERIT))
    return _level(user, node.parent) if level == INHERIT else level


def may_create(user, kind, parent, data, switches):
    if is_gm(user):
        return True
    if kind == "ChatMessage":
        return switches.author_can_be_forged or data["author"] == user["_id"]
    if kind == "JournalEntry":
        return user["role"] >= TRUSTED
    return kind in ("Item", "ActiveEffect", "JournalEntryPage") and _level(user, parent) == OWNER


def may_update(user, node, changes):
    reserved = changes.keys() & {"author", "ownership", "role"}
    return is_gm(user) or (_level(user, node) == OWNER and not reserved)


def may_delete(user, node):
    return is_gm(user) or (node.type not in ("User", "Actor", "Token") and _level(user, node) == OWNER)
