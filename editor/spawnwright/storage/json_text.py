"""JSON as people and git see it: helpful errors on the way in, stable lines on the way out."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

import jiter
from pydantic_core import PydanticSerializationError, to_json

from spawnwright.model.errors import MalformedError
from spawnwright.model.text import number_text

_DEEPEST = 64
_TOO_DEEP = f"it is nested past the limit of {_DEEPEST} levels"
_EXPONENT = re.compile(rb"(e[-+]?\d+)(?=,?\n)")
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
    except _RepeatedKeyError as error:
        text = data.decode(json.detect_encoding(data), "replace")
        raise MalformedError(_repeated_key_message(text, str(error))) from None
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
        raise _RepeatedKeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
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


def _repeated_key_message(text: str, key: str) -> str:
    """Python's parser does not say where a key is, and jiter does."""
    place = "it"
    try:
        jiter.from_json(text.encode(), catch_duplicate_keys=True)
    except ValueError as error:
        if found := re.fullmatch(r'Detected duplicate key "(.*)" at (line \d+) column \d+', str(error)):
            place = found[2]
            key = found[1] if "\\" not in found[1] else key
    return f"{place} repeats the key '{key}'; keep one of the two"


@dataclass(frozen=True)
class Columns:
    """Stands for a list of one or more records with the same keys and plain values, and is far quicker to write."""

    by_key: dict[str, list[Any]]
    further: dict[int, dict[str, Any]]
    """By position, the keys that only some records have."""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(self.record, range(min(map(len, self.by_key.values()))))

    def record(self, position: int) -> dict[str, Any]:
        return {key: column[position] for key, column in self.by_key.items()} | self.further.get(position, {})


def write_json(value: Any) -> bytes:
    """The same bytes for the same value, anywhere. Small records take one line, so diffs stay small."""
    return _finished(_laid_out(value, b"", "")) + b"\n"


def json_pieces(sections: dict[str, Any]) -> Iterator[bytes]:
    """As `write_json`, in pieces. A section that is an iterator of records becomes a list, one record at a time."""
    yield b"{"
    for position, (name, section) in enumerate(sections.items()):
        yield b"%s\n  %s: " % (b"," if position else b"", _tokens(name))
        if isinstance(section, Iterator):
            yield from _list_pieces(section)
        else:
            yield _finished(_laid_out(section, b"  ", name))
    yield b"\n}\n"


def _list_pieces(records: Iterator[Any]) -> Iterator[bytes]:
    empty = True
    for record in records:
        yield b"[\n    " if empty else b",\n    "
        yield _finished(_laid_out(record, b"    ", ""))
        empty = False
    yield b"[]" if empty else b"\n  ]"


def _tokens(value: Any) -> bytes:
    """JSON with each value on a line of its own. No string holds a line break, so a line's end is outside of them."""
    try:
        return to_json(value, indent=0)
    except PydanticSerializationError:  # half of a surrogate pair, which JSON can hold and UTF-8 cannot
        return json.dumps(value, ensure_ascii=False, indent=0).encode("utf-8", "backslashreplace")


def _respelled(parts: list[bytes]) -> Iterator[bytes]:
    """Of text that is split at its exponents. A search for whole numbers would stop at every digit."""
    for text, exponent in zip(parts[::2], parts[1::2], strict=False):
        before = text.rstrip(b"0123456789.")
        yield before + number_text(float(text[len(before) :] + exponent)).encode()
    yield parts[-1]


def _finished(text: bytes) -> bytes:
    """Joins the lines of `_tokens`, with numbers as a designer types them: 2 for 2.0, and 0.00001 for 1e-05."""
    text = b"".join(_respelled(_EXPONENT.split(text + b"\n")))
    for end in (b",\n", b"\n"):
        text = text.replace(b".0" + end, end + b"\n\n")  # keeping the length takes half the time
        if b"-" in text:  # a search for one byte is far quicker
            text = text.replace(b"-0" + end, b"0" + end)
    return text.replace(b",\n", b", ").translate(_BREAKS_TO_LINE_ENDS, b"\n")


_BREAK = b"\0"
"""Marks a line end that stays. JSON never holds a raw control character."""
_BREAKS_TO_LINE_ENDS = bytes.maketrans(_BREAK, b"\n")
# The layout follows the kind of value, never its length, so that an edit cannot reflow its neighbours.
_ONE_LINE_ENTRIES = {"archetypes", "outcomes", "entries"}
_ONE_ENTRY_A_LINE = {"terrain", "siege", "wanderers"}


def _block(opening: bytes, lines: Iterable[bytes], closing: bytes, indent: bytes) -> bytes:
    start = _BREAK + indent + b"  "
    return b"".join([opening, start, (b"\n," + start).join(lines), b"\n", _BREAK, indent, closing])


def _one_line_each(records: Any) -> Iterable[bytes]:
    """One call is quicker than many. Where no record holds a list of records, its text can be cut between them."""
    lines = _tokens(records)[2:-2].replace(b"},\n{", b"}\n" + _BREAK + b"{").split(_BREAK)
    return lines if len(lines) == len(records) and _kinds(records) == {dict} else map(_tokens, records)


def _lines_of(columns: Columns) -> list[bytes]:
    parts: list[Iterable[bytes]] = []
    for key, column in columns.by_key.items():
        parts.append(repeat((b"\n, " if parts else b"{") + _tokens(key) + b": "))
        parts.append(_tokens(column)[2:-2].split(b",\n"))
    lines = list(map(b"".join, zip(*parts, repeat(b"\n}"), strict=False)))
    for position in columns.further:
        lines[position] = _tokens(columns.record(position))
    return lines


def _laid_out(value: Any, indent: bytes, key: str) -> bytes:
    if isinstance(value, Columns):
        return _block(b"[", _lines_of(value), b"]", indent)
    if not value or not isinstance(value, dict | list | tuple):
        return _tokens(value)
    inner = indent + b"  "
    if isinstance(value, dict):
        if indent and key not in _ONE_ENTRY_A_LINE and not _any_holds_records(value.values()):
            return _tokens(value)
        lines = (_tokens(name) + b": " + _laid_out(item, inner, name) for name, item in value.items())
        return _block(b"{", lines, b"}", indent)
    if key in _ONE_LINE_ENTRIES and _holds_records(value):
        return _block(b"[", _one_line_each(value), b"]", indent)
    if key in _ONE_ENTRY_A_LINE or _holds_records(value):
        return _block(b"[", (_laid_out(item, inner, "") for item in value), b"]", indent)
    return _tokens(value)


def _holds_records(value: Any) -> bool:
    if isinstance(value, dict):
        return any(isinstance(item, dict) or _holds_records(item) for item in value.values())
    if isinstance(value, Columns):
        return True
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], dict | list | tuple)


def _kinds(values: Iterable[Any]) -> set[type]:
    return set(map(type, values))


def _any_holds_records(values: Collection[Any]) -> bool:
    if _kinds(values) != {dict}:
        return any(map(_holds_records, values))
    # Stats by archetype are by far the most of these, so they are judged all at once.
    inner = list(chain.from_iterable(map(dict.values, values)))
    if _kinds(inner) == {list}:
        inner = [series[0] for series in inner if series]
    return not _kinds(inner) <= {float, int} and any(map(_holds_records, values))
