"""Odds by floor, with a name and a colour for each column."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from operator import is_
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from spawnwright.engine.roster import Floats, Mask, roster_of
from spawnwright.gui import theme
from spawnwright.model.archetype import PALETTE, Archetype, colour_for
from spawnwright.model.project import Project

Grouping = Literal["archetype", "role", "tag"]
Pixels = NDArray[np.uint32]


@dataclass(frozen=True)
class Series:
    odds: Floats
    name: Callable[[int], str]
    colours: Pixels
    picked: Mask


NO_SERIES = Series(np.zeros((1, 0)), str, np.zeros(0, np.uint32), np.zeros(0, bool))


@lru_cache(maxsize=4096)
def _rgb(css: str) -> int:
    return theme.solid(css).rgb()


def tag_colours(project: Project, names: list[str]) -> list[str]:
    chosen = {tag.name: tag.colour for tag in project.tags}
    return [chosen.get(name) or colour_for(name) for name in names]


class SeriesMaker:
    """Keeps the roster's colours between frames, since a drag changes one archetype."""

    def __init__(self) -> None:
        self._archetypes: tuple[Archetype, ...] = ()
        self._colours: Pixels = np.zeros(0, np.uint32)

    def make(
        self, project: Project, odds: Floats, selected: Collection[str], grouping: Grouping = "archetype"
    ) -> Series:
        archetypes, index = project.archetypes, roster_of(project).index
        picked = np.zeros(len(archetypes), bool)
        picked[[index[archetype_id] for archetype_id in selected]] = True
        if grouping != "archetype":
            return _grouped(project, odds, picked, grouping)
        if len(archetypes) == len(self._archetypes):
            stale = np.flatnonzero(~np.fromiter(map(is_, archetypes, self._archetypes), bool, len(archetypes)))
        else:
            stale, self._colours = np.arange(len(archetypes)), np.zeros(len(archetypes), np.uint32)
        self._colours[stale] = [_rgb(archetypes[at].shown_colour) for at in stale.tolist()]
        self._archetypes = archetypes
        return Series(odds, lambda column: archetypes[column].label, self._colours, picked)


def _grouped(project: Project, odds: Floats, picked: Mask, grouping: Grouping) -> Series:
    """An archetype with several tags is shared evenly among them, so that a floor still adds up to 100%."""
    members: dict[str, list[int]] = {}
    portions = np.ones(len(project.archetypes))
    for column, archetype in enumerate(project.archetypes):
        names = archetype.tags or ("(no tag)",) if grouping == "tag" else (archetype.role or "(no role)",)
        portions[column] = 1 / len(names)
        for name in names:
            members.setdefault(name, []).append(column)
    if grouping == "tag":
        listed = sorted(members)
        colours = tag_colours(project, listed)
    else:
        listed = sorted(members)
        colours = [PALETTE[index % len(PALETTE)] for index in range(len(listed))]
    grouped, lit = np.zeros((len(odds), len(listed))), np.zeros(len(listed), bool)
    for at, name in enumerate(listed):
        columns = members.get(name, [])
        grouped[:, at], lit[at] = odds[:, columns] @ portions[columns], picked[columns].any()
    return Series(grouped, listed.__getitem__, np.array(list(map(_rgb, colours)), np.uint32), lit)


def blended(pixels: Pixels, towards: int, amount: float) -> Pixels:
    channels = np.ascontiguousarray(pixels).view(np.uint8).reshape(-1, 4)
    target = np.array([towards], np.uint32).view(np.uint8)
    mixed = (channels * np.float32(1 - amount) + target * np.float32(amount) + 0.5).astype(np.uint8)
    return mixed.view(np.uint32).reshape(pixels.shape)


def image_of(pixels: Pixels) -> QImage:
    pixels = np.ascontiguousarray(pixels, np.uint32)
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32).copy()
