"""The knobs, and the proposal that tuning makes with them."""

from functools import partial

from spawnwright.analysis.targets import band_text, subject_text
from spawnwright.analysis.tuning import CONFIRMING_RUNS, Outcome, Proposal, tune
from spawnwright.gui import theme
from spawnwright.gui.balance.job_bar import JobBar
from spawnwright.gui.widgets.controls import button, heading, label
from spawnwright.gui.widgets.form import Form, bind_all
from spawnwright.gui.widgets.grid import Cell, Grid
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.targets import Knobs
from spawnwright.model.text import counted

_NOT_YET = "Press Tune for the smallest change that meets the targets."


def _outcome_row(outcome: Outcome) -> list[Cell | str]:
    target, icon = outcome.after.target, ("alert", theme.ORANGE) if outcome.reason else ("check-circle", theme.GREEN)
    result = Cell("missed" if outcome.reason else "met", theme.icon(*icon), outcome.reason)
    return [subject_text(target), band_text(target), outcome.before.shown, outcome.after.shown, result]


class TuningPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.proposal: Proposal | None = None
        self._asked: Project | None = None
        self._question = bench.worker.question(self._take, self._drop, plays=True)
        self.job, self.reasons = JobBar(self._question), label(wrap=True)
        knobs = [
            Form(bench, [binding])
            for binding in bind_all(Knobs, "counts delays hp_factor wanderer_curve weights", ("tuning",), "tuning")
        ]
        self._tune = button("Tune", self.start, "Look for the smallest change that meets the targets.", "auto-fix")
        self._apply = button("Apply", self._accept, "Make these changes, as one undo step.", "check")
        self.changes = Grid(self.document, "Proposed changes", ("Change", ">Before", ">After"), _NOT_YET)
        self.outcomes = Grid(self.document, "Targets after tuning", ("Target", "Band", ">Before", ">After", "Result"))
        self.outcomes.empty = f"Win rates are confirmed on {CONFIRMING_RUNS:,} runs that the search never saw."
        layout = column(
            heading("Tuning may change"), row(*knobs, None), row(self._tune, self._apply, self.job, grow=self.job),
            self.changes, self.outcomes, self.reasons, margin=4,
        )  # fmt: skip
        layout.setStretch(3, 2)
        layout.setStretch(4, 3)
        self.setLayout(layout)
        self.document.opened.connect(partial(self._drop, ""))

    def refresh(self) -> None:
        current = self.proposal is not None and self.proposal.base is self.project
        self._tune.setEnabled(bool(self.project.targets))
        self._apply.setEnabled(current and bool(self.proposal and self.proposal.changes))
        if self._question.busy and self._asked is not self.project:
            self._drop("Stopped: the project has changed.")
        elif self.proposal:
            self._show(self.proposal, outdated=not current and self.proposal.project is not self.project)
        elif not self._question.busy:
            self.changes.empty = _NOT_YET if self.project.targets else "Add a target on the left, then tune for it."

    def start(self) -> None:
        self.document.settle()
        self._drop("")
        self._asked = self.project
        self.job.start()
        self.changes.empty = "Searching…"
        self._question.ask(partial(tune, self.project))

    def _take(self, proposal: Proposal) -> None:
        self.proposal = proposal
        self.refresh()

    def _show(self, proposal: Proposal, *, outdated: bool) -> None:
        missed = [each for each in proposal.outcomes if each.reason]
        self.changes.empty = "No change helps." if missed else "Nothing to change: every target is met."
        self.changes.fill([(each.what, each.before, each.after) for each in proposal.changes], outdated=outdated)
        self.outcomes.fill(list(map(_outcome_row, proposal.outcomes)), outdated=outdated)
        self.reasons.setText("\n".join(f"{subject_text(each.after.target)}: {each.reason}" for each in missed[:3]))
        met = (
            f"{len(proposal.outcomes) - len(missed)} of {counted(len(proposal.outcomes), 'target')} met on fresh seeds."
        )
        applied = "Applied. " * (proposal.project is self.project and bool(proposal.changes))
        self.job.rest("Outdated: the project has changed." if outdated else applied + met)

    def _drop(self, message: str) -> None:
        self._question.cancel()
        self.proposal, self.changes.empty = None, _NOT_YET
        self.job.rest(message)
        self.reasons.clear()
        self._apply.setEnabled(False)
        for grid in (self.changes, self.outcomes):
            grid.fill([])

    def _accept(self) -> None:
        if proposal := self.proposal:
            self.document.edit(f"Tune {counted(len(proposal.changes), 'value')}", lambda _: proposal.project)
