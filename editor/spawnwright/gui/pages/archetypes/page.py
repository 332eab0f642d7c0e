"""The roster: search, table, plots and inspector."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from spawnwright.edits.roster.archetypes import add_archetype, delete_archetypes, duplicate_archetypes
from spawnwright.edits.roster.colours import colour_the_uncoloured, has_like_colours
from spawnwright.engine.parts_used import sides_of
from spawnwright.engine.roster.arrays import remembered, roster_of
from spawnwright.gui.forms.archetype_fields import subject
from spawnwright.gui.forms.newcomer import take_back_if_refused
from spawnwright.gui.keys import key_name, undo_hint
from spawnwright.gui.pages.archetypes.columns import ColumnChoice
from spawnwright.gui.pages.archetypes.growth import RosterGrowth
from spawnwright.gui.pages.archetypes.inspector import Inspector
from spawnwright.gui.pages.archetypes.odds import RosterOdds
from spawnwright.gui.pages.archetypes.rows import FIELDS, has_formulas
from spawnwright.gui.pages.archetypes.table import RosterTable
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import Choice, Line, ViewNumber, action, describe, label, tool, tooltip
from spawnwright.gui.widgets.dialogs import may_delete
from spawnwright.gui.widgets.layouts import boxed, column, row, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.places import position_of, record_of, section_of
from spawnwright.model.record import Place
from spawnwright.model.references import archetype_uses, tag_names, uses_in_game
from spawnwright.model.text import counted


class ArchetypesPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen_names = Seen()
        self.search = Line("Search id, name, role or tag")
        describe(
            self.search,
            "Search archetypes",
            f"Shows the archetypes that match every word you type ({key_name('Ctrl+F')}).",
        )
        self.search.textChanged.connect(self._filter)
        self.tag = Choice("Tag filter", [("All tags", None)], self._filter, "Show only archetypes with a tag.", 10)
        self._count = label()
        self.table = RosterTable(self.document)
        self.odds = RosterOdds(bench)
        self.plot = self.odds.plots.stack
        self.growth = RosterGrowth(bench)
        self._plots = tabs("Plots of the roster", {"Odds by floor": self.odds, "Stats by night": self.growth})
        self._seen_sides = Seen()
        self.inspector = Inspector(bench)
        self.columns = ColumnChoice(self.document)
        self.columns.chosen.connect(self.invalidate)
        self.inspector.stats.renamed.connect(self.columns.follow_rename)
        self.n = ViewNumber(
            "Value of n",
            1,
            limits.NIGHTS,
            1,
            self.invalidate,
            "The table shows the value of each formula on this night or floor.",
        )
        self._n_row = boxed(row("n =", self.n))
        header = self.table.horizontalHeader()
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(lambda at: self.columns.choices.popup(header.mapToGlobal(at)))
        action(self, "Choose the roster's columns", self.columns.showMenu, icon="view-column-outline")

        action(self.table, "Paste cells", self.table.paste, icon="content-paste")
        add = action(self.table, "Add archetype", self.add, icon="plus")
        self._on_selection = [
            action(self.table, "Duplicate", self._duplicate, icon="content-duplicate"),
            action(self.table, "Delete", self._delete, icon="delete-outline"),
        ]
        action(self, "Search archetypes", self.search.setFocus, QKeySequence.StandardKey.Find, local=True)
        self.table.copied.connect(self._copy)
        self.table.pasted.connect(self._paste)
        self.table.deleted.connect(self._delete)
        self.table.duplicated.connect(self._duplicate)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self.invalidate)
        self.odds.chosen.connect(lambda at: self.reveal(("archetypes", at)))
        self.document.opened.connect(self._show_all)

        colours = action(self.table, "Give distinct colours", self._give_colours, icon="palette-outline")
        self._recolour = tool(colours, "Recolour")
        self._recolour.setToolTip(tooltip("Some automatic colours look alike. Give each archetype its own."))
        tools = row(
            tool(add, "Add"),
            *map(tool, self._on_selection),
            self._recolour,
            self.search,
            self.tag,
            self._count,
            self._n_row,
            self.columns,
            grow=self.search,
        )
        centre = split("roster", (self.table, 320), (self._plots, 250), down=True, grow=(0, 1))
        left = boxed(column(tools, centre, grow=centre, margin=4))
        action(left, "Add archetype", self.add, "Ins", local=True)  # in the inspector, Ins adds a range
        self.setLayout(row(split("archetypes", (left, 940), (self.inspector, 310))))

    def _give_colours(self) -> None:
        self.document.edit("Give distinct colours", colour_the_uncoloured)

    def refresh(self) -> None:
        project = self.project
        document = self.document
        if document.owner is None and self._seen_names.differs(project):
            self.tag.offer([("All tags", None), *((tag, tag) for tag in tag_names(project))])
            self.tag.setVisible(self.tag.count() > 1)
            self._offer_plots()
            self._recolour.setVisible(has_like_colours(project))
        self.table.refresh(self.search.text(), self.tag.value, self.columns.shown(), self.n.value())
        if document.owner is None:
            self._n_row.setVisible(remembered(project, has_formulas, *self.table.rows.fields[len(FIELDS) :]))
        shown = self.table.rows.rowCount()
        total = len(project.archetypes)
        self._count.setText(counted(total, "archetype") if shown == total else f"{shown:,} of {total:,}")
        for command in self._on_selection:
            command.setEnabled(bool(document.selected))

    def _offer_plots(self) -> None:
        sides = sides_of(self.project)
        if self._seen_sides.differs(*sides):
            has_odds = sides.may_have_floors
            self._plots.setTabVisible(self._plots.indexOf(self.odds), has_odds)
            self._plots.setTabVisible(self._plots.indexOf(self.growth), sides.siege)
            self._plots.setCurrentWidget(self.odds if has_odds else self.growth)
            self._plots.tabBar().setVisible(has_odds and sides.siege)

    def _filter(self) -> None:
        """What the filter hides leaves the selection, so that no edit reaches a row that cannot be seen."""
        self.refresh()
        self.document.select([self.table.rows.archetype(at).id for at in self.table.shown_selection()])

    def _show_all(self) -> None:
        self.tag.show_value(None)
        self.search.clear()

    def _go_to(self, ids: list[str]) -> None:
        self.document.select(ids)
        if len(self.table.shown_selection()) < len(ids):
            self._show_all()
            self.refresh()

    def add(self) -> None:
        if self.document.edit("Add archetype", add_archetype):
            self._go_to([self.project.archetypes[-1].id])
            self.table.setFocus()
            self.table.setCurrentIndex(self.table.currentIndex().siblingAtColumn(0))
            self.table.edit(self.table.currentIndex())
            take_back_if_refused(self.document)

    def _copy(self) -> None:
        # The clipboard brings in the whole spreadsheet reader, which the first page must not wait for.
        from spawnwright.gui.pages.archetypes.clipboard import copy_rows

        copy_rows(self.bench, self.table)

    def _paste(self) -> None:
        from spawnwright.gui.pages.archetypes.clipboard import paste_cells

        paste_cells(self.bench, self.table)

    def _duplicate(self) -> None:
        ids = self.document.selected
        before = roster_of(self.project).index
        if ids and self.document.edit(f"Duplicate {subject(ids)}", lambda project: duplicate_archetypes(project, ids)):
            self._go_to([archetype.id for archetype in self.project.archetypes if archetype.id not in before])

    def _delete(self) -> None:
        self.document.finish_editing()
        ids = self.document.selected
        wanted = set(ids)
        uses = [f"{use.name}: {use.where}" for use in uses_in_game(self.project, archetype_uses) if use.name in wanted]
        if not may_delete(self, subject(ids), uses):
            return
        if ids and self.document.edit(f"Delete {subject(ids)}", lambda project: delete_archetypes(project, ids)):
            self.bench.status_message.emit(f"Deleted {subject(ids)}. {undo_hint()}")

    def follow(self, place: Place) -> bool:
        """An edit of several archetypes leaves them all selected when it is undone."""
        selected = self.document.selected
        if place[:2] == ("population", "guaranteed"):  # the inspector edits those of the selection
            return bool(selected) and (len(place) < 4 or self.project.at(place[:3]).archetype in selected)
        if section_of(place) != "archetypes" or len(place) < 3 or self.project.at(record_of(place)).id not in selected:
            return False
        self._go_to(list(selected))
        row = list(self.table.rows.order).index(position_of(record_of(place)))
        self.table.scrollTo(self.table.rows.index(row, max(0, self.table.currentIndex().column())))
        if "stats" in place:
            self.inspector.reveal(place)
        return True

    def reveal(self, place: Place) -> None:
        self._go_to([self.project.at(record_of(place)).id])
        if len(place) > 2:
            self.inspector.reveal(place)
        self.table.setFocus()
