"""Every night's headroom for the player in view, played only while the open night's figures need no core."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from spawnwright.analysis.siege.curve_stages import Curve, Stage, measure, stages, what_is_played
from spawnwright.analysis.siege.headroom import Headroom
from spawnwright.analysis.siege.makeup import Makeup, makeup_of
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.panels.live_headroom import MEANING
from spawnwright.gui.workbench import Workbench
from spawnwright.model.siege import Player

_AFTER_MS = 300
"""Long enough that someone who is typing or stepping through nights starts no run."""


class Difficulty(QObject):
    """It plays the Campaign page's stages, so whichever page comes second finds the runs remembered."""

    changed = Signal()

    def __init__(self, bench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self._document = bench.document
        self._counting = bench.worker.question(self._take_makeup, self._fail)
        self._playing = bench.worker.question(self._take_curve, self._fail, plays=True)
        self._forget()
        self._document.opened.connect(self._forget)

    def _forget(self) -> None:
        self.pause()
        self._played: list[object] = []
        self._to_come: list[Stage] | None = None
        self._headroom: list[Headroom] = []
        self._outdated = False
        self._trouble = ""

    @property
    def _player(self) -> Player:
        return players_of(self._document.project)[self._document.player or 0]

    def follow_project(self) -> None:
        """Grey the figures if an edit, or another player, has outdated them."""
        played = [self._player, *what_is_played(self._document.project)]
        if played != self._played:
            self.pause()
            self._played = played
            self._to_come = None
            self._outdated = True
            self._trouble = ""

    def pause(self) -> None:
        self._counting.cancel()
        self._playing.cancel()

    def carry_on(self) -> None:
        self.follow_project()
        project = self._document.project
        if self._counting.busy or self._playing.busy:
            return
        if self._to_come is None:
            self._counting.ask(partial(makeup_of, project), _AFTER_MS)
        elif self._to_come:
            self._playing.ask(partial(measure, project, self._to_come[0]))

    def cell(self, index: int) -> Cell:
        if index >= len(self._headroom):
            return Cell("?" if self._trouble else "…", tip=self._trouble or MEANING, faint=True)
        headroom = self._headroom[index]
        if self._outdated:
            return Cell(headroom.text, tip=f"Outdated.\n{MEANING}", faint=True)
        tip = f"For {self._player.id}. 95% interval: {headroom.interval_text}, on {len(headroom.by_run):,} runs."
        return Cell(f"{'▼ ' if headroom.value < 1 else ''}{headroom.text}", tip=f"{tip}\n{MEANING}")

    def _take_makeup(self, makeup: Makeup) -> None:
        self._to_come = stages([self._player], makeup)
        self._trouble = makeup.trouble
        if self._to_come:
            self.carry_on()
        else:
            self._fail(makeup.trouble)

    def _take_curve(self, curve: Curve) -> None:
        self._to_come = (self._to_come or [])[1:]
        self._headroom = curve.headroom
        self._outdated = False
        self.carry_on()
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self._trouble = message
        self._to_come = []
        if self._outdated:
            self._headroom = []
        self.changed.emit()
