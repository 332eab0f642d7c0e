"""How many floors the table in view has, and how they are filled."""

from dataclasses import replace

from spawnwright.edits.tables import table_place
from spawnwright.gui import look
from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.forms.form import Form
from spawnwright.gui.forms.formula_fields import or_formula
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.tables import NamedTable, Population
from spawnwright.model.project import Project
from spawnwright.model.record import Place

_PADDING_DIGITS = 3
_MOST_DIGITS = 28


class PopulationBar(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        own_floors = bind(NamedTable, "floors", self._place, lambda: "the table")
        own_floors = replace(own_floors, inherited=lambda project: str(project.floors))
        self._own_floors = Form(bench, [own_floors], lambda: self.document.table is not None)
        self._floors = Form(bench, [bind(Project, "floors", tuple, lambda: "the project")])
        rooms = Form(bench, [self._count("rooms")])
        fewest = Form(bench, [self._count("min")])
        most = Form(bench, [self._count("max").styled(blank_text="same as Fewest")])
        self._least_digits = {self._floors: 6, self._own_floors: 8, rooms: 8, fewest: 6, most: 18}
        self.setLayout(row(self._floors, self._own_floors, rooms, "   Encounters in a room:", fewest, most))
        self.setContentsMargins(0, 0, 0, look.GAP)  # level with the tabs' titles

    def _place(self) -> Place:
        return table_place(self.project, self.document.table) if self.document.table else ()

    def _count(self, name: str) -> Binding:
        def subject() -> str:
            return f"{self.document.table or ''} population".strip()

        binding = or_formula(bind(Population, name, lambda: (*self._place(), "population"), subject))
        return binding.styled(advice="To change it by floor, type steps: 2, 3 from 4, 5 from 6.")

    def refresh(self) -> None:
        self._floors.setVisible(self.document.table is None)
        self._own_floors.setVisible(self.document.table is not None)
        if self.document.owner is not None:
            return  # the row must not shift while it is typed in
        metrics = self.fontMetrics()
        digit = metrics.horizontalAdvance("0")
        for form, least in self._least_digits.items():
            (editor,) = form.editors
            text = editor.binding.spec.text(editor.binding.get(self.project))
            needed = metrics.horizontalAdvance(text) + _PADDING_DIGITS * digit
            editor.setFixedWidth(min(_MOST_DIGITS * digit, max(least * digit, needed)))
