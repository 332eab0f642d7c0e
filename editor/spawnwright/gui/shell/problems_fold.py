"""The room that the problems take: a count in the status bar, and above it as many rows as there are."""

from PySide6.QtCore import QSettings, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QToolButton, QWidget

from spawnwright.gui import theme
from spawnwright.gui.keys import key_name
from spawnwright.gui.shell.problems import ProblemsList
from spawnwright.gui.widgets.controls import describe
from spawnwright.gui.workbench import Workbench

KEYS = "Ctrl+Shift+M"
_ROWS_AT_FIRST = 5
_RETRY_MS = 200
_FRAME = 6


class ProblemsFold(QToolButton):
    """The count. A click folds or unfolds the list."""

    def __init__(
        self, window: QMainWindow, dock: QDockWidget, problems: ProblemsList, bench: Workbench, settings: QSettings
    ) -> None:
        super().__init__(autoRaise=True)
        self.setCheckable(True)
        self._window = window
        self._dock = dock
        self._problems = problems
        self._bench = bench
        self._settings = settings
        self._is_folded = settings.value("problems_folded") in (True, "true")
        self._is_put_away = False
        self._rows = 0
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._follow)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(QSize(16, 16))
        describe(self, "Fold or unfold the problems", f"Fold or unfold the problems. {key_name(KEYS)} goes to them.")
        dock.setTitleBarWidget(QWidget())
        self.clicked.connect(self.turn)
        bench.findings.changed.connect(self._follow)

    def visit(self) -> None:
        """For the keyboard, which folds the list only from within it."""
        if self._dock.isVisible() and not self._problems.hasFocus():
            self._enter()
        else:
            self.turn()

    def turn(self) -> None:
        if self._problems.problems:
            self._is_folded = self._dock.isVisible()
            self._settings.setValue("problems_folded", self._is_folded)
        self.fit()
        if self._dock.isVisible():
            self._enter()

    def _enter(self) -> None:
        self._problems.setFocus()
        self._problems.pick(self._problems.row or 0)

    def put_away(self, is_put_away: bool) -> None:
        """While no project is in view."""
        self._is_put_away = is_put_away
        self.setVisible(not is_put_away)
        self.fit()

    def _follow(self) -> None:
        self._show_count()
        # The page must not change its size under a drag or a half-typed value.
        if self._bench.document.owner is not None or QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._retry.start()
        else:
            self.fit()

    def _show_count(self) -> None:
        summary = self._problems.summary
        if summary == self.text():  # a new icon has the whole window laid out again
            return
        problems = self._problems.problems
        self.setText(summary)
        if any(problem.severity == "error" for problem in problems):
            self.setIcon(theme.icon("close-octagon", theme.RED))
        elif problems:
            self.setIcon(theme.icon("alert", theme.ORANGE))
        else:
            is_known = self._bench.findings.checked is not None
            self.setIcon(theme.icon("check-circle", theme.GREEN if is_known else theme.GREY))

    def fit(self) -> None:
        rows = 0 if self._is_folded or self._is_put_away else self._problems.model().rowCount()
        self._show_count()
        self.setChecked(rows > 0)
        self._dock.setVisible(rows > 0)
        if rows and rows != self._rows:
            # A list that the designer has dragged taller keeps its height, as far as it has rows.
            was_dragged = self._rows > _ROWS_AT_FIRST and self._problems.height() > self._height_of(_ROWS_AT_FIRST)
            self._problems.setMinimumHeight(self._height_of(1))
            self._problems.setMaximumHeight(self._height_of(rows))
            if not was_dragged:
                height = self._height_of(min(rows, _ROWS_AT_FIRST))
                self._window.resizeDocks([self._dock], [height], Qt.Orientation.Vertical)
        self._rows = rows

    def _height_of(self, rows: int) -> int:
        return rows * self._problems.verticalHeader().defaultSectionSize() + _FRAME
