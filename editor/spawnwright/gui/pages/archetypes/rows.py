"""The roster as rows: searched, filtered and sorted."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon

from spawnwright.engine.formula import Evaluable, FormulaError, Linked, evaluate
from spawnwright.engine.roster.arrays import Floats, remembered, roster_of
from spawnwright.engine.roster.stat_links import linked
from spawnwright.engine.roster.stats import formulas, linked_stat
from spawnwright.engine.roster.tiers import Span, inherits, span_text
from spawnwright.engine.roster.weight_steps import are_steps, whole_span
from spawnwright.gui.forms.archetype_fields import field_binding, field_value, inherited_text, stat_spec
from spawnwright.gui.forms.bindings import Spec
from spawnwright.gui.grids.cells import READ_ONLY, Index
from spawnwright.gui.grids.range_rows import BAR_TIP, RangeRows
from spawnwright.gui.pictures import picture
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.tables import Guarantee
from spawnwright.model.names import folded
from spawnwright.model.project import Project
from spawnwright.model.text import number_text, stat_text

STATS = "stats."
"""Goes before the name of a stat, to make the field of its column."""
COLUMNS = {
    "id": "Id",
    "name": "Name",
    "floors": "Floors",
    "spawn_min_floor": "Min",
    "spawn_max_floor": "Max",
    "spawn_weight": "Weight",
    "spawn_shape": "Shape",
    "tier": "Tier",
    "difficulty_level": "Diff.",
    "role": "Role",
    "tags": "Tags",
}
FIELDS = list(COLUMNS)
_NOT_FOR_ITEMS = ("spawn_min_floor", "spawn_max_floor", "spawn_weight", "spawn_shape", "tier", "difficulty_level")
BAR = FIELDS.index("floors")


def column_title(field: str) -> str:
    return COLUMNS.get(field, field.removeprefix(STATS))


@cache
def _spec(field: str) -> Spec:
    return field_binding(tuple, field).spec


def _stat_of(project: Project, archetype: Archetype, field: str) -> Evaluable | None:
    return linked_stat(project, archetype, field.removeprefix(STATS))


def _value_at(stat: Evaluable | None, n: int) -> float:
    """One that is absent or fails sorts below every other."""
    try:
        return -math.inf if stat is None else evaluate(stat, n)
    except FormulaError:
        return -math.inf


def _stat_values(project: Project, name: str, n: int) -> Floats:
    defaults = project.default_stats

    def value_of(archetype: Archetype) -> float:
        written = archetype.stats if archetype.item else defaults | archetype.stats
        return _value_at(linked(written, name) if name in written else None, n)

    return roster_of(project).column("sorted stat", value_of, float, variant=(name, *defaults.items(), n))


def _sort_key(project: Project, field: str, n: int) -> Callable[[int], Any]:
    roster = roster_of(project)
    archetypes = project.archetypes
    arrays = {
        "tier": "tier",
        "difficulty_level": "difficulty",
        "spawn_weight": "weight",
        "spawn_min_floor": "first_floor",
    }
    if field in arrays:
        values: list[Any] = roster.fields[arrays[field]].tolist()
    elif field == "floors":
        values = [(span.first, span.last or math.inf) for span in map(whole_span, roster.spans)]
    elif field == "spawn_max_floor":
        values = [span.last or math.inf for span in map(whole_span, roster.spans)]
    elif field.startswith(STATS):
        values = _stat_values(project, field.removeprefix(STATS), n).tolist()
    elif field == "tags":
        values = [archetype.tags for archetype in archetypes]
    else:
        values = [getattr(archetype, field).casefold() for archetype in archetypes]
    return values.__getitem__


def _search_texts(project: Project) -> list[str]:
    return [folded(" ".join((each.id, each.name, each.role, *each.tags))) for each in project.archetypes]


def arranged(
    project: Project, search: str, tag: str | None, sort_by: str | None, descending: bool, n: int
) -> list[int]:
    """The roster indices of the rows. Formulas sort by their value at `n`."""
    archetypes = project.archetypes
    order = np.flatnonzero(roster_of(project).tagged(tag)).tolist() if tag else list(range(len(archetypes)))
    if words := folded(search).split():
        texts = remembered(project, _search_texts)
        for word in words:
            order = [index for index in order if word in texts[index]]
    if sort_by:
        order.sort(key=_sort_key(project, sort_by, n), reverse=descending)
    return order


def has_formulas(project: Project, *stats: str) -> bool:
    return any(
        isinstance(_stat_of(project, each, field), str | Linked) for each in project.archetypes for field in stats
    )


class RosterRows(RangeRows):
    columns = COLUMNS
    figures = ("spawn_min_floor", "spawn_max_floor", "spawn_weight", "tier", "difficulty_level")

    n = 1
    """The night or floor at which formulas show their value."""

    def show_stats(self, stats: list[str]) -> None:
        """They follow the fields, which are always there and may be hidden."""
        self.beginResetModel()
        self.fields = [*FIELDS, *stats]
        self.endResetModel()

    def title(self, field: str) -> str:
        return column_title(field)

    def archetype(self, row: int) -> Archetype:
        return self.project.archetypes[self.order[row]]

    def shared_looks(self) -> tuple[object, ...]:
        return (self.project.tiers, self.project.default_stats, self.project.population, self.n)

    def spans(self, at: int) -> list[Span]:
        """None for an item, nor for one that comes only where it is guaranteed."""
        spans = roster_of(self.project).spans[at]
        is_only_guaranteed = not any(span.weight for span in spans) and self.guaranteed(at)
        return [] if self.project.archetypes[at].item or is_only_guaranteed else spans

    def guaranteed(self, at: int) -> list[Guarantee]:
        return [each for each in self.project.population.guaranteed if each.archetype == self.records[at].id]

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_idle = self.fields[index.column()] in _NOT_FOR_ITEMS and self.archetype(index.row()).item
        return READ_ONLY if is_idle else super().flags(index)

    def colour(self, at: int) -> str:
        return self.project.archetypes[at].shown_colour

    def icon(self, at: int) -> QIcon:
        return picture(self.project.archetypes[at])

    def inherited_from(self, at: int, field: str) -> str:
        if field.startswith(STATS):
            name = field.removeprefix(STATS)
            archetype = self.project.archetypes[at]
            is_default = name in formulas(self.project, archetype) and name not in archetype.stats
            return "the default stats" if is_default else ""
        archetype = self.project.archetypes[at]
        if (
            archetype.item
            or not inherits(archetype, field)
            or (field == "spawn_max_floor" and are_steps(roster_of(self.project).spans[at]))
        ):
            return ""
        return "the defaults" if archetype.tier is None else "the tier"

    def column_tip(self, field: str) -> str:
        if field == "floors":
            return f"{BAR_TIP} Double-click an empty floor to add another range. A ★ marks a guarantee."
        if field.startswith(STATS):
            spec = stat_spec(field.removeprefix(STATS))
            return (
                f"{spec.tip}. A formula is shown in brackets after its value. The value leaves out a night's hp factor."
            )
        return _spec(field).tip

    def text(self, at: int, field: str) -> str:
        if field in _NOT_FOR_ITEMS and self.project.archetypes[at].item:
            return "item" if field == "spawn_weight" else ""
        written = self.written(at, field)
        stat = _stat_of(self.project, self.project.archetypes[at], field) if field.startswith(STATS) else None
        if isinstance(stat, float | None):
            return written
        value = _value_at(stat, self.n)
        if not math.isfinite(value):
            return f"fails: {written}"
        source = "default" if self.inherited_from(at, field) else f"= {written}"
        return f"{number_text(round(value, 2))} ({source})"

    def written(self, at: int, field: str) -> str:
        """As it would be typed."""
        archetype = self.project.archetypes[at]
        if field.startswith(STATS):
            stat = formulas(self.project, archetype).get(field.removeprefix(STATS))
            return "" if stat is None else stat_text(stat)
        if field == "floors" and archetype.item:
            return ""
        if field == "floors":
            return ", ".join(map(span_text, roster_of(self.project).spans[at]))
        if self.inherited_from(at, field):
            return inherited_text(self.project, archetype, field)
        return _spec(field).text(field_value(self.project, archetype, field))
