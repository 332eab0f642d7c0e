"""What the night in view demands of the player in view. It plays only while it is shown."""

from functools import partial

from PySide6.QtGui import QHideEvent

from spawnwright.analysis.siege.demands import Demands, Trial, demands_of
from spawnwright.analysis.siege.headroom import headroom_text
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.panels.live_headroom import MEANING, ratio_text
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import hint, label, toggle
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.text import counted, spans_text

_HEADERS = ("With", ">Headroom", "That piece is")
_PLURALS = {"wall": "walls", "pit": "pits"}
_MOST_NIGHTS = 50
_ASK_AFTER_MS = 400


def _headroom_cell(trial: Trial, with_all: Trial) -> Cell:
    text = headroom_text(trial.value)
    if trial is not with_all and (change := ratio_text(trial.value / with_all.value)) != "0":
        text = f"{text} {change}"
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
        verdict = Cell("a help" if need == "helps" else need, faint=need == "not needed")
        rows.append([f"no {_PLURALS.get(piece, piece)}", _headroom_cell(trial, with_all), verdict])
    for kind, trial in demands.alone.items():
        rows.append([f"only {kind}", _headroom_cell(trial, with_all), "the best by far" * (kind == demands.dominant)])
    return rows


def _summary(demands: Demands) -> str:
    held = demands.with_all.held
    subject = "it" if len(demands.with_all.nights) == 1 else f"night {spans_text(sorted(held))}"
    if not held:
        return "Not held, even with everything."
    if demands.fewest_towers is None:
        return ""
    return f"The fewest that hold {subject}: {counted(demands.fewest_towers, 'tower')}."


class DemandsPanel(Panel):
    def __init__(self, bench: Workbench, *, all_nights: bool = False) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._question = bench.worker.question(self._show, self._fail, plays=True)
        self._question.progressed.connect(self._show_progress)
        self._all_nights = toggle(
            "All nights", self.refresh, f"Take the mean over the campaign, up to night {_MOST_NIGHTS}.", on=all_nights
        )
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
        last = min(_MOST_NIGHTS, project.night_count) if self._all_nights.isChecked() else night + 1
        first = 1 if self._all_nights.isChecked() else last
        if not self._seen.differs(project, player, first, last):
            return
        self.grid.mark_outdated()
        self.grid.empty = "Playing…"
        self.summary.clear()
        self.status.setText("Playing…")
        self._question.ask(partial(demands_of, project, player, range(first, last + 1)), _ASK_AFTER_MS)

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
        self.status.setText(f"Night {nights}, for {planner.id} at skill {planner.skill:g} with no build list.")

    def _fail(self, message: str) -> None:
        self.grid.empty = message
        self.grid.fill([])
        self.summary.clear()
        self.status.clear()
