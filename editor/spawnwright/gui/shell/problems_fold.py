"""The room that the problems take: a count in the status bar, and a list that takes no room while it is empty.

A list that came and went after each edit would move the page under the pointer. So it does that only where the
whole page changes anyway: when a project has just been opened, and when the designer turns to another page.
"""

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QToolButton, QWidget

from spawnwright.gui import theme
from spawnwright.gui.keys import key_name
from spawnwright.gui.shell.problems import ProblemsList
from spawnwright.gui.widgets.controls import describe
from spawnwright.gui.workbench import Workbench

KEYS = "Ctrl+Shift+M"
_ROWS_AT_FIRST = 3
_FRAME = 6


class ProblemsFold(QToolButton):
    """The count. A click folds or unfolds the list."""

    def __init__(self, window: QMainWindow, dock: QDockWidget, problems: ProblemsList, settings: QSettings) -> None:
        super().__init__(autoRaise=True)
        self.setCheckable(True)
        self._window = window
        self._dock = dock
        self._problems = problems
        self._settings = settings
        self._is_folded = settings.value("problems_folded") in (True, "true")
        self._is_put_away = False
        self._has_room = False
        self._is_newly_opened = True
        self._page = ""
        self._sign: tuple[str, str] | None = None
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(QSize(16, 16))
        describe(self, "Fold or unfold the problems", f"Fold or unfold the problems. {key_name(KEYS)} goes to them.")
        dock.setTitleBarWidget(QWidget())
        self.clicked.connect(self.turn)
        problems.setMinimumHeight(self._height_of(1))
        problems.counted.connect(self._show_count)
        self._show_count()

    def visit(self) -> None:
        """For the keyboard, which folds the list only from within it."""
        if self._dock.isVisible() and not self._problems.hasFocus():
            self._enter()
        else:
            self.turn()

    def turn(self) -> None:
        self._is_folded = not self._dock.isHidden()
        self._has_room = True
        self._settings.setValue("problems_folded", self._is_folded)
        self.show_or_fold()
        if self._dock.isVisible():
            self._enter()

    def _enter(self) -> None:
        self._problems.setFocus()
        self._problems.pick(self._problems.row or 0)

    def put_away(self, is_put_away: bool) -> None:
        """While no project is in view."""
        self._is_put_away = is_put_away
        self.setVisible(not is_put_away)
        self.show_or_fold()

    def follow(self, bench: Workbench) -> None:
        def expect_first_check() -> None:
            self._is_newly_opened = True

        def take_first_check() -> None:
            if self._is_newly_opened and bench.findings.checked is bench.document.project:
                self._is_newly_opened = False
                self._fit_to_problems()

        bench.document.opened.connect(expect_first_check)
        self._problems.counted.connect(take_first_check)

    def turn_page(self, name: str) -> None:
        if name != self._page:
            self._page = name
            self._fit_to_problems()

    def _fit_to_problems(self) -> None:
        self._has_room = bool(self._problems.problems)
        self.show_or_fold()

    def _show_count(self) -> None:
        self.setText(self._problems.summary)
        if self._sign != (sign := self._problems.sign):  # a new icon has the whole window laid out again
            self._sign = sign
            self.setIcon(theme.icon(*sign))

    def show_or_fold(self) -> None:
        is_shown = self._has_room and not (self._is_folded or self._is_put_away)
        self.setChecked(is_shown)
        self._dock.setVisible(is_shown)

    def take_first_height(self) -> None:
        self._window.resizeDocks([self._dock], [self._height_of(_ROWS_AT_FIRST)], Qt.Orientation.Vertical)

    def _height_of(self, rows: int) -> int:
        return rows * self._problems.verticalHeader().defaultSectionSize() + _FRAME
