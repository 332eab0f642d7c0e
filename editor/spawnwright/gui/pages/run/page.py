"""The dungeon's own page: its floors and branches, its danger, its totals and their targets."""

from functools import partial

from spawnwright.analysis.dungeon.danger import dungeon_danger
from spawnwright.engine.progress import Progress
from spawnwright.gui.pages.run.danger import DangerPanel, Dangers
from spawnwright.gui.pages.run.dungeon import DungeonPanel
from spawnwright.gui.pages.run.targets import TotalsAndTargets, TuningPanel
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.layouts import bring_forward, column, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.record import Place

_AFTER_MS = 200


def _dangers_of(project: Project, progress: Progress) -> Dangers:
    return Dangers(project, dungeon_danger(project, progress))


class TheRunPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._question = bench.worker.question(self._show_dangers, self._show_no_dangers)
        self.dungeon = DungeonPanel(bench)
        self.danger = DangerPanel(bench)
        self.tuning = TuningPanel(bench)
        self.targets = TotalsAndTargets(bench, self.tune)
        parts = {"Dungeon": self.dungeon, "Danger": self.danger, "Totals and targets": self.targets}
        self.setLayout(column(tabs("Parts of the run", {**parts, "Tuning": self.tuning}), margin=4))

    def refresh(self) -> None:
        """Danger is asked for here, since two of the parts show it."""
        if not self._seen.differs(self.project):
            return
        if self.project.danger:
            self._question.ask(partial(_dangers_of, self.project), _AFTER_MS)
        else:
            self._question.cancel()
            self._show_no_dangers("")

    def _show_dangers(self, dangers: Dangers) -> None:
        self.dungeon.show_dangers(dangers)
        self.danger.show_dangers(dangers)

    def _show_no_dangers(self, trouble: str) -> None:
        self._show_dangers(Dangers(self.project, [], trouble))

    def tune(self) -> None:
        self.tuning.start()

    def follow(self, place: Place) -> bool:
        """It also edits a branch's entrance and depth, and takes the weight off a boss."""
        match place:
            case ("tables", _, "entrance" | "depth", *_):
                self.dungeon.show_table_of(place)
                bring_forward(self.dungeon.branch.form)
                return True
            case ("archetypes", int(index), "spawn_weight"):
                is_in_view = self.project.archetypes[index].id == self.dungeon.guarantees.archetype_in_view()
                return is_in_view and self.dungeon.isVisible()
        return False

    def reveal(self, place: Place) -> None:
        match place:
            case ("targets", *_):
                self.targets.list.reveal(place)
            case ("tuning", *_):
                bring_forward(self.tuning.proposals)
            case ("danger", *within):
                self.danger.reveal(tuple(within))
            case _ if "guaranteed" in place:
                self.dungeon.show_table_of(place)
                self.dungeon.guarantees.reveal(place)
