"""Having nights written: who may come, and from when."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal

from spawnwright.analysis.tuning.writing.cast import suggested_pool
from spawnwright.edits.nights.curve import with_targets_on
from spawnwright.edits.records import put
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.forms.bindings import bind
from spawnwright.gui.forms.form import Form
from spawnwright.gui.grids.grid import Cell, archetype_cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import button, hint, primary
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import Campaign, PoolEntry
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import numbered

POOL: Place = ("campaign", "pool")


def _enemy_ids(project: Project) -> list[str]:
    return [archetype.id for archetype in project.archetypes if not archetype.item]


class PoolList(RecordList):
    noun = "enemy"
    title = "Who may come"
    headers = ("Enemy", ">From night", ">Every", ">At most")
    empty = "If you leave it empty, it is filled from the roster when nights are written."

    def place(self) -> Place | None:
        return POOL if _enemy_ids(self.project) else None

    def new_record(self) -> PoolEntry:
        listed = {entry.archetype for entry in self.project.campaign.pool}
        ids = _enemy_ids(self.project)
        return PoolEntry(archetype=next((each for each in ids if each not in listed), ids[0]))

    def cells(self, index: int, record: Any) -> Sequence[Cell | str]:
        enemy = archetype_cell(roster_of(self.project).get(record.archetype), record.archetype)
        return (
            replace(enemy, binding=replace(self.field(index, "archetype"), words=_enemy_ids)),
            self.cell(self.field(index, "from_night")),
            self.cell(self.field(index, "every")),
            self.cell(self.field(index, "max_count").styled(blank_text="any")),
        )


class WritingPanel(Panel):
    asked = Signal(list)
    """The numbers of the nights to write. They have their targets, and there is a pool."""

    def __init__(self, bench: Workbench, figures: Figures) -> None:
        super().__init__(bench)
        self._figures = figures
        self.pool = PoolList(bench)
        length = bind(Campaign, "nights", lambda: ("campaign",), lambda: "the campaign").styled(blank=0)
        length = replace(length, inherited=lambda project: f"{len(project.nights)} written")
        self._advice = hint()
        tip = "Write each empty night to its headroom target, with the enemies' stats as they are."
        self._write = primary(button("Write the nights for me", lambda: self.write(self._empty), tip, "feather"))
        tip = "Write another version of every night that is not locked."
        self._again = button("Write all again", lambda: self.write(self._unlocked), tip)
        parts = Form(bench, [length]), self.pool, self._advice, row(self._write, self._again, None)
        self.setLayout(column(*parts, grow=self.pool, margin=6))
        figures.changed.connect(self.invalidate)

    @property
    def _unlocked(self) -> list[int]:
        return [number for number in range(1, self.project.night_count + 1) if not self.project.night(number).locked]

    @property
    def _empty(self) -> list[int]:
        nights = [] if self._figures.makeup_outdated else self._figures.makeup.nights
        empty = {number for number, night in enumerate(nights, 1) if not (night.heads or night.trouble)}
        return [number for number in self._unlocked if number in empty]

    def refresh(self) -> None:
        has_enemies = bool(_enemy_ids(self.project))
        empty = self._empty
        self._write.setEnabled(has_enemies and bool(empty))
        self._again.setEnabled(has_enemies and len(self._unlocked) > len(empty))
        if not has_enemies:
            self._advice.setText("Add some enemies on the Archetypes page first.")
        elif empty:
            self._advice.setText(f"To write: {numbered('night', empty)[:80]}. A night without a target is given one.")
        elif not self._figures.makeup_outdated:
            self._advice.setText("No night is empty. Raise the number of nights to have more written.")

    def write(self, numbers: list[int]) -> None:
        player = players_of(self.project)[self.document.player or 0].id

        def prepared(project: Project) -> Project:
            pool = project.campaign.pool or suggested_pool(project)
            return with_targets_on(put(project, POOL, pool), player, numbers)

        self.document.finish_editing()
        self.document.edit("Prepare the nights for writing", prepared)
        self.asked.emit(numbers)
