"""What nights demand: their headroom for a planner who must do without one piece or another."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import geometric_mean
from typing import Literal

from spawnwright.analysis.siege.edit_effect import clearly_differ
from spawnwright.analysis.siege.headroom import Headroom, headroom_curve
from spawnwright.analysis.siege.measurement import FEWEST_SAMPLES, measure
from spawnwright.analysis.siege.playing import Defences
from spawnwright.engine.parts_used import uses_walls
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepared import prepared
from spawnwright.engine.siege.records import PIT, SELL, WALL
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.siege.towers import ALL_TOWERS

MOST_TOWERS = 64
MOST_KINDS = 8
"""Each trial is planned anew, so only the kinds that are bought most are taken away."""
_MOST_RIVALS = 4
_CLEAR_LOSS = 0.9
"""The share of the headroom below which a loss matters."""

Need = Literal["needed", "helps", "unclear", "not needed"]


@dataclass(frozen=True)
class Trial:
    """The nights' headroom under some limits."""

    nights: list[Headroom]

    @property
    def value(self) -> float:
        return geometric_mean(night.value for night in self.nights)

    @property
    def held(self) -> set[int]:
        """The nights that are held in at least half the runs."""
        return {night.number for night in self.nights if night.value >= 1}

    @property
    def as_one_night(self) -> Headroom:
        """The geometric mean. One plan serves all the nights, so its luck is taken not to even out."""
        low, high = (geometric_mean(night.interval[end] for night in self.nights) for end in (0, 1))
        return replace(self.nights[0], value=self.value, interval=(low, high))

    def is_clearly_below(self, other: "Trial") -> bool:
        return self.value <= _CLEAR_LOSS * other.value and clearly_differ(self.as_one_night, other.as_one_night)


@dataclass(frozen=True)
class Demands:
    planner: Player
    with_all: Trial
    without: dict[str, Trial]
    """By wall, pit or the id of a kind of tower."""
    alone: dict[str, Trial]
    """By kind for sale, where there are several: with no other kind for sale."""
    fewest_towers: int | None
    """That hold every night that is held with all; None if none is, or if no such count was found."""
    never_bought: Sequence[str] = ()
    """The pieces that no plan buys, which need no trial."""
    untried: Sequence[str] = ()
    """The kinds that are bought, but too seldom to be given a trial."""

    def need(self, piece: str) -> Need:
        if piece in self.never_bought:
            return "not needed"
        trial = self.without[piece]
        nights = list(zip(self.with_all.nights, trial.nights, strict=True))
        # Night by night, since a mean would hide a piece that only one boss calls for.
        lost = [pair for pair in nights if pair[0].value >= 1 and pair[1].value < min(1, _CLEAR_LOSS * pair[0].value)]
        if any(clearly_differ(*pair) for pair in lost):
            return "needed"
        if trial.is_clearly_below(self.with_all):
            return "helps"
        return "unclear" if lost or trial.value <= _CLEAR_LOSS * self.with_all.value else "not needed"

    @property
    def dominant(self) -> str | None:
        """The kind that alone does as well as all together, and clearly better than any other alone."""
        if len(self.alone) < 2:
            return None
        best, second, *_ = sorted(self.alone, key=lambda kind: -self.alone[kind].value)
        value = self.alone[best].value
        is_enough = value > _CLEAR_LOSS * self.with_all.value
        return best if is_enough and self.alone[second].is_clearly_below(self.alone[best]) else None


def planner_of(player: Player) -> Player:
    """A build list would buy what the limits forbid, so it is left out. A player without a skill gets the best."""
    return player.changed(builds=(), skill=1.0 if player.skill is None else player.skill)


def _fewest(holds: Callable[[int], bool]) -> int | None:
    """Doubles a count until it holds, and then halves the gap."""
    too_few = -1
    count = 0
    while not holds(count):
        if count >= MOST_TOWERS:
            return None
        too_few = count
        count = max(1, 2 * count)
    return bisect_left(range(count), True, lo=too_few + 1, key=holds)


def _purchases(project: Project, planner: Player, defences: Defences) -> Counter[str]:
    """How often the plans buy each piece."""
    kinds = prepared(project, planner, defences.last_night).siege.towers
    bought: Counter[str] = Counter()
    for plan in defences.by_seed.values():
        for action, kind in zip(plan["action"].tolist(), plan["kind"].tolist(), strict=True):
            if action in (WALL, PIT):
                bought["wall" if action == WALL else "pit"] += 1
            elif action != SELL:
                bought[kinds[kind].id] += 1
    return bought


def demands_of(
    project: Project,
    player: Player,
    nights: Sequence[int],
    progress: Progress | None = None,
    show_so_far: Callable[[Demands], None] = lambda demands: None,
) -> Demands:
    """Each limit holds from night 1, so the gold that it saves is spent on other pieces."""
    progress = progress or Progress()
    planner = planner_of(player)
    measured = measure(project, planner, nights, progress=progress.part(0, 0.15))
    assert measured.batch.defences is not None
    bought = _purchases(project, planner, measured.batch.defences)
    kinds = [tower.id for tower in project.towers_here]
    by_use = sorted(kinds, key=lambda kind: -bought[kind])
    untried = [kind for kind in by_use[MOST_KINDS:] if bought[kind]]
    offered = ["wall", "pit", *kinds] if uses_walls(project) else kinds
    pieces = [piece for piece in offered if bought[piece] and piece not in untried]
    never_bought = [piece for piece in offered if not bought[piece]]
    for_sale = [tower.id for tower in project.towers_here if not tower.upgrade_only]
    rivals = [kind for kind in by_use if kind in for_sale][:_MOST_RIVALS] if len(for_sale) > 1 else []
    with_all = Trial(list(measured.headroom.values()))
    found = Demands(planner, with_all, {}, {}, None, never_bought, untried)
    expected = len(pieces) + len(rivals) + MOST_TOWERS.bit_length()
    trying = progress.part(0.15, 1)
    tried = 0

    def trial(limits: dict[str, int]) -> Trial:
        nonlocal tried
        show_so_far(found)
        part = trying.part(min(1, tried / expected), min(1, (tried + 1) / expected))
        tried += 1
        tighter = {name: min(most, planner.limits.get(name, most)) for name, most in limits.items()}
        limited = planner.changed(limits=planner.limits | tighter)
        return Trial(headroom_curve(project, limited, nights=nights, runs=FEWEST_SAMPLES, progress=part))

    for piece in pieces:
        found = replace(found, without=found.without | {piece: trial({piece: 0})})
    # All at once, since the best of only some would be named the best by far.
    found = replace(found, alone={kind: trial({other: 0 for other in for_sale if other != kind}) for kind in rivals})
    if with_all.held:
        return replace(found, fewest_towers=_fewest(lambda count: with_all.held <= trial({ALL_TOWERS: count}).held))
    return found
