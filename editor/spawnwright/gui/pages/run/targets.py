"""The dungeon's targets beside its totals, and the tuning that meets them."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from spawnwright.analysis.tuning.dungeon import tune_dungeon
from spawnwright.engine.parts_used import uses_wanderers
from spawnwright.gui.forms.fold import WhenUsed
from spawnwright.gui.forms.form import Form, bind_all
from spawnwright.gui.pages.run.totals import TotalsPanel
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.panels.proposal import ProposalPanel
from spawnwright.gui.panels.targets import Makers, TargetsPanel
from spawnwright.gui.widgets.controls import button, heading, hint, primary
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, row, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.targets import DUNGEON_KNOBS, DungeonTarget, Knobs, RiskTarget, ShareTarget, Target, TotalTarget

_TUNE_TIP = "Look for small changes that meet the targets."


def _targets_of(project: Project) -> list[Target]:
    return [each for each in project.targets if isinstance(each, DungeonTarget)]


class TotalsAndTargets(Panel):
    def __init__(self, bench: Workbench, tune: Callable[[], None]) -> None:
        super().__init__(bench)
        self._followed = Seen()
        self.totals = TotalsPanel(bench)
        makers: Makers = {
            TotalTarget: self.totals.new_target,
            ShareTarget: self._new_share,
            RiskTarget: lambda: RiskTarget(turns=100, min=0.1, max=0.2),
        }
        self._targets = TargetsPanel(bench, makers)
        self.list = self._targets.targets
        self.list.grid.picked.connect(self._follow_target)
        self._tune = button("Tune", tune, _TUNE_TIP, "auto-fix")
        side = boxed(column(self._targets, row(self._tune, None), grow=self._targets))
        self.setLayout(row(split("totals and targets", (self.totals, 760), (side, 480))))

    def _new_share(self) -> Target:
        ids = [*self.document.selected, *(archetype.id for archetype in self.project.archetypes[:1])]
        subject = {"archetype": ids[0]} if ids else {"tag": "tag"}
        return ShareTarget.from_data({"floor": 1, "min": 0.1, "max": 0.2} | subject)

    def refresh(self) -> None:
        self._tune.setEnabled(bool(_targets_of(self.project)))
        self._follow_target()

    def _follow_target(self) -> None:
        """Plot a total when its target is selected, or is given another stat or table."""
        target = self._targets.selected
        if not isinstance(target, TotalTarget):
            self._followed.forget()
        elif self._followed.differs(self.list.grid.row, target.stat, target.table):
            self.totals.show_target(target)


class TuningPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        knobs: dict[str, QWidget] = {
            name: Form(bench, bind_all(Knobs, name, ("tuning",), "tuning")) for name in DUNGEON_KNOBS
        }
        knobs["wanderer_curve"] = self._wanderers = WhenUsed(knobs["wanderer_curve"])
        self.proposals = ProposalPanel(bench)
        self._tune = primary(button("Tune", self.start, _TUNE_TIP, "auto-fix"))
        self._advice = hint()
        starting = row(self._tune, self._advice, grow=self._advice)
        allowed = row(heading("Tuning may change"), *knobs.values(), None)
        self.setLayout(column(allowed, starting, self.proposals, grow=self.proposals, margin=4))

    def start(self) -> None:
        self.document.finish_editing()
        bring_forward(self.proposals)
        self.proposals.start(tune_dungeon)

    def refresh(self) -> None:
        has_targets = bool(_targets_of(self.project))
        self._tune.setEnabled(has_targets)
        self._wanderers.show_used(uses_wanderers(self.project))
        if has_targets:
            self._advice.setText("Nothing changes until you apply the proposal.")
        else:
            self._advice.setText("Add a target under Totals and targets, then tune for it.")
