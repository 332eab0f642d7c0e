"""Picks or heads by floor, with a name and a colour for each column."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from spawnwright.analysis.dungeon.measures import Measure, Subjects, bringing
from spawnwright.edits.roster.colours import Paintbox
from spawnwright.engine.dungeon.tables.columns import Ints, columns_of
from spawnwright.engine.roster.arrays import Floats, Mask, roster_of
from spawnwright.gui import theme
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.project import Project
from spawnwright.model.text import number_text, percent_text

Pixels = NDArray[np.uint32]
UNITS: dict[Measure, str] = {"picks": "% of encounters", "heads": "Per 100 encounters"}
PACK_MARK = "◆"


def amount_text(value: float, measure: Measure) -> str:
    if measure == "picks":
        return percent_text(value)
    return f"{number_text(float(f'{value * 100:.3g}'))} per 100 encounters"


@dataclass(frozen=True)
class Series:
    odds: Floats
    name: Callable[[int], str]
    colours: Pixels
    picked: Mask
    lit: Mask
    """What is picked, and the packs that bring it."""
    measure: Measure = "picks"
    sources: Ints | None = None
    """Where columns are merged: for each, the column of picks that it shows, or -1 for a group."""
    has_legend: bool = False
    alone: Mask | None = None
    """The columns of archetypes that also come in packs, and count only the encounters in which they come alone."""
    overlaps: bool = False
    """Whether one encounter or monster counts in several columns, so that they cannot be stacked."""
    left_out: int = 0
    """How many smaller groups have no line."""

    def amount(self, row: int, column: int) -> str:
        is_alone = self.alone is not None and self.alone[column]
        return amount_text(self.odds[row, column], self.measure) + (" alone" if is_alone else "")


NO_SERIES = Series(np.zeros((1, 0)), str, np.zeros(0, np.uint32), np.zeros(0, bool), np.zeros(0, bool))


@lru_cache(maxsize=4096)
def rgb(css: str) -> int:
    return theme.solid(css).rgb()


_tags_of = attrgetter("tags")


@lru_cache(maxsize=4)
def _handed_out(names: tuple[str, ...], chosen: tuple[str, ...]) -> dict[str, str]:
    box = Paintbox(chosen)
    return {name: box.take() for name in names}


def tag_colours(project: Project, names: list[str]) -> list[str]:
    """Automatic ones go by the order in which the roster first uses the tags, so a new archetype moves none."""
    chosen = {tag.name: tag.colour for tag in project.tags if tag.colour}
    every = dict.fromkeys((*roster_of(project).names(_tags_of), *names))
    colours = _handed_out(tuple(name for name in every if name not in chosen), tuple(chosen.values())) | chosen
    return [colours[name] for name in names]


def _pack_colour(project: Project, pack: Pack) -> int:
    """That of its first member."""
    leader = roster_of(project).get(pack.members[0].archetype) if pack.members else None
    return rgb(leader.shown_colour if leader else theme.GREY)


def series_of(project: Project, values: Floats, measure: Measure, subjects: Subjects) -> Series:
    """From `measured` values."""
    own_colours = roster_of(project).column("colour", lambda archetype: rgb(archetype.shown_colour), np.uint32)
    numbering = columns_of(project)
    count = values.shape[1]
    packs = project.packs[: count - numbering.first_pack]
    colours = np.append(own_colours, np.array([_pack_colour(project, pack) for pack in packs], np.uint32))
    picked = np.zeros(numbering.nothing, bool)
    picked[[column for what in subjects if (column := numbering.of(what)) is not None]] = True

    def name(column: int) -> str:
        if column < numbering.first_pack:
            return project.archetypes[column].label
        return f"{PACK_MARK} {packs[column - numbering.first_pack].label}"

    alone = np.zeros(count, bool)
    if packs:
        in_pack, members, _ = numbering.members
        alone[members[values[:, numbering.first_pack + in_pack].any(axis=0)]] = True
    lit = bringing(project, subjects)[:count] > 0
    return Series(values, name, colours, picked[:count], lit, measure, alone=alone)


def blended(pixels: Pixels, towards: int, amount: float) -> Pixels:
    channels = np.ascontiguousarray(pixels).view(np.uint8).reshape(-1, 4)
    target = np.array([towards], np.uint32).view(np.uint8)
    mixed = (channels * np.float32(1 - amount) + target * np.float32(amount) + 0.5).astype(np.uint8)
    return mixed.view(np.uint32).reshape(pixels.shape)


def image_of(pixels: Pixels) -> QImage:
    pixels = np.ascontiguousarray(pixels, np.uint32)
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32).copy()
