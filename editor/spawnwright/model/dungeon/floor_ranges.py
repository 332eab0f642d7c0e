"""A run of floors as it is typed: 10, 3–6 or 5+."""

import re

from spawnwright.model.errors import MalformedError

_RANGE = re.compile(r"(\d{1,9})\s*(?:(?:[-–—]|to)\s*(\d{1,9})|(\+))?", re.IGNORECASE)


def range_text(first: int, last: int | None) -> str:
    if last is None:
        return f"{first}+"
    return str(first) if first == last else f"{first}–{last}"


def parse_range(text: str) -> tuple[int, int | None]:
    """The first floor and the last, which is None where there is no end."""
    found = _RANGE.fullmatch(text.strip())
    if not found:
        raise MalformedError(f"Write floors as 10, 3-6 or 5+, not '{text.strip()}'")
    first = int(found[1])
    last = None if found[3] else int(found[2] or first)
    if last is not None and last < first:
        raise MalformedError(f"The first floor, {first}, is above the last, {last}")
    return first, last
