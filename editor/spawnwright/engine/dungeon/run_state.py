"""What a run remembers, and how that bears on the spin of a wheel."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from itertools import accumulate
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from spawnwright.engine.dungeon.wheels import Cap, Slot, Wheel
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
    floors: dict[str, Tally] = field(default_factory=dict)
    """How many have come of each archetype that has a `max_per_floor`, by "FLOOR:TABLE". The main table has no id."""
    once: Tally = field(default_factory=dict)
    """The floor that was chosen for each guarantee with `once`, by "POSITION:TABLE"."""

    def to_data(self) -> dict[str, Any]:
        """A copy as plain data, fit for JSON."""
        return {name: tally for name, tally in asdict(self).items() if tally or name in ("met", "bags")}

    @classmethod
    def from_data(cls, data: Any) -> "RunState":
        try:
            return _reader().validate_python(data)
        except ValidationError as error:
            raise malformed(error, data) from None


@cache
def _reader() -> TypeAdapter[RunState]:
    return TypeAdapter(RunState)


class Visit(NamedTuple):
    """A run on one floor of one table."""

    run: RunState
    floor: int
    table: str | None
    past_last: int = 0
    """How far the floor is below the one whose wheels it spins. It has bags of its own all the same."""

    @property
    def key(self) -> str:
        return f"{self.floor}:{self.table or ''}"

    def allows(self, caps: Iterable[Cap]) -> bool:
        for archetype_id, allowed, per_floor in caps:
            met = self.run.floors.get(self.key, {}) if per_floor else self.run.met
            if met.get(archetype_id, 0) > allowed:
                return False
        return True

    def count_heads(self, heads: Iterable[Archetype]) -> None:
        for archetype in heads:
            if archetype.max_per_run:
                self.run.met[archetype.id] = self.run.met.get(archetype.id, 0) + 1
            if archetype.max_per_floor:
                met = self.run.floors.setdefault(self.key, {})
                met[archetype.id] = met.get(archetype.id, 0) + 1


def _is_open(slot: Slot, visit: Visit, known: dict[Wheel, bool]) -> bool:
    """`known` spares a second look at a wheel that is reached by several ways."""
    inner = slot.inner
    if inner is None:
        return visit.allows(slot.caps)
    if inner not in known:
        known[inner] = len(inner.capped) < len(inner.slots) or any(_is_open(each, visit, known) for each in inner.slots)
    return known[inner]


def _open_weights(wheel: Wheel, visit: Visit) -> list[float]:
    """With 0 for the slots that could pass a cap. The wheel's own list where there is none."""
    known: dict[Wheel, bool] = {}
    closed = [index for index in wheel.capped if not _is_open(wheel.slots[index], visit, known)]
    if not closed:
        return wheel.weights
    weights = wheel.weights.copy()
    for index in closed:
        weights[index] = 0.0
    return weights


def open_share(wheel: Wheel, visit: Visit | None) -> float:
    """The share of a wheel's weight that the run has not closed; 1 for a wheel without slots."""
    if visit is None or not wheel.capped:
        return 1.0
    return list(accumulate(_open_weights(wheel, visit)))[-1] / wheel.running_totals[-1]


def _stop(weights: list[float], rng: Random) -> int | None:
    totals = list(accumulate(weights))
    if not totals[-1]:
        return None
    index = weighted_index(rng, totals)
    while not weights[index]:  # only rounding can end past the last open slot
        index -= 1
    return index


def _take_from_bag(wheel: Wheel, copies: list[int], rng: Random, visit: Visit) -> Slot | None:
    full = _open_weights(wheel, visit)
    if not any(full):
        return None
    bag = f"{wheel.floor + visit.past_last}:{wheel.table}"
    taken = visit.run.bags.setdefault(bag, {})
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


def _spin_once(wheel: Wheel, rng: Random, visit: Visit | None) -> Slot | None:
    if not wheel.slots:
        return None
    if visit is not None and wheel.copies:
        return _take_from_bag(wheel, wheel.copies, rng, visit)
    if visit is not None and wheel.capped and (weights := _open_weights(wheel, visit)) is not wheel.weights:
        index = _stop(weights, rng)
        return None if index is None else wheel.slots[index]
    return wheel.slots[weighted_index(rng, wheel.running_totals)]


def spin(wheel: Wheel, rng: Random, visit: Visit | None) -> Slot | None:
    """Uses one number for each wheel spun. None, using no number, if no slot is open. No visit is a first pick."""
    slot = _spin_once(wheel, rng, visit)
    while slot and slot.inner:
        slot = _spin_once(slot.inner, rng, visit)
    return slot
