"""The tag manager."""

from collections import Counter
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QAbstractItemView, QDialog

from spawnwright.edits.roster.tags import delete_tag, describe_tag, rename_tag
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.lookups import get_enemies_by_tag
from spawnwright.gui import theme
from spawnwright.gui.forms.bindings import Binding, spec_of
from spawnwright.gui.grids.grid import Cell, Grid, archetype_cell, bound_cell
from spawnwright.gui.keys import undo_hint
from spawnwright.gui.pages.project.tag_plots import TagPlots
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.plots.series import tag_colours
from spawnwright.gui.widgets.controls import Choice, action, heading, is_being_clicked, label, tool
from spawnwright.gui.widgets.dialogs import ask_text, framed, run_dialog
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.floors import Tag
from spawnwright.model.game import Level
from spawnwright.model.places import key_of, record_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import tag_filters, tag_names, uses_in_game
from spawnwright.model.targets import ShareTarget


def _rule_uses(project: Project) -> list[tuple[str, Place]]:
    uses = [(tag, place) for place, tags in tag_filters(project) for tag in tags]
    uses += [(tag, ("towers", at, "against")) for at, tower in enumerate(project.towers) for tag in tower.against]
    targets = enumerate(project.targets)
    return uses + [(each.tag, ("targets", at)) for at, each in targets if isinstance(each, ShareTarget) and each.tag]


def _described(name: str, field: str) -> Binding:
    def read(project: Project) -> Any:
        return getattr(next((tag for tag in project.tags if tag.name == name), Tag(name=name)), field)

    return Binding(
        spec_of(Tag, field), read, lambda project, value: describe_tag(project, name, **{field: value}), lambda: name
    )


def _colour_binding(name: str, shown: str) -> Binding:
    return replace(_described(name, "colour"), inherited=lambda _: shown).styled(blank_text="automatic")


class TagsPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._names: list[str] = []
        self._places: list[tuple[Level | None, Place]] = []
        headers = ("Tag", ">Archetypes", ">Rules", "Colour", "Description")
        grid = Grid(
            self.document, "Tags", headers, "No tags yet. Type some into an archetype, or add one here.", wide=4
        )
        self.grid = grid
        grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.uses = Grid(self.document, "Uses of the tag", ("Used by",), "Select a tag to see its uses.")
        self._title = heading(wrap=True)
        self.uses.horizontalHeader().hide()
        add = action(grid, "Add tag…", self._add, "Ins", "plus", local=True)
        self._on_selection = {
            "Rename": action(grid, "Rename tag", self._rename, icon="pencil-outline"),
            "Merge": action(grid, "Merge tag into…", self._merge, icon="call-merge"),
            "Delete": action(grid, "Delete tag", self.delete, icon="delete-outline"),
        }
        grid.picked.connect(self._show_uses)
        self.uses.activated.connect(lambda index: self._go_to(*self._places[index.row()]))
        tools = row(tool(add, "Add"), *(tool(each, text) for text, each in self._on_selection.items()), None)
        parts = row(grid, column(self._title, self.uses))
        parts.setStretch(0, 2)
        parts.setStretch(1, 1)
        self.plots = TagPlots(bench)
        layout = column(tools, parts, self.plots, margin=4)
        layout.setStretch(1, 2)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.document.opened.connect(self._forget)

    def _forget(self) -> None:
        self._names = []

    @property
    def _chosen(self) -> str | None:
        return None if self.grid.row is None or self.grid.row >= len(self._names) else self._names[self.grid.row]

    def refresh(self) -> None:
        project = self.project
        document = self.document
        if self.grid.typing:
            return  # a half-typed name must not reorder the rows
        chosen = self._chosen
        before = set(self._names)
        self._names = self._names_to_show()
        on_archetypes = Counter(tag for archetype in project.archetypes for tag in archetype.tags)
        in_rules = Counter(use.name for use in uses_in_game(project, _rule_uses))
        rows: list[list[Cell | str]] = [
            [
                bound_cell(document, self._name_binding(name), theme.swatch(colour)),
                str(on_archetypes[name]),
                Cell(str(in_rules[name]), tip="Room bonuses, filters, towers, players and targets"),
                bound_cell(document, _colour_binding(name, colour)),
                bound_cell(document, _described(name, "description")),
            ]
            for name, colour in zip(self._names, tag_colours(project, self._names), strict=True)
        ]
        self.grid.fill(rows)
        # The selection follows its tag, through a rename too, and never slips onto a neighbour.
        followed = [chosen] if chosen in self._names else [name for name in self._names if name not in before]
        if chosen and len(followed) == 1:
            self.reveal(("tags", followed[0] or ""))
        elif self._names and not before:  # so that the page does not open half empty
            self.grid.pick(0)
        else:
            self.grid.clearSelection()
        self._show_uses()

    def _names_to_show(self) -> list[str]:
        """A click that ends a rename must land on the tag that was under the pointer."""
        names = tag_names(self.project)
        if len(names) > len(self._names) or not is_being_clicked(self.grid):
            return names
        kept = set(names) & set(self._names)
        renamed = (name for name in names if name not in kept)
        # A tag that was merged away keeps its row until the next change.
        return [name if name in kept else next(renamed, name) for name in self._names]

    def _name_binding(self, name: str) -> Binding:
        return Binding(
            spec_of(Tag, "name"), lambda _: name, lambda project, new: rename_tag(project, name, new), lambda: name
        )

    def _show_uses(self) -> None:
        project = self.project
        name = self._chosen
        tagged = get_enemies_by_tag(project, name) if name else []
        rules = [use for use in uses_in_game(project, _rule_uses) if use.name == name]
        self._places = [(use.level, use.place) for use in rules]
        self._places += [(None, ("archetypes", roster_of(project).index[each.id])) for each in tagged]
        self.uses.fill([[Cell(use.where)] for use in rules] + [[archetype_cell(each)] for each in tagged])
        self._title.setText(f"Where '{name}' is used (double-click to go there)" if name else "Uses")
        self.plots.show_tag(name)
        for command in self._on_selection.values():
            command.setEnabled(name is not None)

    def _go_to(self, level: Level | None, place: Place) -> None:
        self.bench.go_to(place, level.id if level else None)

    def _add(self) -> None:
        if name := ask_text(self, "Add tag", "Name the tag:"):
            self.document.edit(f"Add tag {name}", lambda project: describe_tag(project, name))
            self.reveal(("tags", name))

    def _rename(self) -> None:
        self.grid.setFocus()
        self.grid.setCurrentIndex(self.grid.currentIndex().siblingAtColumn(0))
        self.grid.edit(self.grid.currentIndex())

    def _merge(self) -> None:
        name = self._chosen or ""
        dialog = QDialog(self)
        into = Choice("Merge into", [(other, other) for other in self._names if other != name], lambda: None, width=24)
        framed(dialog, "Merge tag", label(f"Replace every use of '{name}' with:"), into, accept="Merge")
        if run_dialog(dialog) and (other := into.value):
            self.document.edit(f"Merge tag {name} into {other}", lambda project: rename_tag(project, name, other))
            self.reveal(("tags", other))

    def delete(self) -> None:
        name = self._chosen or ""
        if name and self.document.edit(f"Delete tag {name}", lambda project: delete_tag(project, name)):
            self.bench.status_message.emit(f"Deleted the tag {name} wherever it was used. {undo_hint()}")

    def reveal(self, place: Place) -> None:
        key = key_of(record_of(place))
        name = self.project.tags[key].name if isinstance(key, int) else key
        if name in self._names:
            self.grid.pick(self._names.index(name))
