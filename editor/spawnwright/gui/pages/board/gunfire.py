"""Towers that turn and fire, and their shots in the air."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import LOBBED, PRINCESS, Ints
from spawnwright.gui import theme
from spawnwright.gui.board_art.sprites import GOLD
from spawnwright.gui.board_art.tile_painting import HEAD_RADIUS, MUZZLE, NO_BRUSH, NO_PEN, point, thin
from spawnwright.gui.pages.board.flights import Flights, Places
from spawnwright.gui.pages.board.impacts import Impacts
from spawnwright.gui.pages.board.tower_looks import shown

_TURN_TICKS = 8
_RECOIL_TICKS = 2
_MOST_IN_THE_AIR = 150
_MOST_ARCS = 24
_TAIL_TICKS = 1.5
_LONGEST_TAIL = 0.7
_ARC_HEIGHT = 0.3
"""As a share of its length."""
_AT_REST = -math.pi / 2


def _lifted(start: complex, aim: complex, share: float) -> complex:
    """Where a lobbed shot is drawn, a share of the way along its arc."""
    return start + (aim - start) * share - 4j * _ARC_HEIGHT * abs(aim - start) * share * (1 - share)


class Gunfire:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.flights = Flights(recording)
        # Sorted by shooter and then by tick, one search finds every shooter's next shot.
        self._span = recording.last_tick + 2
        self._by_shooter = np.argsort(self.flights.shooter, kind="stable")
        self._keys = (self.flights.shooter * self._span + self.flights.fired)[self._by_shooter]
        self._colours = [
            theme.solid(
                theme.PURPLE if kind == PRINCESS else shown(recording.project, recording.tower(at)).shown_colour
            )
            for at, kind in enumerate(recording.shooters["kind"].tolist())
        ]
        self._kinds = recording.siege.setup.kinds[recording.shooters["kind"]]
        self.impacts = Impacts(recording, self.flights, self._colours)

    def _shot_at(self, places: Ints) -> tuple[Floats, Floats]:
        """The bearing and tick of each shooter's shot at a place in `_keys`; nan where it has none there."""
        shots = self._by_shooter[np.clip(places, 0, len(self._keys) - 1)]
        own = self.flights.shooter[shots] == np.arange(len(places))
        own &= (places >= 0) & (places < len(self._keys))
        bearings = np.angle(self.flights.headings(shots))
        return np.where(own, bearings, np.nan), np.where(own, self.flights.fired[shots], np.nan)

    def bearings(self, moment: float) -> Floats:
        """Where each shooter points, in radians from east. It swings round just in time for its next shot."""
        count = len(self._recording.shooters)
        if not len(self._keys):
            return np.full(count, _AT_REST)
        moment = max(0, moment)
        places = np.searchsorted(self._keys, np.arange(count) * self._span + int(moment), "right")
        last, last_tick = self._shot_at(places - 1)
        coming, coming_tick = self._shot_at(places)
        last = np.nan_to_num(last, nan=_AT_REST)
        swing = (coming - last + math.pi) % math.tau - math.pi
        done = np.clip(1 - (coming_tick - moment) / np.fmin(_TURN_TICKS, coming_tick - last_tick), 0, 1)
        return np.asarray(last + np.nan_to_num(swing * done))

    def paint_barrels(self, painter: QPainter, moment: float) -> None:
        tick = math.floor(moment)
        first, end = np.searchsorted(self.flights.fired, [tick - _RECOIL_TICKS, tick], "right")
        recoiling = set(np.unique(self.flights.shooter[first:end]).tolist())
        bearings = self.bearings(moment).tolist()
        for number, (kind, x, y) in enumerate(self._recording.shooters[["kind", "x", "y"]].tolist()):
            if kind == PRINCESS:
                continue
            centre = QPointF(x, y)
            ahead = QPointF(math.cos(bearings[number]), math.sin(bearings[number]))
            muzzle = centre + ahead * (MUZZLE - 0.08 * (number in recoiling))
            width = 0.28 if self._kinds["splash"][number] else 0.19
            for colour, wide in ((self._colours[number].darker(260), width), (self._colours[number], width - 0.08)):
                painter.setPen(QPen(colour, wide, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
                painter.drawLine(centre + ahead * (HEAD_RADIUS - 0.04), muzzle)
            if number in recoiling:
                painter.setPen(NO_PEN)
                painter.setBrush(QColor(GOLD))
                painter.drawEllipse(centre + ahead * MUZZLE, 0.12, 0.12)

    def paint_shots(self, painter: QPainter, moment: float) -> None:
        self.impacts.paint(painter, moment)
        shots = self.flights.in_the_air(moment, _MOST_IN_THE_AIR)
        heads = self.flights.places(shots, moment)
        lobbed = self.flights.style[shots] == LOBBED
        self._paint_missiles(painter, shots[~lobbed], heads[~lobbed], moment)
        for count, (shot, under) in enumerate(zip(shots[lobbed].tolist(), heads[lobbed].tolist(), strict=True)):
            self._paint_lob(painter, shot, under, with_arc=count < _MOST_ARCS)

    def _paint_missiles(self, painter: QPainter, shots: Ints, heads: Places, moment: float) -> None:
        tails = self.flights.places(shots, moment - _TAIL_TICKS) - heads
        tails *= _LONGEST_TAIL / np.maximum(_LONGEST_TAIL, np.abs(tails))
        for number, head, tail in zip(
            self.flights.shooter[shots].tolist(), heads.tolist(), tails.tolist(), strict=True
        ):
            painter.setPen(thin(theme.faded(self._colours[number], 0.8), 2))
            painter.drawLine(point(head + tail), point(head))
            self._paint_ball(painter, number, head, 0.13 if self._kinds["splash"][number] else 0.08)

    def _paint_ball(self, painter: QPainter, number: int, at: complex, least: float) -> None:
        """A ring around it gives the true radius of a wide shot."""
        colour = self._colours[number]
        radius = min(float(self._kinds["shot_radius"][number]), self._recording.project.map.width)
        if radius > least:
            painter.setPen(thin(theme.faded(colour, 0.7)))
            painter.setBrush(NO_BRUSH)
            painter.drawEllipse(point(at), radius, radius)
        painter.setPen(thin(colour.darker(220)))
        painter.setBrush(colour)
        painter.drawEllipse(point(at), least, least)

    def _paint_lob(self, painter: QPainter, shot: int, under: complex, *, with_arc: bool) -> None:
        """Its shadow is where the rules have it."""
        number = int(self.flights.shooter[shot])
        start = complex(self.flights.start[shot])
        aim = complex(self.flights.aim[shot])
        share = abs(under - start) / abs(aim - start) if aim != start else 1.0
        if with_arc:
            painter.setBrush(NO_BRUSH)
            painter.setPen(thin(theme.faded(theme.ink(), 0.7), 1, Qt.PenStyle.DotLine))
            painter.drawPolyline(QPolygonF([point(_lifted(start, aim, step / 16)) for step in range(17)]))
            for pen in (thin(theme.faded(theme.paper(), 0.8), 3.5), thin(self._colours[number], 1.6)):
                painter.setPen(pen)
                painter.drawEllipse(point(aim), 0.2, 0.2)
                painter.drawLines([QLineF(point(aim - arm), point(aim + arm)) for arm in (0.32, 0.32j)])
            painter.setPen(NO_PEN)
            painter.setBrush(theme.faded("black", 0.35))
            painter.drawEllipse(point(under), 0.14, 0.08)
        self._paint_ball(painter, number, _lifted(start, aim, share), 0.13 + 0.25 * share * (1 - share))
