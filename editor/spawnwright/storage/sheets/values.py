"""How each field of an archetype is spelled in a cell, in both directions."""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from spawnwright.engine.formula import FormulaError, check_syntax
from spawnwright.engine.roster.tiers import further_span, span_text
from spawnwright.model.archetype import Abilities, Archetype, Child, Conditions, FloorRange
from spawnwright.model.errors import MalformedError
from spawnwright.model.record import INHERITED, Record
from spawnwright.model.separators import typed_number
from spawnwright.model.text import UNLIMITED_WORDS, number_text, parse_list, tidy
from spawnwright.model.versions import VERSION_1_KEYS
from spawnwright.storage.json_text import read_json
from spawnwright.storage.sheets.escaping import JsonText, Verbatim
from spawnwright.storage.sheets.notations import (
    colour_code,
    dice_mean,
    is_dice,
    is_percentage,
    rarity_weight,
    without_percent,
)
from spawnwright.storage.sheets.numbers import DATE_CAUSE, Numbers, is_date, is_numeric
from spawnwright.storage.sheets.reading.sheet import Cell, Unreadable, cell_text
from spawnwright.storage.sheets.spans import Bounds, read_spans

STATS = "stats."
OWN = "own."
"""Goes before a key of the game's own, which is kept and exported as it is."""
FLOORS = "floors"
"""The column that holds both ends of a range."""
OTHER_KEYS = "other_keys"
"""The column that holds, as JSON, the keys that this version does not know."""
NESTED: dict[str, type[Record]] = {"spawn_conditions": Conditions, "abilities": Abilities}
ABSENT = INHERITED
"""The value of a blank cell: the field is left out, so it inherits or has its default."""

_WHOLE = {
    "tier", "difficulty_level", "spawn_min_floor", "spawn_max_floor", "max_per_run",
    "spawn_conditions.min_player_level", "abilities.crosses_walls", "abilities.leak_cost",
}  # fmt: skip
_DECIMAL = {"spawn_weight", "abilities.grab_time", "abilities.heal_rate", "abilities.heal_radius", "abilities.regen"}
_PLACEHOLDERS = {"", "-", "–", "—", "n/a", "na", "null", "none"}
_UNLIMITED = UNLIMITED_WORDS | {"null", "inf", "infinity", "infinite", "no limit"}
_YES = {"true", "yes", "y", "1", "1.0", "x", "✓", "✔", "on", "wahr", "ja", "vrai", "oui", "verdadero", "sí"}
_NO = {"false", "no", "n", "0", "0.0", "off", "falsch", "nein", "faux", "non", "falso", *_PLACEHOLDERS}
# A negative in brackets, and a span such as 3-5, would pass as formulas with quite another value.
_NOT_MEANT_AS_FORMULA = re.compile(r"\([\d.,]+\)|[\d.,]+ ?- ?[\d.,]+")
_RANGE = re.compile(r"(\d{1,9})(?: ?(\+)| ?[-–] ?(\d{1,9}))?(?: ?[x×*] ?([\d.,e+-]+))?(?: ([a-z]+))?")
_CHILD = re.compile(r"(?P<archetype>.+?)(?: [x×*] ?(?P<count>\d{1,9}))?")
_CHILD_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9})(?: ?[x×*])? (?![x×*] ?\d+$)(?P<archetype>.+)")


def holds_numbers(field: str) -> bool:
    return field in _WHOLE or field in _DECIMAL or field.startswith(STATS)


def is_placeholder(cell: Cell) -> bool:
    """Whether it is what people put in a column of numbers to say "nothing here"."""
    return type(cell) is str and cell.casefold() in _PLACEHOLDERS


def is_unlimited(text: str) -> bool:
    return text.casefold() in _UNLIMITED


@lru_cache(maxsize=1024)
def is_formula(text: str) -> bool:
    if is_numeric(text) or is_date(text) or _NOT_MEANT_AS_FORMULA.fullmatch(text):
        return False
    try:
        check_syntax(text)
    except FormulaError:
        return False
    return True


def read_value(field: str, cell: Cell, numbers: Numbers) -> Any:
    """The value that a cell gives a field, still to be validated by the model."""
    if cell == "":
        return ABSENT
    if isinstance(cell, Unreadable):
        raise MalformedError(f"'{cell.text[:40]}' {cell.cause}")
    if isinstance(cell, JsonText):
        if not field.startswith(OWN) and cell in ("null", '""'):
            return ABSENT
        if field.startswith(OWN):
            return _json(cell)
        if field != "colour" and cell.startswith(("[", "{")):
            raise MalformedError(f"'{cell[:40]}' is not a value that this field can hold")
    if field == FLOORS:
        return ABSENT if is_placeholder(cell) else _spans(cell_text(cell))
    if not holds_numbers(field):
        return _READERS.get(field, str)(cell_text(cell))
    if isinstance(cell, str):
        if field == "spawn_max_floor":
            if is_unlimited(cell):
                return None
            if is_placeholder(cell):
                raise MalformedError(f"'{cell}' is unclear; write unlimited, or leave it blank to inherit")
        if is_placeholder(cell):
            return ABSENT
        if field == "spawn_weight" and (weight := rarity_weight(cell)):
            return weight
        if is_percentage(cell) and field not in _WHOLE:
            return tidy(numbers.read(without_percent(cell)) / 100)
        if field.startswith(STATS):
            if is_dice(cell):
                return dice_mean(cell)
            if isinstance(cell, Verbatim) or is_formula(cell):
                return str(cell)
            if _NOT_MEANT_AS_FORMULA.fullmatch(cell):
                raise MalformedError(f"'{cell[:40]}' is unclear; write one plain number, or a formula in n")
            if not is_numeric(cell) and not is_date(cell):
                raise MalformedError(f"'{cell[:40]}' is neither a number nor a formula in n")
        cell = numbers.read(cell)
    return int(cell) if field in _WHOLE and cell.is_integer() else cell


def _spans(text: str) -> list[Bounds]:
    if is_date(text):
        raise MalformedError(f"'{text[:40]}' {DATE_CAUSE}")
    return read_spans(text)


def is_switch(cell: Cell) -> bool:
    return cell_text(cell).casefold() in _YES | _NO


def read_unique(cell: Cell) -> Any:
    """The max per run that a yes or a no stands for."""
    return 1 if _switch(cell_text(cell)) else ABSENT


def _switch(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise MalformedError(f"must be yes or no, not '{text[:40]}'")
    return text.casefold() in _YES


def _json(text: str) -> Any:
    return read_json(text.encode("utf-8", "backslashreplace"))


def _ranges(text: str) -> tuple[FloorRange, ...]:
    if text.startswith("["):
        return tuple(map(FloorRange.from_data, _json(text)))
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
        ranges.append(FloorRange.from_data({key: value for key, value in data.items() if value is not None}))
    return tuple(ranges)


def _children(text: str) -> tuple[Child, ...]:
    if text.startswith("["):
        return tuple(map(Child.from_data, _json(text)))
    children = []
    for part in map(str.strip, re.split(r"[;|,\n]", text)):
        match = _CHILD_COUNT_FIRST.fullmatch(part) or _CHILD.fullmatch(part)
        if match and not is_placeholder(part):
            children.append(Child.from_data({"archetype": match["archetype"], "count": int(match["count"] or 1)}))
    return tuple(children)


def _other_keys(text: str) -> dict[str, Any]:
    keys = _json(text)
    if not isinstance(keys, dict) or not all(isinstance(keys.get(name, {}), dict) for name in NESTED):
        raise MalformedError('must be a JSON object, such as {"sprite": "rat.png"}')
    # A later field's name may be a studio's own key, which a roster written before that field holds here.
    known = [key for key in keys if key in VERSION_1_KEYS[Archetype.__name__] and key not in NESTED]
    for name, record in NESTED.items():
        known += [key for key in keys.get(name, {}) if key in VERSION_1_KEYS[record.__name__]]
    if known:
        raise MalformedError(f"'{known[0]}' belongs in a column of its own")
    return keys


_READERS: dict[str, Callable[[str], Any]] = {
    "spawn_shape": str.casefold,
    "more_ranges": _ranges,
    "tags": parse_list,
    "wanderer_only": _switch,
    "abilities.flies": _switch,
    "abilities.children": _children,
    "colour": colour_code,
    OTHER_KEYS: _other_keys,
}


def value_of(archetype: Archetype, field: str, *, defaults: bool = False) -> Any:
    """A field's value. One that was left out is `ABSENT`, or with `defaults` what it then has."""
    if field == OTHER_KEYS:
        nested = {name: keys for name in NESTED if (keys := getattr(archetype, name).unknown_keys)}
        return archetype.unknown_keys | nested or ABSENT
    owner, _, name = field.partition(".")
    if field.startswith(OWN):
        return archetype.unknown_keys.get(name, ABSENT)
    if owner == "stats":
        return archetype.stats.get(name, ABSENT)
    record, name = (getattr(archetype, owner), name) if name else (archetype, owner)
    return getattr(record, name) if defaults or name in record.model_fields_set else ABSENT


def with_values(archetype: Archetype | None, values: dict[str, Any]) -> Archetype:
    if archetype and OTHER_KEYS in values:
        nested = {owner: getattr(archetype, owner).with_unknown_keys({}) for owner in NESTED}
        archetype = archetype.changed(**nested).with_unknown_keys({})
    data = archetype.to_data() if archetype else {}
    own = {field.removeprefix(OWN): value for field, value in values.items() if field.startswith(OWN)}
    for field, value in values.items():
        if field.startswith(OWN):
            continue
        owner, _, name = field.partition(".")
        if value is ABSENT:
            (data.get(owner, {}) if name else data).pop(name or owner, None)
        elif field == OTHER_KEYS:
            data |= Archetype.stored_keys({key: item for key, item in value.items() if key not in NESTED})
            for nested_owner, kind in NESTED.items():
                data[nested_owner] = data.get(nested_owner, {}) | kind.stored_keys(value.get(nested_owner, {}))
        elif name:
            data.setdefault(owner, {})[name] = value
        else:
            data[field] = value
    for owner in (*NESTED, "stats"):
        if data.get(owner) == {}:
            del data[owner]
    result = Archetype.from_data(data)
    if not own:
        return result
    return result.with_unknown_keys(
        {key: item for key, item in (result.unknown_keys | own).items() if item is not ABSENT}
    )


def write_value(field: str, value: Any) -> str | float:
    """The cell that `read_value` turns back into `value`."""
    if value is None and field == "spawn_max_floor":
        return "unlimited"
    if field.startswith(OWN) and value is not ABSENT and not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if value is None or value is ABSENT:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return float(value)
    if field == "tags":
        return ", ".join(value)
    if field == "more_ranges":
        if any(each.unknown_keys for each in value):
            return json.dumps([each.to_data() for each in value], ensure_ascii=False)
        return "; ".join(map(_range_text, value))
    if field == "icon" and is_numeric(value):
        return Verbatim(value)  # or its column would be taken for a stat
    if field == "abilities.children":
        return _children_text(value)
    if field == OTHER_KEYS:
        return json.dumps(value, ensure_ascii=False)
    # An unfinished design may hold a broken formula, which a plain cell would not let back in.
    return Verbatim(value) if field.startswith(STATS) and not is_formula(value) else str(value)


def _children_text(children: tuple[Child, ...]) -> str:
    if any(child.unknown_keys or not re.fullmatch(r"[\w.-]+", child.archetype) for child in children):
        return json.dumps([child.to_data() for child in children], ensure_ascii=False)
    return "; ".join(f"{child.archetype} x{child.count}" for child in children)


def _range_text(further: FloorRange) -> str:
    # The weight is always written, because a spreadsheet would make a date of a bare 5-6.
    floors = span_text(further_span(further)).replace("–", "-")
    return f"{floors} x{number_text(further.weight)} {further.shape}".removesuffix(" flat")
