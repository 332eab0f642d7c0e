"""Batch runs of the siege."""

from spawnwright.gui.pages.balance.runs import RunsPanel
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench


class BalancePage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.runs = RunsPanel(bench)
        self.setLayout(column(self.runs, margin=4))

    def run_batch(self) -> None:
        self.runs.run()
