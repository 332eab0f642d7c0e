"""Painting what moves on the board: enemies and portal cues, with the gunfire and endings around them."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.siege.prepare.timing import ticks
from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import NONE, Ints, Rows
from spawnwright.gui import theme
from spawnwright.gui.board_art import sprites
from spawnwright.gui.board_art.tile_painting import NO_BRUSH, thin
from spawnwright.gui.pages.board.endings import paint_endings, paint_hearts
from spawnwright.gui.pages.board.gunfire import Gunfire
from spawnwright.gui.pages.board.markings import paint_level
from spawnwright.gui.pages.board.tower_looks import level_mark

_MOST_AURAS = 40
_FARTHEST_AURA = 150
"""In tiles: across any map."""
_LARGEST_AURA_SPRITE = 400
"""In pixels. A wider aura is only outlined."""
_FLASH_TICKS = 2
_FAN_TICKS = 6
_FAN_TILES = 0.28
_GOLDEN_ANGLE = 2.4


class Actors:
    """Paints one recording at any moment, between ticks too."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.gunfire = Gunfire(recording)
        marks = ((*tile, level_mark(recording.project, tower)) for tile, tower in recording.board.towers.items())
        self._level_marks = [(x, y, mark) for x, y, mark in marks if mark]
        """Painted here, so that no barrel hides them."""
        self._looks = [sprites.EnemyLook.of(archetype) for archetype in recording.siege.archetypes]

    def _tracks(self, enemies: Ints, tick: int) -> Rows:
        """Each enemy's TRACK on a tick, or on the nearest one of its life."""
        born = self.recording.enemies["born"][enemies]
        ages = np.clip(tick, born, self.recording.enemies["end_tick"][enemies] - 1) - born
        return np.asarray(self.recording.trace.tracks[self.recording.trace.first_row[enemies] + ages])

    def positions(self, moment: float) -> tuple[Ints, Floats, Floats, Floats]:
        """Who is alive, with x and y as shown, and hp."""
        enemies = self.recording.enemies
        tick = int(moment // 1)
        alive, now = self.recording.alive(tick)
        soon = self._tracks(alive, tick + 1)
        x, y = (now[axis] + (soon[axis] - now[axis]) * (moment - tick) for axis in ("x", "y"))
        # Children share one spot, so they are fanned out to be counted.
        fan = _FAN_TILES * np.minimum(1, (moment - enemies["born"][alive] + 1) / _FAN_TICKS)
        fan *= enemies["parent"][alive] != NONE
        angles = alive * _GOLDEN_ANGLE
        return alive, x + fan * np.cos(angles), y + fan * np.sin(angles), now["hp"]

    def enemy_at(self, x: float, y: float, moment: float) -> int | None:
        """The enemy that a click here means."""
        alive, xs, ys, _ = self.positions(moment)
        distances = np.hypot(xs - x, ys - y)
        return int(alive[distances.argmin()]) if len(alive) and distances.min() < 0.9 else None

    def paint(self, painter: QPainter, moment: float, followed: int | None) -> None:
        tick = int(moment // 1)
        self._paint_cues(painter, moment)
        if followed is not None:
            track = self.recording.track(followed)
            points = track[["x", "y"]][:: 1 + len(track) // 600].tolist()
            painter.setPen(thin(theme.ink(), 2))
            painter.drawPolyline(QPolygonF([QPointF(x, y) for x, y in points]))
        self.gunfire.paint_barrels(painter, moment)
        for x, y, mark in self._level_marks:
            paint_level(painter, (x, y), mark)
        self._paint_enemies(painter, moment)
        self.gunfire.paint_shots(painter, moment)
        paint_endings(painter, self.recording, moment)
        paint_hearts(painter, self.recording, tick)
        if followed is not None:
            painter.setPen(thin(theme.ink(), 2.5))
            painter.setBrush(NO_BRUSH)
            painter.drawEllipse(QPointF(*self.recording.position(followed, tick)), 0.62, 0.62)

    def cues(self, moment: float) -> dict[int, int]:
        """By portal, the enemy that is about to come out of it."""
        enemies = self.recording.enemies
        lead = ticks(self.recording.project.siege.cue_time)
        due = (enemies["born"] > moment) & (enemies["born"] <= moment + lead) & (enemies["parent"] == NONE)
        return {int(enemies["portal"][enemy]): enemy for enemy in np.flatnonzero(due)[::-1].tolist()}

    def _paint_cues(self, painter: QPainter, moment: float) -> None:
        for portal, enemy in self.cues(moment).items():
            colour = theme.solid(self.recording.archetype(enemy).shown_colour)
            painter.setPen(thin(theme.faded(colour, 0.9), 3))
            painter.setBrush(theme.faded(colour, 0.5))
            painter.drawEllipse(QPointF(*self.recording.project.map.portals[portal]), 0.52, 0.52)

    def _struck(self, alive: Ints, hps: Floats, tick: int) -> Rows:
        """Who has just lost more than poison could take."""
        by_poison = self.recording.siege.setup.kinds["poison"].max() * _FLASH_TICKS
        return np.asarray(self._tracks(alive, tick - _FLASH_TICKS)["hp"] - hps > by_poison * 1.05)

    def _paint_enemies(self, painter: QPainter, moment: float) -> None:
        tick = int(moment // 1)
        alive, xs, ys, hps = self.positions(moment)
        stat_blocks = self.recording.stat_blocks[alive]
        now = self._tracks(alive, tick)

        # Sprites and bars go on in whole pixels, which is several times faster than through the transform.
        transform = painter.transform()
        ratio = painter.device().devicePixelRatioF()
        scale = transform.m11()
        radii = np.maximum(3, np.clip(stat_blocks["size"], 0.12, 2.0) * scale).round()
        lefts = xs * scale + transform.dx() - radii
        tops = ys * scale + transform.dy() - radii
        healths = np.ceil(2 * radii * np.clip(hps / self.recording.enemies["full_hp"][alive], 0, 1))
        struck = self._struck(alive, hps, tick)
        columns = (lefts, tops, 2 * radii, healths, stat_blocks["archetype"], struck, now["slowed"], now["poisoned"])
        rows = np.column_stack(columns).round().astype(int).tolist()

        painter.save()
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for at in np.flatnonzero(stat_blocks["heal"] > 0)[:_MOST_AURAS].tolist():
            reach = round(min(float(stat_blocks["heal_radius"][at]), _FARTHEST_AURA) * scale)
            if reach > _LARGEST_AURA_SPRITE:
                painter.setPen(thin(theme.faded(theme.GREEN, 0.5)))
                painter.setBrush(NO_BRUSH)
                painter.drawEllipse(QPointF(lefts[at] + radii[at], tops[at] + radii[at]), reach, reach)
                continue
            corner = QPointF(lefts[at] + radii[at] - reach, tops[at] + radii[at] - reach).toPoint()
            painter.drawPixmap(corner, sprites.aura(max(2, 2 * reach), ratio))
        self._paint_rows(painter, rows, max(9, min(18, round(scale * 0.42))))
        painter.restore()

    def _paint_rows(self, painter: QPainter, rows: list[list[int]], mark_size: int) -> None:
        ratio = painter.device().devicePixelRatioF()
        snowflake = sprites.mark("snowflake", sprites.ICE, mark_size, ratio)
        drop = sprites.mark("water", sprites.VENOM, mark_size, ratio)
        lost = QColor("#40242a")
        left_over = QColor("#35d07f")
        bodies = {}
        for left, top, size, health, kind, struck, slowed, poisoned in reversed(rows):
            if (kind, size, struck) not in bodies:
                bodies[kind, size, struck] = sprites.enemy(self._looks[kind], size, ratio, bool(struck))
            painter.drawPixmap(left, top, bodies[kind, size, struck])
            if health < size:
                painter.fillRect(left, top - 5, size, 3, lost)
            painter.fillRect(left, top - 5, health, 3, left_over)
            if slowed:
                painter.drawPixmap(left - mark_size // 2, top + size - mark_size + 2, snowflake)
            if poisoned:
                painter.drawPixmap(left + size - mark_size // 2, top + size - mark_size + 2, drop)


def paint_deaths(painter: QPainter, recording: Recording) -> None:
    """A cross where each enemy of the whole night dies."""
    for enemy in recording.killed(recording.last_tick).tolist():
        x = float(recording.enemies["x"][enemy])
        y = float(recording.enemies["y"][enemy])
        # Spread a little, or the deaths along a path would hide each other.
        x = x + (enemy * 7 % 11 - 5) * 0.05
        y = y + (enemy * 3 % 7 - 3) * 0.08
        for pen in (thin(theme.ink(), 3.2), thin(theme.solid(recording.archetype(enemy).shown_colour), 1.8)):
            painter.setPen(pen)
            painter.drawLine(QPointF(x - 0.1, y - 0.1), QPointF(x + 0.1, y + 0.1))
            painter.drawLine(QPointF(x - 0.1, y + 0.1), QPointF(x + 0.1, y - 0.1))
