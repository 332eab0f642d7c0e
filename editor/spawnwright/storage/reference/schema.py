"""JSON Schemas of the project file and of the export, made from the models."""

import json
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import is_typeddict

from spawnwright.model.game import LEVEL_PARTS, Game
from spawnwright.storage.export import shape as export_shape
from spawnwright.storage.export.shape import Export, Json
from spawnwright.storage.project.project_file import EXPORT_KIND

DIALECT = "https://json-schema.org/draft/2020-12/schema"
# Only these keywords are kept, in this order, so that the text does not shift with pydantic's version.
_KEYWORDS = (
    "title", "description", "x-unit", "$ref", "type", "const", "enum", "anyOf", "oneOf",
    "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "minLength", "maxLength", "pattern",
    "prefixItems", "items", "minItems", "maxItems", "default",
    "required", "properties", "propertyNames", "additionalProperties",
)  # fmt: skip
# Where pydantic cannot place a bound that follows a validator, it leaves the bound under its own name.
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


def project_schema() -> Json:
    """What a save writes. Opening a file also checks what no schema can, such as that ids are unique."""
    schema = _document(Game.model_json_schema(), "Spawnwright project")
    records = schema["$defs"]
    del records["Archetype"]["properties"]["spawn_max_floor"]["default"]  # absent means inherited, which no value says
    records["ShareTarget"]["oneOf"] = [
        {"required": [key], "properties": {key: {"description": f"The {key} whose share is meant.", "type": "string"}}}
        for key in ("archetype", "tag")
    ]
    # A key that one kind of target does not know may make it look like another kind too.
    for owner in (schema, records["Level"]):
        targets = owner["properties"]["targets"]["items"]
        targets["anyOf"] = targets.pop("oneOf")
    for name in LEVEL_PARTS:
        note = "Only in a file without levels, which is read as one level."
        part = records["Level"]["properties"][name]
        schema["properties"][name] = part | {"description": f"{part['description']} {note}"}
    return schema


def export_schema() -> Json:
    schema = _document(TypeAdapter(Export).json_schema(), "Spawnwright export")
    schema["properties"]["kind"]["const"] = EXPORT_KIND
    for name, record in schema["$defs"].items():
        # The export fills in every default. It leaves out a condition that is not set, and keys marked optional.
        for field in record["properties"].values():
            field.pop("default", None)
        if name != "Conditions" and not is_typeddict(getattr(export_shape, name, None)):
            record["required"] = list(record["properties"])
    schema["$defs"]["Archetype"]["required"].remove("abilities")  # an item has none
    return schema


def schema_bytes(schema: Json) -> bytes:
    return (json.dumps(schema, indent=2, ensure_ascii=False) + "\n").encode()


def _document(raw: Json, title: str) -> Json:
    records = {name: _tidied(record) for name, record in sorted(raw["$defs"].items())}
    return {"$schema": DIALECT, **_tidied(raw), "title": title, "$defs": records}


def _tidied(raw: Json) -> Json:
    node = {_BOUNDS.get(key, key): value for key, value in raw.items()}
    if "$ref" in node:
        node.pop("default", None)  # the record's own fields have theirs
    if "const" in node:
        node.pop("enum", None)
    if not node.get("title"):
        node.pop("title", None)
    if node.get("additionalProperties") in (True, {}):
        del node["additionalProperties"]
    return {key: _keyword_value(key, node[key]) for key in _KEYWORDS if key in node}


def _keyword_value(key: str, value: Any) -> Any:
    if key == "properties":
        return {name: _tidied(field) for name, field in value.items()}
    if key in ("anyOf", "oneOf", "prefixItems"):
        return list(map(_tidied, value))
    if key in ("items", "propertyNames", "additionalProperties"):
        return _tidied(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value
