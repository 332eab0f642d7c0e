"""The main window: pages, docks and the status line."""

from typing import get_args

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QPalette
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QSizePolicy, QWidget

from spawnwright.gui import theme
from spawnwright.gui.shell.files import Files
from spawnwright.gui.shell.history import History
from spawnwright.gui.shell.menus import Menus
from spawnwright.gui.shell.pages import PAGES, Pages
from spawnwright.gui.shell.problems import ProblemsList
from spawnwright.gui.widgets.controls import label
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.storage.files import state_folder

_STATUS_MS = 10_000


class Window(QMainWindow):
    def __init__(self, project: Project) -> None:
        super().__init__()
        self._settings = QSettings(str(state_folder() / "settings.ini"), QSettings.Format.IniFormat, self)
        stored = self._settings.value("theme")
        self.scheme: theme.Scheme = next((each for each in get_args(theme.Scheme) if each == stored), "system")
        self._apply_theme()
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

        self.bench = bench = Workbench(project)
        self.files, self.pages = Files(self, bench, self._settings), Pages(bench, self._settings)
        self.problems = ProblemsList(bench)
        self.setCentralWidget(self.pages)
        self.problems_dock = self._dock("Problems", self.problems, Qt.DockWidgetArea.BottomDockWidgetArea)
        self.history_dock = self._dock("Undo history", History(bench), Qt.DockWidgetArea.RightDockWidgetArea)
        self.history_dock.hide()
        self._menus = Menus(self)

        self.status, self.notice = label(), label("Compiling the siege; this happens once…")
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._status_timer = QTimer(self, singleShot=True, interval=_STATUS_MS)
        self._status_timer.timeout.connect(self.status.clear)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.notice)
        self.notice.hide()

        bench.worker.compiling.connect(self.notice.setVisible, Qt.ConnectionType.QueuedConnection)
        bench.told.connect(self._tell)
        bench.document.refused.connect(self._warn)
        bench.document.changed.connect(self._retitle)
        bench.findings.changed.connect(lambda: self.problems_dock.setWindowTitle(self.problems.summary))
        self._retitle()
        self._restore_layout()

    def _dock(self, name: str, content: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(name, self)
        dock.setObjectName(name)
        dock.setWidget(content)
        self.addDockWidget(area, dock)
        return dock

    def toggle_dock(self, dock: QDockWidget) -> None:
        dock.setVisible(not dock.isVisible())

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

    def _warn(self, refusal: str) -> None:
        if refusal or self.status.text():
            self._tell(refusal and f"Refused. {refusal}")
        if refusal:
            palette = QPalette()
            palette.setColor(theme.Role.WindowText, theme.solid(theme.RED))
            self.status.setPalette(palette)

    def _retitle(self) -> None:
        document = self.bench.document
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] — Spawnwright")
        self.setWindowModified(document.dirty)

    def _restore_layout(self) -> None:
        geometry, docks, page = map(self._settings.value, ("geometry", "docks", "page"))
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(QSize(1500, 900)))
        if not (isinstance(docks, QByteArray) and self.restoreState(docks)):
            self.resizeDocks([self.problems_dock], [118], Qt.Orientation.Vertical)
        self.pages.open(page if isinstance(page, str) and page in PAGES else next(iter(PAGES)))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_leave())
        if event.isAccepted():
            self._settings.setValue("geometry", self.saveGeometry())
            self._settings.setValue("docks", self.saveState())
            self.pages.remember_layout()
            self._settings.sync()
            self.bench.worker.close()
