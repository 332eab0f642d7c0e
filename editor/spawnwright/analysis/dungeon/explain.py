"""The arithmetic behind the odds of one archetype or pack on one floor. Every figure is the engine's."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.dungeon.compare import SAME
from spawnwright.analysis.dungeon.measures import Measure, amount_of, bringing, chances_of_meeting, label_of, measured
from spawnwright.analysis.dungeon.shut_out import why_not
from spawnwright.engine.dungeon.floors import OddsGrid, table_for
from spawnwright.engine.dungeon.packs import pack_odds
from spawnwright.engine.dungeon.tables.columns import Ints, columns_of
from spawnwright.engine.dungeon.tables.parts import Part, pick_parts
from spawnwright.engine.dungeon.tables.query import Query, bonus_matches
from spawnwright.engine.dungeon.tables.table import span_of, table_of
from spawnwright.engine.roster.arrays import roster_of, span_weights
from spawnwright.engine.roster.tiers import Span, span_text
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.project import Project
from spawnwright.model.text import counted, number_text, percent_text

Line = tuple[str, str]
_INDENT = "    "
_MOST_NESTED_SHOWN = 20
_MARKS = {"never": "marked never out of depth", "not_early": "marked not early"}


class Rival(NamedTuple):
    who: Yield
    value: float


@dataclass(frozen=True)
class Standing:
    rank: int
    """Equals share a rank."""
    among: int
    equals: int
    above: Rival | None
    below: Rival | None


def standing(project: Project, grid: OddsGrid, subject: Yield, measure: Measure) -> Standing | None:
    """On the grid's first floor: an archetype among archetypes, a pack among all picks. None if it never comes."""
    if subject.kind == "pack":
        values = measured(grid, "picks")[0]
    else:
        values = grid.heads[0] if measure == "heads" else chances_of_meeting(project, grid)
    numbering = columns_of(project)
    own = values[numbering.of(subject)]
    if not own:
        return None

    def nearest(columns: Ints) -> Rival | None:
        if not len(columns):
            return None
        column = int(columns[np.abs(values[columns] - own).argmin()])
        return Rival(numbering.at(column), float(values[column]))

    higher = np.flatnonzero(values > own + SAME)
    lower = np.flatnonzero((values < own - SAME) & (values > 0))
    among = int(np.count_nonzero(values))
    return Standing(len(higher) + 1, among, among - len(higher) - len(lower) - 1, nearest(higher), nearest(lower))


@dataclass(frozen=True)
class Explanation:
    probability: float
    """That an encounter brings it, alone or in a pack."""
    lines: list[Line]
    """Each step of the sum, and its value."""
    shut_out: str
    """The rule that keeps it from being a candidate on the floor itself, if one does."""


def _number(value: float) -> str:
    return number_text(float(f"{value:.5g}"))


def _product(what: str, share: float, chance: float) -> Line:
    return f"{what}: {percent_text(share)} × {percent_text(chance)}", percent_text(share * chance)


def _span_lines(spans: list[Span], floor: int) -> Iterator[Line]:
    for span, weight in zip(spans, span_weights(spans, np.array([floor]))[0].tolist(), strict=True):
        if weight:
            shape = "flat" if span.last is None else span.shape
            factor = f"{shape} {_number(weight / span.weight)}"
            yield f"Floors {span_text(span)}: {_number(span.weight)} × {factor}", _number(weight)


def _indented(lines: list[Line]) -> list[Line]:
    return [(_INDENT + step, value) for step, value in lines]


class _Path:
    """Follows one subject through a table and the tables within it."""

    def __init__(self, project: Project, subject: Yield) -> None:
        self._project = project
        self._subject = subject
        chances = bringing(project, [subject])
        numbering = columns_of(project)
        self._carriers = {numbering.at(column): float(chances[column]) for column in np.flatnonzero(chances).tolist()}
        self._opened = 0

    def chance(self, odds: dict[Yield, float]) -> float:
        return sum((odds.get(what, 0.0) * brings for what, brings in self._carriers.items()), 0.0)

    def _within(self, floor: int, query: Query) -> float:
        picks = measured(table_for(self._project, floor, query).grid, "picks")
        return float(amount_of(self._project, picks, [self._subject])[0])

    def pick(self, floor: int, query: Query) -> tuple[float, list[Line], Part]:
        """The chance that the table's pick brings the subject, its steps, and the ordinary pick."""
        tables = [Yield("table", table.id) for table in self._project.tables]
        parts = pick_parts(self._project, floor, query, [*self._carriers, *tables])
        ordinary = parts[0]
        lines = self._draw_lines(ordinary, query)
        if not any(self.chance(part.one_draw) for part in parts):
            return 0.0, lines + self._mark_lines(parts, query), ordinary
        if len(parts) > 1:
            for part in parts:
                lines += self._roll_lines(part, query, opened=not self.chance(ordinary.one_draw))
            lines += self._mark_lines(parts, query)
        return sum(part.share * self.chance(part.kept) for part in parts), lines, ordinary

    def _roll_lines(self, part: Part, query: Query, *, opened: bool) -> list[Line]:
        """`opened` shows the draw on the deeper floor too, for what comes only by the roll."""
        where = "No depth roll" if part.rolled is None else f"Rolled to floor {part.rolled}"
        lines = [_product(where, part.share, self.chance(part.kept))]
        if part.rolled is None:
            return lines
        if not part.marked:
            return [*lines, (f"{_INDENT}that floor is empty, so an ordinary pick is made", "")]
        return lines + _indented(self._draw_lines(part, query)) if opened or part.fallback else lines

    def _mark_lines(self, parts: list[Part], query: Query) -> list[Line]:
        if not any(part.marked for part in parts):
            return []
        table = table_of(self._project, query.table)
        numbering = columns_of(self._project)
        leading = [*self._carriers, *(what for what in parts[0].weights if self._leads_there(what, parts[0], query))]
        own = np.isin(table.yields, [numbering.of(what) or 0 for what in leading])
        marked = {"never": table.never[own].any(), "not_early": table.not_early[own].any()}
        return [(_INDENT + text, "") for mark, text in _MARKS.items() if marked[mark]]

    def _leads_there(self, what: Yield, part: Part, query: Query) -> bool:
        return what.kind == "table" and self._within(part.floor, query._replace(table=what.id)) > 0

    def _draw_lines(self, part: Part, query: Query) -> list[Line]:
        if not self.chance(part.one_draw):
            return []
        direct = [what for what in part.weights if what in self._carriers]
        nested = [what for what in part.weights if self._leads_there(what, part, query)]
        table = table_of(self._project, query.table)
        lines: list[Line] = []
        for what in direct + nested:
            weight = _number(part.weights[what])
            own_lines = list(self._weight_lines(what, part, query))
            if what == self._subject:
                lines += [*own_lines, ("Its copies" if table.is_bag else "Its weight", weight)]
            else:
                lines += [(f"{what.kind.capitalize()} {label_of(self._project, what)}", weight), *_indented(own_lines)]
            if self._carriers.get(what, 1) < 1:
                lines.append((f"{_INDENT}brings it in {percent_text(self._carriers[what])} of cases", ""))
        total = "Copies in the bag" if table.is_bag else f"Total of {counted(part.candidates, 'candidate')}"
        lines.append((total, _number(part.total)))
        for what in nested:
            lines += self._nested_lines(what, part, query)
        if table.best_of.used:
            lines.append(("In one draw", percent_text(self.chance(part.one_draw))))
            best = f"Best of up to {len(table.best_of.draws)} by {table.best_of.stat}"
            lines.append((best, percent_text(self.chance(part.kept))))
        return lines

    def _nested_lines(self, what: Yield, part: Part, query: Query) -> list[Line]:
        inner = query._replace(table=what.id)
        heading = _product(f"Through {what.id}", part.weights[what] / part.total, self._within(part.floor, inner))
        self._opened += 1
        if self._opened > _MOST_NESTED_SHOWN:  # the paths through shared tables can run to millions
            return [heading]
        _, lines, _ = self.pick(part.floor, inner)
        return [heading, *_indented(lines)]

    def _weight_lines(self, what: Yield, part: Part, query: Query) -> Iterator[Line]:
        project = self._project
        roster = roster_of(project)
        if query.table is not None:
            entries = project.at(table_of(project, query.table).place).entries
            yield from _span_lines([span_of(entry) for entry in entries if entry.yields == what], part.floor)
        elif part.fallback:
            yield f"The '{part.fallback}' fallback: plain weight", _number(roster.require(what.id).spawn_weight)
        else:
            yield from _span_lines(roster.spans[roster.index[what.id]], part.floor)
        if what.kind != "archetype":
            return
        archetype = roster.require(what.id)
        for rule in project.room_bonuses:
            if rule.room == query.room and bonus_matches(roster, rule)[roster.index[what.id]]:
                matched = next((f"tag {tag}" for tag in rule.tags if tag in archetype.tags), f"role {archetype.role}")
                yield f"Bonus in {rule.room} for {matched}", f"+{_number(rule.bonus)}"

    def pack_share(self, floor: int, query: Query, grid: OddsGrid, picked: float) -> tuple[float, list[Line]]:
        """On the main table, packs take their share of encounters before any pick is made."""
        share = float(grid.packs.sum())
        lines = [_product("Not a pack", 1 - share, picked)] if picked else []
        chance = (1 - share) * picked
        for pack, among_packs in pack_odds(self._project, floor, query):
            if brings := self._carriers.get(Yield("pack", pack.id)):
                lines.append(_product(f"Pack {pack.label}", share, among_packs * brings))
                chance += share * among_packs * brings
        if chance:
            lines.insert(0, ("Pack share", percent_text(share)))
        return chance, lines


def explain(project: Project, subject: Yield, floor: int, query: Query) -> Explanation:
    path = _Path(project, subject)
    probability, lines, ordinary = path.pick(floor, query)
    grid = table_for(project, floor, query).grid
    here = path.chance(ordinary.one_draw) > 0
    if query.table is None and grid.packs.any():
        probability, pack_lines = path.pack_share(floor, query, grid, probability)
        lines += pack_lines
        here = here or (subject.kind == "pack" and probability > 0)
    shut_out = "" if here else why_not(project, subject, floor, query, ordinary.fallback)
    if here and not probability and query.table is None and project.pack_share == 1:
        shut_out = "Every encounter here is a pack, and it is in none of this floor's packs."
    return Explanation(probability, [*lines, ("Probability", percent_text(probability))], shut_out)
