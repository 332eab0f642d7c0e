"""How a whole level goes for one player, in few enough figures to keep for every level, mode and player."""

from collections import OrderedDict, deque
from dataclasses import dataclass
from statistics import geometric_mean
from threading import Lock
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from spawnwright.analysis.siege.batch import rate_text
from spawnwright.analysis.siege.headroom import Headroom
from spawnwright.analysis.siege.makeup import makeup_of
from spawnwright.analysis.siege.measurement import measure, reach_of, what_is_played
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model.errors import DesignError
from spawnwright.model.nights import Draw, Spawn
from spawnwright.model.project import Project

_VERSIONS_KEPT = 3
_MOST_KEPT = 5000
_NEARLY_SURE = 0.9
_CLEARLY = 1.05
"""The least ratio of two headrooms that is worth a word."""

Kept = TypeVar("Kept")


class Attempt(NamedTuple):
    """The ids of a level, a mode and a player."""

    level: str
    mode: str
    player: str


@dataclass(frozen=True)
class Outcome:
    finish_rate: float
    finish_interval: tuple[float, float]
    hearts_lost: float
    """The mean over the level. A run loses no more hearts than it has."""
    headroom: list[Headroom]
    """From night 1."""
    basis: str
    note: str
    """Says so if only the first nights were measured."""
    hearts_carry: bool = False

    @property
    def finish_text(self) -> str:
        return rate_text(self.finish_rate, self.finish_interval)

    @property
    def hardest(self) -> Headroom:
        return min(self.headroom, key=lambda night: night.value)


Result = Outcome | str
"""The text says why there is no outcome."""


class _Memory(Generic[Kept]):
    """The newest few answers under each name, each with all that it rests on."""

    def __init__(self) -> None:
        self._by_name: OrderedDict[tuple[str, ...], deque[tuple[list[object], Kept]]] = OrderedDict()
        self._lock = Lock()

    def recall(self, name: tuple[str, ...], inputs: list[object]) -> Kept | None:
        with self._lock:
            return next((kept for known, kept in self._by_name.get(name, ()) if known == inputs), None)

    def keep(self, name: tuple[str, ...], inputs: list[object], kept: Kept) -> Kept:
        with self._lock:
            self._by_name.setdefault(name, deque(maxlen=_VERSIONS_KEPT)).append((inputs, kept))
            if len(self._by_name) > _MOST_KEPT:
                self._by_name.popitem(last=False)
        return kept


_results: _Memory[Result] = _Memory()
_enemies: _Memory[list[str]] = _Memory()


def inputs_of(project: Project) -> list[object]:
    """What a level's figures rest on. An enemy that never comes in it is no part of that."""
    steps = [step for _, step in project.steps()]
    inputs = what_is_played(project)
    if any(isinstance(step, Draw) for step in steps):
        return inputs
    coming = set(with_descendants(project, (step.spawn for step in steps if isinstance(step, Spawn))))
    archetypes = [archetype for archetype in project.archetypes if archetype.id in coming]
    return [archetypes, *(each for each in inputs if each is not project.archetypes)]


def enemies_of(project: Project, inputs: list[object], progress: Progress) -> list[str]:
    """The ids of those who come in a level, children too, in order of first appearance."""
    known = _enemies.recall(project.ids, inputs)
    if known is None:
        known = _enemies.keep(project.ids, inputs, with_descendants(project, makeup_of(project, progress).archetypes))
    return known


def known_result(attempt: Attempt, inputs: list[object]) -> Result | None:
    return _results.recall(attempt, inputs)


def _played(project: Project, player_id: str, progress: Progress) -> Result:
    reach = reach_of(project, progress)
    if reach.fault or not reach.last_night:
        return reach.fault or "The level has no nights."
    try:
        measured = measure(project, find_player(project, player_id), reach.nights, progress=progress)
    except DesignError as error:
        return str(error)
    batch = measured.batch
    carry = project.siege.hearts_carry
    headroom = [measured.headroom[number] for number in reach.nights]
    return Outcome(
        batch.finish_rate, batch.finish_interval, batch.hearts_lost, headroom, batch.basis, reach.note, carry
    )


def result_of(project: Project, player_id: str, progress: Progress | None = None) -> Result:
    attempt = Attempt(*project.ids, player_id)
    inputs = inputs_of(project)
    return known_result(attempt, inputs) or _results.keep(
        attempt, inputs, _played(project, player_id, progress or Progress())
    )


def _is_above(one: tuple[float, float], other: tuple[float, float]) -> bool:
    return min(one) > max(other)


def _has_more_room(one: Headroom, other: Headroom) -> bool:
    return one.value > _CLEARLY * other.value and _is_above(one.interval, other.interval)


def why_easier(one: Outcome, other: Outcome) -> str:
    """What shows, beyond the luck of the runs, that one is easier. Empty if nothing does.

    The chance of finishing decides. Where both are nearly always finished, or nearly never, the hardest night does.
    """
    if one.note or other.note:
        return ""
    if _is_above(one.finish_interval, other.finish_interval):
        return f"finishes it in {one.finish_text} of runs, against {other.finish_text}"
    rates = (one.finish_rate, other.finish_rate)
    are_alike = min(rates) >= _NEARLY_SURE or max(rates) <= 1 - _NEARLY_SURE
    is_finished_less = _is_above(other.finish_interval, one.finish_interval)
    if are_alike and not is_finished_less and _has_more_room(one.hardest, other.hardest):
        return f"has a headroom of {one.hardest.text} on its hardest night, against {other.hardest.text}"
    return ""


class Shift(NamedTuple):
    """What edits did to an outcome, beyond the luck of the runs."""

    finish: float
    """The change in the chance of finishing, or 0."""
    nights: list[int]
    """The numbers of those whose headroom has moved."""
    headroom: float
    """The mean ratio of their headroom to what it was, or 1."""

    @property
    def direction(self) -> int:
        """1 for easier, -1 for harder, and 0 for about the same."""
        return int(np.sign(self.finish or self.headroom - 1))


def shift_between(before: Outcome, after: Outcome) -> Shift:
    intervals = (before.finish_interval, after.finish_interval)
    finish = after.finish_rate - before.finish_rate if _is_above(*intervals) or _is_above(*intervals[::-1]) else 0.0
    # Once nights are added or deleted, a number no longer names the same night.
    pairs = zip(before.headroom, after.headroom, strict=True) if len(before.headroom) == len(after.headroom) else ()
    ratios = {
        new.number: new.value / old.value for old, new in pairs if _has_more_room(old, new) or _has_more_room(new, old)
    }
    return Shift(finish, list(ratios), geometric_mean(ratios.values()) if ratios else 1.0)
