"""The parts of one floor's pick, by name, for whoever explains it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from spawnwright.engine.dungeon.tables.columns import Ints, columns_of
from spawnwright.engine.dungeon.tables.odds import Picking
from spawnwright.engine.dungeon.tables.query import Query
from spawnwright.engine.dungeon.tables.table import Fallback
from spawnwright.engine.roster.arrays import Floats
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.project import Project


@dataclass(frozen=True)
class Part:
    """One way that the depth roll can go. An outcome's odds are the sum of `share × kept` over the parts."""

    rolled: int | None
    """The floor on which the roll ends; None where it does not fire."""
    floor: int
    """The floor drawn from: the real one, if the roll left nothing."""
    marked: bool
    """Whether the marks apply."""
    share: float
    fallback: Fallback
    weights: dict[Yield, float]
    """What the table's own entries name, nested tables too, with bonuses. Only those above 0."""
    one_draw: dict[Yield, float]
    """The odds of one draw, with nested tables followed."""
    kept: dict[Yield, float]
    """The same after best-of."""
    candidates: int = 0
    total: float = 0.0
    """Of all the weights, whether or not they are listed."""


def pick_parts(project: Project, floor: int, query: Query, only: Collection[Yield] | None = None) -> list[Part]:
    """The ordinary pick first. For a nested table, ask again with that table and the part's `floor`.

    With `only`, nothing else is listed, which is far quicker in a large table.
    """
    picking = Picking(project, query, floor, floor)
    numbering = columns_of(project)
    wanted = [column for what in only or () if (column := numbering.of(what)) is not None]

    def by_name(columns: Ints, values: Floats) -> dict[Yield, float]:
        listed = np.flatnonzero(values[0])
        if only is not None:
            listed = listed[np.isin(columns[listed], wanted)]
        return {numbering.at(int(columns[at])): float(values[0, at]) for at in listed}

    ordinary, *landings = picking.ways()
    if query.table is None and ordinary.empty[0]:
        return [Part(None, floor, False, 1.0, None, {}, {}, {})]
    parts = []
    for way in (ordinary, *landings):
        drawn = ordinary if way.empty[0] else way
        parts.append(
            Part(
                rolled=floor + way.deeper if way.fired else None,
                floor=floor + drawn.deeper,
                marked=drawn.fired,
                share=float(way.share[0]),
                fallback=picking.candidates.fallbacks[drawn.deeper],
                weights=by_name(picking.named, drawn.weights),
                one_draw=by_name(picking.columns, drawn.one_draw),
                kept=by_name(picking.columns, drawn.kept),
                candidates=int(np.count_nonzero(drawn.weights)),
                total=float(drawn.weights.sum()),
            )
        )
    return parts
