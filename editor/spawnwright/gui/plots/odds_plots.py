"""The stack of a table's odds and the curve of the selection, with the two choices that they share."""

from collections.abc import Callable

from spawnwright.analysis.dungeon.measures import Subjects, amount_of, bringing, label_of, measured
from spawnwright.engine.dungeon.floors import OddsGrid, Query
from spawnwright.engine.dungeon.guarantees import guarantees_of
from spawnwright.engine.dungeon.layout import noun_for
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.roster.arrays import Floats
from spawnwright.gui.plots.grouping import Grouper
from spawnwright.gui.plots.own_curve import OwnCurve
from spawnwright.gui.plots.series import Series, series_of
from spawnwright.gui.plots.stack import StackPlot
from spawnwright.gui.plots.target_marks import mark_of, targets_of
from spawnwright.gui.widgets.controls import Choice
from spawnwright.model.dungeon.floor_ranges import range_text
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.targets import ShareTarget

_GROUPINGS = {
    "what fits": "auto",
    "each one": "each",
    "the largest": "largest",
    "tag": "tag",
    "role": "role",
    "first floor": "first floor",
}


def _packs_bring(project: Project, picks: Floats, subjects: Subjects) -> bool:
    first_pack = len(project.archetypes)
    if not picks[:, first_pack:].any():
        return False
    chances = bringing(project, [what for what in subjects if what.kind == "archetype"])
    return bool((picks[:, first_pack:] @ chances[first_pack : picks.shape[1]]).any())


def _guarantee_text(project: Project, query: Query, what: Yield) -> str:
    owed = [each for each in guarantees_of(project, query.table).owed if each.yields == what]
    floors = ", ".join(range_text(each.first, each.last) + " once" * bool(each.once) for each in owed)
    return f"Not picked from this table, but guaranteed on floor {floors}." if owed else ""


class OddsPlots:
    """The page lays the four widgets out."""

    def __init__(self, chosen: Callable[[], object]) -> None:
        self._grouper = Grouper()
        self.stack = StackPlot()
        self.curve = OwnCurve()
        self.curve.hide()
        self._first_pack = 0
        self.stack.place_at = lambda x, y: self.place_of(self.stack.column_at(x, y))
        self.measure = Choice(
            "Count",
            [("encounters", "picks"), ("monsters", "heads")],
            chosen,
            "A pack (◆) counts as one encounter. In the other count, each of its members counts as one.",
            9,
        )
        self.grouping = Choice(
            "Stack by",
            _GROUPINGS.items(),
            chosen,
            "'What fits' makes a large table readable. It groups by tag if it can, or else shows the largest and "
            "merges the rest, or groups by first floor. Tags or roles that overlap are drawn as lines, each at its "
            "own share.",
            9,
        )

    def show_odds(
        self,
        project: Project,
        query: Query,
        grid: OddsGrid,
        subjects: Subjects,
        pinned: Floats | None = None,
        *,
        is_dragged: bool = False,
    ) -> Series:
        """Gives the series before any merging."""
        measure = self.measure.value
        values = measured(grid, measure)
        noun = noun_for(project, grid.heads)
        self.measure.offer([("encounters", "picks"), (noun, "heads")])
        series = series_of(project, values, measure, subjects)
        merged, grouping = self._grouper.merged(project, series, self.grouping.value, is_dragged=is_dragged)
        shown = len(merged.colours)
        title = f"{shown} of {shown + merged.left_out:,} {grouping}s" if merged.left_out else grouping.capitalize()
        self.stack.show_series(merged, grid.fallbacks, title)
        named = [what for what in subjects if columns_of(project).of(what) is not None]
        self.curve.setVisible(bool(named))
        self._first_pack = len(project.archetypes)
        targets = [
            (place, target)
            for place, target in targets_of(project, ShareTarget)
            if (target.table, target.room) == (query.table, query.room)
        ]
        self.stack.show_targets([mark_of(place, target, target.floor, None) for place, target in targets])
        if named:
            first, *others = named
            name = f"These {len(named):,}" if others else label_of(project, first)
            if measure == "picks" and _packs_bring(project, values, subjects):
                name += " with its packs"
            before = None if pinned is None else amount_of(project, pinned, subjects)
            own = [(place, each) for place, each in targets if named == [("archetype", each.archetype)]]
            scale = 100 if measure == "picks" else None
            self.curve.show_targets([mark_of(place, target, target.floor, scale) for place, target in own])
            self.curve.place_at = lambda x, y: self.place_of(columns_of(project).of(first))
            if_never = "" if others else _guarantee_text(project, query, first)
            self.curve.show_curve(name, amount_of(project, values, subjects), before, measure, noun, if_never)
        return series

    def place_of(self, column: int | None) -> Place | None:
        """That of the archetype or pack in a column of picks."""
        if column is None:
            return None
        return ("archetypes", column) if column < self._first_pack else ("packs", column - self._first_pack)
