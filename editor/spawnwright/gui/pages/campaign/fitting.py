"""A run of Fit: its proposal by night, and what stands in the way of each target that it misses."""

from collections.abc import Collection
from functools import partial

from PySide6.QtWidgets import QWidget

from spawnwright.analysis.tuning.changes import with_values
from spawnwright.analysis.tuning.fitting import fit
from spawnwright.analysis.tuning.proposal import Offer, Outcome
from spawnwright.edits.targets import drop_target
from spawnwright.gui.pages.campaign.night_changes import NightChangeList
from spawnwright.gui.panels.proposal import ProposalPanel
from spawnwright.gui.widgets.controls import button, label, menu_text
from spawnwright.gui.widgets.layouts import Part, boxed, column, row, scrolled
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project

_MOST_EXPLAINED = 40


def _taken(offer: Offer, project: Project) -> Project:
    if offer.drops:
        return drop_target(project, offer.drops.target, offer.drops.mode)
    return with_values(project, offer.values)


class FitPanel(ProposalPanel):
    verb = "Fit"

    def __init__(self, bench: Workbench) -> None:
        nights = NightChangeList(bench.document.project)
        self._missed = scrolled(QWidget())
        self._explained: list[Outcome] = []
        super().__init__(bench, nights, {"Missed": self._missed})
        self._rewrite: Collection[int] = ()
        self._version = 0
        nights.chosen.connect(lambda number: self.document.select_night(number - 1))

    def fit(self, rewrite: Collection[int] = (), *, is_another_version: bool = False) -> None:
        """For all targets on nights, or else write these nights."""
        self._rewrite = rewrite
        self._version += is_another_version
        self.verb = "Write" if rewrite else "Fit"
        self.start(partial(fit, rewrite=rewrite, version=self._version if is_another_version else 0))

    def _take_offer(self, offer: Offer) -> None:
        if self.document.edit(offer.text, partial(_taken, offer)):
            self.fit(self._rewrite)

    def _explanation(self, outcomes: list[Outcome]) -> list[Part]:
        """Of targets that have one cause."""
        subjects = "; ".join(each.goal.subject for each in outcomes[:3]) + ("; and more" if len(outcomes) > 3 else "")
        title = label(subjects[0].upper() + subjects[1:], wrap=True)
        font = title.font()
        font.setBold(True)
        title.setFont(font)
        parts: list[Part] = [title, label(outcomes[0].reason, wrap=True)]
        if offer := outcomes[0].goal.offer:
            take = button(offer.text, partial(self._take_offer, offer), f"{offer.text}, and fit again.")
            take.setText(menu_text(offer.text[:70]))
            parts.append(row(take, None))
        return parts

    def show_missed(self, missed: list[Outcome], *, is_open: bool) -> list[str]:
        index = self.results.indexOf(self._missed)
        if missed != self._explained:
            self._explained = missed
            by_cause: dict[str, list[Outcome]] = {}
            for outcome in sorted(missed, key=lambda each: not (each.goal.offer and each.goal.offer.drops)):
                by_cause.setdefault(outcome.reason, []).append(outcome)
            causes = list(by_cause.values())[:_MOST_EXPLAINED]
            if old := self._missed.takeWidget():
                old.deleteLater()  # one of its buttons may be why it goes
            self._missed.setWidget(
                boxed(column(*(part for each in causes for part in self._explanation(each)), None, margin=6))
            )
            self.results.setTabText(index, f"Missed ({len(missed)})")
            self.results.setCurrentIndex(index if missed else index + 1)
        self.results.setTabVisible(index, bool(missed))
        self._missed.viewport().setEnabled(is_open)
        return []
