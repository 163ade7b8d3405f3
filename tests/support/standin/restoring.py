"""The ordinary writes that take a world back to an earlier state, so that open pages can follow."""


def operation(action, kind, parent, data, **options):
    return {"action": action, "type": kind, "parent": parent, "data": data, "options": options}


def operations_to(database, collections, settings):
    """Yield the operations that leave the database with these collections and settings."""
    for kind, wanted in reversed(collections.items()):
        yield from _collection(database, kind, None, database.collections[kind], wanted)
    for key in sorted(database.settings.keys() - settings.keys()):
        yield operation("delete", "Setting", None, [{"key": key}])
    for key, value in settings.items():
        if database.settings[key] != value:
            yield operation("update", "Setting", None, [{"key": key, "value": value}])


def _collection(database, kind, parent, present, wanted):
    present, wanted = ({source["_id"]: source for source in each} for each in (present, wanted))
    if extra := [key for key in present if key not in wanted]:
        yield operation("delete", kind, parent, extra)
    if gone := [source for key, source in wanted.items() if key not in present]:
        yield operation("create", kind, parent, gone, keepId=True)
    for key, source in wanted.items():
        if present.get(key, source) == source:
            continue
        if (fields := database.own_fields(kind, source)) != database.own_fields(kind, present[key]):
            yield operation("update", kind, parent, [fields], replace=True)
        uuid = f"{parent}.{kind}.{key}" if parent else f"{kind}.{key}"
        for child, field in database.schemas[kind].embedded.items():
            yield from _collection(database, child, uuid, present[key][field], source[field])
