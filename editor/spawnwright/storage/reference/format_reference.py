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
_INTRODUCTION = f"""\
# Format reference

Generated from the models, with the two schemas in `resources/`. Do not edit it: run
`python -m spawnwright.storage.reference.format_reference`.

`spawnwright schema` and `spawnwright schema --export` print the same facts as JSON Schemas (2020-12).
Any record may hold [keys of your own](files.md#your-own-keys), loose or under `own_keys`. "None" is `null`.
A project's numbers end at {limits.NUMBER:,} unless their row says less.
Opening a project also checks what the schema leaves out, such as unique ids, the spelling of colours and tags,
and a rectangular map. `spawnwright check` covers references and formulas.
"""
_EXPORT_NOTE = """\
A record that is the same as in the project file is listed only there. Every key is present, except those marked
optional and conditions that are not set. [Using the export](export.md) explains how to pick from it.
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
    own = {name: record for name, record in export["$defs"].items() if _differs(record, project["$defs"].get(name))}
    headings = {name: name for name in project["$defs"]}
    export_headings = headings | {name: f"Exported{name}" if name in headings else name for name in own}
    parts = [_INTRODUCTION, "## The project file\n", _table(project, headings, defaults=True)]
    for name, record in project["$defs"].items():
        parts += [f"### {name}\n", _table(record, headings, defaults=True)]
    parts += ["## The export\n", _table(export, export_headings, defaults=False), _EXPORT_NOTE]
    for name, record in own.items():
        parts += [f"### {export_headings[name]}\n", _table(record, export_headings, defaults=False)]
    return "\n".join(parts)


def _differs(record: Json, other: Json | None) -> bool:
    def meanings(each: Json) -> Json:
        return {key: field | {"default": None} for key, field in each["properties"].items()}

    return other is None or meanings(record) != meanings(other)


def _table(record: Json, headings: dict[str, str], *, defaults: bool) -> str:
    rows = [["Key", "Type", *["Default"] * defaults, "Meaning"], ["---"] * (3 + defaults)]
    for key, field in record["properties"].items():
        required = key in record.get("required", ())
        unit = field.get("x-unit", "%")
        kind = _type_text(field, headings) + ("" if unit == "%" else f" ({unit})")
        if defaults:
            rows.append([f"`{key}`", kind, "required" if required else _default_text(field), field["description"]])
        else:
            rows.append([f"`{key}`", kind if required else f"{kind}; optional", field["description"]])
    return "\n".join([record["description"], "", *(f"| {' | '.join(row)} |" for row in rows), ""])


def _default_text(field: Json) -> str:
    if "default" not in field:
        return ""
    text = json.dumps(field["default"])
    return f"`{text}`" if len(text) <= _LONGEST_DEFAULT else "see the schema"


def _type_text(node: Json, headings: dict[str, str]) -> str:
    if "$ref" in node:
        heading = headings[node["$ref"].rpartition("/")[2]]
        return f"[{heading}](#{heading.lower()})"
    if options := node.get("anyOf") or node.get("oneOf"):
        return " or ".join(_type_text(option, headings) for option in options)
    if "const" in node or "enum" in node:
        return ", ".join(f"`{json.dumps(value)}`" for value in node.get("enum") or [node["const"]])
    if "prefixItems" in node:
        return f"{len(node['prefixItems'])} × {_type_text(node['prefixItems'][0], headings)}"
    if node["type"] == "array":
        return f"list of {_type_text(node['items'], headings)}"
    if node["type"] == "object":
        return f"object of {_type_text(node['additionalProperties'], headings)}"
    return f"{node['type']} {_bounds_text(node)}".strip()


def _bounds_text(node: Json) -> str:
    low = node.get("minimum")
    high = node.get("maximum")
    if "exclusiveMaximum" in node:  # only whole numbers have one
        high = node["exclusiveMaximum"] - 1
    if high == limits.NUMBER:
        high = None
    if "exclusiveMinimum" in node:
        return f"above {node['exclusiveMinimum']}" + ("" if high is None else f", up to {high:,}")
    if low is None:
        return ""
    return f"from {low}" if high is None else f"{low}–{high:,}"


if __name__ == "__main__":
    for path, data in generated_files().items():
        write_file(path, data)
        print(f"Wrote {path}")
