"""What the offline page needs to draw its form before the engine has started, taken from the core."""

import tomllib
from collections.abc import Iterator
from typing import Any

from mugging import Scenario
from mugging.adnd import tables
from mugging.rules.conditions import WAIVABLE
from mugging.scenario.model import FOLLOWS


def form_data(settings_toml: str) -> dict[str, object]:
    """The fields, the weapon names, and the presets and examples of `form.toml`."""
    settings = tomllib.loads(settings_toml)
    fields = {field["path"]: field for field in _fields()}
    common = settings.pop("common")
    return {
        **settings,
        "fields": [fields[path] | {"common": path in common} for path in dict.fromkeys([*common, *fields])],
        "weapons": list(tables.WEAPONS),
        "waivable": WAIVABLE,
    }


def _fields() -> Iterator[dict[str, Any]]:
    schema = Scenario.model_json_schema()
    for key, part in schema["properties"].items():
        if "$ref" in part:
            properties = schema["$defs"][part["$ref"].rpartition("/")[2]]["properties"]
            yield from (_field(f"{key}.{name}", inner) for name, inner in properties.items())
        elif key not in ("values", "version", "waive"):
            yield _field(key, part)


def _field(path: str, schema: dict[str, Any]) -> dict[str, Any]:
    kind = schema.get("anyOf", [schema])[0]
    section, _, name = path.rpartition(".")
    return {
        "path": path,
        "default": schema.get("default"),
        "choices": kind.get("enum"),
        "follows": f"{section}.{FOLLOWS[name][0]}" if name in FOLLOWS else None,
        # A phone's number pad may have no minus sign, and no plus for hit dice such as 4+1.
        "digitsOnly": kind.get("minimum", -1) >= 0 and path != "victim.level",
    }
