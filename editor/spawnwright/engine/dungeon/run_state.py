"""What a run remembers, and how that bears on the spin of a wheel."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from spawnwright.engine.dungeon.wheels import Slot, Wheel
from spawnwright.engine.rng import Random, weighted_index
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import malformed

Tally = dict[str, Annotated[int, Field(ge=0)]]


@dataclass
class RunState:
    """What one run of a game remembers from pick to pick. Make one when the run starts."""

    met: Tally = field(default_factory=dict)
    """How many have come of each archetype that has a `max_per_run`."""
    bags: dict[str, Tally] = field(default_factory=dict)
    """The copies taken, by "FLOOR:TABLE" and then by "KIND:ID"."""

    def to_data(self) -> dict[str, Any]:
        """A copy as plain data, fit for JSON."""
        return deepcopy({"met": self.met, "bags": self.bags})

    @classmethod
    def from_data(cls, data: Any) -> "RunState":
        try:
            return TypeAdapter(cls).validate_python(data)
        except ValidationError as error:
            raise malformed(error, data) from None


def count_met(run: RunState, heads: Iterable[Archetype]) -> None:
    for archetype in heads:
        if archetype.max_per_run:
            run.met[archetype.id] = run.met.get(archetype.id, 0) + 1


def _is_open(slot: Slot, run: RunState, known: dict[Wheel, bool]) -> bool:
    """`known` spares a second look at a wheel that is reached by several ways."""
    inner = slot.inner
    if inner is None:
        return all(run.met.get(cap.archetype, 0) <= cap.allowed for cap in slot.caps)
    if inner not in known:
        known[inner] = len(inner.capped) < len(inner.slots) or any(_is_open(each, run, known) for each in inner.slots)
    return known[inner]


def _open_weights(wheel: Wheel, run: RunState) -> list[float]:
    """With 0 for the slots that could pass a `max_per_run`. The wheel's own list where there is none."""
    known: dict[Wheel, bool] = {}
    closed = [index for index in wheel.capped if not _is_open(wheel.slots[index], run, known)]
    if not closed:
        return wheel.weights
    weights = wheel.weights.copy()
    for index in closed:
        weights[index] = 0.0
    return weights


def open_share(wheel: Wheel, run: RunState | None) -> float:
    """The share of a wheel's weight that the run has not closed; 1 for a wheel without slots."""
    if run is None or not wheel.capped:
        return 1.0
    return list(accumulate(_open_weights(wheel, run)))[-1] / wheel.running_totals[-1]


def _stop(weights: list[float], rng: Random) -> int | None:
    totals = list(accumulate(weights))
    if not totals[-1]:
        return None
    index = weighted_index(rng, totals)
    while not weights[index]:  # only rounding can end past the last open slot
        index -= 1
    return index


def _take_from_bag(wheel: Wheel, copies: list[int], rng: Random, run: RunState) -> Slot | None:
    full = _open_weights(wheel, run)
    if not any(full):
        return None
    bag = f"{wheel.floor}:{wheel.table}"
    taken = run.bags.setdefault(bag, {})
    keys = [f"{slot.yields.kind}:{slot.yields.id}" for slot in wheel.slots]
    left = [
        weight - taken.get(key, 0) if weight and taken.get(key, 0) < count else 0.0
        for key, weight, count in zip(keys, full, copies, strict=True)
    ]
    if not any(left):
        taken.clear()
        left = full
    index = _stop(left, rng) or 0
    taken[keys[index]] = taken.get(keys[index], 0) + 1
    return wheel.slots[index]


def _spin_once(wheel: Wheel, rng: Random, run: RunState | None) -> Slot | None:
    if not wheel.slots:
        return None
    if run is not None and wheel.copies:
        return _take_from_bag(wheel, wheel.copies, rng, run)
    if run is not None and wheel.capped and (weights := _open_weights(wheel, run)) is not wheel.weights:
        index = _stop(weights, rng)
        return None if index is None else wheel.slots[index]
    return wheel.slots[weighted_index(rng, wheel.running_totals)]


def spin(wheel: Wheel, rng: Random, run: RunState | None) -> Slot | None:
    """Uses one number for each wheel spun. None, using no number, if no slot is open. No run is a first pick."""
    slot = _spin_once(wheel, rng, run)
    while slot and slot.inner:
        slot = _spin_once(slot.inner, rng, run)
    return slot
