"""The roster as arrays, so that a whole table of odds is a few vector operations."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, get_args

import numpy as np
from numpy.typing import DTypeLike, NDArray

from spawnwright.engine.dungeon.tables.depth_roll import Rolls
from spawnwright.engine.roster.tiers import Span, difficulty_of, spans_of
from spawnwright.model.archetype import Archetype, Shape
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.record import places_replaced
from spawnwright.model.text import suggestion

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
T = TypeVar("T")
NamesOf = Callable[[Archetype], Iterable[str]]

_SHAPES = {shape: code for code, shape in enumerate(get_args(Shape))}
_FIELDS = np.dtype([("difficulty", "i8"), ("tier", "i8"), ("first_floor", "i8"), ("weight", "f8")])
_MOST_MEMOS = 256


def _shape_factors(floor: NDArray[np.int64], first: Floats, last: Floats) -> tuple[Floats, ...]:
    """What each shape but flat leaves of the weight, in the order of `Shape`."""
    length = last - first
    off_centre = np.abs(first + last - 2 * floor)  # in half floors
    rise = (floor - first + 1) / (length + 1)
    fall = (last - floor + 1) / (length + 1)
    peak = (length + 2 - off_centre) / (length + 2)
    hill = np.where(length == 0, 1, (2 * length - off_centre) / np.maximum(2 * length, 1))
    return rise, fall, peak, hill


def span_weights(spans: list[Span], floors: NDArray[np.int64]) -> Floats:
    """Weight × shape of each span (columns) on each floor (rows)."""
    listed = [
        (first, np.inf, weight, _SHAPES["flat"]) if last is None else (first, last, weight, _SHAPES[shape])
        for first, last, weight, shape in spans
    ]
    first, last, weight, shape = np.array(listed, dtype=float).reshape(-1, 4).T
    rows, columns = np.nonzero((floors[:, None] >= first) & (floors[:, None] <= last))
    factor = np.ones(len(rows))
    shaped = np.flatnonzero(shape[columns])
    shaped_spans = columns[shaped]
    by_shape = _shape_factors(floors[rows[shaped]], first[shaped_spans], last[shaped_spans])
    factor[shaped] = np.choose(shape[shaped_spans].astype(int) - 1, by_shape)
    weights = np.zeros((len(floors), len(spans)))
    weights[rows, columns] = weight[columns] * factor
    return weights


def _weights(spans: list[list[Span]], floors: NDArray[np.int64]) -> Floats:
    weights = span_weights([own[0] for own in spans], floors)
    owners = [index for index, own in enumerate(spans) for _ in own[1:]]
    np.add.at(weights.T, owners, span_weights([span for own in spans for span in own[1:]], floors).T)
    return weights


class _Column(NamedTuple):
    read: Callable[[Archetype], Any]
    values: NDArray[Any]
    variant: Hashable


class Roster:
    """Arrays in roster order. Made from the previous roster where few archetypes differ."""

    def __init__(self, project: Project, previous: "Roster | None") -> None:
        self.archetypes = archetypes = project.archetypes
        self.tiers = project.tiers
        self.depth = Rolls(project.out_of_depth, (), project.floors, project.floors).deepest
        self._columns: dict[Hashable, _Column] = {}
        self._names: dict[NamesOf, tuple[str, ...]] = {}
        self._in_range = np.zeros(self.depth, int)
        """By floor, how many have a weight there."""
        stale = self._reuse(previous) if previous and self._same_rules(previous) else self._start_empty()
        fresh = [archetypes[index] for index in stale]
        spans = [spans_of(project, archetype) for archetype in fresh]
        for index, own in zip(stale, spans, strict=True):
            self.spans[index] = own
        self.fields[stale] = [
            (
                difficulty_of(project, archetype),
                -1 if archetype.tier is None else archetype.tier,
                main.first,
                main.weight,
            )
            for archetype, (main, *_) in zip(fresh, spans, strict=True)
        ]
        weights = _weights(spans, np.arange(1, self.depth + 1))
        self._weights[:, stale] = weights
        self._in_range += np.count_nonzero(weights, axis=1)
        for read, values, _ in self._columns.values():
            values[stale] = [read(archetype) for archetype in fresh]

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
        old = previous.archetypes
        new = self.archetypes
        if len(old) == len(new):
            stale = places_replaced(old, new)
        if len(old) == len(new) and all(old[index].id == new[index].id for index in stale):
            self.index = previous.index
            self.spans = previous.spans.copy()
            sources = np.arange(len(new))
            self._weights = previous._weights.copy()
            for names_of, names in previous._names.copy().items():
                if all(list(names_of(old[index])) == list(names_of(new[index])) for index in stale):
                    self._names[names_of] = names
        else:
            self.index = {archetype.id: index for index, archetype in enumerate(new)}
            found = [previous.index.get(archetype_id, 0) for archetype_id in self.index]
            stale = [index for index, source in enumerate(found) if old[source] is not new[index]]
            self.spans = [previous.spans[source] for source in found]
            sources = np.array(found, dtype=int)
            self._weights = previous._weights.take(sources, axis=1)
        self.fields = previous.fields.take(sources)
        is_gone = np.ones(len(old), bool)
        is_gone[np.delete(sources, stale)] = False
        self._in_range = previous._in_range - np.count_nonzero(previous._weights[:, is_gone], axis=1)
        for key, column in previous._columns.copy().items():
            self._columns[key] = column._replace(values=column.values.take(sources))
        return stale

    def weights(self, first: int, last: int) -> Floats:
        """Weight before bonuses on floors `first` to `last` (rows) of each archetype (columns). Read only."""
        if last <= self.depth:
            return self._weights[first - 1 : last]
        return _weights(self.spans, np.arange(first, last + 1))

    def fills(self, first: int, last: int) -> bool:
        """Whether each of these floors has an archetype in range."""
        by_floor = self._in_range[first - 1 : last] if last <= self.depth else self.weights(first, last).any(axis=1)
        return bool(by_floor.all())

    def column(
        self, key: Hashable, read: Callable[[Archetype], Any], dtype: DTypeLike, variant: Hashable = None
    ) -> NDArray[Any]:
        """What `read`, which `key` and `variant` must identify, gives for each archetype. Read only.

        Every edit brings each column up to date, so a key keeps only its newest variant.
        """
        known = self._columns.get(key)
        if known is None or known.variant != variant:
            if len(self._columns) > _MOST_MEMOS:
                self._columns.clear()
            known = _Column(read, np.fromiter(map(read, self.archetypes), dtype, len(self.archetypes)), variant)
            self._columns[key] = known
        return known.values

    def where(self, key: Hashable, test: Callable[[Archetype], bool]) -> Mask:
        """Which archetypes pass `test`."""
        return self.column(key, test, bool)

    def names(self, names_of: NamesOf) -> tuple[str, ...]:
        """Every archetype's names, each once, in the order met. Kept for the function, so pass no new lambda."""
        if names_of not in self._names:
            self._names[names_of] = tuple(dict.fromkeys(name for each in self.archetypes for name in names_of(each)))
        return self._names[names_of]

    def tagged(self, tag: str) -> Mask:
        return self.where(("tag", tag), lambda archetype: tag in archetype.tags)

    @property
    def items(self) -> Mask:
        return self.where("item", lambda archetype: archetype.item)

    def get(self, archetype_id: str) -> Archetype | None:
        index = self.index.get(archetype_id)
        return None if index is None else self.archetypes[index]

    def require(self, archetype_id: str) -> Archetype:
        archetype = self.get(archetype_id)
        if archetype is None:
            raise DesignError(f"There is no archetype '{archetype_id}'.{suggestion(archetype_id, self.index)}")
        return archetype


class _Known(NamedTuple):
    """What has been worked out for one project."""

    project: Project
    roster: Roster
    memos: OrderedDict[Hashable, Any]


# Projects never change, so answers can be kept. Only the newest few are, or undo history would hold them all.
_recent: list[_Known] = []
_MOST_KEPT = 3


def _known(project: Project) -> _Known:
    recent = tuple(_recent)
    for known in recent:
        if known.project is project:
            if known is not recent[0]:  # each frame of a drag starts from the same project, which is worth keeping
                _recent[:] = known, *(other for other in recent if other is not known)
            return known
    same = (
        roster
        for other, roster, _ in recent
        if other.archetypes is project.archetypes
        and other.tiers is project.tiers
        and (other.floors, other.out_of_depth) == (project.floors, project.out_of_depth)
    )
    newest = recent[0].roster if recent else None
    known = _Known(project, next(same, None) or Roster(project, newest), OrderedDict())
    _recent[:] = known, *recent[: _MOST_KEPT - 1]
    return known


def roster_of(project: Project) -> Roster:
    return _known(project).roster


def remembered(project: Project, work: Callable[..., T], *arguments: Hashable) -> T:
    """`work(project, *arguments)`, worked out once for a recent project."""
    memos = _known(project).memos
    key = (work, arguments)
    answer: T | None = memos.get(key)
    if answer is None:
        answer = memos[key] = work(project, *arguments)
    with suppress(KeyError):  # another thread may have dropped it
        memos.move_to_end(key)
        if len(memos) > _MOST_MEMOS:
            memos.popitem(last=False)
    return answer
