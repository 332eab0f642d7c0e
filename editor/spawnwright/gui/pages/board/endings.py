"""Deaths, leaks and the hearts that are left."""

import math

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPixmap

from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import LEAKED
from spawnwright.gui import look, theme
from spawnwright.gui.board_art import sprites
from spawnwright.gui.board_art.tile_painting import NO_PEN

_BURST_TICKS = 10
_TAG_TICKS = 24
_MOST_SHOWN = 24
_SHARDS = 6
_PLATE = look.DARK.panel


def _tag(painter: QPainter, text: str, ink: str, fill: str, tiles: float) -> QPixmap:
    pixels = max(10, min(18, round(painter.transform().m11() * tiles)))
    return sprites.tag(text, ink, fill, pixels, painter.device().devicePixelRatioF())


def _paint_burst(painter: QPainter, centre: QPointF, css: str, age: float) -> None:
    painter.setPen(NO_PEN)
    painter.setBrush(theme.faded(theme.solid(css), 1 - age * age))
    radius = 0.13 - 0.09 * age
    for shard in range(_SHARDS):
        angle = math.tau * shard / _SHARDS
        painter.drawEllipse(centre + QPointF(math.cos(angle), math.sin(angle)) * (0.2 + 0.45 * age), radius, radius)


def paint_endings(painter: QPainter, recording: Recording, moment: float) -> None:
    """A kill bursts and shows its gold; a leak flashes and shows what it costs."""
    ages = moment - recording.enemies["end_tick"]
    recent = np.flatnonzero((ages >= 0) & (ages < _TAG_TICKS))
    for enemy in recent[np.argsort(-ages[recent])][-_MOST_SHOWN:].tolist():
        end = recording.enemies[enemy]
        stat_block = recording.stat_blocks[enemy]
        centre = QPointF(end["x"], end["y"])
        age = float(ages[enemy]) / _TAG_TICKS
        tag = None
        if end["fate"] == LEAKED:
            painter.setPen(NO_PEN)
            painter.setBrush(theme.faded(sprites.HEART, 0.45 * (1 - age)))
            painter.drawEllipse(centre, 0.6 + age, 0.6 + age)
            tag = _tag(painter, f"−{stat_block['leak_cost']} ♥", "white", sprites.HEART, 0.42)
        else:
            if ages[enemy] < _BURST_TICKS:
                _paint_burst(painter, centre, recording.archetype(enemy).shown_colour, ages[enemy] / _BURST_TICKS)
            if stat_block["gold"]:
                tag = _tag(painter, f"{stat_block['gold']:+.4g}", sprites.GOLD, _PLATE, 0.3)
        if tag is not None:
            sprites.stamp(painter, centre.x(), centre.y() - 0.3 - 0.7 * age, tag, 1 - age**3)


def paint_hearts(painter: QPainter, recording: Recording, tick: int) -> None:
    """Under the goal, or over it in the last row."""
    siege_map = recording.project.map
    x, y = siege_map.princess
    left = recording.hearts(tick)
    tag = _tag(painter, f"♥ {left}", "white", sprites.HEART if left else _PLATE, 0.4)
    half = tag.deviceIndependentSize().width() / 2 / painter.transform().m11()
    across = max(half - 0.5, min(x, siege_map.width - 0.5 - half))
    sprites.stamp(painter, across, y + (0.8 if y < siege_map.height - 1 else -0.8), tag)
