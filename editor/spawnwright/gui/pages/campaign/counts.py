"""A row for each night, in which its target, hp factor, bonus and counts are typed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QAbstractItemView

from spawnwright.analysis.targets import band_text
from spawnwright.edits.nights.curve import draw_targets, erase_targets
from spawnwright.edits.nights.totals import set_total
from spawnwright.engine.nights.curve import bands_of, middle_of
from spawnwright.engine.nights.tally import total_of
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui import theme
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.gui.forms.night_fields import night_binding, night_value_text
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.pages.campaign.makeup_plot import hp_text
from spawnwright.gui.panels.figure_cells import headroom_cell
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.errors import DesignError, MalformedError
from spawnwright.model.project import Project

_HEADERS = ("Night", ">Headroom", ">Target", ">Total hp", ">Hp factor", ">Bonus (gold)")
_MOST_COLUMNS = 60
_COUNT_TIP = (
    "How many spawn on this night. If you change it, its steps keep their proportions. "
    "Groups that come from a rule become the night's own."
)


def _count_binding(number: int, archetype_id: str) -> Binding:
    def read(project: Project) -> int:
        try:
            return total_of(project, number, archetype_id)
        except DesignError:
            return 0

    def write(project: Project, total: float) -> Project:
        if not isinstance(total, int) or not 0 <= total <= limits.SPAWNS_PER_NIGHT:
            raise MalformedError(f"A count is a whole number from 0 to {limits.SPAWNS_PER_NIGHT:,}")
        return set_total(project, number - 1, archetype_id, total)

    return Binding(
        Spec("Count", _COUNT_TIP, "whole", blank=0), read, write, lambda: f"{archetype_id} on night {number}"
    )


def _target_binding(number: int, player: str) -> Binding:
    def read(project: Project) -> float | None:
        band = bands_of(project, player).get(number)
        return float(f"{middle_of(band):.3g}") if band else None

    def write(project: Project, middle: float | None) -> Project:
        if middle is None:
            return erase_targets(project, player, [number])
        if not 1 / limits.HEADROOM <= middle <= limits.HEADROOM:
            raise MalformedError(f"Headroom lies from 1/{limits.HEADROOM} to {limits.HEADROOM}")
        return draw_targets(project, player, {number: middle})

    spec = Spec("Target", "The middle of the target range for headroom.", "number", "×", blank=None)
    return Binding(spec, read, write, lambda: f"night {number}")


class _Rows(Sequence[list[Cell]]):
    """Made as they come into sight, since a thousand nights have tens of thousands of cells."""

    def __init__(self, project: Project, player: str, figures: Figures, archetypes: list[str]) -> None:
        self._project = project
        self._player = player
        self._bands = bands_of(project, player)
        self._figures = figures
        self._makeup = figures.makeup
        self._archetypes = archetypes
        self._made: dict[int, list[Cell]] = {}

    def __len__(self) -> int:
        return min(self._project.night_count, len(self._makeup.nights))

    def __getitem__(self, index: Any) -> Any:
        if not 0 <= index < len(self):
            raise IndexError(index)
        if index not in self._made:
            self._made[index] = self._row(index + 1)
        return self._made[index]

    def _headroom(self, number: int) -> Cell:
        reading = self._figures.readings.get(self._player)
        if reading is None or number not in reading.measurement.headroom:
            return Cell()
        return headroom_cell(reading, number, with_margin=False)

    def _target(self, number: int) -> Cell:
        binding = _target_binding(number, self._player)
        band = self._bands.get(number)
        return Cell(band_text(band) if band else "none", tip=binding.spec.tip, faint=not band, binding=binding)

    def _field(self, name: str, number: int) -> Cell:
        binding = night_binding(name, lambda: number - 1)
        is_own = binding.get(self._project) is not None
        whose = (
            "This night has its own value. Clear it to use the campaign's."
            if is_own
            else "This value comes from the campaign. Type one to change it for this night."
        )
        text = night_value_text(self._project, name, number)
        return Cell(text, tip=f"{binding.spec.tip}\n{whose}", faint=not is_own, binding=binding)

    def _row(self, number: int) -> list[Cell]:
        night = self._project.night(number)
        makeup = self._makeup.nights[number - 1]
        lock = theme.icon("lock") if night.locked else None
        name = Cell(
            f"{number} {night.name}".strip(), lock, f"{night.name}\nDouble-click to open the night.".strip(), link=True
        )
        hp = Cell("?", tip=makeup.trouble) if makeup.trouble else Cell(hp_text(makeup.hp))
        cells = [name, self._headroom(number), self._target(number), replace(hp, faint=self._figures.makeup_outdated)]
        cells += [self._field("hp_factor", number), self._field("bonus", number)]
        for archetype_id in self._archetypes:
            count = makeup.counts[archetype_id]
            binding = _count_binding(number, archetype_id)
            cells.append(Cell(f"{count:,}" if count else "·", tip=_COUNT_TIP, faint=not count, binding=binding))
        return cells


class CountsTable(Panel):
    def __init__(self, bench: Workbench, figures: Figures) -> None:
        super().__init__(bench)
        self._figures = figures
        self._archetypes: list[str] = []
        self.grid = Grid(self.document, "Counts by night", _HEADERS, "Each night's counts appear here.")
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.picked.connect(self._picked)
        self.grid.doubleClicked.connect(self._open)
        self.setLayout(row(self.grid))
        figures.changed.connect(self.invalidate)
        self.document.opened.connect(self._forget)
        self.document.switched.connect(self._forget)

    def _forget(self) -> None:
        self._archetypes = []

    def refresh(self) -> None:
        project = self.project
        roster = roster_of(project)
        # Columns keep their places, so that a count typed down to 0 can be typed up again.
        spawned = self._figures.makeup.archetypes
        kept = [each for each in self._archetypes if roster.get(each)]
        if self.grid.state() != QAbstractItemView.State.EditingState:
            self._archetypes = list(dict.fromkeys(kept + spawned))[:_MOST_COLUMNS]
        names = (archetype.label if (archetype := roster.get(each)) else each for each in self._archetypes)
        rows = _Rows(project, players_of(project)[self.document.player or 0].id, self._figures, self._archetypes)
        self.grid.fill(rows, [*_HEADERS, *(f">{name}" for name in names)])
        night = self.document.night
        if night is not None and night < len(rows) and self.grid.row != night:
            self.grid.pick(night)

    def _picked(self) -> None:
        if self.grid.row not in (None, self.document.night):
            self.document.select_night(self.grid.row or 0)

    def _open(self, index: QModelIndex) -> None:
        if index.column() == 0:
            self.bench.revealed.emit(("nights", index.row()))
