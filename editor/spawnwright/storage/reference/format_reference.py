"""The manual's format reference. Run as a module, it rewrites that page, the schemas and the TypeScript fields."""

import json
from pathlib import Path

from spawnwright.model import limits
from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.export.shape import Json
from spawnwright.storage.files import write_file
from spawnwright.storage.reference.schema import export_schema, project_schema, schema_bytes
from spawnwright.storage.reference.typescript import with_missing_fields

_LONGEST_DEFAULT = 120
_EMPTY_DEFAULTS = ("null", "false", '""', "[]", "{}")
_NOT_OF_THE_TYPE = ("title", "description", "default", "x-unit")
# The records of the project file that are described by how they differ from another.
_BASES = {"Rule": "Group", "SiegeOverrides": "SiegeRules"}
_INTRODUCTION = f"""\
# Format reference

This page is generated. To update it, run `python -m spawnwright.storage.reference.format_reference`.
`spawnwright schema` and `spawnwright schema --export` print the same facts as JSON Schemas (2020-12).

- Any record may hold [keys of your own](files.md#your-own-keys).
- "None" means `null`.
- A [formula](roster.md#stats-and-formulas) is written as a string.
- A project's numbers end at {limits.NUMBER:,}. A range such as 1+ gives the lowest value.
- In the project file, a key that shows no default is unset, empty or false when left out.
  A nested record has its own defaults.
- In the export, every key is present, except optional keys and conditions that are not set.

Opening a project also checks what a schema cannot, such as unique ids.
`spawnwright check` checks references and formulas.
"""


def generated_files() -> dict[Path, bytes]:
    project = project_schema()
    export = export_schema()
    types = RESOURCES / "spawnwright.d.mts"
    return {
        RESOURCES / "project.schema.json": schema_bytes(project),
        RESOURCES / "export.schema.json": schema_bytes(export),
        types: with_missing_fields(types.read_text("utf-8"), export).encode(),
        RESOURCES.parent / "docs" / "format-reference.md": _page(project, export).encode(),
    }


def _page(project: Json, export: Json) -> str:
    records = project["$defs"]
    headings = {name: name for name in records}
    parts = [_INTRODUCTION, "## The project file\n", _whole_record(project, headings, in_export=False)]
    for name, record in records.items():
        parts.append(f"### {name}\n")
        if base := _BASES.get(name):
            parts += [
                f"{record['description']}\n",
                _differences(record, base, records[base], headings, in_export=False),
            ]
        else:
            parts.append(_whole_record(record, headings, in_export=False))

    own = {name: record for name, record in export["$defs"].items() if _differs(record, records.get(name))}
    headings = headings | {name: f"Exported{name}" if name in records else name for name in own}
    parts += ["## The export\n", _whole_record(export, headings, in_export=True)]
    for name, record in own.items():
        parts.append(f"### {headings[name]}\n")
        if name in records and _mostly_shared(record, records[name]):
            parts.append(_differences(record, name, records[name], headings, in_export=True))
        else:
            parts.append(_whole_record(record, headings, in_export=True))
    return "\n".join(parts)


def _differs(record: Json, other: Json | None) -> bool:
    def meanings(each: Json) -> Json:
        return {key: field | {"default": None} for key, field in each["properties"].items()}

    return other is None or meanings(record) != meanings(other)


def _mostly_shared(record: Json, base: Json) -> bool:
    return 2 * len(_shared_keys(record, base)) >= len(record["properties"])


def _shared_keys(record: Json, base: Json) -> list[str]:
    """The keys that mean the same in both. The export leaves out what a description says about an unset key."""

    def is_shared(field: Json, other: Json | None) -> bool:
        if other is None or not other["description"].startswith(field["description"]):
            return False
        return _without_null(field) == _without_null(other)

    return [key for key, field in record["properties"].items() if is_shared(field, base["properties"].get(key))]


def _without_null(field: Json) -> list[Json]:
    options = [option for option in field.get("anyOf", [field]) if option.get("type") != "null"]
    return [{word: value for word, value in option.items() if word not in _NOT_OF_THE_TYPE} for option in options]


def _is_nullable(field: Json) -> bool:
    return {"type": "null"} in field.get("anyOf", ())


def _whole_record(record: Json, headings: dict[str, str], *, in_export: bool) -> str:
    return f"{record['description']}\n\n{_key_list(record, list(record['properties']), headings, in_export=in_export)}"


def _differences(record: Json, base_name: str, base: Json, headings: dict[str, str], *, in_export: bool) -> str:
    fields = record["properties"]
    base_fields = base["properties"]
    shared = _shared_keys(record, base)
    text = f"It has the keys of [{base_name}](#{base_name.lower()})"
    if absent := [key for key in base_fields if key not in fields]:
        text += f", without {_keys_text(absent)}"
    text += "."
    if filled := [key for key in shared if _is_nullable(base_fields[key]) and not _is_nullable(fields[key])]:
        text += f" A value is always given for {_keys_text(filled)}."
    if all(map(_is_nullable, fields.values())):
        text += " Each may be `null`, which is its default."
    if own := [key for key in fields if key not in shared]:
        return f"{text} These are new or different:\n\n{_key_list(record, own, headings, in_export=in_export)}"
    return f"{text}\n"


def _keys_text(keys: list[str]) -> str:
    return ", ".join(f"`{key}`" for key in keys)


def _key_list(record: Json, keys: list[str], headings: dict[str, str], *, in_export: bool) -> str:
    lines = []
    for key in keys:
        field = record["properties"][key]
        is_required = key in record.get("required", ())
        unit = field.get("x-unit", "%")
        kind = _type_text(field, headings) + ("" if unit == "%" else f" ({unit})")
        if in_export:
            kind += "" if is_required else ", optional"
        else:
            kind += ", required" if is_required else _default_text(field)
        lines.append(f"- `{key}`: {kind}. {field['description']}\n")
    return "".join(lines)


def _default_text(field: Json) -> str:
    text = json.dumps(field.get("default"))
    if text in _EMPTY_DEFAULTS:
        return ""
    return f", default `{text}`" if len(text) <= _LONGEST_DEFAULT else ", default in the schema"


def _type_text(node: Json, headings: dict[str, str]) -> str:
    if "$ref" in node:
        heading = headings[node["$ref"].rpartition("/")[2]]
        return f"[{heading}](#{heading.lower()})"
    if options := node.get("anyOf") or node.get("oneOf"):
        return _options_text(options, headings)
    if "const" in node or "enum" in node:
        return ", ".join(f"`{json.dumps(value)}`" for value in node.get("enum") or [node["const"]])
    if "prefixItems" in node:
        return f"{len(node['prefixItems'])} × {_type_text(node['prefixItems'][0], headings)}"
    if node["type"] == "array":
        return f"list of {_type_text(node['items'], headings)}"
    if node["type"] == "object":
        return f"object of {_type_text(node['additionalProperties'], headings)}"
    return f"{node['type']} {_bounds_text(node)}".strip()


def _options_text(options: list[Json], headings: dict[str, str]) -> str:
    """A string that can stand in for a number is a formula."""
    first, *others = (_type_text(option, headings) for option in options)
    if first.startswith(("number", "integer")):
        others = ["formula" if text == "string" else text for text in others]
    return " or ".join([first, *others])


def _bounds_text(node: Json) -> str:
    low = node.get("minimum")
    high = node.get("maximum")
    if "exclusiveMaximum" in node:
        if node["type"] == "number":
            return f"from {low}, below {node['exclusiveMaximum']}"
        high = node["exclusiveMaximum"] - 1
    if high == limits.NUMBER:
        high = None
    if "exclusiveMinimum" in node:
        return f"above {node['exclusiveMinimum']}" + ("" if high is None else f", up to {high:,}")
    if low is None:
        return ""
    return f"{low}+" if high is None else f"{low}–{high:,}"


if __name__ == "__main__":
    for path, data in generated_files().items():
        write_file(path, data)
        print(f"Wrote {path}")
