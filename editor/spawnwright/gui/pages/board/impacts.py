"""What shots leave for a moment where they land: beams, sparks, blasts, chains, pierced enemies and misses."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPolygonF

from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import CHAINED, DIRECT, INSTANT, NEVER, STRAIGHT, Ints
from spawnwright.gui import look, theme
from spawnwright.gui.board_art import sprites
from spawnwright.gui.board_art.tile_painting import MUZZLE, NO_BRUSH, point, thin
from spawnwright.gui.pages.board.flights import Flights, Places, places_of

_ZIGZAG = (0, 0.2 + 0.09j, 0.4 - 0.09j, 0.6 + 0.09j, 0.8 - 0.09j, 1)


@dataclass(frozen=True)
class Impact:
    shooter: int
    source: complex
    place: complex
    age: float
    """From 0 to 1."""


class Marks:
    """All the impacts of one sort. Each shows for `lasts` ticks, and at `most` so many show at once."""

    def __init__(self, ticks: Ints, shooters: Ints, sources: Places, places: Places, *, lasts: int, most: int) -> None:
        order = np.argsort(ticks, kind="stable")
        self._ticks = ticks[order]
        self._shooters = shooters[order]
        self._sources = sources[order]
        self._places = places[order]
        self._lasts = lasts
        self._most = most

    def at(self, moment: float) -> list[Impact]:
        tick = math.floor(moment)
        first, end = np.searchsorted(self._ticks, [tick - self._lasts, tick], "right")
        newest_first = np.arange(end - 1, first - 1, -1)
        # One for each tower and half tile, so that a quick tower does not crowd the others out.
        spots = np.round(self._places[newest_first] * 2)
        _, kept = np.unique(self._shooters[newest_first] * 1e6 + spots.real * 1e3 + spots.imag, return_index=True)
        rows = newest_first[np.sort(kept)]
        rows = rows[:: max(1, math.ceil(len(rows) / self._most))]
        ages = (moment - self._ticks[rows]) / self._lasts
        columns = (self._shooters[rows], self._sources[rows], self._places[rows], ages)
        return [Impact(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


class Impacts:
    def __init__(self, recording: Recording, flights: Flights, colours: Sequence[QColor]) -> None:
        self._colours = colours
        kinds = recording.siege.setup.kinds[recording.shooters["kind"]]
        siege_map = recording.project.map
        self._splashes = np.minimum(kinds["splash"], siege_map.width + siege_map.height)
        hits = recording.trace.hits
        hits = hits[(hits["shot"] < len(flights.fired)) & np.isin(hits["how"], (DIRECT, CHAINED))]

        def marks(shots: Ints, ticks: Ints, places: Places, lasts: int, most: int) -> Marks:
            return Marks(ticks, flights.shooter[shots], flights.start[shots], places, lasts=lasts, most=most)

        instant = np.flatnonzero(flights.style == INSTANT)
        self.beams = marks(instant, flights.fired[instant], flights.end[instant], 5, 60)

        direct = hits[hits["how"] == DIRECT]
        shots = direct["shot"]
        ticks = direct["tick"]
        struck = places_of(recording, direct["enemy"], ticks)
        self.sparks = marks(shots, ticks, struck, 4, 40)
        straight = flights.style[shots] == STRAIGHT
        pierces = straight & (kinds["pierce"][flights.shooter[shots]] > 0)
        self.pierced = marks(shots[pierces], ticks[pierces], struck[pierces], 9, 40)

        # A straight shot bursts on each enemy that it touches, and any other where it ends.
        splashes = self._splashes[flights.shooter] > 0
        touches = straight & splashes[shots]
        ends = np.flatnonzero(splashes & (flights.style != STRAIGHT))
        self.blasts = marks(
            np.concatenate((shots[touches], ends)),
            np.concatenate((ticks[touches], flights.ended[ends])),
            np.concatenate((struck[touches], flights.end[ends])),
            9,
            10,
        )

        jumps = hits[hits["how"] == CHAINED]
        reached = places_of(recording, jumps["enemy"], jumps["tick"])
        jumpers = flights.shooter[jumps["shot"]]
        self.chains = Marks(jumps["tick"], jumpers, jumps["x"] + 1j * jumps["y"], reached, lasts=9, most=60)

        missed = np.flatnonzero(flights.missed_on != NEVER)
        places = np.where(flights.style[missed] == STRAIGHT, flights.aim[missed], flights.end[missed])
        self.misses = marks(missed, flights.missed_on[missed], places, 18, 16)

    def paint(self, painter: QPainter, moment: float) -> None:
        layers: tuple[tuple[Marks, Callable[[QPainter, Impact], None]], ...] = (
            (self.blasts, self._paint_blast),
            (self.beams, self._paint_beam),
            (self.sparks, self._paint_spark),
            (self.chains, self._paint_jump),
            (self.pierced, self._paint_piercing),
            (self.misses, _paint_miss),
        )
        for marks, paint in layers:
            for impact in marks.at(moment):
                paint(painter, impact)

    def _paint_blast(self, painter: QPainter, impact: Impact) -> None:
        """At its true radius throughout, so that a designer sees who is caught."""
        colour = self._colours[impact.shooter]
        radius = float(self._splashes[impact.shooter])
        painter.setPen(thin(theme.faded(colour.darker(170), 1 - impact.age)))
        painter.setBrush(theme.faded(colour, 0.4 * (1 - impact.age)))
        painter.drawEllipse(point(impact.place), radius, radius)

    def _paint_beam(self, painter: QPainter, impact: Impact) -> None:
        way = impact.place - impact.source
        muzzle = impact.source + way * MUZZLE / max(MUZZLE, abs(way))
        painter.setPen(thin(theme.faded(self._colours[impact.shooter], 1 - impact.age), 2))
        painter.drawLine(point(muzzle), point(impact.place))

    def _paint_spark(self, painter: QPainter, impact: Impact) -> None:
        radius = 0.15 + 0.24 * impact.age
        painter.setPen(thin(theme.faded(self._colours[impact.shooter], 1 - impact.age), 2))
        painter.setBrush(NO_BRUSH)
        painter.drawEllipse(point(impact.place), radius, radius)

    def _paint_line(self, painter: QPainter, impact: Impact, corners: Sequence[complex]) -> None:
        """With a white core, which shows on any enemy."""
        line = QPolygonF([point(corner) for corner in corners])
        for colour, width in ((self._colours[impact.shooter], 4), (QColor("white"), 1)):
            painter.setPen(thin(theme.faded(colour, 1 - impact.age**2), width))
            painter.drawPolyline(line)

    def _paint_jump(self, painter: QPainter, impact: Impact) -> None:
        self._paint_line(painter, impact, [impact.source + (impact.place - impact.source) * at for at in _ZIGZAG])

    def _paint_piercing(self, painter: QPainter, impact: Impact) -> None:
        """An arrow through the enemy."""
        way = impact.place - impact.source
        ahead = way / abs(way) if way else 1
        arrow = (-0.45, 0.45, 0.3 + 0.12j, 0.45, 0.3 - 0.12j)
        self._paint_line(painter, impact, [impact.place + ahead * at for at in arrow])


def _paint_miss(painter: QPainter, impact: Impact) -> None:
    """Just under the spot, on which the next enemy may stand."""
    pixels = max(9, min(14, round(painter.transform().m11() * 0.26)))
    tag = sprites.tag("miss", "white", look.DARK.panel, pixels, painter.device().devicePixelRatioF())
    sprites.stamp(painter, impact.place.real, impact.place.imag + 0.5, tag, 0.9 * (1 - impact.age**3))
