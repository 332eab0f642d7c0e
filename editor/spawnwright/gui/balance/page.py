"""Targets beside the batch runs that measure them and the tuning that meets them."""

from spawnwright.gui.balance.runs import RunsPanel
from spawnwright.gui.balance.targets import TargetsPanel
from spawnwright.gui.balance.tuning import TuningPanel
from spawnwright.gui.widgets.layouts import bring_forward, row, split, tabs
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place


class BalancePage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.targets, self.runs, self.tuning = TargetsPanel(bench), RunsPanel(bench), TuningPanel(bench)
        right = tabs("Parts of Balance", {"Batch runs": self.runs, "Tuning": self.tuning})
        self.setLayout(row(split("balance", (self.targets, 445), (right, 800), grow=(1,)), margin=4))

    def run_batch(self) -> None:
        bring_forward(self.runs.grid)
        self.runs.run()

    def tune(self) -> None:
        bring_forward(self.tuning.knobs)
        self.tuning.proposals.start()

    def reveal(self, place: Place) -> None:
        if place[0] == "targets":
            self.targets.targets.reveal(place)
        else:
            bring_forward(self.tuning.knobs)
