"""Floors written in one cell: 2, 1-3, 4+."""

import re
from typing import NamedTuple

from spawnwright.model.errors import MalformedError


class Bounds(NamedTuple):
    first: int
    last: int | None
    """None is unlimited."""


_FLOOR = r"(?:[bdfl]:? ?)?(\d{1,9})(?:\.0)?f?"
_TO = r" ?(?:[-–—~～]|\.{2,3}|…|to|bis|à) ?"
_FROM = "from|ab|dès|desde|от"
_CLOSED = re.compile(rf"{_FLOOR}(?:{_TO}{_FLOOR})?")
_ENDLESS = re.compile(rf"{_FLOOR}(?: ?\+|{_TO}(?:∞|inf|unlimited|end)?| and (?:up|deeper))|(?:>=|≥|{_FROM}) ?{_FLOOR}")
_UP_TO = re.compile(rf"(?:<=|≤|up to) ?{_FLOOR}")


def read_span(text: str) -> Bounds:
    words = " ".join(text.casefold().split())
    if words in ("all", "any", "*"):
        return Bounds(1, None)
    if endless := _ENDLESS.fullmatch(words):
        return Bounds(int(endless[1] or endless[2]), None)
    if up_to := _UP_TO.fullmatch(words):
        return Bounds(1, int(up_to[1]))
    if closed := _CLOSED.fullmatch(words):
        return Bounds(int(closed[1]), int(closed[2] or closed[1]))
    raise MalformedError(f"'{text[:40]}' is not a range; write 2, 1-3 or 4+")


def read_spans(text: str) -> list[Bounds]:
    return [read_span(part) for part in re.split(r"[;,|\n]", text.rstrip(";,|"))]


def is_spans(text: str) -> bool:
    try:
        read_spans(text)
    except MalformedError:
        return False
    return True
