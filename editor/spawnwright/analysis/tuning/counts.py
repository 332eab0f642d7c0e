"""Moving a night's counts, so that its make-up keeps its proportions."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from spawnwright.analysis.tuning.changes import ProposedChange, with_changes
from spawnwright.engine.nights.schedule import active_portals, count_on, night_heads, night_schedule
from spawnwright.model.errors import DesignError, MalformedError
from spawnwright.model.nights import ALL_PORTALS, Pause, Repeat, Spawn, Step, amount_field
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import place_text

_DRAWN = ""
"""Stands for the archetypes that draw steps pick."""
_FEWEST_REPEATS = 4
"""One time more or less is too coarse a change for a shorter repeat, so its steps move instead."""
_BACK_OFF = (1, 0.8, 0.6, 0.4, 0.2)


@dataclass(frozen=True)
class _Count:
    """A number of the order that can move."""

    place: Place
    value: int
    heads: Counter[str]
    """What one more adds to the night, by archetype."""
    archetype: str
    """Empty for a repeat or a draw."""


def _heads_of_one(step: Step, number: int, plays: int) -> Counter[str]:
    if not isinstance(step, Repeat):
        return Counter({step.spawn if isinstance(step, Spawn) else _DRAWN: plays})
    heads: Counter[str] = Counter()
    for inner in step.steps:
        if not isinstance(inner, Pause):
            heads += _heads_of_one(inner, number, plays * count_on(getattr(inner, amount_field(inner)), number))
    return heads


def _counts_in(steps: tuple[Step, ...], owner: Place, number: int, plays: int) -> Iterator[_Count]:
    for index, step in enumerate(steps):
        place = (*owner, "steps", index)
        amount = getattr(step, amount_field(step))
        if isinstance(step, Pause) or not isinstance(amount, int) or not amount:
            continue
        if isinstance(step, Repeat) and amount < _FEWEST_REPEATS:
            yield from _counts_in(step.steps, place, number, plays * amount)
        elif heads := _heads_of_one(step, number, plays):
            yield _Count((*place, amount_field(step)), amount, heads, step.spawn if isinstance(step, Spawn) else "")


class NightCounts:
    """The counts that a night's own groups give as plain numbers. Formulas and rules stay as they are."""

    def __init__(self, project: Project, number: int) -> None:
        self._project = project
        self._number = number
        self.counts: list[_Count] = []
        for index, group in enumerate(project.night(number).groups):
            portals = max(1, active_portals(project, number)) if group.portal == ALL_PORTALS else 1
            self.counts += _counts_in(group.steps, ("nights", number - 1, "groups", index), number, portals)
        self._totals = night_schedule(project, number).totals.copy()
        self._totals[_DRAWN] = sum(count.heads[_DRAWN] * count.value for count in self.counts)

    def _allowance(self, archetype: str, effort: float) -> float:
        """How many heads its total may move by. A boss is much of a night, so the limit in heads is used last."""
        knobs = self._project.tuning
        total = self._totals[archetype]
        allowance = max(abs(effort) * knobs.count_limit * total, abs(effort) ** 4 * knobs.count_limit_heads)
        return allowance if effort > 0 else min(allowance, total - 1)

    def _moves(self, effort: float) -> Counter[int]:
        """By index among the counts. One at a time, always where that is the smallest change in proportion."""
        moves: Counter[int] = Counter()
        moved: Counter[str] = Counter()
        queue = sorted((1 / count.value, index) for index, count in enumerate(self.counts))
        while queue:
            _, index = heapq.heappop(queue)
            count = self.counts[index]
            fits = all(moved[each] + heads <= self._allowance(each, effort) for each, heads in count.heads.items())
            if fits and (effort > 0 or moves[index] < count.value):
                moves[index] += 1
                moved.update(count.heads)
                heapq.heappush(queue, ((moves[index] + 1) / count.value, index))
        return moves

    def _rows(self, effort: float) -> list[ProposedChange]:
        sign = 1 if effort > 0 else -1
        by_row: dict[str | Place, list[tuple[_Count, int]]] = {}
        for index, move in sorted(self._moves(effort).items()):
            count = self.counts[index]
            by_row.setdefault(count.archetype or count.place, []).append((count, sign * move))
        return [self._row(moves) for moves in by_row.values()]

    def _row(self, moves: list[tuple[_Count, int]]) -> ProposedChange:
        values: dict[Place, float] = {count.place: count.value + move for count, move in moves}
        first, first_move = moves[0]
        if not first.archetype:
            *step, field = first.place
            what = f"{place_text(self._project, tuple(step))}: {'times' if field == 'repeat' else 'count'}"
            return ProposedChange(what, str(first.value), str(first.value + first_move), values)
        before = self._totals[first.archetype]
        after = before + sum(move * count.heads.total() for count, move in moves)
        return ProposedChange(f"night {self._number}: count of {first.archetype}", str(before), str(after), values)

    def _is_allowed(self, changes: list[ProposedChange]) -> bool:
        """Draws may pick one archetype too often, and more repeats may pass the limits of a night."""
        try:
            changed = with_changes(self._project, changes)
            night_heads(changed, self._number)
        except (DesignError, MalformedError):
            return False
        totals = night_schedule(changed, self._number).totals
        archetypes = {*totals, *self._totals} - {_DRAWN}
        return all(abs(totals[each] - self._totals[each]) <= self._allowance(each, 1) for each in archetypes)

    def changes(self, effort: float) -> list[ProposedChange]:
        attempts = (self._rows(effort * share) for share in _BACK_OFF)
        return next(filter(self._is_allowed, attempts), [])
