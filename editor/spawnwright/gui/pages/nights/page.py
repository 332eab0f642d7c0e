"""Composing nights: the palette, the groups, the timeline, and what it all does to the players."""

from PySide6.QtWidgets import QWidget

from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.analysis.siege.pressure import Pressure, pressure_of
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.engine.siege.recording import record_night
from spawnwright.gui.forms.form import Form
from spawnwright.gui.forms.night_fields import night_binding
from spawnwright.gui.keys import key_name
from spawnwright.gui.pages.nights.composer import Composer
from spawnwright.gui.pages.nights.fitted_split import FittedSplit
from spawnwright.gui.pages.nights.leaks import LeaksPanel
from spawnwright.gui.pages.nights.night_list import NightList
from spawnwright.gui.pages.nights.plan import PlanPanel
from spawnwright.gui.pages.nights.pressure import PressurePlot
from spawnwright.gui.pages.nights.timeline import NO_SCHEDULE, TimeDrop, Timeline
from spawnwright.gui.pages.nights.win_rates import WinRates
from spawnwright.gui.panels.demands import DemandsPanel
from spawnwright.gui.panels.palette import Palette
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.widgets.layouts import boxed, column, row, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import DesignError
from spawnwright.model.nights import Spawn, walk_steps
from spawnwright.model.project import Project
from spawnwright.model.record import Place

_AFTER_FIRST_WIN_RATES_MS = 200


def _enemies_of(project: Project) -> set[str]:
    steps = (step for place, group in project.groups() for _, step in walk_steps(group.steps, place))
    return {step.spawn for step in steps if isinstance(step, Spawn)}


class NightsPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        document = self.document
        self._seen = Seen()
        self._seen_night = Seen()
        self._end = 10.0
        self._question = bench.worker.question(self._show_pressure, self._fail, plays=True)
        self.composer = Composer(bench)
        self.nights = NightList(bench, self.composer.carrier, self.composer.commands.paste)
        tip = (
            "This campaign's enemies come first, in bold. Drag one into a group, onto the timeline, or onto a chip to "
            f"swap it. Enter adds it after the selection, and {key_name('Shift+Return')} swaps the selection for it."
        )
        self.archetypes = Palette(bench, "Palette", tip, first=_enemies_of)
        action(self.archetypes, "Swap the selected steps", self._swap, "Shift+Return", local=True)
        self.timeline = Timeline(document)
        self.pressure = PressurePlot()
        self.plan = PlanPanel(bench)
        self.win_rates = WinRates(bench)
        names = ("bonus", "hp_factor", "count_factor", "delay_factor", "notes")
        fields = [night_binding(name, lambda: document.night or 0) for name in names]
        form = Form(bench, fields, lambda: document.night is not None)

        left = FittedSplit("nights and palette", self.nights, self.nights.needed_height, {self.archetypes: 170})
        self.nights.grid.model().rowsInserted.connect(left.fit)
        self.nights.grid.model().rowsRemoved.connect(left.fit)
        plots: dict[QWidget, int] = {self.timeline: 115, self.pressure: 150}
        centre = FittedSplit("composer", self.composer, self.composer.needed_height, plots)
        self.archetypes.chosen.connect(left.hold)
        self.archetypes.chosen.connect(self.composer.add_archetype)
        self.timeline.dropped.connect(centre.hold)
        self.timeline.dropped.connect(self._drop_at_time)
        self.composer.reflowed.connect(centre.fit)
        self.composer.reflowed.connect(left.fit)
        self.demands = DemandsPanel(bench)
        self.leaks = LeaksPanel(bench)
        self.leaks.changed.connect(lambda: self.composer.marks.show_leaks(self.leaks.by_step))
        bench.measurements.changed.connect(self.invalidate)
        outcome = boxed(column(self.leaks, form, grow=self.leaks))
        self._about = tabs("About the night", {"Night": outcome, "What it demands": self.demands, "Plan": self.plan})
        self._add_plan = tool(action(self, "Add a plan of counts", self._start_plan, icon="clipboard-plus-outline"))
        self._about.setCornerWidget(self._add_plan)
        right = boxed(column(self.win_rates, self._about, grow=self._about))
        self.setLayout(row(split("nights page", (left, 290), (centre, 630), (right, 320), grow=(1,)), margin=4))

    def _start_plan(self) -> None:
        self.plan.adopt_counts()
        self._open_plan()

    def _open_plan(self) -> None:
        self._about.setTabVisible(self._about.indexOf(self.plan), True)
        self._about.setCurrentWidget(self.plan)
        self._offer_plan()

    def _offer_plan(self) -> None:
        """Its tab shows where there is a plan. It does not go while the last count is being cleared."""
        night = self.document.night
        stays = not self._seen_night.differs(night) and self._about.currentWidget() is self.plan
        has_plan = night is not None and (stays or bool(self.project.night(night + 1).plan))
        if not has_plan and self._about.currentWidget() is self.plan:
            self._about.setCurrentIndex(0)
        self._about.setTabVisible(self._about.indexOf(self.plan), has_plan)
        self._add_plan.setVisible(night is not None and not has_plan)

    def _swap(self) -> None:
        if archetype := self.archetypes.list.current:
            self.composer.commands.swap(archetype.id)

    def _drop_at_time(self, archetype_id: str, landing: TimeDrop) -> None:
        self.composer.show_rules(False)
        commands = self.composer.commands
        if landing.lane is None:
            self.composer.carrier.archetype_to_time(archetype_id, landing.time)
        else:
            commands.add_archetype(archetype_id, (*commands.owner, landing.lane, "steps", landing.step))
        self.composer.cards[commands.group].strip.setFocus()

    def refresh(self) -> None:
        project = self.project
        night = self.document.night
        player = players_of(project)[self.document.player or 0]
        self.leaks.refresh()
        self._offer_plan()
        if not self._seen.differs(project, night, player, self.timeline.dragging):
            return
        schedule = NO_SCHEDULE
        self.timeline.notice = "" if night is not None else "Spawns appear here at their times."
        try:
            schedule = schedule if night is None else night_schedule(project, night + 1)
            # A plan is for the counts before any mode.
            is_scaled = night is not None and project.mode.count != 1
            totals = (night_schedule(project.without_mode(), (night or 0) + 1) if is_scaled else schedule).totals
        except DesignError as error:
            self.timeline.notice = str(error)
        self.plan.show_totals(None if self.timeline.notice else totals)
        if not self.timeline.dragging:  # the axis must hold still under the pointer
            self._end = max((end for _, end in schedule.lanes), default=0) * 1.1 + 10
        self.timeline.show_night(night or 0, schedule, self._end)
        self.pressure.show_until(self._end)
        if night is None:
            self._question.cancel()
            self._fail("The pressure on the defence appears here.")
            return

        def measure(progress: Progress) -> tuple[Pressure, str]:
            return pressure_of(record_night(project, player, night + 1, DEFAULT_SEED, progress), player), player.id

        self.pressure.show_notice("Playing…")
        self._question.ask(measure, _AFTER_FIRST_WIN_RATES_MS)

    def _show_pressure(self, answer: tuple[Pressure, str]) -> None:
        self.pressure.show_pressure(*answer)
        pressure, _ = answer
        if not self.timeline.dragging and pressure.times[-1] > self._end:
            self._end = float(pressure.times[-1]) + 1
            self.timeline.show_until(self._end)
        self.pressure.show_until(self._end)

    def _fail(self, message: str) -> None:
        self.pressure.show_failure(message)

    def reveal(self, place: Place) -> None:
        match place:
            case ("nights", int(index), *_):
                self.document.select_night(index)
        self.composer.reveal(place)
        if "plan" in place[2:3]:
            self._open_plan()
