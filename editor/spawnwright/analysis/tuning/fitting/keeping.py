"""Keeping the targets that were met, where the search has not been playing for them."""

import numpy as np

from spawnwright.analysis.siege.batch import Batch, simulate
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.analysis.siege.measurement import measure_wins
from spawnwright.analysis.targets import SEARCH_SEED, shortfall
from spawnwright.analysis.tuning.fitting.search import Search, night_of, player_of, target_of
from spawnwright.analysis.tuning.proposal import Goal, in_mode
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model.errors import DesignError
from spawnwright.model.targets import HeadroomTarget, WinRateTarget

_GLANCE_RUNS = 4
_PLAINLY_MISSED = 0.25
"""Of a win rate that rests on so few runs."""


def _nights_that_cost_hearts(search: Search, goal: Goal, now: Batch, progress: Progress) -> list[int]:
    """Where hearts carry over: the fewest nights that, as they were, would bring the hearts back to where they were."""
    target = target_of(goal)
    base = in_mode(search.base, goal.mode)
    was = measure_wins(base, find_player(base, target.player), target.night, progress=progress).batch
    lost = now.results["hearts_lost"][:, : target.night]
    shifts = was.results["hearts_lost"].mean(axis=0) - lost.mean(axis=0)
    if now.nights[target.night - 1].win_rate > target.max:
        gap = base.siege.hearts - np.quantile(lost.sum(axis=1), target.max / 2)
    else:
        gap = np.quantile(lost.sum(axis=1), (1 + target.min) / 2) - base.siege.hearts + 1
        shifts = -shifts
    nights = []
    for index in np.argsort(-shifts).tolist():
        if gap > 0 and shifts[index] > 0 and index + 1 in _changed_nights(search, goal):
            nights.append(index + 1)
            gap -= shifts[index]
    return nights


def _changed_nights(search: Search, goal: Goal) -> list[int]:
    numbers = (number for number in range(1, night_of(goal) + 1) if number not in search.writer.numbers)
    return [number for number in numbers if search.project.night(number) != search.base.night(number)]


def _rests_on_earlier_nights(search: Search, goal: Goal) -> bool:
    return isinstance(goal.target, WinRateTarget) and in_mode(search.base, goal.mode).siege.hearts_carry


def _put_first(search: Search, goal: Goal) -> None:
    search.goals = [goal, *(each for each in search.goals if each is not goal)]


def keep(search: Search, goal: Goal, progress: Progress, *, at_any_cost: bool) -> None:
    """For a target that a confirmation found missed. Its own night is fitted for it, or nights are held back."""
    nights = []
    if at_any_cost:
        nights = _changed_nights(search, goal)
    elif _rests_on_earlier_nights(search, goal):
        project = in_mode(search.project, goal.mode)
        player = find_player(project, target_of(goal).player)
        now = measure_wins(project, player, night_of(goal), progress=progress).batch
        nights = _nights_that_cost_hearts(search, goal, now, progress)
    search.held |= dict.fromkeys(nights, goal)
    if not nights:
        _put_first(search, goal)


def keep_at_a_glance(search: Search, goals: list[Goal], progress: Progress) -> None:
    """Deal with the plain cases on a few runs, before the careful search."""
    players = list(dict.fromkeys(map(player_of, goals)))
    for turn, (mode, name) in enumerate(players):
        part = progress.part(turn / len(players), (turn + 1) / len(players), "Checking the targets that are met")
        own = [goal for goal in goals if player_of(goal) == (mode, name)]
        project = in_mode(search.project, mode)
        player = find_player(project, name)
        bands = [night_of(goal) for goal in own if isinstance(goal.target, HeadroomTarget)]
        try:
            last_night = max(map(night_of, own))
            now = simulate(project, player, last_night=last_night, runs=_GLANCE_RUNS, seed=SEARCH_SEED, progress=part)
            curve = headroom_curve(project, player, nights=bands, runs=_GLANCE_RUNS, seed=SEARCH_SEED, progress=part)
        except DesignError:  # the confirmation will say why
            continue
        headroom = {night.number: night.value for night in curve}
        for goal in own:
            if isinstance(goal.target, HeadroomTarget):
                is_missed = shortfall(goal.target, headroom[night_of(goal)]) > 0
            else:
                is_missed = shortfall(goal.target, now.nights[night_of(goal) - 1].win_rate) > _PLAINLY_MISSED
            if is_missed and _rests_on_earlier_nights(search, goal):
                search.held |= dict.fromkeys(_nights_that_cost_hearts(search, goal, now, part), goal)
            elif is_missed:
                _put_first(search, goal)
