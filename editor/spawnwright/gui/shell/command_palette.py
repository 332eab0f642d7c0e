"""One box that runs any command, or jumps to any archetype, table, entry, pack, night or tag."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QDialog, QLineEdit, QWidget

from spawnwright.gui import theme
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import action_name, describe
from spawnwright.gui.widgets.dialogs import run_dialog
from spawnwright.gui.widgets.grid import Cell, Grid
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.names import folded
from spawnwright.model.record import Place
from spawnwright.model.references import tag_names

_MOST_SHOWN = 100


class Entry(NamedTuple):
    name: str
    kind: str
    detail: str
    icon: Callable[[], QIcon]
    run: Callable[[], object]


def _entries(bench: Workbench, commands: Iterable[QAction]) -> Iterator[Entry]:
    project, go = bench.document.project, bench.revealed.emit
    for command in {action_name(each): each for each in commands if each.isEnabled() and each.text()}.values():
        keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        yield Entry(action_name(command), "command", keys, command.icon, command.trigger)
    for number in range(1, project.night_count + 1):
        title = project.night(number).title(number)
        yield Entry(title, "night", "", partial(theme.icon, "weather-night"), partial(go, ("nights", number - 1)))
    for index, rule in enumerate(project.campaign.rules):
        place: Place = ("campaign", "rules", index)
        yield Entry(rule.title(index + 1), "rule", "", partial(theme.icon, "function-variant"), partial(go, place))
    for tag in tag_names(project):
        yield Entry(tag, "tag", "", partial(theme.icon, "tag-outline"), partial(go, ("tags", tag)))
    for index, each in enumerate(project.archetypes):
        yield Entry(
            each.label,
            "archetype",
            each.id,
            partial(picture, each),
            partial(go, ("archetypes", index)),
        )
    for index, pack in enumerate(project.packs):
        yield Entry(pack.label, "pack", pack.id, partial(theme.icon, "account-group"), partial(go, ("packs", index)))
    icon = partial(theme.icon, "table")
    for index, table in enumerate(project.tables):
        yield Entry(table.label, "table", table.id, icon, partial(go, ("tables", index)))
    for index, table in enumerate(project.tables):
        for at, line in enumerate(table.entries):
            place = ("tables", index, "entries", at)
            yield Entry(f"{line.yields.id or 'nothing'} in {table.label}", "entry", "", icon, partial(go, place))


class CommandPalette(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench, commands: Iterable[QAction]) -> None:
        super().__init__(parent)
        self._entries = [(folded(f"{each.name} {each.kind} {each.detail}"), each) for each in _entries(bench, commands)]
        self.matches: list[Entry] = []
        self.line = QLineEdit(placeholderText="Type a command, archetype, table, pack, night or tag")
        describe(self.line, "Command or name")
        self.grid = Grid(bench.document, "Matches", ("Name", "Kind", ">Keys or id"), "Nothing matches.")
        self.grid.horizontalHeader().hide()
        self.grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.clicked.connect(self.accept)
        self.line.textChanged.connect(self._search)
        self.line.returnPressed.connect(self.accept)
        self.setWindowTitle("Go to anything")
        self.setLayout(column(self.line, self.grid, margin=8))
        self.resize(600, 400)
        self._search("")

    def _search(self, text: str) -> None:
        wanted = folded(text).strip()
        found = [entry for words, entry in self._entries if all(word in words for word in wanted.split())]
        found.sort(key=lambda entry: (folded(entry.name) != wanted, not folded(entry.name).startswith(wanted)))
        self.matches = list(islice(found, _MOST_SHOWN))
        self.grid.fill(
            [
                [Cell(each.name, each.icon()), Cell(each.kind, faint=True), Cell(each.detail, faint=True)]
                for each in self.matches
            ]
        )
        self.grid.pick(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.matches:
            self.grid.pick(((self.grid.row or 0) + (1 if event.key() == Qt.Key.Key_Down else -1)) % len(self.matches))
        else:
            super().keyPressEvent(event)


def open_palette(parent: QWidget, bench: Workbench, commands: Iterable[QAction]) -> None:
    bench.document.settle()
    palette = CommandPalette(parent, bench, commands)
    if run_dialog(palette) and palette.grid.row is not None:
        palette.matches[palette.grid.row].run()
