"""One box that runs any command, or jumps to any field, archetype, table, entry, pack, night, rule, tower or tag."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QDialog, QLineEdit, QWidget

from spawnwright.gui import theme
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.pictures import picture
from spawnwright.gui.shell.page_commands import page_commands, run_page_command
from spawnwright.gui.shell.page_kinds import PAGES
from spawnwright.gui.shell.pages import Pages
from spawnwright.gui.shell.synonyms import meanings
from spawnwright.gui.widgets.controls import action_name, describe
from spawnwright.gui.widgets.dialogs import run_dialog
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.names import folded
from spawnwright.model.record import Place
from spawnwright.model.references import tag_names

_MOST_SHOWN = 100
_GATHER_MS = 30


class Destination(NamedTuple):
    name: str
    kind: str
    detail: str
    icon: Callable[[], QIcon]
    run: Callable[[], object]


def menu_entries(commands: Iterable[QAction]) -> Iterator[Destination]:
    for command in {action_name(each): each for each in commands if each.isEnabled() and each.text()}.values():
        keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        yield Destination(action_name(command), "command", keys, command.icon, command.trigger)


def _page_entries(bench: Workbench, pages: Pages, page_name: str) -> list[Destination]:
    def run(name: str, kind: str) -> None:
        if not run_page_command(pages.open(page_name), name, kind):
            bench.status_warning.emit(f"'{name}' has nothing to work on yet. Choose something on this page first.")

    icon = partial(theme.icon, PAGES[page_name].icon)
    names = dict.fromkeys((command.name, command.kind) for command in page_commands(pages.page(page_name)))
    return [Destination(name, kind, page_name, icon, partial(run, name, kind)) for name, kind in names]


def _record_entries(bench: Workbench) -> Iterator[Destination]:
    project = bench.document.project
    go = bench.revealed.emit
    select = bench.document.select_level
    for level in project.game.levels if project.other_levels else ():
        yield Destination(level.label, "level", level.id, partial(theme.icon, "map-outline"), partial(select, level.id))
    for mode in project.game.modes:
        yield Destination(
            mode.label, "mode", mode.id, partial(theme.icon, "speedometer"), partial(select, None, mode.id)
        )
    for number in range(1, project.night_count + 1):
        title = project.night(number).title(number)
        yield Destination(title, "night", "", partial(theme.icon, "weather-night"), partial(go, ("nights", number - 1)))
    for index, rule in enumerate(project.campaign.rules):
        place: Place = ("campaign", "rules", index)
        yield Destination(
            rule.title(index + 1), "rule", "", partial(theme.icon, "function-variant"), partial(go, place)
        )
    for tag in tag_names(project):
        yield Destination(tag, "tag", "", partial(theme.icon, "tag-outline"), partial(go, ("tags", tag)))
    for index, each in enumerate(project.archetypes):
        yield Destination(
            each.label,
            "archetype",
            each.id,
            partial(picture, each),
            partial(go, ("archetypes", index)),
        )
    for index, tower in enumerate(project.towers):
        yield Destination(tower.label, "tower", tower.id, partial(picture, tower), partial(go, ("towers", index)))
    for index, player in enumerate(project.players):
        yield Destination(player.id, "player", "", partial(theme.icon, "account"), partial(go, ("players", index)))
    for index, pack in enumerate(project.packs):
        yield Destination(
            pack.label, "pack", pack.id, partial(theme.icon, "account-group"), partial(go, ("packs", index))
        )
    icon = partial(theme.icon, "table")
    if project.tables:
        yield Destination("Main table", "table", "", icon, partial(go, ("floors", 0)))
    for index, table in enumerate(project.tables):
        yield Destination(table.label, "table", table.id, icon, partial(go, ("tables", index)))
    for index, table in enumerate(project.tables):
        for at, line in enumerate(table.entries):
            place = ("tables", index, "entries", at)
            yield Destination(f"{line.yields.id or 'nothing'} in {table.label}", "entry", "", icon, partial(go, place))


def _matching(entries: list[tuple[str, Destination]], wanted: str) -> list[Destination]:
    """Best first. A name that begins with the typed text leads one that begins with our word for it."""
    for word in wanted.split():
        forms = [word, *(f" {ours}" for ours in meanings(word))]  # the space keeps wave from finding knight
        entries = [(words, entry) for words, entry in entries if any(form in words for form in forms)]
    first, space, rest = wanted.partition(" ")
    translated = tuple(ours + space + rest for ours in meanings(first))

    def rank(entry: Destination) -> tuple[bool, ...]:
        name = folded(entry.name)
        return name != wanted, not name.startswith(wanted), name not in translated, not name.startswith(translated)

    return sorted((entry for _, entry in entries), key=rank)


class CommandPalette(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench, pages: Pages, commands: Iterable[Destination]) -> None:
        super().__init__(parent)
        self._entries: list[tuple[str, Destination]] = []
        self._add([*commands, *_page_entries(bench, pages, pages.name), *_record_entries(bench)])
        # A page must be built before its buttons are known, so the others join one by one while the designer types.
        others = sorted(
            (name for name in PAGES if name != pages.name), key=lambda name: name not in pages.sidebar.shown
        )
        self._to_come = (_page_entries(bench, pages, name) for name in others)
        self._gathering = QTimer(self, interval=_GATHER_MS)
        self._gathering.timeout.connect(self._gather)
        self._gathering.start()
        self.finished.connect(self._gathering.stop)
        self.matches: list[Destination] = []
        self.line = QLineEdit(
            placeholderText="Type a command, field, archetype, night, rule, tower, pack, table or tag"
        )
        describe(self.line, "Command or name")
        self.grid = Grid(bench.document, "Matches", ("Name", "Kind", ">Keys, page or id"), "Nothing matches.")
        self.grid.horizontalHeader().hide()
        self.grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.clicked.connect(self.accept)
        self.line.textChanged.connect(self._search)
        self.line.returnPressed.connect(self._take)
        self.setWindowTitle("Go to anything")
        self.setLayout(column(self.line, self.grid, margin=8))
        self.resize(600, 400)
        self._search("")

    def _add(self, entries: list[Destination]) -> None:
        self._entries += [(folded(f" {each.name} {each.kind} {each.detail}"), each) for each in entries]

    def _gather(self) -> None:
        entries = next(self._to_come, None)
        if entries is None:
            self._gathering.stop()
            return
        picked = self.matches[self.grid.row] if self.grid.row else None
        self._add(entries)
        self._search(self.line.text())
        if picked is not None and picked in self.matches:
            self.grid.pick(self.matches.index(picked))

    def _take(self) -> None:
        while not self.matches and self._gathering.isActive():
            self._gather()
        if self.matches:
            self.accept()

    def _search(self, text: str) -> None:
        self.matches = _matching(self._entries, folded(text).strip())[:_MOST_SHOWN]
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


def open_palette(parent: QWidget, bench: Workbench, pages: Pages, commands: Iterable[Destination]) -> None:
    bench.document.finish_editing()
    palette = CommandPalette(parent, bench, pages, commands)
    if run_dialog(palette) and palette.grid.row is not None:
        palette.matches[palette.grid.row].run()
