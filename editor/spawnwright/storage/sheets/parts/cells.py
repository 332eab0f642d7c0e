"""How a field of any record is spelled in a cell, in both directions."""

import contextlib
import json
import re
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from spawnwright.model.errors import MalformedError
from spawnwright.model.record import INHERITED, Record
from spawnwright.model.separators import typed_stat
from spawnwright.model.text import UNLIMITED_WORDS, parse_list, stat_text, tidy
from spawnwright.storage.json_text import read_json
from spawnwright.storage.sheets.escaping import Verbatim
from spawnwright.storage.sheets.numbers import Numbers, is_date, is_numeric
from spawnwright.storage.sheets.reading.sheet import Cell, Unreadable, cell_text
from spawnwright.storage.sheets.values import is_formula, is_placeholder

BLANK = INHERITED
"""The value of a blank cell: the field is left out."""

Data = dict[str, Any]
KeyPath = tuple[str, ...]

_WITH_UNIT = re.compile(r"[x×$]? ?(?P<number>[\d.,]+) ?(?P<unit>%|ms|s|secs?|seconds?|x|×|g|gold|tiles?)?", re.I)
_TICKS = ("x", "✓", "✔")


@dataclass(frozen=True)
class Field:
    """A field of a record, or of a record within it."""

    record: type[Record]
    path: KeyPath
    types: frozenset[Any]

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def title(self) -> str:
        return self.record.model_fields[self.name].title or self.name

    @property
    def description(self) -> str:
        return self.record.model_fields[self.name].description or ""

    @property
    def default(self) -> Any:
        return self.record.model_fields[self.name].default

    @property
    def holds_numbers(self) -> bool:
        return bool(self.types & {int, float})


def _types(annotation: Any) -> set[Any]:
    origin = get_origin(annotation)
    if origin is Annotated:
        return _types(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return set().union(*map(_types, get_args(annotation)))
    if origin is Literal:
        return {Literal, *map(type, get_args(annotation))}
    return {float, str} if annotation is Any else {origin or annotation}


@cache
def fields_of(record: type[Record], within: KeyPath = ()) -> tuple[Field, ...]:
    fields: list[Field] = []
    for name, info in record.model_fields.items():
        types = _types(info.annotation)
        if inner := [kind for kind in types if isinstance(kind, type) and issubclass(kind, Record)]:
            fields += fields_of(inner[0], (*within, name))
        else:
            fields.append(Field(record, (*within, name), frozenset(types)))
    return tuple(fields)


def is_blank(cell: Cell) -> bool:
    return cell == "" and not isinstance(cell, Verbatim)


def read_text(cell: Cell) -> str:
    if isinstance(cell, Unreadable):
        raise MalformedError(f"'{cell.text[:40]}' {cell.cause}")
    return str(cell_text(cell))


def json_value(cell: Cell) -> Any:
    return read_json(read_text(cell).encode("utf-8", "backslashreplace"))


def json_cell(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_amount(cell: Cell, numbers: Numbers, unit: str = "") -> float:
    """A number, which may bear its unit: 1.5s, 500ms, x8, 40%."""
    if isinstance(cell, float):
        return cell
    text = read_text(cell)
    written = _WITH_UNIT.fullmatch(text)
    if not written or is_date(text):
        return numbers.read(text)
    number = numbers.read(written["number"])
    if written["unit"] == "%" and unit in ("%", "×"):
        return tidy(number / 100)
    if written["unit"] == "%" and unit:
        raise MalformedError(f"'{text}' is a percentage; write it in {unit}")
    return tidy(number / 1000) if (written["unit"] or "").casefold() == "ms" else number


def _means_none(field: Field, text: str) -> bool:
    return NoneType in field.types and text.casefold() in UNLIMITED_WORDS


def read_cell(field: Field, cell: Cell, numbers: Numbers) -> Any:
    """The value that a cell gives a field, still to be validated by the model."""
    if isinstance(cell, Verbatim) and str in field.types:
        return str(cell)
    text = read_text(cell)
    if _means_none(field, text):
        return None
    is_text = str in field.types and not field.holds_numbers
    if text == "" or (is_placeholder(cell) and not is_text):
        return BLANK
    if bool in field.types:
        return text.casefold() in _TICKS or text.casefold()
    if field.holds_numbers:
        return _read_number(field, cell, numbers)
    if field.types & {tuple, dict} and text.startswith(("[", "{")):
        return json_value(text)
    if tuple in field.types:
        return text.split("\n") if field.name == "terrain" else list(parse_list(text))
    if dict in field.types:
        return _read_pairs(text)
    return text.casefold() if Literal in field.types else text


def _read_number(field: Field, cell: Cell, numbers: Numbers) -> float | str:
    text = read_text(cell)
    if str in field.types and not is_numeric(cell) and not _WITH_UNIT.fullmatch(text):
        if Literal in field.types:
            return text.casefold()
        if is_formula(text):
            return text
    number = read_amount(cell, numbers, field.record.unit_of(field.name))
    return int(number) if int in field.types and number.is_integer() else number


def _read_pairs(text: str) -> Data:
    pairs = {}
    for part in filter(str.strip, re.split(r"[;\n]", text)):
        name, equals, value = part.partition("=")
        if not equals:
            raise MalformedError(f"'{part.strip()[:40]}' needs a value, as in air = 0; swarm = 1.5")
        pairs[name.strip()] = typed_stat(value)
    return pairs


def write_cell(field: Field, value: Any) -> str | float:
    """The cell that `read_cell` turns back into `value`."""
    if value is BLANK or (value in ("", None, (), {}) and value == field.default):
        return ""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return float(value)
    if isinstance(value, str):
        return value if _reads_back(field, value, value) else Verbatim(value)
    if isinstance(value, dict):
        plain = "; ".join(f"{name} = {stat_text(each)}" for name, each in value.items())
        return plain if _reads_back(field, plain, value) else json_cell(value)
    plain = ("\n" if field.name == "terrain" else ", ").join(map(str, value))
    return plain if _reads_back(field, plain, list(value)) else json_cell(value)


def _reads_back(field: Field, text: str, value: Any) -> bool:
    with contextlib.suppress(MalformedError):
        return bool(read_cell(field, text, Numbers()) == value)
    return False


def taken_apart(data: Data, paths: frozenset[KeyPath], within: KeyPath = ()) -> tuple[dict[KeyPath, Any], Data]:
    """A record's data as the values at these paths, and the rest: a studio's own keys."""
    values: dict[KeyPath, Any] = {}
    rest: Data = {}
    for key, value in data.items():
        path = (*within, key)
        if path in paths:
            values[path] = value
        elif isinstance(value, dict) and any(known[: len(path)] == path for known in paths):
            inner, inner_rest = taken_apart(value, paths, path)
            values |= inner
            if inner_rest or not inner:
                rest[key] = inner_rest
        else:
            rest[key] = value
    return values, rest


def put_together(values: dict[KeyPath, Any], rest: Data) -> Data:
    data = dict(rest)
    for (*owners, name), value in values.items():
        if value is BLANK:
            continue
        holder = data
        for owner in owners:
            holder[owner] = dict(holder[owner]) if isinstance(holder.get(owner), dict) else {}
            holder = holder[owner]
        holder[name] = value
    return data
