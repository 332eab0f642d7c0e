"""Solving for the weights that give some archetypes, or a pack, a share of a floor of any table."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from spawnwright.analysis.dungeon.explain import explain
from spawnwright.analysis.dungeon.measures import Subjects, amount_of, archetypes_named, bringing, measured
from spawnwright.engine.dungeon.floors import Query, table_for
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.dungeon.tables.faults import refuse_faults
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.engine.roster.lookups import get_enemies_by_tag
from spawnwright.model import limits
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Record
from spawnwright.model.targets import ShareTarget
from spawnwright.model.text import percent_text

Weights = dict[Place, float]
_SMALLEST = 1e-9
_CLOSE_ENOUGH = 5e-5
_ALL = 1 - 1e-12
_OTHER_WAYS = (
    "because it also comes through bonuses, packs, other tables or deeper floors, or because little else can spawn here"
)


def _with_values(holder: Any, values: Weights) -> Any:
    """Each record and list on the way is rebuilt once, however many places lie within it."""
    if () in values:
        return values[()]
    within: dict[Any, Weights] = {}
    for (step, *rest), value in values.items():
        within.setdefault(step, {})[tuple(rest)] = value
    if isinstance(holder, Record):
        return holder.changed(**{name: _with_values(getattr(holder, name), inner) for name, inner in within.items()})
    items = list(holder)
    for index, inner in within.items():
        items[index] = _with_values(items[index], inner)
    return tuple(items)


def with_weights(project: Project, weights: Weights) -> Project:
    changed: Project = _with_values(project, weights)
    return changed


@dataclass(frozen=True)
class Share:
    """The chance that an encounter on a floor brings any of the subjects, alone or in a pack."""

    subjects: Subjects
    floor: int
    query: Query

    @classmethod
    def of_target(cls, project: Project, target: ShareTarget) -> "Share":
        if target.archetype:
            ids = [roster_of(project).require(target.archetype).id]
        else:
            ids = [archetype.id for archetype in get_enemies_by_tag(project, target.tag or "")]
        query = Query(target.room, table=target.table)
        return cls(archetypes_named(ids), target.floor, query)

    def picks(self, project: Project) -> Floats:
        """One row, as `measured` lays it out. Raises `DesignError` for a table with a fault."""
        grid = table_for(project, self.floor, self.query).grid
        refuse_faults(project, grid.faults)
        return measured(grid, "picks")

    def value(self, project: Project) -> float:
        return float(amount_of(project, self.picks(project), self.subjects)[0])


def _covers(first: int, last: int | None, floor: int, deepest: int) -> bool:
    return max(first, floor) <= (deepest if last is None else min(last, deepest))


def range_weight_place(index: int, which: int) -> Place:
    """Of one of an archetype's ranges, counting its own as 0."""
    if which:
        return ("archetypes", index, "more_ranges", which - 1, "weight")
    return ("archetypes", index, "spawn_weight")


def _roster_weights(project: Project, subject: Yield, share: Share) -> Weights:
    """The weights of the ranges that cover the floor; failing those, whatever else brings it there."""
    numbering = columns_of(project)
    index = numbering.of(subject) or 0
    grid = table_for(project, share.floor, share.query).grid
    packs = bringing(project, [subject])[numbering.first_pack :]
    if subject.kind == "archetype":
        packs = packs * grid.packs[0] * (not grid.singles[0, index])  # for one that comes here only in packs
    if packs.any():
        return {("packs", at, "weight"): project.packs[at].weight for at in np.flatnonzero(packs).tolist()}
    for deepest in (share.floor, grid.picking.rolls.deepest):
        covering: Weights = {
            range_weight_place(index, which): span.weight
            for which, span in enumerate(roster_of(project).spans[index])
            if _covers(span.first, span.last, share.floor, deepest)
        }
        if covering:
            return covering
    by_fallback = grid.odds[0, index]
    return {("archetypes", index, "spawn_weight"): project.archetypes[index].spawn_weight} if by_fallback else {}


def _entry_weights(project: Project, share: Share, followed: set[str | None]) -> Weights:
    """The entries that bring the subjects to the floor; failing those, the like in the tables that it picks from."""
    followed.add(share.query.table)
    place = table_of(project, share.query.table).place
    carriers = set(map(columns_of(project).at, np.flatnonzero(bringing(project, share.subjects)).tolist()))
    for deepest in (share.floor, table_for(project, share.floor, share.query).grid.picking.rolls.deepest):
        own: Weights = {}
        nested: list[Share] = []
        for position, entry in enumerate(project.at(place).entries):
            if not _covers(entry.min_floor, entry.max_floor, share.floor, deepest):
                continue
            brings = entry.yields in carriers
            if entry.table:
                drawn = max(share.floor, entry.min_floor)
                nested.append(Share(share.subjects, drawn, share.query._replace(table=entry.table)))
                brings = nested[-1].value(project) > _ALL
            if brings:
                own[(*place, "entries", position, "weight")] = entry.weight
        if not own:
            for inner in nested:
                own |= {} if inner.query.table in followed else _entry_weights(project, inner, followed)
        if own:
            return own
    return {}


@dataclass(frozen=True)
class Scaling:
    """The weights behind a share, scaled together so that they keep their proportions."""

    project: Project
    asked: Share
    weights: Weights

    @classmethod
    def behind(cls, project: Project, share: Share) -> "Scaling":
        share.picks(project)  # a table with a fault cannot be followed
        if share.query.table is None:
            weights = {at: w for each in share.subjects for at, w in _roster_weights(project, each, share).items()}
        else:
            weights = _entry_weights(project, share, set())
        above_zero = {place: weight for place, weight in weights.items() if weight}
        return cls(project, share, above_zero or dict.fromkeys(weights, 1.0))

    def _in_bag(self, place: Place) -> bool:
        return "entries" in place and self.project.at(place[:2]).draw == "bag"

    def scaled(self, factor: float, digits: int = 17) -> Weights:
        """A bag keeps whole copies, and its last one unless the factor is 0."""
        weights = {}
        for place, weight in self.weights.items():
            scaled = min(float(f"{weight * factor:.{digits}g}"), limits.NUMBER)
            weights[place] = float(max(1, round(scaled))) if scaled and self._in_bag(place) else scaled
        return weights

    def share(self, weights: Weights) -> float:
        return self.asked.value(with_weights(self.project, weights))

    def factor_for(self, share: float) -> float:
        """Raises `DesignError`, with the reason, where no weight gives the share."""
        floor = self.asked.floor
        largest = max(self.weights.values(), default=1.0)
        low = _SMALLEST / largest
        high = limits.NUMBER / largest
        least = self.share(self.scaled(low))
        most = self.share(self.scaled(high))
        if not most:
            trial = with_weights(self.project, self.scaled(high))
            reasons = (explain(trial, each, floor, self.asked.query).shut_out for each in self.asked.subjects)
            raise DesignError(f"No weight can bring it onto floor {floor}. {next(reasons, 'Nothing matches.')}")
        if least > _ALL:
            raise DesignError(f"Nothing else can spawn on floor {floor}, so any weight gives 100%.")
        if share < least - _CLOSE_ENOUGH:
            through = "because the bag holds at least one copy" if any(map(self._in_bag, self.weights)) else _OTHER_WAYS
            raise DesignError(f"Even the smallest weight gives {percent_text(least)}, {through}.")
        if share >= 1:
            raise DesignError(
                "No weight gives 100% while anything else can spawn here. Take the others off this floor."
            )
        if share > most:
            raise DesignError(
                f"The largest weight gives only {percent_text(most)}. "
                "The other picks come from packs, tables or floors that it is not in."
            )
        while high / low > 1 + 1e-10:
            middle = math.sqrt(low * high)
            if self.share(self.scaled(middle)) < share:
                low = middle
            else:
                high = middle
        return high


def solve_weights(project: Project, asked: Share, share: float) -> Weights:
    """The roundest weights that give this share to within 0.005 points, or in a bag the nearest whole copies."""
    scaling = Scaling.behind(project, asked)
    if not share:
        if scaling.share(scaling.scaled(0)):
            raise DesignError(
                "Even with weight 0 here, it comes by a fallback, a pack, another table or a deeper floor."
            )
        return scaling.scaled(0)
    factor = scaling.factor_for(share)

    def miss(weights: Weights) -> float:
        return abs(scaling.share(weights) - share)

    for digits in range(1, 8):
        if miss(rounded := scaling.scaled(factor, digits)) <= min(_CLOSE_ENOUGH, share / 200):
            return rounded
    return min(scaling.scaled(factor * (1 + 1e-9), 12), scaling.scaled(factor * (1 - 1e-9), 12), key=miss)
