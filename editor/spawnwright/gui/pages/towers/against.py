"""A kind's damage factors by tag."""

from PySide6.QtWidgets import QAbstractItemView

from spawnwright.edits.siege.towers import replace_against, set_tower_field
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.gui.forms.newcomer import take_back_if_refused
from spawnwright.gui.grids.grid import Grid, bound_cell
from spawnwright.gui.pages.towers.fields import Chosen
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.references import tag_names
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import unused_name

_TAG = Spec("Tag", "The tag of the enemies that the factor is for.")
_FACTOR = Spec(
    "Damage factor",
    (
        "Multiplies the damage to enemies with this tag. "
        "Several factors multiply together. At 0, the tower ignores the enemy."
    ),
    "number",
)


class Against(Panel):
    def __init__(self, bench: Workbench, chosen: Chosen) -> None:
        super().__init__(bench)
        self._chosen = chosen
        self.grid = Grid(
            self.document, "Against", ("Tag", ">Damage factor"), "This tower does the same damage to every enemy."
        )
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.fit_rows(6)
        add = action(self.grid, "Add factor", self._add, "Ins", "plus", local=True)
        self._delete = action(self.grid, "Delete factor", self.delete, icon="delete-outline")
        self.setLayout(column(self.grid, row(tool(add, "Add"), tool(self._delete, "Delete"), None)))
        self.grid.picked.connect(self._enable)

    def _tower(self, project: Project) -> Tower:
        return project.towers[self._chosen()]

    def _with(self, project: Project, factors: dict[str, float]) -> Project:
        return set_tower_field(project, self._chosen(), "against", factors)

    def _tag_binding(self, position: int) -> Binding:
        def read(project: Project) -> str:
            return list(self._tower(project).against)[position]

        def write(project: Project, tag: str) -> Project:
            tower = self._tower(project)
            if tag != read(project) and tag in tower.against:
                raise MalformedError(f"{tower.id} already has a factor for '{tag}'")
            return self._with(project, replace_against(tower, read(project), tag).against)

        return Binding(_TAG, read, write, words=lambda _: tag_names(self.document.committed))

    def _factor_binding(self, tag: str) -> Binding:
        return Binding(
            _FACTOR,
            lambda project: self._tower(project).against[tag],
            lambda project, factor: self._with(project, self._tower(project).against | {tag: factor}),
            lambda: tag,
        )

    def refresh(self) -> None:
        tags = self._tower(self.project).against if self.project.towers else {}
        bindings = [(self._tag_binding(position), self._factor_binding(tag)) for position, tag in enumerate(tags)]
        self.grid.fill([[bound_cell(self.document, binding) for binding in pair] for pair in bindings])
        self._enable()

    def _enable(self) -> None:
        self._delete.setEnabled(self.grid.row is not None)

    def _add(self) -> None:
        self.document.finish_editing()
        factors = self._tower(self.project).against
        tag = next((tag for tag in tag_names(self.project) if tag not in factors), unused_name("tag", factors))
        if self.document.edit("Add factor", lambda project: self._with(project, factors | {tag: 1.0})):
            self.grid.setFocus()
            self.grid.setCurrentIndex(self.grid.model().index(len(factors), 0))
            self.grid.edit(self.grid.currentIndex())
            take_back_if_refused(self.document)

    def delete(self) -> None:
        self.document.finish_editing()
        if self.grid.row is not None:
            tower = self._tower(self.project)
            factors = replace_against(tower, list(tower.against)[self.grid.row], None).against
            self.document.edit("Delete factor", lambda project: self._with(project, factors))
