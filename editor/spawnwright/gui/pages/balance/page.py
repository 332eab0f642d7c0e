"""The siege's targets, beside the figures that measure them and the tuning that meets them."""

from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.pages.balance.runs import RunsPanel
from spawnwright.gui.panels.knobs import KnobsPanel
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.panels.proposal import ProposalPanel
from spawnwright.gui.panels.targets import Makers, TargetsPanel
from spawnwright.gui.widgets.controls import button, heading, hint, primary
from spawnwright.gui.widgets.layouts import bring_forward, column, row, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.places import section_of
from spawnwright.model.record import Place
from spawnwright.model.targets import HeadroomTarget, NightTarget, Target, WinRateTarget


class TuningPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.knobs = KnobsPanel(bench)
        self.proposals = ProposalPanel(bench)
        self._tune = primary(button("Tune", self.start, "Look for small changes that meet the targets.", "auto-fix"))
        self._advice = hint()
        starting = row(self._tune, self._advice, grow=self._advice)
        self.setLayout(
            column(heading("Tuning may change"), self.knobs, starting, self.proposals, grow=self.proposals, margin=4)
        )

    def _targets(self) -> list[Target]:
        return [each for each in self.project.targets if isinstance(each, NightTarget)]

    def start(self) -> None:
        self.document.finish_editing()
        self.proposals.start(self._targets())

    def refresh(self) -> None:
        self._tune.setEnabled(bool(self._targets()))
        if self._targets():
            self._advice.setText("Nothing changes until you apply the proposal.")
        else:
            self._advice.setText("Add a target on the left, then tune for it.")


class BalancePage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.runs = RunsPanel(bench)
        self.tuning = TuningPanel(bench)
        makers: Makers = {
            WinRateTarget: lambda: WinRateTarget.from_data(self._in_view() | {"min": 0.6, "max": 0.8}),
            HeadroomTarget: lambda: HeadroomTarget.from_data(
                self._in_view() | {"min_headroom": 1.2, "max_headroom": 1.6}
            ),
        }
        self.targets = TargetsPanel(bench, makers)
        self.parts = tabs("Parts of Balance", {"Batch runs": self.runs, "Tuning": self.tuning})
        self.setLayout(row(split("balance", (self.targets, 445), (self.parts, 800), grow=(1,)), margin=4))

    def _in_view(self) -> dict[str, object]:
        player = players_of(self.project)[self.document.player or 0]
        return {"player": player.id, "night": (self.document.night or 0) + 1}

    def run_batch(self) -> None:
        bring_forward(self.runs.grid)
        self.runs.run()

    def tune(self) -> None:
        bring_forward(self.tuning.knobs)
        self.tuning.start()

    def reveal(self, place: Place) -> None:
        if section_of(place) == "targets":
            self.targets.targets.reveal(place)
        else:
            bring_forward(self.tuning.knobs)
