"""The base of every record, and the kinds of value that records hold."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import compress
from operator import is_not
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StringConstraints,
)

from spawnwright.model import limits
from spawnwright.model.errors import validated
from spawnwright.model.text import number_text, parse_stat

Place = tuple[str | int, ...]
"""Where a record or list stands in a project: `("nights", 1, "groups", 0)`."""

Tile = tuple[int, int]

OWN_KEYS = "own_keys"
"""The key, in any record, that holds a studio's keys whose names a field has taken."""


class Inherited(Enum):
    """Marks a field that is absent where null has a meaning of its own."""

    FROM_TIER = "from tier"


INHERITED = Inherited.FROM_TIER


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {str(value).lower()}")
    return value


def _one_line(name: str) -> str:
    if not name.isprintable():
        raise ValueError(f"must not hold line breaks, tabs or invisible characters, as {name!r} does")
    return name


def _no_separator(tag: str) -> str:
    if re.search(r"[,;|]", tag):
        raise ValueError(f"'{tag}' holds a comma, semicolon or bar; these separate tags, so a tag cannot hold one")
    return tag


def _colour(text: str) -> str:
    if css := re.fullmatch(r"rgba?\((\d{1,3}),(\d{1,3}),(\d{1,3})(?:,([01]|0?\.\d+|1\.0))?\)", text.replace(" ", "")):
        channels = [int(css[i]) for i in (1, 2, 3)] + ([round(float(css[4]) * 255)] if css[4] else [])
        if max(channels) <= 255:
            return "#" + bytes(channels).hex()
    if not re.fullmatch(r"#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})", text):
        raise ValueError(f"must be a colour such as #ff4, #44ff44 or #dcdcff99, not {text[:40]!r}")
    return text


def _stat(value: Any) -> float | str:
    if isinstance(value, str):
        if len(value) > limits.FORMULA_LENGTH:
            raise ValueError(f"is longer than the limit of {limits.FORMULA_LENGTH} characters")
        value = parse_stat(value)
        if value and isinstance(value, str):
            return value
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError("must be a number or a formula in n")
    if abs(value) > limits.NUMBER or math.isnan(value):
        raise ValueError(f"must be a finite number within ±{limits.NUMBER:,}")
    return float(value)


def _formula(value: Any) -> str:
    stat = _stat(value)
    return stat if isinstance(stat, str) else number_text(stat)


def _tally(value: Any) -> int | str:
    stat = _stat(value)
    if isinstance(stat, str):
        return stat
    if stat < 0:
        raise ValueError(f"must be 0 or more, not {number_text(stat)}")
    return int(stat) if stat.is_integer() else number_text(stat)


def or_formula(kind: type[float], low: float, high: float) -> BeforeValidator:
    """For a field that holds a number of this kind and within these bounds, or a formula in n."""

    def check(value: Any) -> float | str:
        stat = _stat(value)
        if isinstance(stat, str):
            return stat
        if stat < low:
            raise ValueError(f"must be {number_text(low)} or more, not {number_text(stat)}")
        if stat > high:
            raise ValueError(f"must be {number_text(high)} or less, not {number_text(stat)}")
        if kind is int and not stat.is_integer():
            raise ValueError(f"must be a whole number, not {number_text(stat)}")
        return kind(stat)

    return BeforeValidator(check, json_schema_input_type=Annotated[kind, Field(ge=low, le=high)] | str)


def _plain_json(value: Any) -> Any:
    try:
        json.dumps(value, allow_nan=False)
    except (ValueError, TypeError):
        raise ValueError("must hold only plain JSON with finite numbers") from None
    return value


NUMERIC = BeforeValidator(_not_boolean)
Amount = Annotated[float, Field(ge=0, le=limits.NUMBER), NUMERIC]
Chance = Annotated[float, Field(ge=0, le=1), NUMERIC]
Seconds = Annotated[float, Field(ge=0, le=limits.NIGHT_SECONDS), NUMERIC]
# For a field with bounds of its own: those of the other types would override the ones given to `about`.
Integer = Annotated[int, NUMERIC]
Number = Annotated[float, NUMERIC]
Whole = Annotated[int, Field(ge=0, le=limits.NUMBER), NUMERIC]
Count = Annotated[int, Field(ge=1, le=limits.NUMBER), NUMERIC]
Heads = Annotated[int, Field(ge=0, le=1000), NUMERIC]
Floor = Annotated[int, Field(ge=1, le=limits.DEEPEST_FLOOR), NUMERIC]
Id = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), AfterValidator(_one_line)]
TagName = Annotated[Id, AfterValidator(_no_separator)]
Tags = Annotated[tuple[TagName, ...], AfterValidator(lambda tags: tuple(dict.fromkeys(tags)))]
Colour = Annotated[str, AfterValidator(_colour)]
Stat = Annotated[Any, PlainValidator(_stat, json_schema_input_type=float | str)]
Formula = Annotated[str, BeforeValidator(_formula, json_schema_input_type=float | str)]
Tally = Annotated[int | str, BeforeValidator(_tally, json_schema_input_type=Annotated[float, Field(ge=0)] | str)]
"""How many: a whole number, or a formula in n that is rounded down."""
Icon = Annotated[str, StringConstraints(strip_whitespace=True, max_length=400), AfterValidator(_one_line)]


def about(default: Any, title: str, description: str, unit: str = "", **constraints: Any) -> Any:
    """Declare a field. Its words become the label, the tooltip, the schema and the manual's reference."""
    extra: Any = {"x-unit": unit} if unit else None
    return Field(default, title=title, description=description, json_schema_extra=extra, **constraints)


def places_replaced(old: Sequence[object], new: Sequence[object]) -> list[int]:
    """Where two lists of one length hold different objects. An edit shares all that it leaves alone."""
    return list(compress(range(len(old)), map(is_not, old, new)))


def refuse_repeats(names: Iterable[object], what: str) -> None:
    listed = list(names)
    if len(set(listed)) < len(listed):
        name = next(name for name, count in Counter(listed).items() if count > 1)
        first = listed.index(name)
        raise ValueError(f"duplicate {what} '{name}', at [{first}] and [{listed.index(name, first + 1)}]")


class Record(BaseModel):
    """A frozen piece of a project. Keys that this version does not know are kept."""

    model_config = ConfigDict(frozen=True, extra="allow", allow_inf_nan=False, defer_build=True)
    __pydantic_extra__: dict[str, Annotated[Any, AfterValidator(_plain_json)]] = Field(init=False)

    RESERVED_KEYS: ClassVar[tuple[str, ...]] = ()
    """Keys that mean something in the file without being fields of this record."""

    def model_post_init(self, _: Any, /) -> None:
        """Not a validator, which would run again on every record of a list whenever one of them is edited."""
        if not isinstance(self.__pydantic_extra__.get(OWN_KEYS, {}), dict):
            raise ValueError(f"{OWN_KEYS} must be an object")

    @classmethod
    def from_data(cls, data: Any) -> Self:
        return validated(cls, data)

    def _rebuilt(self, data: dict[str, Any]) -> Self:
        """An edited copy of this record."""
        return self.from_data(data)

    def to_data(self) -> dict[str, Any]:
        """What a save writes: only the fields that were given."""
        return self.model_dump(exclude_unset=True)

    @property
    def unknown_keys(self) -> dict[str, Any]:
        """A studio's own keys under their own names, wherever the file keeps them."""
        return self.loose_keys | self.own_keys if OWN_KEYS in self.__pydantic_extra__ else self.__pydantic_extra__

    @property
    def own_keys(self) -> dict[str, Any]:
        """The unknown keys that are kept apart from the fields."""
        keys: dict[str, Any] = self.__pydantic_extra__.get(OWN_KEYS, {})
        return keys

    @property
    def loose_keys(self) -> dict[str, Any]:
        """The unknown keys that stand among the fields."""
        return {key: value for key, value in self.__pydantic_extra__.items() if key != OWN_KEYS}

    @classmethod
    def stored_keys(cls, unknown_keys: dict[str, Any]) -> dict[str, Any]:
        """A studio's keys as a file holds them, so that none is read as a field."""
        taken = {*cls.model_fields, *cls.RESERVED_KEYS, OWN_KEYS}
        apart = {key: value for key, value in unknown_keys.items() if key in taken}
        loose = {key: value for key, value in unknown_keys.items() if key not in apart}
        return loose | {OWN_KEYS: apart} if apart else loose

    def with_key_renamed(self, old: str, new: str | None) -> Self:
        """A copy in which an unknown key has another name, which may be a field's, or is dropped."""
        data = self.given()
        value = data.pop(old)
        return self._rebuilt(data if new is None else data | {new: value})

    def with_unknown_keys(self, unknown_keys: dict[str, Any]) -> Self:
        """A copy with these keys in place of its unknown ones."""
        fields = {name: value for name, value in vars(self).items() if name in self.model_fields_set}
        return self._rebuilt(fields | self.stored_keys(unknown_keys))

    @classmethod
    def unit_of(cls, name: str) -> str:
        """What a field is measured in. A share, whose unit is %, is stored from 0 to 1."""
        extra = cls.model_fields[name].json_schema_extra
        return str(extra["x-unit"]) if isinstance(extra, dict) else ""

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in self.model_fields_set}

    def changed(self, /, **fields: Any) -> Self:
        """A validated copy that shares every untouched value; the record itself if nothing differs."""
        data = self.given() | fields
        known = type(self).model_fields
        for name, value in fields.items():
            # A cleared field leaves the file, where that means the same.
            if name in known and (value is INHERITED or not value) and value == known[name].default:
                del data[name]
        record = self._rebuilt(data)
        untouched = {name: value for name, value in vars(self).items() if name not in fields}
        vars(record).update(untouched)  # validation copies lists, and views compare by identity
        return self if record == self else record
