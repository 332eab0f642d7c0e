"""Keeps the hand-written TypeScript interfaces up with the export's schema."""

import json
import re
from typing import Any

_INTERFACE = re.compile(r"^export interface (?P<name>\w+).*\{\n(?P<body>(?:  .*\n)+)", re.MULTILINE)
_FIELD = re.compile(r"^  (\w+)\??:", re.MULTILINE)
_SIMPLE_TYPES = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def with_missing_fields(declarations: str, schema: dict[str, Any]) -> str:
    """Each interface gains the fields of its record that it lacks. What it has is left as written."""

    def completed(interface: re.Match[str]) -> str:
        record = schema["$defs"].get(interface["name"], {})
        declared = _FIELD.findall(interface["body"])
        text = interface.group()
        for name, field in record.get("properties", {}).items():
            if name not in declared:
                mark = "" if name in record.get("required", ()) else "?"
                text += f"  {name}{mark}: {_type_text(field)};\n"
        return text

    return _INTERFACE.sub(completed, declarations)


def _type_text(field: dict[str, Any]) -> str:
    """A list or a record is `unknown`, for a person to spell out."""
    if "anyOf" in field:
        return " | ".join(map(_type_text, field["anyOf"]))
    if "enum" in field:
        return " | ".join(map(json.dumps, field["enum"]))
    return _SIMPLE_TYPES.get(field.get("type", ""), "unknown")
