"""JSON as people and git see it: helpful errors on the way in, stable lines on the way out."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, repeat
from json.encoder import encode_basestring
from operator import itemgetter
from typing import Any

from pydantic_core import to_json

from spawnwright.model.errors import MalformedError
from spawnwright.model.text import number_text

_DEEPEST = 64
_TOO_DEEP = f"it is nested past the limit of {_DEEPEST} levels"
_STRING = r'"(?:[^"\\]|\\.)*"'
_SLIPS = {
    "'": "JSON needs double quotes, not single ones",
    "“": "JSON needs straight quotes, not curly ones",
    "”": "JSON needs straight quotes, not curly ones",
    "/": "JSON has no comments; use a notes field",
    "`": "this is a Markdown code fence; remove the lines of backticks",
    "#": "JSON has no comments; use a notes field",
}


class _RepeatedKeyError(Exception):
    pass


def read_json(data: bytes) -> Any:
    """Raises `MalformedError` with the line and the cause."""
    try:
        value = json.loads(data, object_pairs_hook=_object)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MalformedError(f"line {line} is not UTF-8 text; save the file with the UTF-8 encoding") from None
    except json.JSONDecodeError as error:
        raise MalformedError(_syntax_message(error.doc, error)) from None
    except _RepeatedKeyError:
        raise MalformedError(_repeated_key_message(data.decode(json.detect_encoding(data), "replace"))) from None
    except RecursionError:
        raise MalformedError(_TOO_DEEP) from None
    except ValueError:
        raise MalformedError("it holds a number with thousands of digits") from None
    level = [value]
    for _ in range(_DEEPEST):
        inner = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        level = [item for items in inner for item in items if type(item) in (dict, list)]
    if level:
        raise MalformedError(_TOO_DEEP)
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        raise _RepeatedKeyError
    return value


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _syntax_message(text: str, error: json.JSONDecodeError) -> str:
    if not text.strip():
        return "the file is empty"
    if marker := re.search(r"^(<{7}|={7}|>{7})(\s|$)", text, re.MULTILINE):
        return f"line {_line(text, marker.start())} is a merge-conflict marker; resolve the conflict first"
    before, after = text[: error.pos].rstrip(), text[error.pos :].lstrip()
    if before.endswith(",") and after[:1] in ("]", "}"):
        return f"line {_line(text, len(before))} has a trailing comma, which JSON does not allow"
    if re.match(r",\s*[\]}]", after):
        return f"line {error.lineno} has a trailing comma, which JSON does not allow"
    if not after or error.msg.startswith("Unterminated"):
        return f"the file ends too soon, at line {error.lineno}; it may have been cut short"
    cause = _SLIPS.get(after[0]) or error.msg.removesuffix(" at").replace("Expecting", "expected")
    if re.search(r"\d,$", before[-2:]) and after[0].isdigit():
        cause = "JSON needs a decimal point, not a comma"
    return f"line {error.lineno}, column {error.colno}: {cause}"


def _repeated_key_message(text: str) -> str:
    open_objects: list[set[str]] = []
    for token in re.finditer(rf"({_STRING})(\s*:)?|[{{}}]", text):
        if token[0] == "{":
            open_objects.append(set())
        elif token[0] == "}":
            open_objects.pop()
        elif token[2]:
            key = json.loads(token[1])
            if key in open_objects[-1]:
                return f"line {_line(text, token.start())} repeats the key '{key}'; keep one of the two"
            open_objects[-1].add(key)
    return "a key is repeated"


def write_json(value: Any) -> bytes:
    """The same bytes for the same value, anywhere. Small records take one line, so diffs stay small."""
    return _encoded(_laid_out(value, "", "") + "\n")


def json_pieces(sections: dict[str, Any]) -> Iterator[bytes]:
    """As `write_json`, in pieces. A section that is an iterator of records becomes a list, one record at a time."""
    yield b"{"
    for position, (name, section) in enumerate(sections.items()):
        comma = "," if position else ""
        yield _encoded(f"{comma}\n  {encode_basestring(name)}: ")
        if isinstance(section, Iterator):
            yield from _list_pieces(section)
        else:
            yield _encoded(_laid_out(section, "  ", name))
    yield b"\n}\n"


def _list_pieces(records: Iterator[Any]) -> Iterator[bytes]:
    empty = True
    for record in records:
        yield b"[\n    " if empty else b",\n    "
        yield _encoded(_laid_out(record, "    ", ""))
        empty = False
    yield b"[]" if empty else b"\n  ]"


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


# The layout follows the kind of value, never its length, so that an edit cannot reflow its neighbours.
_ONE_LINE_ENTRIES = {"archetypes"}
_ONE_ENTRY_A_LINE = {"terrain", "siege", "wanderers"}
_EMPTY: dict[type, str] = {dict: "{}", list: "[]", tuple: "[]", type(None): "null"}
_MANY = 16
"""From this many values, writing them together pays."""


def _laid_out(value: Any, indent: str, key: str) -> str:
    if not value or not isinstance(value, dict | list | tuple):
        return _one_line(value)
    inner = indent + "  "
    if isinstance(value, dict):
        if indent and key not in _ONE_ENTRY_A_LINE and not _any_holds_records(value.values()):
            return _one_line(value)
        lines = [f"{encode_basestring(name)}: {_laid_out(item, inner, name)}" for name, item in value.items()]
        return f"{{\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}}}"
    if key not in _ONE_ENTRY_A_LINE and not _holds_records(value):
        return _one_line(value)
    lines = _one_line_each(value) if key in _ONE_LINE_ENTRIES else [_laid_out(item, inner, "") for item in value]
    return f"[\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}]"


def _holds_records(value: Any) -> bool:
    if isinstance(value, dict):
        return any(isinstance(item, dict) or _holds_records(item) for item in value.values())
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], dict | list | tuple)


def _kinds(values: Iterable[Any]) -> set[type]:
    return set(map(type, values))


def _any_holds_records(values: Collection[Any]) -> bool:
    only_stats = _kinds(values) == {dict} and _kinds(chain.from_iterable(map(dict.values, values))) <= {float, int}
    return not only_stats and any(map(_holds_records, values))


def _one_line_each(values: Sequence[Any]) -> list[str]:
    """`_one_line` of each value. A large export has millions, and values of one kind are quicker written together."""
    kinds = _kinds(values) if len(values) >= _MANY else None
    if kinds == {str}:
        return list(map(encode_basestring, values))
    if kinds and kinds <= {float, int}:
        return _number_texts(values)
    if kinds in ({bool}, {type(None)}):
        texts = {value: _one_line(value) for value in set(values)}
        return list(map(texts.__getitem__, values))
    if kinds == {dict} and values[0] and _have_the_same_keys(values):
        return _alike_records(values)
    return list(map(_one_line, values))


def _number_texts(numbers: Sequence[float]) -> list[str]:
    """pydantic finds the same shortest digits as Python, many times as fast, but writes exponents its own way."""
    joined = to_json(numbers).decode()[1:-1] + ","
    texts = joined.replace("-0.0,", "0,").replace(".0,", ",").split(",")[:-1]
    if "e" not in joined:
        return texts
    return [number_text(number) if "e" in text else text for number, text in zip(numbers, texts, strict=True)]


def _have_the_same_keys(records: Sequence[dict[str, Any]]) -> bool:
    """In the same order. No record has a key twice, so equal runs of keys cannot hide records of other lengths."""
    return list(chain.from_iterable(records)) == list(records[0]) * len(records)


def _alike_records(records: Sequence[dict[str, Any]]) -> list[str]:
    """One line for each of some records that have the same keys, written a column at a time."""
    parts: list[Iterable[str]] = []
    for name in records[0]:
        opening = ", " if parts else "{"
        parts.append(repeat(f"{opening}{encode_basestring(name)}: "))
        parts.append(_one_line_each(list(map(itemgetter(name), records))))
    return list(map("".join, zip(*parts, repeat("}"), strict=False)))


def _one_line(value: Any) -> str:
    if not value and type(value) in _EMPTY:
        return _EMPTY[type(value)]
    if isinstance(value, str):
        return encode_basestring(value)
    if isinstance(value, float):
        return number_text(value)
    if isinstance(value, dict):
        pairs = zip(map(encode_basestring, value), _one_line_each(list(value.values())), strict=True)
        return "{" + ", ".join(map(": ".join, pairs)) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_one_line, value)) + "]"
    return str(value) if type(value) is int else json.dumps(value)
