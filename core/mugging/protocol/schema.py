"""Generates the protocol's JSON Schema. It leaves out the loose spellings that are also accepted."""

from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from mugging.foundry.manifest import ManifestFlags
from mugging.protocol import operations
from mugging.protocol.request import Fault


def protocol_schema() -> dict[str, Any]:
    """A schema for any request. `$defs` has `<op>.request`, `<op>.reply`, `refusal` and `ManifestFlags`."""
    parts: list[tuple[str, JsonSchemaMode, TypeAdapter[Any]]] = [
        ("fault", "serialization", TypeAdapter(Fault)),
        ("manifest", "serialization", TypeAdapter(ManifestFlags)),
    ]
    for op, request in operations().items():
        parts.append((f"{op}.request", "validation", TypeAdapter(request)))
        parts.append((f"{op}.reply", "serialization", TypeAdapter(get_type_hints(request.reply)["return"])))
    found, shared = TypeAdapter.json_schemas(parts)

    def having(**constants: object) -> dict[str, Any]:
        return {
            "properties": {key: {"const": value} for key, value in constants.items()},
            "required": [*constants],
        }

    named = {
        "refusal": {"allOf": [having(ok=False), {"properties": {"error": found["fault", "serialization"]}}]}
    }
    for op in operations():
        named[f"{op}.request"] = {"allOf": [having(op=op), found[f"{op}.request", "validation"]]}
        named[f"{op}.reply"] = {"allOf": [having(ok=True), found[f"{op}.reply", "serialization"]]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A request to Mugging",
        "oneOf": [{"$ref": f"#/$defs/{op}.request"} for op in operations()],
        "$defs": named | shared["$defs"],
    }
