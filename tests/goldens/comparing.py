"""Holding today's answer against a recorded one.

An object may gain keys, at any depth. A list may not change, so a mapping that must not grow is given as pairs.
A long answer is recorded as its keys, its beginning and a digest.
"""

import dataclasses
import hashlib
import json
from enum import Enum

from pydantic import BaseModel

_LONGEST_IN_FULL = 700
_BEGINNING = 120


def plain(value):
    """JSON data, with numbers to ten digits so that the order of a sum does not matter."""
    if isinstance(value, BaseModel):
        return plain({name: getattr(value, name) for name in type(value).model_fields})
    if dataclasses.is_dataclass(value):
        return plain({field.name: getattr(value, field.name) for field in dataclasses.fields(value)})
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, float):
        rounded = float(f"{value:.10g}")
        return int(rounded) if rounded.is_integer() else rounded
    return value


def _keys(data, found):
    """Adds the tree of keys in `data` to `found`. The items of a list share one tree."""
    if isinstance(data, dict):
        for key, item in data.items():
            _keys(item, found.setdefault(key, {}))
    elif isinstance(data, list):
        for item in data:
            _keys(item, found)
    return found


def _only(keys, value):
    """`value` as a program that knows only these keys and attributes sees it."""
    if isinstance(value, list | tuple):
        return [_only(keys, item) for item in value]
    if isinstance(value, dict):
        return {str(key): _only(keys[str(key)], item) for key, item in value.items() if str(key) in keys}
    if isinstance(value, BaseModel) or dataclasses.is_dataclass(value):
        return {name: _only(keys[name], getattr(value, name)) for name in keys if hasattr(value, name)}
    return plain(value)


def _digested(data, keys):
    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return {"begins": text[:_BEGINNING], "digest": hashlib.sha256(text.encode()).hexdigest()[:16], "keys": keys}


def recording_of(answer):
    data = plain(answer)
    if len(json.dumps(data)) <= _LONGEST_IN_FULL:
        return {"is": data}
    return _digested(data, _keys(data, {}))


def seen_as(recording, answer):
    """Equals `recording` if the answer is the recorded one, but for keys that it has gained."""
    if "is" in recording:
        return {"is": _only(_keys(recording["is"], {}), answer)}
    return _digested(_only(recording["keys"], answer), recording["keys"])
