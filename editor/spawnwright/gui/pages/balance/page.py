"""Targets beside the figures that measure them and the tuning that meets them."""

from spawnwright.engine.parts_used import has_a_run
from spawnwright.gui.pages.balance.runs import RunsPanel
from spawnwright.gui.pages.balance.targets import TargetsPanel
from spawnwright.gui.pages.balance.whole_run import WholeRunPanel
from spawnwright.gui.panels.knobs import KnobsPanel
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.panels.proposal import ProposalPanel
from spawnwright.gui.widgets.controls import button, heading, hint, primary
from spawnwright.gui.widgets.layouts import bring_forward, column, row, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.places import section_of
from spawnwright.model.record import Place
from spawnwright.model.targets import TotalTarget


class TuningPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.knobs = KnobsPanel(bench)
        self.proposals = ProposalPanel(bench)
        self._tune = primary(
            button("Tune", self.proposals.start, "Look for small changes that meet the targets.", "auto-fix")
        )
        self._advice = hint()
        starting = row(self._tune, self._advice, grow=self._advice)
        self.setLayout(
            column(heading("Tuning may change"), self.knobs, starting, self.proposals, grow=self.proposals, margin=4)
        )

    def refresh(self) -> None:
        self._tune.setEnabled(bool(self.project.targets))
        if self.project.targets:
            self._advice.setText("Nothing changes until you apply the proposal.")
        else:
            self._advice.setText("Add a target on the left, then tune for it.")


class BalancePage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.runs = RunsPanel(bench)
        self.whole_run = WholeRunPanel(bench)
        self.tuning = TuningPanel(bench)
        self.targets = TargetsPanel(bench, self.whole_run.new_target)
        self.parts = tabs(
            "Parts of Balance", {"Batch runs": self.runs, "The run": self.whole_run, "Tuning": self.tuning}
        )
        self.setLayout(row(split("balance", (self.targets, 445), (self.parts, 800), grow=(1,)), margin=4))
        self._followed = Seen()
        self.targets.targets.grid.picked.connect(self._follow_target)
        self._offer_parts()

    def refresh(self) -> None:
        self._offer_parts()
        self._follow_target()

    def _offer_parts(self) -> None:
        """A game sees only the parts that it uses."""
        offered = {self.runs: bool(self.project.night_count), self.whole_run: has_a_run(self.project)}
        current = self.parts.currentWidget()
        for part, is_offered in offered.items():
            self.parts.setTabVisible(self.parts.indexOf(part), is_offered)
        if any(part is current and not is_offered for part, is_offered in offered.items()):
            self.parts.setCurrentWidget(self.runs if offered[self.runs] else self.whole_run)

    def _follow_target(self) -> None:
        """Plot a total when its target is selected, or is given another stat or table."""
        target = self.targets.selected
        if not isinstance(target, TotalTarget):
            self._followed.forget()
        elif self._followed.differs(self.targets.targets.grid.row, target.stat, target.table):
            if self.parts.currentWidget() is self.runs:
                self.parts.setCurrentWidget(self.whole_run)
            self.whole_run.show_target(target)

    def run_batch(self) -> None:
        if self.project.night_count:
            bring_forward(self.runs.grid)
            self.runs.run()
        else:
            self.parts.setCurrentWidget(self.whole_run)

    def tune(self) -> None:
        bring_forward(self.tuning.knobs)
        self.tuning.proposals.start()

    def reveal(self, place: Place) -> None:
        if section_of(place) == "targets":
            self.targets.targets.reveal(place)
        else:
            bring_forward(self.tuning.knobs)
