"""Every night at once: the difficulty curve, what each night is made of, and the gold."""

from PySide6.QtGui import QHideEvent

from spawnwright.edits.nights.nights import update_night
from spawnwright.edits.nights.rules import move_whole_night, rules_join
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.pages.campaign.cautions import Cautions
from spawnwright.gui.pages.campaign.counts import CountsTable
from spawnwright.gui.pages.campaign.curve_plot import CurvePlot
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.pages.campaign.fitting import FitPanel
from spawnwright.gui.pages.campaign.gold_plot import GoldPlot
from spawnwright.gui.pages.campaign.limits import LimitsPanel
from spawnwright.gui.pages.campaign.makeup_plot import MakeupPlot
from spawnwright.gui.pages.campaign.players import PlayersTable
from spawnwright.gui.pages.campaign.shapes import ShapePanel
from spawnwright.gui.pages.campaign.span import Span
from spawnwright.gui.pages.campaign.writing import POOL, WritingPanel
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.panels.targets import Makers, TargetsPanel
from spawnwright.gui.widgets.controls import action, button, hint, primary, tool
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, row, scrolled, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.places import section_of
from spawnwright.model.record import Place
from spawnwright.model.targets import HeadroomTarget, NightTarget, WinRateTarget

_NO_NIGHTS = "There are no nights yet. Compose one, or give a number of nights under Write and have them written."
_ZOOM = 2
_PROPOSAL_WIDTH = 556


class CampaignPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen_night = Seen()
        self.figures = Figures(bench)
        self.span = Span()
        self.curve = CurvePlot(self.document, self.figures, self.span)
        self.makeup = MakeupPlot(self.document, self.figures, self.span)
        self.gold = GoldPlot(self.document, self.figures, self.span)
        self.counts = CountsTable(bench, self.figures)
        self.players = PlayersTable(bench, self.figures)
        self.cautions = Cautions(bench, self.figures)
        self.shapes = ShapePanel(bench, self.figures)
        makers: Makers = {
            WinRateTarget: lambda: WinRateTarget.from_data(self._in_view | {"min": 0.6, "max": 0.8}),
            HeadroomTarget: lambda: HeadroomTarget.from_data(
                self._in_view | {"min_headroom": 1.2, "max_headroom": 1.6}
            ),
        }
        self.targets = TargetsPanel(bench, makers, is_wide=True)
        self.writing = WritingPanel(bench, self.figures)
        self.limits = LimitsPanel(bench, self.figures)
        self.fitting = FitPanel(bench)
        self.fitting.job.rest("Draw targets, and press Fit for the changes that meet them.")
        self.status = hint()
        self._fit = primary(
            button(
                "Fit",
                self.tune,
                "Look for small changes that meet the targets, and write the empty nights.",
                "auto-fix",
            )
        )
        self._compose = button("Compose a night", lambda: bench.revealed.emit(("nights",)), icon="weather-night")
        self._measure_all = button(
            "Measure all", bench.measurements.go_to_the_end, "Measure every night. This may take minutes."
        )
        self._add_actions()
        self._lay_out()
        for signal in (self.figures.changed, self.span.moved, self.shapes.sketched, self.fitting.changed):
            signal.connect(self._show_figures)
        self._side.currentChanged.connect(self._show_figures)
        self.fitting.job.running.connect(self.figures.give_way)
        self.writing.asked.connect(self._write)
        self.makeup.moved.connect(self._move)
        self.document.opened.connect(self.span.show_all)
        self.document.switched.connect(self.span.show_all)

    def _add_actions(self) -> None:
        self._lock = action(self, "Lock the night against fitting", self._toggle_lock, "Ctrl+L", "lock", local=True)
        self._lock.setCheckable(True)
        self._rewrite = action(
            self, "Write another version of the night", self._another_version, "Ctrl+R", "feather", local=True
        )
        self._on_night = [
            action(self, "Open the night", lambda: self._open(self._number), icon="open-in-app"),
            action(self, "Move the night earlier", lambda: self._step(-1), "Alt+Left", "arrow-left", local=True),
            action(self, "Move the night later", lambda: self._step(1), "Alt+Right", "arrow-right", local=True),
        ]
        self._zooms = [
            action(self, "Zoom in", lambda: self._zoom(1 / _ZOOM), "Ctrl+= Ctrl++", "magnify-plus-outline", local=True),
            action(self, "Zoom out", lambda: self._zoom(_ZOOM), "Ctrl+-", "magnify-minus-outline", local=True),
        ]

    def _lay_out(self) -> None:
        charts = column(self.makeup, self.gold)
        charts.setSpacing(0)
        charts.setStretch(0, 4)
        charts.setStretch(1, 3)
        below = tabs(
            "Views of the nights", {"Make-up and gold": boxed(charts), "Counts": self.counts, "Targets": self.targets}
        )
        plots = split("campaign plots", (self.curve, 340), (below, 320), down=True, grow=(0, 1))
        opening, *moves = self._on_night
        tools = (
            tool(opening, "Open"),
            tool(self._lock, "Lock"),
            tool(self._rewrite, "Rewrite"),
            *map(tool, (*moves, *self._zooms)),
        )
        bar = row(self._fit, self._compose, *tools, self.status, self._measure_all, grow=self.status)
        parts = {"Curve": self.shapes, "Write": self.writing, "Limits": scrolled(self.limits), "Proposal": self.fitting}
        self._side = tabs("Parts of Campaign", parts)
        left = boxed(column(bar, plots, self.span, grow=plots))
        right = boxed(column(self.players, self._side, self.cautions, grow=self._side))
        self._halves = split("campaign", (left, 870), (right, 370))
        self.setLayout(row(self._halves, margin=4))

    @property
    def _number(self) -> int:
        return (self.document.night or 0) + 1

    @property
    def _player(self) -> str:
        return players_of(self.project)[self.document.player or 0].id

    @property
    def _in_view(self) -> dict[str, object]:
        return {"player": self._player, "night": self._number}

    def refresh(self) -> None:
        count = self.project.night_count
        self.figures.catch_up()
        self.span.set_count(count)
        if self._seen_night.differs(self._number):
            self.span.bring_in(self._number)
        for command in (self._lock, *self._on_night):
            command.setEnabled(bool(count))
        self._lock.setChecked(self.project.night(self._number).locked)
        self._compose.setVisible(not count)
        self._rewrite.setEnabled(bool(count and self.project.archetypes) and not self._lock.isChecked())
        self._fit.setEnabled(any(isinstance(target, NightTarget) for target in self.project.targets))
        self._show_figures()

    def _show_figures(self) -> None:
        if not self.isVisible():
            return
        has_nights = bool(self.project.night_count)
        self.status.setText(self.figures.status if has_nights else "")
        self._measure_all.setVisible(self.figures.is_cut_short)
        self.curve.notice = "" if self.figures.curves else self.figures.status
        if not has_nights:
            self.curve.notice = _NO_NIGHTS
        self.curve.sketch = self.shapes.sketch
        self.curve.fitted = self._fitted()
        zoom_in, zoom_out = self._zooms
        zoom_in.setEnabled(self.span.can_narrow)
        zoom_out.setEnabled(not self.span.whole)
        for plot in (self.curve, self.makeup, self.gold):
            plot.refresh()

    def _fitted(self) -> dict[int, float]:
        """The headroom that the open proposal would give, on the nights that it was asked about."""
        proposal = self.fitting.proposal
        if proposal is None or proposal.base is not self.project:
            return {}
        fitted = {}
        for outcome in proposal.outcomes:
            target = outcome.after.target
            is_drawn = not outcome.goal.mode and getattr(target, "player", None) == self._player
            if is_drawn and isinstance(target, HeadroomTarget) and outcome.after.value:
                fitted[target.night] = outcome.after.value
        return fitted

    def hideEvent(self, event: QHideEvent) -> None:
        self.figures.stop()

    def follow(self, place: Place) -> bool:
        """What was drawn on the plot is undone there, whichever tabs are open."""
        match place:
            case ("nights", int(index), *_):
                self.document.select_night(index)
            case ("targets", int(index), *_) if index < len(self.project.targets):
                target = self.project.targets[index]
                if isinstance(target, HeadroomTarget):
                    self.document.select_night(target.night - 1)
                return isinstance(target, NightTarget)
        return bool(place) and section_of(place) in ("nights", "targets")

    def reveal(self, place: Place) -> None:
        if section_of(place) == "targets":
            bring_forward(self.targets.targets)
            self.targets.targets.reveal(place)
        else:
            bring_forward(self.writing.pool if place[:2] == POOL else self.limits)

    def _show_proposal(self) -> None:
        self._side.setCurrentWidget(self.fitting)
        if self._side.width() < _PROPOSAL_WIDTH:
            self._halves.setSizes([self._halves.width() - _PROPOSAL_WIDTH, _PROPOSAL_WIDTH])

    def tune(self) -> None:
        self._show_proposal()
        self.fitting.fit()

    def _write(self, numbers: list[int]) -> None:
        self._show_proposal()
        is_another_version = any(self.project.night_groups(number) for number in numbers)
        self.fitting.fit(numbers, is_another_version=is_another_version)

    def _another_version(self) -> None:
        self.writing.write([self._number])

    def _open(self, number: int) -> None:
        self.bench.revealed.emit(("nights", number - 1))

    def _zoom(self, factor: float) -> None:
        self.span.zoom(factor, self._number)
        self.span.bring_in(self._number)

    def _toggle_lock(self) -> None:
        number = self._number
        locked = not self.project.night(number).locked
        label = f"{'Lock' if locked else 'Unlock'} night {number}"
        self.document.edit(label, lambda project: update_night(project, number - 1, locked=locked))

    def _step(self, by: int) -> None:
        if 1 <= self._number + by <= self.project.night_count:
            self._move(self._number, self._number + by)

    def _move(self, old: int, new: int) -> None:
        first, last = sorted((old, new))
        by_rule = any(rules_join(self.project, number) for number in range(first, last + 1))
        if self.document.edit(f"Move night {old}", lambda project: move_whole_night(project, old - 1, new - 1)):
            self.document.select_night(new - 1)
            if by_rule:
                self.bench.status_message.emit(
                    f"Rules depend on a night's number, so nights {first} to {last} now have their own groups."
                )
