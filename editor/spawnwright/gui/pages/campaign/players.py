"""Each player's chance of finishing the campaign. The chosen one's targets are those that are drawn."""

from PySide6.QtWidgets import QAbstractItemView

from spawnwright.analysis.siege.batch import rate_text
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui import theme
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.pages.campaign.night_plot import player_colour
from spawnwright.gui.panels.figure_cells import figure_cell, marked
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import button, hint
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.siege.rules import three_planners
from spawnwright.model.text import counted

_HEADERS = ("Player", ">Finishes", ">Hardest night")
_WITH_HEARTS = (*_HEADERS[:2], ">♥ lost", _HEADERS[2])


class PlayersTable(Panel):
    def __init__(self, bench: Workbench, figures: Figures) -> None:
        super().__init__(bench)
        self._figures = figures
        self.grid = Grid(self.document, "Chance of finishing", _HEADERS)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.fit_rows(4)
        self.grid.picked.connect(self._picked)
        add = button("Add players", self._add, "Add three simulated players who plan their own building.", "plus")
        advice = hint("The project has no players, so these stand-ins are shown. Add players to choose among them.")
        self._advice = boxed(row(advice, add, grow=advice))
        self.setLayout(column(self.grid, self._advice))
        figures.changed.connect(self.invalidate)

    def _figures_of(self, player: str) -> list[Cell]:
        reading = self._figures.readings.get(player)
        rules = self.project.siege
        if reading is None:
            return [Cell()] * (3 if rules.hearts_carry else 2)
        batch = reading.measurement.batch
        played = len(batch.nights)
        interval = " to ".join(rate_text(end, batch.finish_interval) for end in batch.finish_interval)
        tip = f"Wins each of nights 1 to {played:,}, over {batch.basis}. 95% interval: {interval}"
        finishes = batch.finish_text
        if played < len(self._figures.makeup.nights):
            finishes += f" to night {played:,}"
        hardest = min(reading.measurement.headroom.values(), key=lambda night: night.value)
        at = f"{hardest.number}, at {marked(reading, hardest.text)}"
        lost_tip = f"The mean over all the nights, of {counted(rules.hearts, 'heart')}."
        return [
            figure_cell(reading, finishes, tip),
            *([figure_cell(reading, f"{batch.hearts_lost:,.1f}", lost_tip)] if rules.hearts_carry else []),
            Cell(at, tip="The night with the least headroom.", faint=reading.is_outdated),
        ]

    def refresh(self) -> None:
        self._advice.setVisible(not self.project.players)
        self.grid.fill(
            [
                [Cell(player.id, theme.swatch(player_colour(index))), *self._figures_of(player.id)]
                for index, player in enumerate(players_of(self.project))
            ],
            _WITH_HEARTS if self.project.siege.hearts_carry else _HEADERS,
        )
        if self.grid.row != (self.document.player or 0):
            self.grid.pick(self.document.player or 0)

    def _add(self) -> None:
        self.document.edit("Add players", lambda project: project.changed(players=three_planners()))

    def _picked(self) -> None:
        if self.grid.row not in (None, self.document.player or 0):
            self.document.select_player(self.grid.row or 0)
