"""Operations on a document's source, which is plain JSON."""

import json

DELTA_COLLECTIONS = ("items", "effects")


def copied(value):
    """What is left of a value after a trip through JSON."""
    return json.loads(json.dumps(value))


def merge(target, changes):
    """Apply changes in place: objects merge, all else is replaced, and `-=key` deletes."""
    for key, value in changes.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif isinstance(value, dict):
            if not isinstance(target.get(key), dict):
                target[key] = {}
            merge(target[key], value)
        else:
            target[key] = copied(value) if isinstance(value, list) else value
    return target


def expanded(data):
    """Turn an object's dotted keys into nested objects."""
    result = {}
    for path, value in data.items():
        *parents, last = path.split(".")
        node = result
        for parent in parents:
            node = node.setdefault(parent, {})
        node[last] = copied(value)
    return result


def find(documents, document_id):
    """The document with this id, or None."""
    return next((document for document in reversed(documents) if document["_id"] == document_id), None)


def synthetic_actor(base, delta):
    """The actor of an unlinked token: its delta laid over the base actor."""
    actor = merge(copied(base), {key: value for key, value in delta.items() if key not in DELTA_COLLECTIONS})
    for field in DELTA_COLLECTIONS:
        by_id = {document["_id"]: document for document in actor[field] + copied(delta.get(field, []))}
        actor[field] = [document for document in by_id.values() if "_tombstone" not in document]
    return actor


def delta_collections(base, actor):
    """The items and effects that a delta must hold to turn the base actor's into this actor's."""
    return {
        field: [document for document in actor[field] if document not in base[field]]
        + [
            {"_id": old["_id"], "_tombstone": True}
            for old in base[field]
            if not find(actor[field], old["_id"])
        ]
        for field in DELTA_COLLECTIONS
    }
