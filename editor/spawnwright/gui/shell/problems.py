"""The live list of problems. A click goes to the place; a click on the fix carries it out."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent

from spawnwright.analysis.problems.problem import Problem
from spawnwright.edits.fixes import apply_fix
from spawnwright.gui import theme
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.keys import key_name
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.shell.command_palette import Destination
from spawnwright.gui.widgets.controls import action
from spawnwright.gui.widgets.pointer import is_pointed_at, retry_timer
from spawnwright.gui.workbench import Workbench
from spawnwright.model.text import counted

_FIX = 2
_FIX_KEYS = "Ctrl+Return"
_MOST_LISTED = 2000
_GREY_AFTER_MS = 400


def _remedy(problem: Problem) -> str:
    """What the last column offers. No one edit meets a target, so tuning looks for some."""
    if problem.fix:
        return problem.fix.label
    return "Tune for the targets" if problem.code == "target-missed" else ""


class ProblemsList(Grid):
    tuning_asked = Signal()
    counted = Signal()
    """The summary may be different."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench.document, "Problems", ("Where", "Problem", "Fix"), "No problems.", wide=1)
        self._bench = bench
        self._seen = Seen()
        self._seen_found = Seen()
        self.problems: list[Problem] = []
        """As listed. Under the pointer that includes those which are gone."""
        self._gone: set[int] = set()
        self._tidying = retry_timer(self, self._tidy)
        self.horizontalHeader().hide()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._click)
        action(self, "Go to the place", lambda: self._go(self.row), icon="arrow-right")
        action(self, "Apply the fix", lambda: self._fix(self.row), _FIX_KEYS, "auto-fix", local=True)
        self._greying = QTimer(self, singleShot=True, interval=_GREY_AFTER_MS)
        self._greying.timeout.connect(self._refresh)
        bench.findings.changed.connect(self._follow)
        bench.document.opened.connect(self._forget)
        self._refresh()
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self._came_back)

    def _came_back(self, state: Qt.ApplicationState) -> None:
        """Image files may have come or gone while the designer was in another program."""
        if state == Qt.ApplicationState.ApplicationActive:
            self._bench.findings.look_for_images_again()

    @property
    def summary(self) -> str:
        findings = self._bench.findings
        counts = Counter(problem.severity for problem in self._standing())
        found = ", ".join(counted(count, severity) for severity, count in sorted(counts.items()))
        if findings.is_complete:
            return found or "No problems"
        if findings.failure:
            return f"{found}; the check failed" if found else "The check failed"
        if findings.is_stopped:
            return f"{found or 'No problems so far'}; not all levels were played"
        return f"{found}; still checking…" if found else "Checking…"

    @property
    def sign(self) -> tuple[str, str]:
        """The name and colour of the summary's icon."""
        severities = {problem.severity for problem in self._standing()}
        if "error" in severities or self._bench.findings.failure:
            return "close-octagon", theme.RED
        if severities:
            return "alert", theme.ORANGE
        return ("check-circle", theme.GREEN) if self._bench.findings.is_complete else ("timer-sand", theme.GREY)

    def _standing(self) -> Iterator[Problem]:
        return (problem for problem in self.problems if id(problem) not in self._gone)

    def palette_entries(self) -> Iterator[Destination]:
        icon = partial(theme.icon, "auto-fix")
        for problem in self.problems[:_MOST_LISTED]:
            if problem.fix and self._is_current(problem):
                yield Destination(problem.fix.label, "fix", problem.where, icon, partial(self._carry_out, problem))

    def _is_current(self, problem: Problem) -> bool:
        return id(problem) not in self._gone and self._bench.findings.is_current(problem)

    def _forget(self) -> None:
        self.problems = []
        self._seen.forget()
        self._seen_found.forget()

    def _follow(self) -> None:
        """New findings show at once. After a mere edit the rows wait a moment, or they would flash grey each time."""
        findings = self._bench.findings
        is_new = self._seen_found.differs(findings.version, findings.failure)
        if is_new or findings.is_complete:
            self._refresh()
        elif not self._greying.isActive():
            self._greying.start()
        self.counted.emit()

    def _refresh(self) -> None:
        findings = self._bench.findings
        project = self._bench.document.project
        if self._seen.differs(project, findings.version, findings.is_complete, findings.is_stopped, findings.failure):
            self._list()

    def _tidy(self) -> None:
        if is_pointed_at(self):
            self._tidying.start()
        else:
            self._list()

    def _kept_in_place(self, found: list[Problem]) -> list[Problem]:
        """Each row stays where it is, even one whose problem is gone, and new problems come last."""
        waiting: defaultdict[tuple[str, str], deque[Problem]] = defaultdict(deque)
        for problem in found:
            waiting[problem.code, problem.where].append(problem)
        listed = []
        for old in self.problems:
            if same := waiting[old.code, old.where]:
                listed.append(same.popleft())
            else:
                listed.append(replace(old))  # a copy, which no finding can be mistaken for
                self._gone.add(id(listed[-1]))
        return listed + [problem for new in waiting.values() for problem in new]

    def _list(self) -> None:
        findings = self._bench.findings
        self._gone = set()
        if is_pointed_at(self):
            self.problems = self._kept_in_place(findings.problems)
            self._tidying.start()
        else:
            self.problems = findings.problems
        self.empty = "No problems." if findings.is_complete else findings.failure or self.summary
        rows = [self._cells(problem) for problem in self.problems[:_MOST_LISTED]]
        if len(self.problems) > _MOST_LISTED:
            rows.append(
                [
                    Cell(),
                    Cell(f"…and {len(self.problems) - _MOST_LISTED:,} more; 'spawnwright check' lists all."),
                    Cell(),
                ]
            )
        self.fill(rows)

    def _cells(self, problem: Problem) -> list[Cell]:
        if id(problem) in self._gone:
            return [
                Cell(problem.where, theme.icon("check", theme.GREY), faint=True),
                Cell("This is no longer a problem.", faint=True),
                Cell(),
            ]
        stale = not self._is_current(problem)
        remedy = _remedy(problem)
        tip = f"{remedy} ({key_name(_FIX_KEYS)})"
        icon = (
            theme.icon("close-octagon", theme.RED) if problem.severity == "error" else theme.icon("alert", theme.ORANGE)
        )
        return [
            Cell(problem.where, icon, f"{problem.severity.title()}: {problem.code}", faint=stale),
            Cell(problem.message, faint=stale),
            Cell(remedy, theme.icon("auto-fix", theme.ACCENT), tip, faint=stale, link=True) if remedy else Cell(),
        ]

    def _problem(self, row: int | None) -> Problem | None:
        """The row's problem, unless an edit has moved the place that it names."""
        problem = self.problems[row] if row is not None and 0 <= row < min(len(self.problems), _MOST_LISTED) else None
        return problem if problem and self._is_current(problem) else None

    def _click(self, index: QModelIndex) -> None:
        if index.column() != _FIX or not self._fix(index.row()):
            self._go(index.row())

    def _go(self, row: int | None) -> None:
        if problem := self._problem(row):
            self._bench.go_to(problem.place, problem.level, problem.mode)

    def _fix(self, row: int | None) -> bool:
        problem = self._problem(row)
        if problem is None or not _remedy(problem):
            return False
        self._carry_out(problem)
        return True

    def _carry_out(self, problem: Problem) -> None:
        self._bench.document.select_level(problem.level, problem.mode)
        if fix := problem.fix:
            self._bench.document.edit(fix.label, lambda project: apply_fix(project, fix.edit, fix.arguments))
        else:
            self._bench.revealed.emit(problem.place)
            self.tuning_asked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._click(self.currentIndex())
        else:
            super().keyPressEvent(event)
