"""Errors that a designer can act on. Each message names the place and the cause."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails


class SpawnwrightError(Exception):
    """Something that can be explained to the designer without a traceback."""


class MalformedError(SpawnwrightError, ValueError):
    """A value that no project may hold."""


class DesignError(SpawnwrightError):
    """The design, as it stands, has no answer to the question."""


class FileError(SpawnwrightError):
    """A file that cannot be read or written."""


_CAUSES = {
    "greater_than_equal": "must be {ge:,.10g} or more",
    "greater_than": "must be above {gt:,.10g}",
    "less_than_equal": "must be {le:,.10g} or less",
    "finite_number": "must be a finite number",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "int_from_float": "must be a whole number",
    "string_type": "must be text",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
    "tuple_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "literal_error": "must be {expected}",
}
_CAUSES_WITHOUT_VALUE = {
    "missing": "is missing",
    "string_too_short": "must not be empty",
    "string_too_long": "is longer than the limit of {max_length:,} characters",
    "too_long": "has more than the limit of {max_length:,} entries",
    "too_short": "has too few entries; it needs {min_length}",
    "value_error": "{error}",
}
_MOST_SHOWN = 5
_Model = TypeVar("_Model", bound=BaseModel)


def validated(kind: type[_Model], data: Any) -> _Model:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        raise malformed(error, data) from None


def malformed(error: ValidationError, data: Any) -> MalformedError:
    """Restate a validation error of `data` in the designer's terms."""
    details = error.errors(include_url=False)
    # A list whose every entry is malformed is also reported as too short, which only misleads.
    details = [detail for detail in details if detail["type"] != "too_short"] or details
    lines = [": ".join(filter(None, (_place(detail["loc"], data), _cause(detail)))) for detail in details[:_MOST_SHOWN]]
    if len(details) > _MOST_SHOWN:
        lines.append(f"and {len(details) - _MOST_SHOWN:,} more")
    return MalformedError("\n".join(lines))


def _cause(detail: ErrorDetails) -> str:
    kind = detail["type"]
    context = detail.get("ctx", {})
    if kind in _CAUSES:
        value = "null" if detail["input"] is None else repr(detail["input"])[:40].removesuffix(".0")
        return f"{_CAUSES[kind].format(**context)}, not {value}"
    if kind in _CAUSES_WITHOUT_VALUE:
        return _CAUSES_WITHOUT_VALUE[kind].format(**context)
    return detail["msg"]


def _place(location: tuple[int | str, ...], data: Any) -> str:
    place = ""
    for key in location:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list | tuple) and key < len(data) else None
            name = data.get("id") if isinstance(data, dict) else None
            place += f"[{key}] ({name[:40]})" if isinstance(name, str) and name else f"[{key}]"
        elif not key.startswith("<"):  # union tags are no part of the file
            data = data.get(key) if isinstance(data, dict) else None
            place += f".{key}" if place else key
    return place
