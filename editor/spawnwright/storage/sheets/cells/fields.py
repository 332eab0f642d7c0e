"""How a field of any record is spelled in a cell, in both directions. The field's type in the model decides."""

import contextlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from spawnwright.model.archetype import Child, FloorRange
from spawnwright.model.errors import MalformedError
from spawnwright.model.record import INHERITED, Colour, Record
from spawnwright.model.separators import typed_number, typed_stat
from spawnwright.model.text import UNLIMITED_WORDS, number_text, parse_list, stat_text, tidy
from spawnwright.storage.json_text import read_json
from spawnwright.storage.sheets.cells.escaping import JsonText, Verbatim
from spawnwright.storage.sheets.cells.notations import (
    NOT_MEANT_AS_FORMULA,
    Numbers,
    colour_code,
    dice_mean,
    is_date,
    is_dice,
    is_formula,
    is_numeric,
    is_percentage,
    is_placeholder,
    is_unlimited,
    rarity_weight,
    read_switch,
    without_percent,
)
from spawnwright.storage.sheets.cells.sheet import Cell, Unreadable, cell_text

BLANK = INHERITED
"""The value of a blank cell: the field is left out, so it inherits or has its default."""

Data = dict[str, Any]
KeyPath = tuple[str, ...]

_WITH_UNIT = re.compile(r"[x×$]? ?(?P<number>[\d.,]+) ?(?:(?P<time>ms|s|secs?|seconds?)|x|×|g|gold|tiles?)?", re.I)
_RANGE = re.compile(r"(\d{1,9})(?: ?(\+)| ?[-–] ?(\d{1,9}))?(?: ?[x×*] ?([\d.,e+-]+))?(?: ([a-z]+))?")
_CHILD = re.compile(r"(?P<archetype>.+?)(?: [x×*] ?(?P<count>\d{1,9}))?")
_CHILD_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9})(?: ?[x×*])? (?![x×*] ?\d+$)(?P<archetype>.+)")


@dataclass(frozen=True)
class Field:
    """A field of a record, or of a record within it."""

    record: type[Record]
    path: KeyPath
    types: frozenset[Any]
    """What it can hold. `Literal` marks a choice, `Colour` a colour, and a kind of record the items of a list."""
    title: str = ""
    description: str = ""
    default: Any = None
    unit: str = ""

    @property
    def name(self) -> str:
        return self.path[-1]

    @cached_property
    def holds_numbers(self) -> bool:
        return bool(self.types & {int, float})

    @cached_property
    def is_text(self) -> bool:
        return self.types - {NoneType} == {str}

    @property
    def is_weight(self) -> bool:
        return self.path in (("weight",), ("spawn_weight",))


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Record)


def types_in(annotation: Any) -> frozenset[Any]:
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if origin is Annotated:
        return frozenset({Colour}) if get_args(Colour)[1] in arguments else types_in(arguments[0])
    if origin in (Union, UnionType):
        return frozenset().union(*map(types_in, arguments))
    if origin is Literal:
        return frozenset({Literal, *map(type, arguments)})
    if origin is tuple:
        return frozenset({tuple, *filter(_is_record, arguments)})
    return frozenset({float, str} if annotation is Any else {origin or annotation})


@cache
def records_within(record: type[Record]) -> dict[str, type[Record]]:
    """The fields that hold one record, whose own fields get the columns."""
    types = {name: types_in(info.annotation) for name, info in record.model_fields.items()}
    return {name: kind for name, kinds in types.items() if tuple not in kinds for kind in kinds if _is_record(kind)}


@cache
def fields_of(record: type[Record], within: KeyPath = ()) -> tuple[Field, ...]:
    fields: list[Field] = []
    for name, info in record.model_fields.items():
        path = (*within, name)
        if inner := records_within(record).get(name):
            fields += fields_of(inner, path)
        else:
            types = types_in(info.rebuild_annotation())
            words = (info.title or name, info.description or "")
            fields.append(Field(record, path, types, *words, info.default, record.unit_of(name)))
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


def read_cell(field: Field, cell: Cell, numbers: Numbers) -> Any:
    """The value that a cell gives a field, still to be validated by the model."""
    text = read_text(cell)
    if isinstance(cell, JsonText):
        if text in ("null", '""'):
            return BLANK
        if text.startswith(("[", "{")) and not field.types & {tuple, dict, Colour}:
            raise MalformedError(f"'{text[:40]}' is not a value that this field can hold")
    elif isinstance(cell, Verbatim) and str in field.types and Literal not in field.types and (text or field.default):
        return text
    if not text:
        return BLANK
    if field.holds_numbers:
        return _read_number(field, cell, numbers)
    if NoneType in field.types and text.casefold() in UNLIMITED_WORDS:
        return None
    if field.is_text:
        return text
    if is_placeholder(cell):
        return False if field.default is False else BLANK
    if bool in field.types:
        return read_switch(text)
    if Colour in field.types:
        return colour_code(text)
    if tuple in field.types:
        return _read_list(field, text)
    if dict in field.types:
        return json_value(text) if text.startswith("{") else _read_pairs(text)
    return text.casefold()


def _read_number(field: Field, cell: Cell, numbers: Numbers) -> Any:
    text = read_text(cell)
    if NoneType in field.types and is_unlimited(text):
        return BLANK if field.default is None else None
    if is_placeholder(cell):
        if field.default is INHERITED:
            raise MalformedError(f"'{text}' is unclear; write unlimited, or leave it blank to inherit")
        return BLANK
    if field.is_weight and (weight := rarity_weight(cell)):
        return weight
    if float in field.types and is_dice(cell):
        return dice_mean(text)
    if float in field.types and is_percentage(cell):
        if field.unit not in ("", "%", "×"):
            raise MalformedError(f"'{text}' is a percentage; write it in {field.unit}")
        return tidy(numbers.read(without_percent(text)) / 100)
    if str in field.types and not (is_numeric(cell) or is_date(text) or _WITH_UNIT.fullmatch(text)):
        return text.casefold() if Literal in field.types else _read_formula(text)
    number = read_amount(cell, numbers, field.unit)
    return int(number) if int in field.types and number.is_integer() else number


def _read_formula(text: str) -> str:
    if NOT_MEANT_AS_FORMULA.fullmatch(text):
        raise MalformedError(f"'{text[:40]}' is unclear; write one plain number, or a formula in n")
    if not is_formula(text):
        raise MalformedError(f"'{text[:40]}' is neither a number nor a formula in n")
    return text


def read_amount(cell: Cell, numbers: Numbers, unit: str = "") -> float:
    """A number, which may bear its unit: 1.5s, 500ms, x8, $20."""
    if isinstance(cell, float):
        return cell
    text = read_text(cell)
    written = _WITH_UNIT.fullmatch(text)
    if not written or is_date(text):
        return numbers.read(text)
    if written["time"] and unit != "s":
        raise MalformedError(f"'{text}' is a time; write one plain number")
    number = numbers.read(written["number"])
    return tidy(number / 1000) if (written["time"] or "").casefold() == "ms" else number


def _read_list(field: Field, text: str) -> Any:
    holds_records = any(map(_is_record, field.types))
    if text.startswith("["):
        try:
            return json_value(text)
        except MalformedError:
            if holds_records:  # among words, it may be a tag such as [boss]
                raise
    for kind in field.types & _SHORT_FORMS.keys():
        return _SHORT_FORMS[kind][0](text)
    items = text.split("\n") if field.name == "terrain" else list(parse_list(text))
    return items[0] if str in field.types and len(items) == 1 else items


def _read_pairs(text: str) -> Data:
    pairs = {}
    for part in filter(str.strip, re.split(r"[;\n]", text)):
        name, equals, value = part.partition("=")
        if not equals:
            raise MalformedError(f"'{part.strip()[:40]}' needs a value, as in air = 0; swarm = 1.5")
        pairs[name.strip()] = typed_stat(value)
    return pairs


def _read_ranges(text: str) -> list[Data]:
    ranges = []
    for part in filter(None, (" ".join(part.casefold().split()) for part in re.split(r"[;|\n]|, ", text))):
        if not (match := _RANGE.fullmatch(part)):
            raise MalformedError(f"'{part[:40]}' is not a range; write ranges like 5-6 x1.5 fall; 9+ x2")
        first, endless, last, weight, shape = match.groups()
        data = {
            "min_floor": int(first),
            "max_floor": None if endless else int(last or first),
            "weight": weight and typed_number(weight),
            "shape": shape,
        }
        ranges.append({key: value for key, value in data.items() if value is not None})
    return ranges


def _range_text(further: FloorRange) -> str:
    first, last = further.min_floor, further.max_floor
    floors = f"{first}+" if last is None else str(first) if last == first else f"{first}-{last}"
    # The weight is always written, because a spreadsheet would make a date of a bare 5-6.
    return f"{floors} x{number_text(further.weight)} {further.shape}".removesuffix(" flat")


def _read_children(text: str) -> list[Data]:
    parts = (part for part in map(str.strip, re.split(r"[;|,\n]", text)) if not is_placeholder(part))
    matches = (_CHILD_COUNT_FIRST.fullmatch(part) or _CHILD.fullmatch(part) for part in parts)
    return [{"archetype": match["archetype"], "count": int(match["count"] or 1)} for match in matches if match]


_SHORT_FORMS: dict[type[Record], tuple[Callable[[str], list[Data]], Callable[[Any], str]]] = {
    FloorRange: (_read_ranges, _range_text),
    Child: (_read_children, lambda child: f"{child.archetype} x{child.count}"),
}
"""How a list of these records is read, and how one is written. Any other list of records is JSON."""


def write_cell(field: Field, value: Any) -> str | float:
    """The cell that `read_cell` turns back into `value`."""
    if value is BLANK or (value in ("", None, (), {}) and value == field.default):
        return ""
    if value is None:
        return "unlimited" if field.default is INHERITED else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return float(value)
    if isinstance(value, str):
        # An unfinished design may hold a broken formula, which a plain cell would not let back in.
        return value if value and _read_back(field, value) == value else Verbatim(value)
    if isinstance(value, dict):
        plain = "; ".join(f"{name} = {stat_text(each)}" for name, each in value.items())
        return plain if _read_back(field, plain) == value else json_cell(value)
    for kind in field.types & _SHORT_FORMS.keys():
        records = list(map(kind.from_data, value))
        plain = "; ".join(map(_SHORT_FORMS[kind][1], records))
        with contextlib.suppress(MalformedError):
            if list(map(kind.from_data, _read_list(field, plain))) == records:
                return plain
        return json_cell(value)
    plain = ("\n" if field.name == "terrain" else ", ").join(map(str, value))
    return plain if _read_back(field, plain) == list(value) else json_cell(value)


def _read_back(field: Field, text: str) -> Any:
    with contextlib.suppress(MalformedError):
        return read_cell(field, text, Numbers())
    return BLANK
