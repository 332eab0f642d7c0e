"""How many floors the table in view has, and how they are filled."""

from spawnwright.edits.tables import table_place
from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.pages.floors.rules import or_formula
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.tables import NamedTable, Population

_PADDING_DIGITS = 3
_MOST_DIGITS = 26


class PopulationBar(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        own_floors = bind(NamedTable, "floors", self._place, lambda: self.document.table or "")
        self._own_floors = ValueEdit(self.document, own_floors)
        self._floors = ValueEdit(self.document, bind(Project, "floors", tuple, lambda: "the project"))
        self._rooms = ValueEdit(self.document, self._count("rooms"))
        self._fewest = ValueEdit(self.document, self._count("min"))
        self._most = ValueEdit(self.document, self._count("max"))
        floors = ("Floors", self._floors, self._own_floors)
        in_a_room = ("Encounters in a room", self._fewest, "to", self._most)
        self.setLayout(row(*floors, "Rooms on a floor", self._rooms, *in_a_room))

    def _place(self) -> Place:
        return table_place(self.project, self.document.table) if self.document.table else ()

    def _count(self, name: str) -> Binding:
        def subject() -> str:
            return f"{self.document.table or ''} population".strip()

        binding = or_formula(bind(Population, name, lambda: (*self._place(), "population"), subject))
        tip = f"{binding.spec.description} To change it by floor, type steps: 2, 3 from 4, 5 from 6."
        return binding.styled(description=tip)

    def refresh(self) -> None:
        is_named = self.document.table is not None
        self._floors.setVisible(not is_named)
        self._own_floors.setVisible(is_named)
        least_digits = {self._floors: 5, self._own_floors: 5, self._rooms: 12, self._fewest: 6, self._most: 26}
        digit = self.fontMetrics().horizontalAdvance("0")
        for editor, digits in least_digits.items():
            editor.refresh()
            if self.document.owner is not editor:  # the row must not shift while it is typed in
                needed = self.fontMetrics().horizontalAdvance(editor.text()) + _PADDING_DIGITS * digit
                editor.setFixedWidth(min(_MOST_DIGITS * digit, max(digits * digit, needed)))
        self._own_floors.setPlaceholderText(str(self.project.floors))
        self._most.setPlaceholderText("the same, or steps: 2, 3 from 4")
