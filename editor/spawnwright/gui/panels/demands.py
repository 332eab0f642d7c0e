"""What the night in view demands of the player in view. It plays only while it is shown."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent

from spawnwright.analysis.siege.demands import MOST_KINDS, Demands, Trial, demands_of
from spawnwright.analysis.siege.edit_effect import clearly_differ
from spawnwright.analysis.siege.measurement import reach_of
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.panels.figure_cells import MEANING, ratio_text
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import hint, label, toggle
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.text import counted, spans_text

_HEADERS = ("With", ">Headroom", "That piece is")
_PLURALS = {"wall": "walls", "pit": "pits"}
_ASK_AFTER_MS = 400


def _headroom_cell(trial: Trial, with_all: Trial) -> Cell:
    mean = trial.as_one_night
    text = mean.text
    if trial is not with_all:
        is_known = clearly_differ(mean, with_all.as_one_night)
        text += f" {ratio_text(trial.value / with_all.value)}" if is_known else " ≈"
    if len(trial.nights) == 1:
        return Cell(text, tip=f"95% interval: {trial.nights[0].interval_text}\n{MEANING}")
    lost = sorted(with_all.held - trial.held)
    return Cell(
        text, tip="The geometric mean of the nights." + (f" It loses night {spans_text(lost)}." if lost else "")
    )


def _rows(demands: Demands) -> list[list[Cell | str]]:
    with_all = demands.with_all
    rows: list[list[Cell | str]] = [["everything", _headroom_cell(with_all, with_all), ""]]
    for piece, trial in demands.without.items():
        need = demands.need(piece)
        tip = "The difference may be only chance." if need == "unclear" else ""
        verdict = Cell("a help" if need == "helps" else need, tip=tip, faint=need in ("not needed", "unclear"))
        rows.append([f"no {_PLURALS.get(piece, piece)}", _headroom_cell(trial, with_all), verdict])
    for kind, trial in demands.alone.items():
        rows.append([f"only {kind}", _headroom_cell(trial, with_all), "the best by far" * (kind == demands.dominant)])
    for piece in demands.never_bought:
        rows.append([f"no {_PLURALS.get(piece, piece)}", "", Cell("never bought", faint=True)])
    for kind in demands.untried:
        rows.append(
            [
                f"no {kind}",
                "",
                Cell("not tried", tip=f"Only the {MOST_KINDS} most bought kinds of tower are tried.", faint=True),
            ]
        )
    return rows


def _summary(demands: Demands) -> str:
    held = demands.with_all.held
    subject = "it" if len(demands.with_all.nights) == 1 else f"night {spans_text(sorted(held))}"
    if not held:
        return "This player loses even with everything available."
    if demands.fewest_towers is None:
        return ""
    return f"It takes at least {counted(demands.fewest_towers, 'tower')} to hold {subject}."


class DemandsPanel(Panel):
    _found = Signal(object, object)

    def __init__(self, bench: Workbench, *, all_nights: bool = False) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._question = bench.worker.question(self._show, self._fail, plays=True)
        self._question.progressed.connect(self._show_progress)
        self._found.connect(self._show_so_far, Qt.ConnectionType.QueuedConnection)
        self._all_nights = toggle("All nights", self.refresh, "Show the average over all nights.", on=all_nights)
        self.grid = Grid(self.document, "Demands", _HEADERS)
        self.summary = label(wrap=True)
        self.status = hint()
        self.setLayout(column(self._all_nights, self.grid, self.summary, self.status, grow=self.grid))

    def refresh(self) -> None:
        project = self.project
        night = self.document.night
        if night is None:
            self._seen.forget()
            self._question.cancel()
            self._fail("Add a night to see what it demands.")
            return
        player = players_of(project)[self.document.player or 0]
        number = 0 if self._all_nights.isChecked() else night + 1
        if not self._seen.differs(project, player, number):
            return
        self.grid.mark_outdated()
        self.grid.empty = "Playing…"
        self.summary.clear()
        self.status.setText("Playing…")
        self._question.ask(partial(self._find, project, player, number), _ASK_AFTER_MS)

    def _find(self, project: Project, player: Player, number: int, progress: Progress) -> Demands:
        """On the worker's thread. Night 0 stands for all that are measured."""
        nights = [number] if number else reach_of(project, progress).nights or [1]
        return demands_of(project, player, nights, progress, partial(self._found.emit, progress))

    def _show_so_far(self, progress: Progress, demands: Demands) -> None:
        if not progress.cancelled:
            self.grid.fill(_rows(demands))

    def hideEvent(self, event: QHideEvent) -> None:
        if self._question.busy:
            self._question.cancel()
            self._seen.forget()

    def _show_progress(self, done: float, doing: str) -> None:
        self.status.setText(f"Playing… {done:.0%}")

    def _show(self, demands: Demands) -> None:
        planner = demands.planner
        nights = spans_text([night.number for night in demands.with_all.nights])
        self.grid.fill(_rows(demands))
        self.summary.setText(_summary(demands))
        self.status.setText(
            f"Night {nights}, played by {planner.id} at skill {planner.skill:g} without a build list. "
            f"≈: about the same."
        )

    def _fail(self, message: str) -> None:
        self.grid.empty = message
        self.grid.fill([])
        self.summary.clear()
        self.status.clear()
