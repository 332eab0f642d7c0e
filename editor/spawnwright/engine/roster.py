"""The roster as arrays, so that a whole table of odds is a few vector operations."""

from collections import deque
from collections.abc import Callable, Hashable
from operator import is_
from typing import Any, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.tables.depth_roll import Rolls
from spawnwright.engine.tiers import Span, difficulty_of, spans_of
from spawnwright.model.archetype import Archetype, Shape
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.text import suggestion

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
T = TypeVar("T")

_SHAPES = {shape: code for code, shape in enumerate(get_args(Shape))}
_FIELDS = np.dtype([("difficulty", "i8"), ("tier", "i8"), ("first_floor", "i8"), ("weight", "f8")])
_MOST_MEMOS = 256


def span_weights(spans: list[Span], floors: NDArray[np.int64]) -> Floats:
    """Weight × shape of each span (columns) on each floor (rows)."""
    listed = [(a, np.inf, w, 0) if b is None else (a, b, w, _SHAPES[shape]) for a, b, w, shape in spans]
    first, last, weight, shape = np.array(listed, dtype=float).reshape(-1, 4).T
    rows, columns = np.nonzero((floors[:, None] >= first) & (floors[:, None] <= last))
    factor = np.ones(len(rows))
    shaped = np.flatnonzero(shape[columns])
    f, a, b = floors[rows[shaped]], first[columns[shaped]], last[columns[shaped]]
    s, x = b - a, np.abs(a + b - 2 * f)
    rise, fall, peak = (f - a + 1) / (s + 1), (b - f + 1) / (s + 1), (s + 2 - x) / (s + 2)
    hill = np.where(s == 0, 1, (2 * s - x) / np.maximum(2 * s, 1))
    factor[shaped] = np.choose(shape[columns[shaped]].astype(int) - 1, (rise, fall, peak, hill))
    weights = np.zeros((len(floors), len(spans)))
    weights[rows, columns] = weight[columns] * factor
    return weights


def _weights(spans: list[list[Span]], floors: NDArray[np.int64]) -> Floats:
    weights = span_weights([own[0] for own in spans], floors)
    owners = [index for index, own in enumerate(spans) for _ in own[1:]]
    np.add.at(weights.T, owners, span_weights([span for own in spans for span in own[1:]], floors).T)
    return weights


class Roster:
    """Arrays in roster order. Made from the previous roster where few archetypes differ."""

    def __init__(self, project: Project, previous: "Roster | None") -> None:
        self.archetypes = archetypes = project.archetypes
        self.tiers = project.tiers
        self.depth = Rolls(project.out_of_depth, (), project.floors, project.floors).deepest
        self._masks: dict[Hashable, tuple[Callable[[Archetype], bool], Mask]] = {}
        stale = self._reuse(previous) if previous and self._same_rules(previous) else self._start_empty()
        fresh = [archetypes[index] for index in stale]
        spans = [spans_of(project, archetype) for archetype in fresh]
        for index, own in zip(stale, spans, strict=True):
            self.spans[index] = own
        self.fields[stale] = [
            (
                difficulty_of(project, archetype),
                -1 if archetype.tier is None else archetype.tier,
                own[0][0],
                own[0][2],
            )
            for archetype, own in zip(fresh, spans, strict=True)
        ]
        self._weights[:, stale] = _weights(spans, np.arange(1, self.depth + 1))
        for test, mask in self._masks.values():
            mask[stale] = [test(archetype) for archetype in fresh]

    def _same_rules(self, other: "Roster") -> bool:
        return self.tiers is other.tiers and self.depth == other.depth and bool(other.archetypes)

    def _start_empty(self) -> list[int]:
        count = len(self.archetypes)
        self.index = {archetype.id: index for index, archetype in enumerate(self.archetypes)}
        self.spans: list[list[Span]] = [[]] * count
        self.fields = np.zeros(count, _FIELDS)
        self._weights = np.zeros((self.depth, count))
        return list(range(count))

    def _reuse(self, previous: "Roster") -> list[int]:
        """Copy what belongs to unchanged archetypes, and return the indices of the others."""
        old, new = previous.archetypes, self.archetypes
        if len(old) == len(new):
            stale = np.flatnonzero(~np.fromiter(map(is_, old, new), bool, len(new))).tolist()
        if len(old) == len(new) and all(old[index].id == new[index].id for index in stale):
            self.index, self.spans, sources = previous.index, previous.spans.copy(), np.arange(len(new))
            self._weights = previous._weights.copy()
        else:
            self.index = {archetype.id: index for index, archetype in enumerate(new)}
            found = [previous.index.get(archetype_id, 0) for archetype_id in self.index]
            stale = [index for index, source in enumerate(found) if old[source] is not new[index]]
            self.spans, sources = [previous.spans[source] for source in found], np.array(found, dtype=int)
            self._weights = previous._weights.take(sources, axis=1)
        self.fields = previous.fields[sources]
        self._masks = {key: (test, mask[sources]) for key, (test, mask) in previous._masks.copy().items()}
        return stale

    def weights(self, first: int, last: int) -> Floats:
        """Weight before bonuses on floors `first` to `last` (rows) of each archetype (columns). Read only."""
        if last <= self.depth:
            return self._weights[first - 1 : last]
        return _weights(self.spans, np.arange(first, last + 1))

    def where(self, key: Hashable, test: Callable[[Archetype], bool]) -> Mask:
        """Which archetypes pass `test`, which `key` must identify. Read only."""
        known = self._masks.get(key)
        if known is None:
            if len(self._masks) > _MOST_MEMOS:
                self._masks.clear()
            known = self._masks[key] = (
                test,
                np.fromiter(map(test, self.archetypes), bool, len(self.archetypes)),
            )
        return known[1]

    def tagged(self, tag: str) -> Mask:
        return self.where(("tag", tag), lambda archetype: tag in archetype.tags)

    def get(self, archetype_id: str) -> Archetype | None:
        index = self.index.get(archetype_id)
        return None if index is None else self.archetypes[index]

    def require(self, archetype_id: str) -> Archetype:
        archetype = self.get(archetype_id)
        if archetype is None:
            raise DesignError(f"There is no archetype '{archetype_id}'.{suggestion(archetype_id, self.index)}")
        return archetype


# Projects never change, so answers can be kept. Only the newest few are, or undo history would hold them all.
_recent: deque[tuple[Project, Roster, dict[Hashable, Any]]] = deque(maxlen=3)


def _entry(project: Project) -> tuple[Project, Roster, dict[Hashable, Any]]:
    recent = tuple(_recent)
    for entry in recent:
        if entry[0] is project:
            return entry
    same = (
        roster
        for other, roster, _ in recent
        if other.archetypes is project.archetypes
        and other.tiers is project.tiers
        and (other.floors, other.out_of_depth) == (project.floors, project.out_of_depth)
    )
    entry = project, next(same, None) or Roster(project, recent[0][1] if recent else None), {}
    _recent.appendleft(entry)
    return entry


def roster_of(project: Project) -> Roster:
    return _entry(project)[1]


def remembered(project: Project, work: Callable[..., T], *arguments: Hashable) -> T:
    """`work(project, *arguments)`, worked out once for a recent project."""
    memos, key = _entry(project)[2], (work, arguments)
    answer: T | None = memos.get(key)
    if answer is None:
        if len(memos) > _MOST_MEMOS:
            memos.clear()
        answer = memos[key] = work(project, *arguments)
    return answer
