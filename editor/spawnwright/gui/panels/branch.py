"""Where the table in view is entered, and how deep it lies."""

from dataclasses import replace

from spawnwright.edits.records import put
from spawnwright.edits.tables import table_place
from spawnwright.engine.dungeon.tables.depth import named_table
from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.forms.form import Form
from spawnwright.gui.forms.formula_fields import or_formula
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.floor_ranges import parse_range, range_text
from spawnwright.model.dungeon.tables import Entrance, NamedTable
from spawnwright.model.project import Project
from spawnwright.model.record import Place


class BranchFold(Panel):
    """Takes no room while the main table is in view."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        entrance = replace(self._field("entrance"), get=self._entrance_text, set=self._with_entrance)
        fields = [
            entrance.styled(blank_text="none, or floors such as 3-5"),
            or_formula(self._field("depth")).styled(blank_text="n, or such as n + 4"),
        ]
        self.form = Form(bench, fields, lambda: self.document.table is not None)
        self._fold = Fold("Branch", self.form)
        self.setLayout(column(self._fold))

    def _place(self) -> Place:
        return table_place(self.project, self.document.table or "")

    def _field(self, name: str) -> Binding:
        return bind(NamedTable, name, self._place, lambda: self.document.table or "")

    def _entrance_text(self, project: Project) -> str | None:
        entrance = project.at(self._place()).entrance
        return range_text(entrance.min_floor, entrance.max_floor) if entrance else None

    def _with_entrance(self, project: Project, text: str | None) -> Project:
        place = (*self._place(), "entrance")
        if text is None:
            return put(project, place, None)
        first, last = parse_range(text)
        return put(project, place, (project.at(place) or Entrance()).changed(min_floor=first, max_floor=last))

    def refresh(self) -> None:
        table = named_table(self.project, self.document.table)
        self._fold.setVisible(table is not None)
        if table:
            self._fold.show_used(bool(table.entrance or table.depth), self._place())
