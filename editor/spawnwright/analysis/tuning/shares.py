"""Tuning floor weights."""

import contextlib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from spawnwright.analysis.dungeon.measures import bringing
from spawnwright.analysis.dungeon.weights import Scaling, Share, solve_weights, with_weights
from spawnwright.analysis.targets import exact_value, shortfall
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.progress import Progress
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import ShareTarget

_ROUNDS = 12
_MOST_GROUPS = 6
_FACTORS = [1.01**step for step in range(1, 1400)]


def _missed(project: Project, targets: list[ShareTarget]) -> list[ShareTarget]:
    return [target for target in targets if shortfall(target, exact_value(project, target))]


def _meet(project: Project, target: ShareTarget, inset: float) -> Project:
    """Move the subject's weights to the roundest values just inside the nearer edge of the band."""
    share = Share.of_target(project, target)
    margin = inset * min(target.max - target.min, 0.1)
    aim = target.min + margin if exact_value(project, target) < target.min else target.max - margin
    if not aim:
        return with_weights(project, solve_weights(project, share, 0))
    scaling = Scaling.behind(project, share)
    factor = scaling.factor_for(aim)
    rounded = (scaling.scaled(factor * nudge, digits) for digits in range(2, 11) for nudge in (1, 1.04, 0.96))
    return with_weights(project, next((each for each in rounded if not shortfall(target, scaling.share(each))), {}))


def _rivals(project: Project, target: ShareTarget, kept: list[ShareTarget]) -> Iterator[list[Yield]]:
    """The floor's other candidates, grouped by the kept targets that they bear on; the least bound come first."""

    def candidates(each: ShareTarget) -> list[int]:
        return list(np.flatnonzero(Share.of_target(project, each).picks(project)[0]).tolist())

    brings_subject = bringing(project, Share.of_target(project, target).subjects)
    others = [set(candidates(each)) for each in kept]
    rivals: list[Yield] = []
    groups: dict[tuple[bool, ...], list[Yield]] = {}
    for column in candidates(target):
        if not brings_subject[column]:
            rivals.append(columns_of(project).at(column))
            groups.setdefault(tuple(column in each for each in others), []).append(rivals[-1])
    yield from (groups[bound] for bound in sorted(groups, key=sum)[:_MOST_GROUPS])
    if len(groups) > 1:
        yield rivals


def _meet_by(project: Project, target: ShareTarget, rivals: list[Yield]) -> Project:
    """Move the rivals' weights instead, where the subject's own cannot do it."""
    scaling = Scaling.behind(project, replace(Share.of_target(project, target), subjects=rivals))
    low = exact_value(project, target) < target.min
    margin = 0.1 * min(target.max - target.min, 0.1)

    def scaled(factor: float, digits: int) -> Project:
        return with_weights(project, scaling.scaled(1 / factor if low else factor, digits))

    def reaches(factor: float) -> bool:
        share = exact_value(scaled(factor, 17), target)
        return share >= target.min + margin if low else share <= target.max - margin

    if (at := bisect_left(_FACTORS, True, key=reaches)) == len(_FACTORS):
        return with_weights(project, scaling.scaled(0)) if target.min == 1 else project
    rounded = (scaled(_FACTORS[at], digits) for digits in (2, 3, 4))
    return next((each for each in rounded if not _missed(each, [target])), project)


def tune_shares(project: Project, targets: list[ShareTarget], progress: Progress) -> Project:
    """One target's weights dilute the others', so this goes round, aiming deeper into the bands each time."""
    best = tuned = project
    missed = _missed(project, targets)
    for attempt in range(_ROUNDS if missed else 0):
        for target in targets:
            progress.check()
            with contextlib.suppress(DesignError):
                tuned = _meet(tuned, target, min(0.5, 0.1 * (attempt + 1))) if _missed(tuned, [target]) else tuned
            still = _missed(tuned, targets)
            if len(still) < len(missed) and all(each in missed for each in still):
                best = tuned
                missed = still
        if not missed:
            break
    for target in missed:
        kept = [each for each in targets if not _missed(best, [each])]
        for rivals in () if target in kept else _rivals(best, target, kept):
            progress.check()
            if not _missed(tuned := _meet_by(best, target, rivals), [*kept, target]):
                best = tuned
                break
    return best
