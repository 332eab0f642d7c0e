"""Values that change in steps, as a designer types them: `15 from 3, 30 from 5, 60 from 7`."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from spawnwright.model.errors import MalformedError
from spawnwright.model.separators import typed_number
from spawnwright.model.text import number_text

_FROM = re.compile(r"(?<![^\W\d])from(?:\s+floors?)?(?![^\W\d])", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:[\s,;]|\band\b)+", re.IGNORECASE)
_UNCLEAR_COMMA = re.compile(r"\s*(\d+),(\d+)")
_HOW = "write steps like 15 from 3, 30 from 5, with a point for decimals"


class FloorStep(NamedTuple):
    """A value that holds from this floor until the next step. Before the first step the value is 0."""

    floor: int
    value: float


FloorSteps = tuple[FloorStep, ...]


def has_steps(text: str) -> bool:
    return _FROM.search(text) is not None


def _floors_and_values(text: str) -> Iterable[tuple[str, str]]:
    head, *rest = (list(filter(None, _BETWEEN.split(part))) for part in _FROM.split(text))
    if len(rest) == 1 and len(head) == len(rest[0]) > 0:  # 15, 30 and 60 from 3, 5 and 7
        return zip(rest[0], head, strict=True)
    if len(head) not in (1, 2) or [len(part) for part in rest] != [2] * (len(rest) - 1) + [1]:
        raise MalformedError(_HOW)
    floors = [part[0] for part in rest]
    values = head + [part[1] for part in rest[:-1]]
    return zip(["1", *floors] if len(head) == 2 else floors, values, strict=True)


def parse_steps(text: str) -> FloorSteps:
    """A first value without a floor holds from floor 1."""
    if comma := _UNCLEAR_COMMA.match(text):
        whole, part = comma.groups()
        raise MalformedError(f"'{whole},{part}' could be one number or two; write {whole}.{part} or {whole}, {part}")
    steps = []
    for floor, value in _floors_and_values(text):
        if not re.fullmatch(r"-?\d{1,9}", floor):
            raise MalformedError(f"'{floor[:40]}' is not a floor; {_HOW}")
        steps.append(FloorStep(int(floor), typed_number(value)))
    for earlier, later in pairwise(steps):
        if later.floor <= earlier.floor:
            raise MalformedError(f"each step must start after the last, but {later.floor} follows {earlier.floor}")
    return tuple(steps)


def steps_text(steps: FloorSteps) -> str:
    texts = [f"{number_text(value)} from {floor}" for floor, value in steps]
    if steps[0].floor == 1:
        texts[0] = number_text(steps[0].value)
    return ", ".join(texts)


def steps_through(values: Iterable[float]) -> FloorSteps:
    """From the value on each floor, starting with floor 1."""
    steps: list[FloorStep] = []
    for floor, value in enumerate(values, 1):
        if not steps or value != steps[-1].value:
            steps.append(FloorStep(floor, value))
    return tuple(steps)
