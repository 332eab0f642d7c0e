"""Solving for the weights that give some archetypes a share of a floor."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from spawnwright.analysis.explain import explain
from spawnwright.engine.floors import Query, table_for
from spawnwright.engine.roster import roster_of
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import percent_text

Weights = dict[Place, float]
_SMALLEST = 1e-9
_CLOSE_ENOUGH = 5e-5


def with_weights(project: Project, weights: Weights) -> Project:
    archetypes = list(project.archetypes)
    for (_, index, *field), weight in weights.items():
        archetype = archetypes[int(index)]
        ranges = [
            each.changed(weight=weight) if [at] == field[1:2] else each for at, each in enumerate(archetype.more_ranges)
        ]
        archetypes[int(index)] = (
            archetype.changed(more_ranges=tuple(ranges)) if len(field) > 1 else archetype.changed(spawn_weight=weight)
        )
    return project.changed(archetypes=tuple(archetypes))


def share_of(project: Project, ids: Collection[str], floor: int, query: Query) -> float:
    table, wanted = table_for(project, floor, query), set(ids)
    return sum(
        (p for archetype, p in zip(table.archetypes, table.probabilities, strict=True) if archetype.id in wanted), 0.0
    )


def _weights_in_play(project: Project, archetype_id: str, floor: int, query: Query) -> Weights:
    """The weights of the ranges that cover the floor; failing those, whatever else brings it there."""
    roster = roster_of(project)
    index = roster.index[archetype_id]
    for deepest in (floor, table_for(project, floor, query).grid.picking.rolls.deepest):
        covering: Weights = {
            ("archetypes", index, *(("more_ranges", which - 1, "weight") if which else ("spawn_weight",))): weight
            for which, (first, last, weight, _) in enumerate(roster.spans[index])
            if max(first, floor) <= min(last or deepest, deepest)
        }
        if covering:
            return covering
    by_fallback = share_of(project, [archetype_id], floor, query)
    return {("archetypes", index, "spawn_weight"): roster.spans[index][0][2]} if by_fallback else {}


@dataclass(frozen=True)
class Scaling:
    """Some archetypes' weights, scaled together so that they keep their proportions."""

    project: Project
    ids: Collection[str]
    floor: int
    query: Query
    weights: Weights

    @classmethod
    def of(cls, project: Project, ids: Collection[str], floor: int, query: Query) -> "Scaling":
        weights = {place: w for each in ids for place, w in _weights_in_play(project, each, floor, query).items()}
        above_zero = {place: weight for place, weight in weights.items() if weight}
        return cls(project, ids, floor, query, above_zero or dict.fromkeys(weights, 1.0))

    def scaled(self, factor: float, digits: int = 17) -> Weights:
        return {
            place: min(float(f"{weight * factor:.{digits}g}"), limits.NUMBER) for place, weight in self.weights.items()
        }

    def share(self, weights: Weights) -> float:
        return share_of(with_weights(self.project, weights), self.ids, self.floor, self.query)

    def factor_for(self, share: float) -> float:
        """Raises `DesignError`, with the reason, where no weight gives the share."""
        largest = max(self.weights.values(), default=1.0)
        low, high = _SMALLEST / largest, limits.NUMBER / largest
        least, most = self.share(self.scaled(low)), self.share(self.scaled(high))
        if not most:
            trial = with_weights(self.project, self.scaled(high))
            reasons = (explain(trial, each, self.floor, self.query).shut_out for each in self.ids)
            raise DesignError(f"No weight can bring it onto floor {self.floor}. {next(reasons, 'Nothing matches.')}")
        if least > 1 - 1e-12:
            raise DesignError(f"Nothing else is a candidate on floor {self.floor}, so any weight gives 100%.")
        if share < least - _CLOSE_ENOUGH:
            raise DesignError(
                f"Even the smallest weight gives {percent_text(least)}, through bonuses or other floors' tables."
            )
        if share >= 1:
            raise DesignError("No weight gives 100% while anything else is a candidate; take the others off the floor.")
        if share > most:
            raise DesignError(
                f"The largest weight gives only {percent_text(most)}: the rest is picked where it is no candidate."
            )
        while high / low > 1 + 1e-10:
            middle = math.sqrt(low * high)
            low, high = (middle, high) if self.share(self.scaled(middle)) < share else (low, middle)
        return high


def solve_weights(project: Project, ids: Collection[str], floor: int, query: Query, share: float) -> Weights:
    """The roundest weights that give the archetypes this share together, to within 0.005 points."""
    scaling = Scaling.of(project, ids, floor, query)
    if not share:
        if scaling.share(scaling.scaled(0)):
            raise DesignError("Even with weight 0 here, it comes by a fallback or from a deeper floor.")
        return scaling.scaled(0)
    factor = scaling.factor_for(share)
    rounded = (scaling.scaled(factor, digits) for digits in range(1, 8))
    close = min(_CLOSE_ENOUGH, share / 200)
    return next((each for each in rounded if abs(scaling.share(each) - share) <= close), scaling.scaled(factor, 8))
