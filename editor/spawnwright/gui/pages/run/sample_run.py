"""One run for a seed, floor by floor."""

from collections import Counter

from spawnwright.analysis.dungeon.run.sampled import sample_run
from spawnwright.engine.dungeon.encounters import Encounter
from spawnwright.engine.progress import Progress
from spawnwright.gui.grids.grid import Grid
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import hint, seed_field
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project

_AFTER_MS = 100
_MOST_ROOMS = 5000


def _encounter_text(encounter: Encounter) -> str:
    heads = Counter(archetype.label for archetype in encounter.members)
    names = ", ".join(name if count == 1 else f"{count} {name}" for name, count in heads.items())
    return f"{encounter.pack.label} ({names})" if encounter.pack else names


def _rows(project: Project, table_id: str | None, seed: int, progress: Progress) -> list[list[str]]:
    rows: list[list[str]] = []
    for floor, rooms in enumerate(sample_run(project, table_id, seed), 1):
        progress.check()
        if len(rows) > _MOST_ROOMS:
            return [*rows, [str(floor), "", "", "This floor and the deeper ones are not listed."]]
        for number, room in enumerate(rooms, 1):
            met = [encounter for encounter in room if encounter.members]
            heads = sum(len(encounter.members) for encounter in met)
            rows.append([str(floor), str(number), str(heads), ", ".join(map(_encounter_text, met)) or "nobody"])
    return rows


class SampleRun(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._seed = seed_field(1, self.invalidate)
        self._note = hint()
        self.grid = Grid(self.document, "Sample run", (">Floor", ">Room", ">How many", "Met"), "No rooms.", wide=3)
        self._question = bench.worker.question(self._show_rows, self._show_trouble)
        self.setLayout(column(row("Seed", self._seed, self._note, grow=self._note), self.grid, grow=self.grid))

    def refresh(self) -> None:
        project = self.project
        table_id = self.document.table
        seed = self._seed.value()
        if self._seen.differs(project, table_id, seed):
            self.grid.mark_outdated()
            self._question.ask(lambda progress: _rows(project, table_id, seed, progress), _AFTER_MS)

    def _show_rows(self, rows: list[list[str]]) -> None:
        self._note.setText("")
        self.grid.fill(rows)

    def _show_trouble(self, trouble: str) -> None:
        self._note.setText(trouble)
        self.grid.fill([])
