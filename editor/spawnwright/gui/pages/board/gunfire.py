"""Towers that turn and fire. A hit is instant in the rules, so its shot is shown leaving a little earlier."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import PRINCESS, Ints
from spawnwright.gui import theme
from spawnwright.gui.board_art.sprites import GOLD
from spawnwright.gui.board_art.tile_painting import HEAD_RADIUS, NO_BRUSH, NO_PEN, thin

FLIGHT_TICKS = 5
_TURN_TICKS = 8
_SPARK_TICKS = 4
_BLAST_TICKS = 9
_MOST_SHOTS = 60
_MOST_BLASTS = 10
_MUZZLE = 0.6
_AT_REST = -math.pi / 2


class Gunfire:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        shots = recording.trace.shots
        self._ticks = np.ascontiguousarray(shots["tick"])
        # Sorted by shooter and then by tick, one search finds every shooter's next shot.
        self._span = recording.last_tick + 2 * FLIGHT_TICKS
        self._by_shooter = np.argsort(shots["shooter"], kind="stable")
        self._keys = (shots["shooter"] * self._span + shots["tick"])[self._by_shooter]
        self._colours = [
            QColor(theme.PURPLE) if kind == PRINCESS else theme.solid(recording.tower(number).shown_colour)
            for number, kind in enumerate(recording.shooters["kind"].tolist())
        ]
        self._splashes = recording.siege.setup.kinds["splash"][recording.shooters["kind"]]

    def _landings(self, shots: Ints) -> tuple[Floats, Floats]:
        """Where the targets of these shots are when they are hit."""
        recording = self._recording
        fired = recording.trace.shots[shots]
        ends = recording.enemies[fired["enemy"]]
        tracks = recording.trace.tracks[recording.trace.first_row[fired["enemy"]] + fired["tick"] - ends["born"]]
        fatal = fired["tick"] >= ends["end_tick"]
        return np.where(fatal, ends["x"], tracks["x"]), np.where(fatal, ends["y"], tracks["y"])

    def _shot_at(self, places: Ints) -> tuple[Floats, Floats]:
        """The bearing and tick of each shooter's shot at a place in `_keys`; nan where it has none there."""
        shooters = self._recording.shooters
        shots = self._by_shooter[np.clip(places, 0, len(self._keys) - 1)]
        own = self._recording.trace.shots["shooter"][shots] == np.arange(len(shooters))
        own &= (places >= 0) & (places < len(self._keys))
        xs, ys = self._landings(shots)
        bearings = np.arctan2(ys - shooters["y"], xs - shooters["x"])
        return np.where(own, bearings, np.nan), np.where(own, self._ticks[shots], np.nan)

    def bearings(self, moment: float) -> Floats:
        """Where each shooter points, in radians from east. It swings round just in time for its next shot."""
        count = len(self._recording.shooters)
        if not len(self._keys):
            return np.full(count, _AT_REST)
        landing = max(0, moment + FLIGHT_TICKS)
        places = np.searchsorted(self._keys, np.arange(count) * self._span + int(landing), "right")
        last, last_tick = self._shot_at(places - 1)
        coming, coming_tick = self._shot_at(places)
        last = np.nan_to_num(last, nan=_AT_REST)
        swing = (coming - last + math.pi) % math.tau - math.pi
        done = np.clip(1 - (coming_tick - landing) / np.fmin(_TURN_TICKS, coming_tick - last_tick), 0, 1)
        return np.asarray(last + np.nan_to_num(swing * done))

    def _landing_between(self, after: float, until: float) -> Ints:
        first, end = np.searchsorted(self._ticks, [math.floor(after), math.floor(until)], "right")
        return np.arange(max(first, end - _MOST_SHOTS), end)

    def paint_barrels(self, painter: QPainter, moment: float) -> None:
        shooters = self._recording.shooters
        just_fired = self._landing_between(moment + FLIGHT_TICKS - 2, moment + FLIGHT_TICKS)
        recoiling = set(self._recording.trace.shots["shooter"][just_fired].tolist())
        bearings = self.bearings(moment).tolist()
        for number, (kind, x, y) in enumerate(shooters[["kind", "x", "y"]].tolist()):
            if kind == PRINCESS:
                continue
            centre = QPointF(x, y)
            ahead = QPointF(math.cos(bearings[number]), math.sin(bearings[number]))
            muzzle = centre + ahead * (_MUZZLE - 0.08 * (number in recoiling))
            width = 0.28 if self._splashes[number] else 0.19
            for colour, wide in ((self._colours[number].darker(260), width), (self._colours[number], width - 0.08)):
                painter.setPen(QPen(colour, wide, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
                painter.drawLine(centre + ahead * (HEAD_RADIUS - 0.04), muzzle)
            if number in recoiling:
                painter.setPen(NO_PEN)
                painter.setBrush(QColor(GOLD))
                painter.drawEllipse(centre + ahead * _MUZZLE, 0.12, 0.12)

    def paint_shots(self, painter: QPainter, moment: float) -> None:
        landed = self._landing_between(moment - _BLAST_TICKS, moment)
        flying = self._landing_between(moment, moment + FLIGHT_TICKS)
        shots = np.concatenate((flying, landed[::-1]))
        xs, ys = self._landings(shots)
        blasts = 0
        fired = self._recording.trace.shots[shots][["tick", "shooter"]].tolist()
        for (tick, number), x, y in zip(fired, xs.tolist(), ys.tolist(), strict=True):
            age = moment - tick
            if age < 0:
                self._paint_missile(painter, number, QPointF(x, y), 1 + age / FLIGHT_TICKS)
            elif self._splashes[number] and blasts < _MOST_BLASTS:
                blasts += 1
                self._paint_blast(painter, number, QPointF(x, y), age / _BLAST_TICKS)
            elif age < _SPARK_TICKS:
                painter.setPen(thin(theme.faded(self._colours[number], 1 - age / _SPARK_TICKS), 2))
                painter.setBrush(NO_BRUSH)
                painter.drawEllipse(QPointF(x, y), 0.15 + 0.06 * age, 0.15 + 0.06 * age)

    def _paint_missile(self, painter: QPainter, number: int, target: QPointF, flown: float) -> None:
        shooter = self._recording.shooters[number]
        way = target - QPointF(shooter["x"], shooter["y"])
        way *= 1 - _MUZZLE / max(_MUZZLE, math.hypot(way.x(), way.y()))
        head = target - way * (1 - flown)
        colour = self._colours[number]
        painter.setPen(thin(theme.faded(colour, 0.7), 2))
        painter.drawLine(head - way * min(flown, 0.35), head)
        painter.setPen(thin(colour.darker(220)))
        painter.setBrush(colour)
        radius = 0.16 if self._splashes[number] else 0.08
        painter.drawEllipse(head, radius, radius)

    def _paint_blast(self, painter: QPainter, number: int, centre: QPointF, age: float) -> None:
        """At its true radius throughout, so that a designer sees who is caught."""
        siege_map = self._recording.project.map
        radius = min(float(self._splashes[number]), siege_map.width + siege_map.height)
        painter.setPen(thin(theme.faded(self._colours[number].darker(170), 1 - age)))
        painter.setBrush(theme.faded(self._colours[number], 0.4 * (1 - age)))
        painter.drawEllipse(centre, radius, radius)
