"""The roster as rows: searched, filtered and sorted."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtGui import QIcon

from spawnwright.engine.roster import remembered, roster_of
from spawnwright.engine.tiers import Span, inherits, span_text
from spawnwright.gui.archetypes.fields import inherited_text
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.bindings import spec_of
from spawnwright.gui.widgets.range_rows import BAR_TIP, RangeRows
from spawnwright.model.archetype import Archetype
from spawnwright.model.names import folded
from spawnwright.model.project import Project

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
BAR = FIELDS.index("floors")


def _sort_key(project: Project, field: str) -> Callable[[int], Any]:
    roster, archetypes = roster_of(project), project.archetypes
    arrays = {
        "tier": "tier",
        "difficulty_level": "difficulty",
        "spawn_weight": "weight",
        "spawn_min_floor": "first_floor",
    }
    if field in arrays:
        values: list[Any] = roster.fields[arrays[field]].tolist()
    elif field == "floors":
        values = [(spans[0][0], spans[0][1] or math.inf) for spans in roster.spans]
    elif field == "spawn_max_floor":
        values = [spans[0][1] or math.inf for spans in roster.spans]
    elif field == "tags":
        values = [archetype.tags for archetype in archetypes]
    else:
        values = [getattr(archetype, field).casefold() for archetype in archetypes]
    return values.__getitem__


def _search_texts(project: Project) -> list[str]:
    return [folded(" ".join((each.id, each.name, each.role, *each.tags))) for each in project.archetypes]


def arranged(project: Project, search: str, tag: str | None, sort_column: int, descending: bool) -> list[int]:
    """The roster indices of the rows."""
    archetypes = project.archetypes
    order = np.flatnonzero(roster_of(project).tagged(tag)).tolist() if tag else list(range(len(archetypes)))
    if words := folded(search).split():
        texts = remembered(project, _search_texts)
        for word in words:
            order = [index for index in order if word in texts[index]]
    if 0 <= sort_column < len(FIELDS):
        order.sort(key=_sort_key(project, FIELDS[sort_column]), reverse=descending)
    return order


class RosterRows(RangeRows):
    columns = COLUMNS
    figures = ("spawn_min_floor", "spawn_max_floor", "spawn_weight", "tier", "difficulty_level")

    def archetype(self, row: int) -> Archetype:
        return self.project.archetypes[self.order[row]]

    def shared_looks(self) -> tuple[object, ...]:
        return (self.project.tiers,)

    def spans(self, at: int) -> list[Span]:
        return roster_of(self.project).spans[at]

    def colour(self, at: int) -> str:
        return self.project.archetypes[at].shown_colour

    def icon(self, at: int) -> QIcon:
        return picture(self.project.archetypes[at])

    def inherited_from(self, at: int, field: str) -> str:
        return "the tier" if inherits(self.project.archetypes[at], field) else ""

    def column_tip(self, field: str) -> str:
        if field == "floors":
            return f"{BAR_TIP} Double-click a free floor for a further range."
        return spec_of(Archetype, field).tip

    def text(self, at: int, field: str) -> str:
        archetype = self.project.archetypes[at]
        if field == "floors":
            return ", ".join(map(span_text, self.spans(at)))
        if inherits(archetype, field):
            return inherited_text(self.project, archetype, field)
        return spec_of(Archetype, field).text(getattr(archetype, field))
