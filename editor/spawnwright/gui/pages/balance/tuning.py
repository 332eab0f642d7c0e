"""The knobs, and the proposal that tuning makes with them."""

from spawnwright.gui.panels.knobs import KnobsPanel
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.panels.proposal import ProposalPanel
from spawnwright.gui.widgets.controls import button, heading, hint, primary
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench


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
