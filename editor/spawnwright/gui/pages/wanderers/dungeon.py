"""The dungeon preview: a level, its player, its wanderers and the message log."""

import math
from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QTimer
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent

from spawnwright.engine.dungeon import sample_level as dungeon
from spawnwright.engine.dungeon.wanderer_odds import spawn_chance, waits_left
from spawnwright.engine.dungeon.wanderers import allowed_tiles, is_at_limit, message_for
from spawnwright.gui import theme
from spawnwright.gui.board_art import sprites
from spawnwright.gui.board_art.scenery import DAY, NIGHT
from spawnwright.gui.board_art.tile_painting import square, thin, write
from spawnwright.gui.board_art.tile_view import TileView
from spawnwright.gui.grids.grid import Grid
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import Choice, action, button, describe, hint, seed_field, tool
from spawnwright.gui.widgets.layouts import column, row, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import DesignError
from spawnwright.model.record import Tile
from spawnwright.model.text import counted, percent_text


class DungeonView(TileView):
    def __init__(self, level: dungeon.Dungeon) -> None:
        super().__init__()
        self.level = level
        self.columns = dungeon.WIDTH
        self.rows = dungeon.HEIGHT
        describe(
            self, "Dungeon level", "Click a tile to put the player there. Wanderers can appear on the shaded tiles."
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        level = self.level
        with QPainter(self) as painter:
            painter.setTransform(self.transform())
            painter.fillRect(QRectF(-0.5, -0.5, self.columns, self.rows), QColor(NIGHT.rock))
            allowed = set(allowed_tiles(level, level.player))
            for tile in level.walkable_tiles():
                painter.fillRect(square(tile), QColor(DAY.verge if tile in allowed else DAY.plot))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(thin("black"))
            size = max(6, round(1.8 * painter.transform().m11()))
            for each in level.wanderers:
                sprite = sprites.enemy(sprites.EnemyLook.of(each.archetype), size, self.devicePixelRatioF(), False)
                sprites.stamp(painter, *each.position, sprite)
            painter.setBrush(theme.solid(theme.BLUE))
            painter.drawEllipse(QPointF(*level.player), 0.85, 0.85)
            write(painter, *level.player, "@", theme.ink_on(theme.solid(theme.BLUE)), 1.25)
            self.paint_on_top(painter)


class DungeonPanel(Panel):
    def __init__(self, bench: Workbench, depth: Callable[[], int]) -> None:
        super().__init__(bench)
        self._depth = depth
        self._seen = Seen()
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(lambda: self.pass_turns(1))
        self._seed = seed_field(1, self.invalidate)
        self._mode = Choice(
            "The player", [("Rests", False), ("Explores", True)], self.invalidate, "What the player does."
        )
        self.view = DungeonView(dungeon.Dungeon(1, 1))
        self.status = hint()
        self.view.pressed.connect(self._place)
        self.log = Grid(
            self.document, "Message log", (">Turn", "Message"), "Messages appear here as turns pass.", wide=1
        )
        self._play = action(self, "Play or pause", lambda: self._set_playing(not self._timer.isActive()), icon="play")
        restart = action(self, "Start the level again", self._restart, icon="skip-backward")
        step = action(self, "Pass one turn", lambda: self.pass_turns(1), icon="step-forward")
        rest = button(
            "Rest 100 turns", lambda: self.pass_turns(100, resting=True), "Pass 100 turns without moving.", "sleep"
        )
        tools = row(
            *map(tool, (restart, self._play, step)),
            rest,
            "Player",
            self._mode,
            "Seed",
            self._seed,
            self.status,
            grow=self.status,
        )
        parts = split("dungeon", (self.view, 570), (self.log, 400))
        self.key = hint()
        self.setLayout(column(tools, parts, self.key, grow=parts))
        self.document.opened.connect(self._seen.forget)

    def _restart(self) -> None:
        self._seen.forget()
        self.refresh()

    def refresh(self) -> None:
        if self._seen.differs(self._seed.value(), self._depth()):
            self.view.level = dungeon.Dungeon(self._seed.value(), self._depth())
            self.view.notice = ""
            self._show_level()
        level = self.view.level
        settings = self.project.wanderers
        tiles = allowed_tiles(level, level.player)
        heard = Counter(message_for(settings, math.dist(level.player, tile)) for tile in tiles)
        shares = ", ".join(f"{percent_text(count / len(tiles))} “{text[:40]}”" for text, count in heard.most_common(4))
        key = "Wanderers can appear on the gold tiles. Click a tile to put the player, @, there."
        self.key.setText(f"{key} Heard from here: {shares}" if settings.distance_messages else key)
        self.status.setText(f"Turn {level.turn:,}, {level.state.alive} alive, {self._outlook()}")

    def _outlook(self) -> str:
        level = self.view.level
        settings = self.project.wanderers
        waited = level.turn - level.state.last_spawn_turn
        if is_at_limit(settings, level.state):
            return "at the limit"
        if timer := settings.timer:
            turns = waits_left(timer, waited)
            if len(turns) > 1:
                return f"next in {turns.start:,}–{turns[-1]:,} turns"
            return f"next in {counted(turns.start, 'turn')}"
        return f"next roll {percent_text(spawn_chance(settings, waited + 1, level.state.depth))}"

    def _show_level(self) -> None:
        self.log.fill([(str(turn), message) for turn, message in reversed(self.view.level.log)])
        self.view.update()

    def pass_turns(self, turns: int, *, resting: bool = False) -> None:
        self.view.notice = ""
        try:
            for _ in range(turns):
                self.view.level.step(self.project, exploring=self._mode.value and not resting)
        except DesignError as error:
            self.view.notice = str(error)
            self._set_playing(False)
        self._show_level()
        self.refresh()

    def _place(self, tile: Tile) -> None:
        self.view.level.place_player(tile)
        self.pass_turns(0)

    def _set_playing(self, playing: bool) -> None:
        if playing:
            self._timer.start()
        else:
            self._timer.stop()
        self._play.setIcon(theme.icon("pause" if playing else "play"))

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_playing(False)
