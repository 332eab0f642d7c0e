"""The targets, each shown as met or missed, and the fields of the selected one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from spawnwright.analysis.targets import band_text, subject_text
from spawnwright.edits.records import update
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui import theme
from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.forms.form import Form
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import room_names, tag_names
from spawnwright.model.targets import HeadroomTarget, RiskTarget, ShareTarget, Target, TotalTarget, WinRateTarget

_FIELDS: dict[type[Target], str] = {
    WinRateTarget: "player night min max",
    HeadroomTarget: "player night min_headroom max_headroom",
    RiskTarget: "turns floor min max",
    ShareTarget: "archetype tag table floor room min max",
    TotalTarget: "stat table floor min max",
}
_NAMES = {
    WinRateTarget: "Win rate",
    HeadroomTarget: "Headroom",
    RiskTarget: "Risk",
    ShareTarget: "Share",
    TotalTarget: "Total",
}
Makers = Mapping[type[Target], Callable[[], Target]]
"""The kinds of target that a page keeps, each with what makes a new one."""
_MARGIN = "The number after ± is the margin of error of the average (95%). Single runs can differ by much more."
_WORDS = {
    "player": lambda project: [player.id for player in players_of(project)],
    "archetype": lambda project: [archetype.id for archetype in project.archetypes],
    "tag": tag_names,
    "room": room_names,
    "stat": stat_names,
    "table": lambda project: [table.id for table in project.tables],
}


class TargetList(RecordList):
    noun = "target"
    title = "Targets"
    headers = ("Target", "Band", ">Now", "Result")
    empty = "No targets yet. A target is a range that you want a figure to stay in. Add one above."

    def __init__(self, bench: Workbench, makers: Makers) -> None:
        self._makers = makers
        super().__init__(bench)
        self.grid.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # targets differ in their last word

    def place(self) -> Place:
        return ("targets",)

    def lists(self, record: Any) -> bool:
        return type(record) in self._makers

    def holds(self, place: Place) -> bool:
        """A band that was drawn on a plot is shown there, so a hidden list does not come forward for it."""
        return super().holds(place) and (HeadroomTarget not in self._makers or self.isVisible())

    def adders(self) -> list[QWidget]:
        return [self._adder(_NAMES[kind], make) for kind, make in self._makers.items()]

    def _adder(self, name: str, make: Callable[[], Target]) -> QWidget:
        return tool(action(self.grid, f"Add {name.lower()} target", lambda: self.add(make()), icon="plus"), name)

    def cells(self, index: int, record: Any) -> Sequence[Cell | str]:
        findings = self.bench.findings
        verdict = next((each for each in findings.verdicts if each.target == record), None)
        if verdict is None or findings.judged is not self.project:
            now = Cell(verdict.shown if verdict else "…", tip="Outdated", faint=True)
            return subject_text(record), band_text(record), now, Cell("measuring…", faint=True)
        icon = theme.icon("check-circle", theme.GREEN) if verdict.met else theme.icon("alert", theme.ORANGE)
        return (
            subject_text(record),
            band_text(record),
            Cell(verdict.shown, tip=f"{verdict.shown}\n{_MARGIN}" if verdict.margin else ""),
            Cell("met" if verdict.met else "missed", icon, verdict.text),
        )


class TargetsPanel(Panel):
    def __init__(self, bench: Workbench, makers: Makers, *, is_wide: bool = False) -> None:
        """Where it `is_wide`, the fields stand beside the list."""
        super().__init__(bench)
        self.targets = TargetList(bench, makers)
        self._forms = {
            kind: Form(bench, [self._field(kind, name) for name in _FIELDS[kind].split()], partial(self._is, kind))
            for kind in makers
        }
        fields = column(*self._forms.values(), *[None] * is_wide, margin=4 * is_wide)
        self.setLayout((row if is_wide else column)(self.targets, fields, grow=self.targets))
        for form in self._forms.values():
            form.hide()  # together they would make the window taller than a small screen
        self.targets.grid.picked.connect(self.invalidate)
        bench.findings.changed.connect(self.targets.invalidate)

    def _place(self) -> Place:
        return ("targets", self.targets.selected_index or 0)

    @property
    def selected(self) -> Target | None:
        index = self.targets.selected_index
        return None if index is None else self.project.targets[index]

    def _is(self, kind: type[Target]) -> bool:
        return isinstance(self.selected, kind)

    def _field(self, kind: type[Target], name: str) -> Binding:
        binding = replace(bind(kind, name, self._place, lambda: "target"), words=_WORDS.get(name))

        if name == "table":
            return binding.styled(blank_text="the main table")

        def instead(project: Project, value: str | None) -> Project:
            return update(project, self._place(), **{"archetype": None, "tag": None, name: value})

        return replace(binding, set=instead) if name in ("archetype", "tag") else binding

    def refresh(self) -> None:
        for kind, form in self._forms.items():
            form.setVisible(self._is(kind))
            form.invalidate()
