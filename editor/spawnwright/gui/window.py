"""The main window: pages, docks and the status line."""

from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPalette
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QSizePolicy, QStackedWidget, QWidget

from spawnwright.gui import theme
from spawnwright.gui.shell.error_reporter import ErrorReporter
from spawnwright.gui.shell.files.comparison import Comparison
from spawnwright.gui.shell.files.exchange import Exchange
from spawnwright.gui.shell.files.project_file import Files
from spawnwright.gui.shell.files.recovery import Recovery
from spawnwright.gui.shell.files.watcher import Watcher
from spawnwright.gui.shell.history import History
from spawnwright.gui.shell.menus import Menus, Parts
from spawnwright.gui.shell.new_tower_defence import begin_tower_defence
from spawnwright.gui.shell.pages import Pages
from spawnwright.gui.shell.problems import ProblemsList
from spawnwright.gui.shell.problems_fold import ProblemsFold
from spawnwright.gui.start.screen import StartScreen
from spawnwright.gui.widgets.controls import label, tooltip
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.storage.files import state_folder

_STATUS_MS = 10_000
_DOCKS_VERSION = 1
"""Sizes of docks that were stored under another number are not used."""


class Window(QMainWindow):
    def __init__(self, project: Project, *, at_start: bool = False) -> None:
        super().__init__()
        self._settings = QSettings(str(state_folder() / "settings.ini"), QSettings.Format.IniFormat, self)
        stored = self._settings.value("theme")
        self.scheme: theme.Scheme = next((each for each in get_args(theme.Scheme) if each == stored), "system")
        theme.apply_palette(self.scheme)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

        bench = Workbench(project)
        self.bench = bench
        self.files = Files(self, bench, self._settings)
        self.pages = Pages(bench, self._settings)
        self.exchange = Exchange(self, bench, self.files, self.pages)
        self.recovery = Recovery(self, bench, self.files)
        self.error_reporter = ErrorReporter(self, self.recovery)
        self._watcher = Watcher(self, bench, self.files)
        self.comparison = Comparison(self, bench, self.files)
        self.problems = ProblemsList(bench)
        self.setAcceptDrops(True)
        self.start: StartScreen | None = None
        self._views = QStackedWidget()
        self._views.addWidget(self.pages)
        self.setCentralWidget(self._views)
        self.problems_dock = self._dock("Problems", self.problems, Qt.DockWidgetArea.BottomDockWidgetArea)
        self.problems_fold = ProblemsFold(self, self.problems_dock, self.problems, self._settings)
        self.problems_fold.follow(bench)
        self.history_dock = self._dock("Undo history", History(bench), Qt.DockWidgetArea.RightDockWidgetArea)
        self.history_dock.hide()
        self._add_menus()

        self.status = label()
        self.notice = label()
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._status_timer = QTimer(self, singleShot=True, interval=_STATUS_MS)
        self._status_timer.timeout.connect(self.status.clear)
        self.statusBar().addWidget(self.problems_fold)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.files.exports)
        self.statusBar().addPermanentWidget(self.notice)
        self.notice.hide()

        bench.worker.compiling.connect(self.notice.setVisible, Qt.ConnectionType.QueuedConnection)
        bench.worker.compiled_share.connect(self._show_compiled_share, Qt.ConnectionType.QueuedConnection)
        bench.worker.compile_failed.connect(self._show_compile_failure, Qt.ConnectionType.QueuedConnection)
        bench.map_wanted.connect(self.exchange.choose_and_import_map)
        bench.status_message.connect(self._tell)
        bench.status_warning.connect(self._warn)
        bench.document.refused.connect(lambda refusal: self._warn(refusal and f"Refused. {refusal}"))
        bench.document.changed.connect(self._retitle)
        self.pages.turned.connect(self._show_pages)
        self.files.synced.connect(self._leave_start)
        self.files.arrived.connect(lambda: self.pages.open_if_wanted(self.pages.name))
        self._retitle()
        self._restore_layout()
        if at_start:
            self.show_start()
        else:
            self.pages.open_if_wanted(self._settings.value("page"))
        self._apply_theme()

    @property
    def is_at_start(self) -> bool:
        return self._views.currentWidget() is self.start

    def show_start(self) -> None:
        self.bench.document.finish_editing()
        if self.start is None:
            begin = partial(begin_tower_defence, self, self.files, self.pages)
            self.start = StartScreen(self.files, self.exchange, begin)
            self.start.dismissed.connect(self._leave_start)
            self._views.addWidget(self.start)
        self._views.setCurrentWidget(self.start)
        self.problems_fold.put_away(True)

    def _leave_start(self) -> None:
        if self.is_at_start:
            self.pages.open_if_wanted(self.pages.name)

    def _show_pages(self) -> None:
        self.problems_fold.turn_page(self.pages.name)
        if self.is_at_start:
            self._views.setCurrentWidget(self.pages)
            self.problems_fold.put_away(False)

    def _dock(self, name: str, content: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(name, self)
        dock.setObjectName(name)
        dock.setWidget(content)
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetMovable)  # the View menu shows and hides it
        self.addDockWidget(area, dock)
        return dock

    def _add_menus(self) -> None:
        parts = Parts(
            bench=self.bench,
            files=self.files,
            exchange=self.exchange,
            comparison=self.comparison,
            pages=self.pages,
            problems=self.problems,
            problems_fold=self.problems_fold,
            problems_dock=self.problems_dock,
            history_dock=self.history_dock,
        )
        self._menus = Menus(self, parts, self.scheme)
        self._menus.start_wanted.connect(self.show_start)
        self._menus.theme_chosen.connect(self.choose_theme)

    def choose_theme(self, scheme: theme.Scheme) -> None:
        self.scheme = scheme
        self._settings.setValue("theme", scheme)
        self._apply_theme()

    def _apply_theme(self) -> None:
        theme.apply_theme(self.scheme)

    def _tell(self, message: str) -> None:
        self.status.setPalette(QPalette())
        self.status.setText(message.replace("\n", "; "))
        self._status_timer.start()

    def _warn(self, message: str) -> None:
        """An empty message takes the last one away."""
        if message or self.status.text():
            self._tell(message)
        if message:
            palette = QPalette()
            palette.setColor(theme.Role.WindowText, theme.solid(theme.RED))
            self.status.setPalette(palette)

    def _show_compiled_share(self, done: float) -> None:
        self.notice.setText(f"Compiling the siege, which happens only once: {done:.0%}")

    def _show_compile_failure(self, message: str) -> None:
        self.notice.setText("The siege could not be compiled.")
        self.notice.setToolTip(tooltip(message))
        self.notice.show()
        self._warn(message)

    def _retitle(self) -> None:
        document = self.bench.document
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] — Spawnwright")
        if document.dirty != self.isWindowModified():  # setting it tells every child
            self.setWindowModified(document.dirty)

    def _restore_layout(self) -> None:
        geometry = self._settings.value("geometry")
        docks = self._settings.value("docks")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(QSize(1500, 900)))
        if not (isinstance(docks, QByteArray) and self.restoreState(docks, _DOCKS_VERSION)):
            self.problems_fold.take_first_height()
        self.problems_fold.show_or_fold()

    def show_within_screen(self) -> None:
        """As tall as the screen, its title bar would push the status bar off the bottom."""
        if self.height() >= self.screen().availableSize().height():
            self.showMaximized()
        else:
            self.show()

    def begin(self, path: Path | None) -> None:
        """Once the window shows: offer unsaved work from an earlier run, or else open the file asked for."""
        if self.recovery.offer() or path is None:
            return
        before = self.bench.document.project
        self.exchange.take(path)
        if self.bench.document.project is before:
            self.show_start()
        else:
            self._return_to_last_page(path)

    def _return_to_last_page(self, path: Path) -> None:
        """An import has gone to its own result."""
        if self.bench.document.path == path.absolute():
            self.pages.open_if_wanted(self._settings.value("page"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(len(urls) == 1 and urls[0].isLocalFile())

    def dropEvent(self, event: QDropEvent) -> None:
        # Later, so that the program it was dragged from is not held up by our dialogs.
        QTimer.singleShot(0, self, partial(self.exchange.take, Path(event.mimeData().urls()[0].toLocalFile())))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_leave())
        if event.isAccepted():
            self._settings.setValue("geometry", self.saveGeometry())
            self._settings.setValue("docks", self.saveState(_DOCKS_VERSION))
            self.pages.remember_layout()
            self._settings.sync()
            self._watcher.stop()
            self.recovery.close()
            self.bench.worker.close()
