"""The whole game at a glance, with its levels and modes to edit."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar

from spawnwright.engine.parts_used import may_have_levels
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.pages.overview.level_form import LevelForm
from spawnwright.gui.pages.overview.level_table import LevelTable
from spawnwright.gui.pages.overview.modes import Modes
from spawnwright.gui.pages.overview.plot import GamePlot
from spawnwright.gui.pages.overview.words import status_text
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import Choice, button, hint
from spawnwright.gui.widgets.layouts import boxed, column, row, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place


class OverviewPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._figures = bench.game_figures
        self._seen = Seen()
        self.levels = LevelTable(bench)
        self.status = hint()
        self._bar = QProgressBar(format="%v of %m")
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(130)
        self._cancel = button("Cancel", lambda: self._figures.set_stopped(True), "Stop playing the other levels.")
        self._resume = button("Measure", lambda: self._figures.set_stopped(False), "Play what is still missing.")
        self.status.setMinimumHeight(max(self._cancel.sizeHint().height(), 2 * self.fontMetrics().lineSpacing()))
        progress = row(self.status, self._bar, self._cancel, self._resume, grow=self.status)
        self._table = boxed(column(self.levels, progress, grow=self.levels))

        self.plot = GamePlot(bench)
        self._player: Choice = Choice("Player", [], lambda: self.document.select_player(self._player.value), width=10)
        self._curves = boxed(column(row("Every night of the game, for", self._player, None), self.plot))
        self.level_form = LevelForm(bench)
        self.modes = Modes(bench)
        self._forms = tabs("Level or modes", {"This level": self.level_form, "Modes": self.modes})
        below = split("game plot and forms", (self._curves, 640), (self._forms, 590))
        self.setLayout(row(split("game", (self._table, 320), (below, 290), down=True), margin=4))
        self._figures.changed.connect(self._show_figures)

    def refresh(self) -> None:
        project = self.project
        has_levels = may_have_levels(project)
        for part in (self._table, self._curves):
            part.setVisible(has_levels)
        self._forms.setTabVisible(0, has_levels)
        self._figures.want(has_levels)
        self._player.offer((player.id, index) for index, player in enumerate(players_of(project)))
        self._player.show_value(self.document.player or 0)
        if self._seen.differs(self.document.committed, self.document.player):
            self._show_figures()

    def hideEvent(self, event: QHideEvent) -> None:
        self._seen.forget()
        self._figures.want(False)

    def _show_figures(self) -> None:
        if not self._table.isVisible():
            return
        figures = self._figures
        done, in_all = figures.progress
        is_unfinished = done < in_all
        self._bar.setRange(0, max(1, in_all))
        self._bar.setValue(done)
        self._bar.setVisible(is_unfinished)
        self._cancel.setVisible(is_unfinished and not figures.is_stopped)
        self._resume.setVisible(figures.is_stopped)
        self.status.setText(status_text(self.document.committed, figures))
        self.levels.show_figures()
        self.plot.refresh()

    def add_level(self) -> None:
        self._forms.setCurrentWidget(self.level_form)
        self.levels.add()

    def add_mode(self) -> None:
        self._forms.setCurrentWidget(self.modes)
        self.modes.add()

    def reveal(self, place: Place) -> None:
        self._forms.setCurrentWidget(self.modes if place[0] == "modes" else self.level_form)
