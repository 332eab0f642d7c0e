"""Painting what moves on the board: enemies, shots and portal cues."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from spawnwright.engine.roster import Floats
from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import LEAKED, PRINCESS, Ints
from spawnwright.engine.siege.timing import ticks
from spawnwright.engine.stats import night_stats
from spawnwright.gui import theme
from spawnwright.gui.widgets.tile_painting import NO_BRUSH, NO_PEN, thin

_SHOT_TICKS, _END_TICKS = 3, 9
_MOST_AURAS = 40


@lru_cache(maxsize=256)
def _sprite(css: str, initial: str, flies: bool, phases: bool, pixels: int) -> QPixmap:
    """Shape and letter tell enemies apart as well as colour: flyers are diamonds, wall-crossers dashed."""
    pixmap, rect = QPixmap(pixels, pixels), QRectF(1, 1, pixels - 2, pixels - 2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        style = Qt.PenStyle.DotLine if phases else Qt.PenStyle.SolidLine
        painter.setPen(QPen(theme.solid(css).darker(190), max(1.0, pixels / 18), style))
        painter.setBrush(theme.colour(css))
        middle = pixels / 2
        if flies:
            corners = ((middle, 0), (pixels, middle), (middle, pixels), (0, middle))
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
        else:
            painter.drawEllipse(rect)
        font = painter.font()
        font.setPixelSize(max(1, round(pixels * 0.52)))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(theme.ink_on(theme.solid(css)))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, initial)
    return pixmap


@lru_cache(maxsize=8)
def _aura(size: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.faded(theme.GREEN, 0.5))
        painter.setBrush(theme.faded(theme.GREEN, 0.1))
        painter.drawEllipse(QRectF(0.5, 0.5, size - 1, size - 1))
    return pixmap


class Actors:
    """Paints one recording at any moment, between ticks too."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        present = set(recording.breeds["archetype"].tolist())
        sizes = [
            night_stats(recording.project, kind, recording.number)["size"] if index in present else 0
            for index, kind in enumerate(recording.siege.archetypes)
        ]
        self._radii = np.clip(sizes, 0.12, 2.0)

    def positions(self, moment: float) -> tuple[Ints, Floats, Floats, Floats]:
        """Who is alive, with x, y and hp."""
        recording, tick = self.recording, int(moment // 1)
        alive, now = recording.alive(tick)
        lasting = recording.enemies["end_tick"][alive] > tick + 1
        soon = recording.trace.tracks[
            recording.trace.first_row[alive] + tick - recording.enemies["born"][alive] + lasting
        ]
        x, y = (now[axis] + (soon[axis] - now[axis]) * (moment - tick) for axis in ("x", "y"))
        return alive, x, y, now["hp"]

    def paint(self, painter: QPainter, moment: float, followed: int | None) -> None:
        tick = int(moment // 1)
        self._paint_cues(painter, moment)
        if followed is not None:
            track = self.recording.track(followed)
            painter.setPen(thin(theme.ink(), 2))
            painter.drawPolyline(QPolygonF([QPointF(x, y) for x, y, *_ in track[:: 1 + len(track) // 600].tolist()]))
        self._paint_enemies(painter, moment)
        self._paint_shots(painter, tick)
        if followed is not None:
            painter.setPen(thin(theme.ink(), 2.5))
            painter.setBrush(NO_BRUSH)
            painter.drawEllipse(QPointF(*self.recording.position(followed, tick)), 0.62, 0.62)

    def cues(self, moment: float) -> dict[int, int]:
        """By portal, the enemy that is about to come out of it."""
        spawns, lead = self.recording.enemies, ticks(self.recording.project.siege.cue_time)
        coming = np.flatnonzero((spawns["born"] > moment) & (spawns["born"] <= moment + lead) & (spawns["parent"] < 0))
        return {int(spawns["portal"][enemy]): enemy for enemy in coming[::-1].tolist()}

    def _paint_cues(self, painter: QPainter, moment: float) -> None:
        for portal, enemy in self.cues(moment).items():
            colour = theme.solid(self.recording.archetype(enemy).shown_colour)
            painter.setPen(thin(colour.darker(150), 1.5))
            painter.setBrush(theme.faded(colour, 0.85))
            painter.drawEllipse(QPointF(*self.recording.project.map.portals[portal]), 0.52, 0.52)

    def _paint_enemies(self, painter: QPainter, moment: float) -> None:
        recording, (alive, xs, ys, hps) = self.recording, self.positions(moment)
        spawns = recording.breeds[alive]

        # Sprites and bars go on in whole pixels, which is several times faster than through the transform.
        transform, ratio = painter.transform(), painter.device().devicePixelRatioF()
        scale, sprites = transform.m11(), {}
        for kind in set(spawns["archetype"].tolist()):
            archetype = recording.siege.archetypes[kind]
            abilities, pixels = archetype.abilities, max(6, round(2 * self._radii[kind] * scale * ratio))
            sprites[kind] = _sprite(
                archetype.shown_colour, archetype.label[0].upper(), abilities.flies, abilities.crosses_walls > 0, pixels
            )
            sprites[kind].setDevicePixelRatio(ratio)
        radii = np.maximum(3, self._radii[spawns["archetype"]] * scale)
        lefts, tops = xs * scale + transform.dx() - radii, ys * scale + transform.dy() - radii
        healths = np.ceil(2 * radii * np.clip(hps / spawns["hp"], 0, 1))
        boxes = np.column_stack((lefts, tops, 2 * radii, healths, spawns["archetype"])).round().astype(int).tolist()
        painter.save()
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for at in np.flatnonzero(spawns["heal"] > 0)[:_MOST_AURAS].tolist():
            reach = round(min(float(spawns["heal_radius"][at]) * scale, 400))
            corner = QPointF(lefts[at] + radii[at] - reach, tops[at] + radii[at] - reach).toPoint()
            painter.drawPixmap(corner, _aura(max(2, 2 * reach), ratio))
        lost, left_over = QColor("#40242a"), QColor("#35d07f")
        for left, top, width, health, kind in reversed(boxes):
            painter.drawPixmap(left, top, sprites[kind])
            painter.fillRect(left, top - 5, width, 3, lost)
            painter.fillRect(left, top - 5, health, 3, left_over)
        painter.restore()

    def _paint_shots(self, painter: QPainter, tick: int) -> None:
        recording = self.recording
        for shot in recording.shots(tick - _SHOT_TICKS + 1, tick):
            shooter = recording.shooters[shot["shooter"]]
            painter.setPen(thin(theme.PURPLE if shooter["kind"] == PRINCESS else theme.BLUE, 2))
            painter.drawLine(QPointF(shooter["x"], shooter["y"]), QPointF(*recording.position(shot["enemy"], tick)))
        ages = tick - recording.enemies["end_tick"]
        painter.setPen(NO_PEN)
        for enemy in np.flatnonzero((ages >= 0) & (ages < _END_TICKS))[:60].tolist():
            end, age = recording.enemies[enemy], ages[enemy] / _END_TICKS
            leaked = end["fate"] == LEAKED
            colour = theme.solid(theme.RED if leaked else recording.archetype(enemy).shown_colour)
            radius = (0.6 + age) if leaked else (0.3 + 0.3 * age)
            painter.setBrush(theme.faded(colour, 0.55 * (1 - age)))
            painter.drawEllipse(QPointF(end["x"], end["y"]), radius, radius)


def paint_deaths(painter: QPainter, recording: Recording) -> None:
    """A cross where each enemy of the whole night dies."""
    for enemy in recording.killed(recording.last_tick).tolist():
        x, y = float(recording.enemies["x"][enemy]), float(recording.enemies["y"][enemy])
        # Spread a little, or the deaths along a path would hide each other.
        x, y = x + (enemy * 7 % 11 - 5) * 0.05, y + (enemy * 3 % 7 - 3) * 0.08
        for pen in (thin(theme.ink(), 3.2), thin(theme.solid(recording.archetype(enemy).shown_colour), 1.8)):
            painter.setPen(pen)
            painter.drawLine(QPointF(x - 0.1, y - 0.1), QPointF(x + 0.1, y + 0.1))
            painter.drawLine(QPointF(x - 0.1, y + 0.1), QPointF(x + 0.1, y - 0.1))
