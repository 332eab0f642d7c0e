"""A run of tuning and its proposal: the changes to accept, and what those would do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from spawnwright.analysis.targets import band_text
from spawnwright.analysis.tuning.changes import ProposedChange, with_changes
from spawnwright.analysis.tuning.effects import NightEffect
from spawnwright.analysis.tuning.proposal import Outcome, Proposal, judge_part, with_effects
from spawnwright.engine.progress import Progress
from spawnwright.gui import theme
from spawnwright.gui.grids.cells import PADDING
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.panels.job_bar import JobBar
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import button, describe, hint, label, primary, tooltip
from spawnwright.gui.widgets.layouts import boxed, column, row, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.text import counted

TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_FIGURE_COLUMNS = (1, 2)
_JUDGE_AFTER_MS = 500
_WARNINGS_SHOWN = 3


class ChangeList(QTreeWidget):
    noun = "value"
    ticked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[QTreeWidgetItem, ProposedChange]] = []
        describe(self, "Proposed changes")
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAlternatingRowColors(True)
        self.setHeaderLabels(["Change", f"Before{PADDING}", f"After{PADDING}"])
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for figure in _FIGURE_COLUMNS:
            self.header().setSectionResizeMode(figure, QHeaderView.ResizeMode.ResizeToContents)
            self.headerItem().setTextAlignment(figure, _RIGHT)
        self.itemChanged.connect(lambda *_: self.ticked.emit())

    def fill(self, proposal: Proposal) -> None:
        """All are accepted at first."""
        self.clear()
        self._rows = []
        for change in proposal.changes:
            item = QTreeWidgetItem([change.what, change.before + PADDING, change.after + PADDING])
            self._rows.append((item, change))
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 8))
            item.setCheckState(0, TICKS[True])
            item.setToolTip(0, tooltip(change.what))
            for figure in _FIGURE_COLUMNS:
                item.setTextAlignment(figure, _RIGHT)
        self.addTopLevelItems([item for item, _ in self._rows])

    @property
    def ticks(self) -> list[bool]:
        return [item.checkState(0) == TICKS[True] for item, _ in self._rows]

    @property
    def accepted(self) -> list[ProposedChange]:
        return [change for item, change in self._rows if item.checkState(0) == TICKS[True]]

    def tick_all(self, accepted: bool) -> None:
        with QSignalBlocker(self):
            for item, _ in self._rows:
                item.setCheckState(0, TICKS[accepted])
        self.ticked.emit()


def _outcome_row(outcome: Outcome) -> list[Cell | str]:
    target = outcome.after.target
    if outcome.reason:
        result = Cell("missed", theme.icon("alert", theme.ORANGE), outcome.reason)
    else:
        result = Cell("met", theme.icon("check-circle", theme.GREEN))
    subject = Cell(outcome.goal.subject, faint=not outcome.goal.is_asked)
    return [subject, band_text(target), outcome.before.shown, outcome.after.shown, result]


def _effect_row(effect: NightEffect) -> list[Cell | str]:
    wins_before, wins_after, headroom_before, headroom_after = effect.figures
    wins = f"{wins_before} → {wins_after}"
    wins_cell = Cell(wins, faint=wins_before == wins_after)
    if effect.is_side_effect:
        wins_cell = Cell(wins, theme.icon("alert", theme.ORANGE), "No target asked for this.")
    headroom = Cell(f"{headroom_before} → {headroom_after}", faint=headroom_before == headroom_after)
    return [effect.player, str(effect.night), wins_cell, headroom]


class ProposalPanel(Panel):
    verb = "Tune"
    """For the undo step."""
    changed = Signal()
    """The proposal has come, gone, or been judged afresh."""

    def __init__(self, bench: Workbench, changes: Any = None, first_results: dict[str, QWidget] | None = None) -> None:
        """`changes` stands in for a `ChangeList`, and `first_results` are tabs that go before the usual ones."""
        super().__init__(bench)
        self.proposal: Proposal | None = None
        """Of the accepted changes."""
        self._whole: Proposal | None = None
        self._base: Project | None = None
        self._applied: Project | None = None
        self._question = bench.worker.question(self._take, self._drop, plays=True)
        self._effects = bench.worker.question(self._take_effects, self._lack_effects, plays=True)
        self.job = JobBar(self._question)
        self.changes = ChangeList() if changes is None else changes
        self.changes.ticked.connect(self._judge_accepted)
        self.outcomes = Grid(self.document, "Targets after tuning", ("Target", "Band", ">Before", ">After", "Result"))
        self.outcomes.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # targets differ in their last word
        self.effects = Grid(self.document, "Effects", ("Player", ">Night", ">Win rate", ">Headroom"))
        self.warnings = label(wrap=True)
        self._count = hint()
        self._apply = primary(button("Apply", self._accept, "Make the ticked changes, as one undo step.", "check"))
        self._all = button("All", partial(self.changes.tick_all, True), "Tick every change.")
        self._none = button("None", partial(self.changes.tick_all, False), "Untick every change.")
        choosing = column(row(self._apply, self._all, self._none, self._count, grow=self._count), self.changes)
        results = {**(first_results or {}), "Targets": self.outcomes, "Every player and night": self.effects}
        self.results = tabs("Results of tuning", results)
        self._parts = split("proposal", (boxed(choosing), 300), (self.results, 180), down=True, grow=(0, 1))
        # Warnings come and go with each tick, so they stand where they cannot push the changes about.
        layout = column(self.job, self._parts, self.warnings, grow=self._parts)
        layout.addStretch(0)
        self.setLayout(layout)
        self.document.opened.connect(partial(self._drop, ""))
        self._drop("")

    def start(self, propose: Callable[[Project, Progress], Proposal]) -> None:
        self.document.finish_editing()
        self._drop("")
        self._base = self.project
        self.job.start()
        self.setFocus()
        self._question.set_plays(bool(self.project.night_count))  # a dungeon need not wait for the siege to compile
        self._question.ask(partial(propose, self.project))

    def refresh(self) -> None:
        if self._whole:
            self._show(self._whole)
        elif self._question.busy and self._base is not self.project:
            self._drop("Stopped: the project has changed.")

    def _take(self, proposal: Proposal) -> None:
        if self._whole is None:
            self._whole = proposal
            self.changes.fill(proposal)
        self.proposal = proposal
        self._effects.cancel()
        if proposal.base.night_count and proposal.changes and not proposal.effects:
            self.effects.empty = "Measuring every player…"
            self._effects.ask(partial(with_effects, proposal))
        else:
            self._show_no_effects("No night changes.")
        self._show(self._whole)
        if self.hasFocus():  # the designer has waited, and gone nowhere else
            self._apply.setFocus()
        self.changed.emit()

    def _take_effects(self, proposal: Proposal) -> None:
        """They come later, since they may take as long as the search."""
        if self.proposal is self._whole:
            self._whole = proposal
        self.proposal = proposal
        self._show_no_effects("No night changes.")
        self.refresh()

    def _lack_effects(self, message: str) -> None:
        self._show_no_effects(message)
        self.refresh()

    def _show_no_effects(self, message: str) -> None:
        self.effects.empty = message
        self.effects.viewport().update()

    def show_missed(self, missed: list[Outcome], *, is_open: bool) -> list[str]:
        """Returns what is left to say among the warnings."""
        return [f"{each.goal.subject}: {each.reason}" for each in missed]

    def _judge_accepted(self) -> None:
        if self._whole is None:
            return
        accepted = self.changes.accepted
        if accepted == self._whole.changes:
            self._question.cancel()
            self._take(self._whole)
            return
        self._effects.cancel()
        self.job.start()
        self._question.ask(partial(judge_part, self._whole, accepted), _JUDGE_AFTER_MS)
        self.refresh()

    def _show(self, whole: Proposal) -> None:
        proposal = self.proposal or whole
        accepted = self.changes.accepted
        is_open = self.project is whole.base
        is_applied = self.project is self._applied
        is_judged = proposal.changes == accepted
        outdated = not is_judged or not (is_open or is_applied)
        self._parts.show()
        self._apply.setEnabled(is_open and bool(accepted))
        for chooser in (self.changes, self._all, self._none):
            chooser.setEnabled(is_open and bool(whole.changes))
        ticked = f"{sum(self.changes.ticks)} of {counted(len(self.changes.ticks), self.changes.noun)}"
        self._count.setText(ticked if whole.changes else "No changes.")
        self.outcomes.fill(list(map(_outcome_row, proposal.outcomes)), outdated=outdated)
        self.effects.fill(list(map(_effect_row, proposal.effects)), outdated=outdated)
        self.results.setTabVisible(self.results.indexOf(self.effects), bool(whole.base.night_count))
        missed = [each for each in proposal.outcomes if each.reason and (each.goal.is_asked or each.before.met)]
        warnings = self.show_missed(missed, is_open=not outdated)
        self._show_warnings([] if outdated else warnings + [f"Side effect: {each}" for each in proposal.remarks])
        if not is_open and not is_applied:
            self._question.cancel()
            self._effects.cancel()
            self.job.rest("Outdated: the project has changed.")
        elif is_judged:
            summary = proposal.summary + " Looking for side effects…" * self._effects.busy
            self.job.rest(f"Applied. {summary}" if is_applied else summary)
        elif not self._question.busy:
            self.job.rest("The ticked changes have not been measured.")

    def _show_warnings(self, warnings: list[str]) -> None:
        shown = warnings[:_WARNINGS_SHOWN]
        if len(warnings) > len(shown):
            shown.append(f"Hover here for {len(warnings) - len(shown)} more.")
        self.warnings.setText("\n".join(shown))
        self.warnings.setToolTip(tooltip("\n".join(warnings)))
        self.warnings.setVisible(bool(warnings))

    def _drop(self, message: str) -> None:
        self._question.cancel()
        self._effects.cancel()
        self.proposal = None
        self._whole = None
        self._applied = None
        self.job.rest(message)
        self._apply.setEnabled(False)
        self._parts.hide()
        self._show_warnings([])
        self.changed.emit()

    def _accept(self) -> None:
        if self._whole is None:
            return
        accepted = self.changes.accepted
        self._applied = with_changes(self._whole.base, accepted)
        tuned = self._applied
        self.document.edit(f"{self.verb} {counted(sum(self.changes.ticks), self.changes.noun)}", lambda _: tuned)
