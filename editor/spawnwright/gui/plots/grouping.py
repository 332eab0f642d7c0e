"""Merging the columns of a series, so that a stack of hundreds can be read."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from spawnwright.analysis.dungeon.measures import bringing_each, shared_among_members
from spawnwright.engine.dungeon.tables.columns import Ints
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.gui.plots.series import Series, rgb, tag_colours
from spawnwright.model.archetype import PALETTE
from spawnwright.model.project import Project
from spawnwright.model.text import counted

Grouping = Literal["auto", "each", "largest", "tag", "role", "first floor"]

_LARGEST = 60
_ALIKE = 60  # summed over red, green and blue
_MOST_PICKED_APART = 8
_MOST_GROUPS = 10
_FLOOR_GROUPS = 8
_OTHERS_COLOUR = "#a9afb9"


class _Members(NamedTuple):
    """Who is in which group, one membership at each position of the arrays."""

    names: list[str]
    archetypes: Ints
    groups: Ints


def _members(project: Project, grouping: Grouping) -> _Members:
    numbers: dict[str, int] = {}
    listed = []
    for column, archetype in enumerate(project.archetypes):
        names = archetype.tags if grouping == "tag" else [archetype.role] * bool(archetype.role)
        for name in names or [f"(no {grouping})"]:
            listed.append((column, numbers.setdefault(name, len(numbers))))
    archetypes, groups = np.array(listed, np.int64).reshape(-1, 2).T
    return _Members(list(numbers), archetypes, groups)


def _distance(colour: str, other: str) -> int:
    return sum(abs(a - b) for a, b in zip(bytes.fromhex(colour[1:7]), bytes.fromhex(other[1:7]), strict=True))


def _distinct_tag_colours(project: Project, names: list[str]) -> list[str]:
    """A colour that the designer chose stays. An automatic one gives way if a legend could not tell it apart."""
    chosen = {tag.name: tag.colour for tag in project.tags if tag.colour and tag.name in names}
    taken = [_OTHERS_COLOUR, *chosen.values()]
    for name, own in zip(names, tag_colours(project, names), strict=True):
        if name not in chosen:
            free = (each for each in (own, *PALETTE) if all(_distance(each, other) > _ALIKE for other in taken))
            chosen[name] = next(free, own)
            taken.append(chosen[name])
    return [chosen[name] for name in names]


def _with_legend(series: Series, values: Floats, names: list[str], colours: list[str]) -> Series:
    unlit = np.zeros(len(names), bool)
    pixels = np.array(list(map(rgb, colours)), np.uint32)
    sources = np.full(len(names), -1)
    return Series(values, names.__getitem__, pixels, unlit, unlit, series.measure, sources, has_legend=True)


def _largest(series: Series, peaks: Floats) -> Series:
    """Those with the highest peaks and those picked, under the others."""
    spawning = np.flatnonzero(peaks)
    highest = spawning[np.argsort(-peaks[spawning], kind="stable")[:_LARGEST]]
    kept = np.union1d(highest, spawning[series.lit[spawning]][:_MOST_PICKED_APART])
    values = series.odds[:, kept]
    names = [series.name(column) for column in kept.tolist()]
    others = np.maximum(0, series.odds.sum(axis=1) - values.sum(axis=1)) * (len(kept) < len(spawning))
    return Series(
        np.column_stack((values, others)),
        [*names, counted(len(spawning) - len(kept), "other")].__getitem__,
        np.append(series.colours[kept], np.uint32(rgb(_OTHERS_COLOUR))),
        np.append(series.picked[kept], False),
        np.append(series.lit[kept], False),
        series.measure,
        np.append(kept, -1),
        alone=None if series.alone is None else np.append(series.alone[kept], False),
    )


def _by_first_floor(series: Series) -> Series:
    floors = len(series.odds)
    step = -(-floors // _FLOOR_GROUPS)
    starts = range(0, floors, step)
    groups = np.full(series.odds.shape[1], -1)
    for group, start in reversed(list(enumerate(starts))):
        groups[series.odds[start : start + step].any(axis=0)] = group
    used = np.unique(groups[groups >= 0])
    names = []
    for group in used.tolist():
        first = starts[group] + 1
        last = min(floors, starts[group] + step)
        names.append(f"from {first}" if first == last else f"from {first}–{last}")
    colours = [PALETTE[group] for group in used.tolist()]
    return _with_legend(series, series.odds @ (groups[:, None] == used).astype(float), names, colours)


class _Groups(NamedTuple):
    """As they were last drawn."""

    names: list[str]
    colours: list[str]
    brings: Floats
    """By column of the series, the chance that it brings somebody of each group."""
    overlap: bool
    left_out: int = 0

    def of(self, series: Series) -> Series:
        merged = _with_legend(series, series.odds @ self.brings, self.names, self.colours)
        return replace(merged, overlaps=self.overlap, left_out=self.left_out)


class Grouper:
    """Keeps who has which tag or role between frames."""

    def __init__(self) -> None:
        self._labels = b""
        self._known: dict[Grouping, _Members] = {}
        self._lines: tuple[_Groups, Grouping] | None = None
        """If the last frame had a line for only the largest groups."""
        self._asked: tuple[object, ...] = ()

    def merged(
        self, project: Project, series: Series, grouping: Grouping, *, is_dragged: bool
    ) -> tuple[Series, Grouping]:
        """Also gives the grouping used, which `auto` leaves open."""
        labels = roster_of(project).column("labels", lambda each: hash((each.tags, each.role)), np.int64).tobytes()
        if labels != self._labels:
            self._labels = labels
            self._known = {}
        asked = grouping, labels, project.packs, series.odds.shape[1]
        # The lines stay exact, and do not swap places in the legend under the pointer.
        if is_dragged and self._lines and asked == self._asked:
            groups, grouping = self._lines
            return groups.of(series), grouping
        self._asked = asked
        self._lines = None
        if grouping == "each":
            return series, grouping
        if grouping == "first floor":
            return _by_first_floor(series), grouping
        peaks = series.odds.max(axis=0)
        if grouping == "largest":
            return _largest(series, peaks), grouping
        if grouping != "auto":
            return self._by_label(project, series, grouping, peaks), grouping
        if np.count_nonzero(peaks) <= _LARGEST:
            return series, "each"
        if len(self._members(project, "tag").names) > 2:
            return self._by_label(project, series, "tag", peaks), "tag"
        largest = _largest(series, peaks)
        mostly_others = largest.odds[:, -1].sum() > largest.odds[:, :-1].sum()
        if mostly_others and len((by_floor := _by_first_floor(series)).lit) > 2:
            return by_floor, "first floor"
        return largest, "largest"

    def _members(self, project: Project, grouping: Grouping) -> _Members:
        if grouping not in self._known:
            self._known[grouping] = _members(project, grouping)
        return self._known[grouping]

    def _by_label(self, project: Project, series: Series, grouping: Grouping, peaks: Floats) -> Series:
        """Each group has its whole share, as on the Tags page, even where that makes a floor's sum pass 100%."""
        members = self._members(project, grouping)
        presence = shared_among_members(project, peaks[None])[0]
        sizes = np.bincount(members.groups, presence[members.archetypes], len(members.names))
        present = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist()
        kept = present if len(present) <= _MOST_GROUPS else present[: _MOST_GROUPS - 1]
        kept = sorted(kept, key=members.names.__getitem__)
        names = [members.names[group] for group in kept]
        colours = _distinct_tag_colours(project, names) if grouping == "tag" else list(PALETTE[: len(names)])

        slots = np.full(len(members.names), len(kept))
        slots[kept] = range(len(kept))
        is_in = np.zeros((len(project.archetypes), len(kept) + 1), bool)
        is_in[members.archetypes, slots[members.groups]] = True
        if len(present) > len(kept):
            names.append(f"{len(present) - len(kept):,} other {grouping}s")
            colours.append(_OTHERS_COLOUR)
        brings = bringing_each(project, is_in[:, : len(names)])[: len(peaks)]
        overlaps = bool((np.count_nonzero(brings[peaks > 0], axis=1) > 1).any())
        groups = _Groups(names, colours, brings, overlaps)
        if overlaps and len(names) > len(kept):
            # A line for all the others would lie near 100%, and press the rest flat.
            groups = _Groups(names[:-1], colours[:-1], brings[:, :-1].copy(), overlaps, len(present) - len(kept))
            self._lines = groups, grouping
        return groups.of(series)
