"""The drop-down that chooses the table in view."""

from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import Choice
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project


def table_options(project: Project) -> list[tuple[str, str | None]]:
    """The main table first."""
    return [("Main table", None), *((table.label, table.id) for table in project.tables)]


class TableChoice(Panel):
    """Takes no room in a project without named tables."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._choice = Choice(
            "Table", [], self._chosen, "The main table is made from the floors and weights on the Archetypes page.", 14
        )
        self.setLayout(row(self._choice))

    def _chosen(self) -> None:
        self.document.select_table(self._choice.value)

    def refresh(self) -> None:
        self._choice.offer(table_options(self.project))
        self._choice.show_value(self.document.table)
        self._choice.setVisible(bool(self.project.tables))
