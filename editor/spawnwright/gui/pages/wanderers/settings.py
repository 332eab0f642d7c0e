"""The wanderers' settings: when they come, and who."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from spawnwright.edits.records import put, update
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.gui.forms.editors import ChoiceEdit
from spawnwright.gui.forms.form import Form, bind_all, line_up
from spawnwright.gui.forms.table_choice import table_options
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import button
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.wanderers import ROGUE_1980, DistanceMessage, Timer, Wanderers
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import tag_names

_PLACE = ("wanderers",)
_TIMER = ("wanderers", "timer")


class DistanceMessages(RecordList):
    noun = "message"
    title = "Messages by distance"
    headers = (">Within", "Message")
    wide = 1
    most_rows = 4
    empty = "At every distance, the player gets the message above."

    def place(self) -> Place:
        return (*_PLACE, "distance_messages")

    def cells(self, index: int, record: Any) -> Sequence[Cell]:
        return [self.cell(self.field(index, name)) for name in ("within", "text")]

    def new_record(self) -> DistanceMessage:
        return DistanceMessage(within=15, text="Footsteps, close by.")


def _is_timed(project: Project) -> bool:
    return project.wanderers.timer is not None


def _with_timer(project: Project, timed: bool) -> Project:
    if timed == _is_timed(project):
        return project
    return put(project, _TIMER, Timer(**dict(Timer())) if timed else None)


def _as_in_rogue(project: Project) -> Project:
    return update(_with_timer(project, False), _PLACE, **ROGUE_1980.given())


_TIMING = Binding(
    Spec(
        "Timing",
        "A chance that grows each turn, or a wait of so many turns.",
        "choice",
        choices=(("Chance curve", False), ("Timer", True)),
    ),
    _is_timed,
    _with_timer,
    lambda: "wanderers",
)


class WandererSettings(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        fields = partial(bind_all, Wanderers, place=_PLACE, subject="wanderers")
        timing = Form(bench, ["When they come", _TIMING])
        self._curve = Form(bench, fields("base_chance slope cap depth_step"))
        self._timer = Form(bench, bind_all(Timer, "min max", _TIMER, "wanderers"), lambda: _is_timed(self.project))
        who = Form(bench, [*fields("limit"), "Who comes"])
        self._source = Form(bench, [field.styled(kind="choice") for field in fields("table")])
        groups = Form(
            bench,
            [
                *fields("group_chance group_min group_max"),
                *(field.completing(tag_names) for field in fields("required_tags excluded_tags")),
                *fields("message"),
            ],
        )
        preset = button("Use Rogue 1980", self._use_rogue, "Set a flat 1% a turn, with no limit.")
        forms = (timing, self._curve, self._timer, who, self._source, groups)
        line_up(forms)
        self.forms_width = max(form.minimumSizeHint().width() for form in forms)
        self.setLayout(column(*forms, DistanceMessages(bench), preset, None, margin=4))

    def _use_rogue(self) -> None:
        self.document.edit("Use Rogue 1980", _as_in_rogue)

    def refresh(self) -> None:
        self._curve.setVisible(not _is_timed(self.project))
        self._timer.setVisible(_is_timed(self.project))
        options = table_options(self.project)
        source = self.project.wanderers.table
        if all(source != table_id for _, table_id in options):
            options.append((f"{source} (missing)", source))
        (choice,) = self._source.findChildren(ChoiceEdit)
        choice.offer(options)
        choice.refresh()
        self._source.setVisible(len(options) > 1)
