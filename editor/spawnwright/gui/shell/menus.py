"""The menu bar."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import get_args

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QMenu, QWidget

from spawnwright.edits.beginnings import new_roguelike
from spawnwright.engine.parts_used import may_have_levels
from spawnwright.gui import theme
from spawnwright.gui.grids.cells import CellView
from spawnwright.gui.shell.command_palette import Destination, menu_entries, open_palette
from spawnwright.gui.shell.files.comparison import Comparison
from spawnwright.gui.shell.files.exchange import Exchange
from spawnwright.gui.shell.files.project_file import Files
from spawnwright.gui.shell.level_chooser import NEXT_LEVEL, PREVIOUS_LEVEL, step_level
from spawnwright.gui.shell.new_tower_defence import begin_tower_defence
from spawnwright.gui.shell.page_kinds import PAGES
from spawnwright.gui.shell.pages import Pages
from spawnwright.gui.shell.problems import ProblemsList
from spawnwright.gui.shell.problems_fold import KEYS, ProblemsFold
from spawnwright.gui.widgets.controls import action, action_name, menu_text
from spawnwright.gui.widgets.dialogs import tell
from spawnwright.gui.workbench import Workbench
from spawnwright.storage.bundled import samples
from spawnwright.storage.export.runtime import RUNTIMES
from spawnwright.storage.project.project_file import SUFFIX

Keys = QKeySequence.StandardKey
_ON_FOCUS = (
    ("Cu&t", "cut", "Ctrl+X", "content-cut"),
    ("&Copy", "copy", "Ctrl+C", "content-copy"),
    ("&Paste", "paste", "Ctrl+V", "content-paste"),
    ("Dup&licate", "duplicate", "Ctrl+D", "content-duplicate"),
    ("&Delete", "delete", "Del", "delete-outline"),
    ("Select &all", "selectAll", "Ctrl+A", "select-all"),
)


def _focus_method(name: str) -> Callable[[], object] | None:
    """The method of that name on the focused widget, or on the panel that holds a focused table."""
    widget: QWidget | None = QApplication.focusWidget()
    holder = widget.parentWidget() if isinstance(widget, CellView) else None
    method: Callable[[], object] | None = getattr(widget, name, None) or getattr(holder, name, None)
    return method


def _send(name: str) -> None:
    if method := _focus_method(name):
        method()


def _toggle(dock: QDockWidget) -> None:
    dock.setVisible(not dock.isVisible())


@dataclass(frozen=True, kw_only=True)
class Parts:
    """What the menus' commands act on."""

    bench: Workbench
    files: Files
    exchange: Exchange
    comparison: Comparison
    pages: Pages
    problems: ProblemsList
    problems_fold: ProblemsFold
    problems_dock: QDockWidget
    history_dock: QDockWidget


class Menus(QObject):
    start_wanted = Signal()
    theme_chosen = Signal(str)

    def __init__(self, window: QMainWindow, parts: Parts, scheme: theme.Scheme) -> None:
        super().__init__(window)
        self._window = window
        self._parts = parts
        self._document = parts.bench.document
        self._file(window.menuBar().addMenu("&File"))
        self._edit(window.menuBar().addMenu("&Edit"))
        self._view(window.menuBar().addMenu("&View"), scheme)
        self._run(window.menuBar().addMenu("Ru&n"))
        self._add(window.menuBar().addMenu("&Help"), "&About Spawnwright", self._about)
        self._document.changed.connect(self._name_undo)
        self._document.changed.connect(self._offer_what_is_used)
        self._name_undo()
        self._offer_what_is_used()

    def _offer_what_is_used(self) -> None:
        project = self._document.committed
        has_nights = PAGES["Nights"].is_used(project)
        self._save_night.setVisible(has_nights)
        self._save_floor.setVisible(PAGES["Floors"].is_used(project) or not has_nights)
        self._add_level.setVisible(may_have_levels(project))
        for command in self._level_steps:
            command.setVisible(bool(project.other_levels))

    def _add(
        self, menu: QMenu, text: str, slot: Callable[[], object], keys: str | Keys = "", icon: str = ""
    ) -> QAction:
        made = action(self._window, text, slot, keys, icon)
        menu.addAction(made)
        return made

    def _file(self, menu: QMenu) -> None:
        files = self._parts.files
        exchange = self._parts.exchange
        self._add(menu, "Start screen", self.start_wanted.emit, "Ctrl+Shift+O", "home-outline")
        self._add(menu, "&New empty project", files.new, Keys.New, "file-outline")
        self._add(menu, "New roguelike", partial(files.begin, new_roguelike), icon="stairs-down")
        self._add(
            menu,
            "New tower &defence",
            partial(begin_tower_defence, self._window, files, self._parts.pages),
            icon="tower-fire",
        )
        from_sample = menu.addMenu("New from sa&mple")
        for sample in samples():
            name = sample.name.removesuffix(SUFFIX).replace("-", " ").capitalize()
            self._add(from_sample, f"{name} sample", partial(files.new, sample))
        self._add(menu, "&Open…", files.choose_and_open, Keys.Open, "folder-open-outline")
        self._recent = menu.addMenu("Open &recent")
        menu.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self._add(menu, "&Save", files.save, Keys.Save, "content-save-outline")
        self._add(menu, "Save &as…", files.save_as, "Ctrl+Shift+S")
        self._add(menu, "Restore a &backup…", files.restore_backup, icon="history")
        compare = menu.addMenu("&Compare")
        self._add(compare, "Compare with the &saved file", self._parts.comparison.with_saved, icon="file-compare")
        self._add(compare, "Compare with a &backup…", self._parts.comparison.with_backup)
        self._add(compare, "Compare with &another file…", self._parts.comparison.with_file)
        menu.addSeparator()
        self._add(menu, "&Import a spreadsheet…", exchange.choose_and_import, "Ctrl+I", "table-arrow-left")
        self._add(menu, "Import Ti&led map…", exchange.choose_and_import_map, icon="map-outline")
        self._add(menu, "Export ros&ter…", exchange.export_roster, icon="table-arrow-right")
        self._add(menu, "Export wor&kbook…", exchange.export_workbook, icon="table-arrow-right")
        self._add(menu, "&Export JSON…", files.export, "Ctrl+E", "export")
        runtimes = menu.addMenu("R&untime for your game")
        for words, runtime in RUNTIMES.items():
            self._add(runtimes, f"Write {runtime.title}…", partial(exchange.write_runtime, words))
        markdown = "language-markdown-outline"
        self._save_night = self._add(menu, "Save ni&ght as Markdown…", exchange.save_night, icon=markdown)
        self._save_floor = self._add(menu, "Save &floor as Markdown…", exchange.save_floor, icon=markdown)
        menu.addSeparator()
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q")

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._parts.files.recent:
            self._recent.addAction(menu_text(str(path)), partial(self._parts.files.open, path))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _edit(self, menu: QMenu) -> None:
        self._undo = self._add(menu, "&Undo", self._document.undo, "Ctrl+Z", "undo")
        self._redo = self._add(menu, "&Redo", self._document.redo, "Ctrl+Shift+Z Ctrl+Y", "redo")
        menu.addSeparator()
        self._routed = {
            name: self._add(menu, text, partial(_send, name), keys, icon) for text, name, keys, icon in _ON_FOCUS
        }
        menu.addSeparator()
        pages = self._parts.pages
        self._add_level = self._add(menu, "Add le&vel", lambda: pages.open("Overview").add_level(), icon="map-plus")
        self._add(menu, "Add difficulty &mode", lambda: pages.open("Overview").add_mode(), icon="speedometer")

        def enable(showing: bool) -> None:
            for name, command in self._routed.items():
                command.setEnabled(not showing or _focus_method(name) is not None)

        menu.aboutToShow.connect(partial(enable, True))
        menu.aboutToHide.connect(partial(enable, False))

    def _name_undo(self) -> None:
        history = self._document.history
        position = self._document.position
        undone = "" if self._document.owner is not None or not position else history[position].label
        redone = history[position + 1].label if position + 1 < len(history) else ""
        self._undo.setEnabled(position > 0 or self._document.owner is not None)
        self._redo.setEnabled(bool(redone))
        self._undo.setText(f"&Undo {menu_text(undone[:60])}".strip())
        self._redo.setText(f"&Redo {menu_text(redone[:60])}".strip())

    def _view(self, menu: QMenu, chosen: theme.Scheme) -> None:
        parts = self._parts
        self._add(menu, "&Go to anything…", self._open_palette, "Ctrl+K Ctrl+Shift+P", "magnify")
        menu.addSeparator()
        self._level_steps = [
            self._add(menu, "Pre&vious level", partial(step_level, self._document, -1), PREVIOUS_LEVEL),
            self._add(menu, "&Next level", partial(step_level, self._document, 1), NEXT_LEVEL),
        ]
        for name, kind in PAGES.items():
            self._add(menu, f"{name} page", partial(parts.pages.open, name), kind.keys, kind.icon)
        menu.addSeparator()
        for dock, text, turn, keys in (
            (parts.problems_dock, "&Problems panel", parts.problems_fold.visit, KEYS),
            (parts.history_dock, "Undo &history", partial(_toggle, parts.history_dock), "Ctrl+H"),
        ):
            shown = self._add(menu, text, turn, keys)
            shown.setCheckable(True)
            dock.toggleViewAction().toggled.connect(shown.setChecked)
            shown.triggered.connect(lambda _=False, dock=dock, shown=shown: shown.setChecked(dock.isVisible()))
        menu.addSeparator()
        themes = QActionGroup(self)
        for scheme in get_args(theme.Scheme):
            choice = themes.addAction(
                self._add(menu, f"{scheme.title()} theme", partial(self.theme_chosen.emit, scheme))
            )
            choice.setCheckable(True)
            choice.setChecked(scheme == chosen)

    def _run(self, menu: QMenu) -> None:
        parts = self._parts
        self._add(menu, "&Watch this night", lambda: parts.bench.replayed.emit(None), "F5", "play")
        self._add(menu, "Run the &batch", self._run_batch, "F6", "chart-line")
        tune = self._add(menu, "&Tune for the targets", parts.pages.tune, "F7", "auto-fix")
        parts.problems.tuning_asked.connect(tune.trigger)

    def _run_batch(self) -> None:
        if self._document.project.night_count:
            self._parts.pages.open("Balance").run_batch()
        else:
            self._parts.pages.open("The run")

    def _open_palette(self) -> None:
        parts = self._parts
        commands = list(menu_entries(each for each in self._window.actions() if each not in self._routed.values()))
        for name, command in self._routed.items():
            if method := _focus_method(name):  # found here, since the palette takes the focus
                commands.append(Destination(action_name(command), "command", "", command.icon, method))
        icon = partial(theme.icon, "file-outline")
        for path in parts.files.recent:
            commands.append(Destination(f"Open {path.name}", "recent", "", icon, partial(parts.files.open, path)))
        commands += parts.problems.palette_entries()
        open_palette(self._window, parts.bench, parts.pages, commands)

    def _about(self) -> None:
        tell(
            self._window,
            f"Spawnwright {version('spawnwright')}",
            "Decide what spawns, where and when, and see the exact odds.",
        )
