"""The dungeon's own page: its floors and branches, its danger, its totals and their targets."""

from spawnwright.gui.pages.run.targets import TotalsAndTargets, TuningPanel
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.layouts import bring_forward, column, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.places import section_of
from spawnwright.model.record import Place


class TheRunPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.tuning = TuningPanel(bench)
        self.targets = TotalsAndTargets(bench, self.tune)
        parts = tabs("Parts of the run", {"Totals and targets": self.targets, "Tuning": self.tuning})
        self.setLayout(column(parts, margin=4))

    def tune(self) -> None:
        self.tuning.start()

    def reveal(self, place: Place) -> None:
        if section_of(place) == "targets":
            self.targets.list.reveal(place)
        else:
            bring_forward(self.tuning.proposals)
