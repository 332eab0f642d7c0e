"""Tuning floor weights."""

import contextlib

from spawnwright.analysis.targets import exact_value, shortfall, subject_ids
from spawnwright.analysis.weights import Scaling, solve_weights, with_weights
from spawnwright.engine.floors import Query
from spawnwright.engine.progress import Progress
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import ShareTarget

_ROUNDS = 12


def _missed(project: Project, targets: list[ShareTarget]) -> list[ShareTarget]:
    return [target for target in targets if shortfall(target, exact_value(project, target))]


def _meet(project: Project, target: ShareTarget, inset: float) -> Project:
    """Move the subject's weights to the roundest values just inside the nearer edge of the band."""
    ids, query = subject_ids(project, target), Query(target.room)
    margin = inset * min(target.max - target.min, 0.1)
    aim = target.min + margin if exact_value(project, target) < target.min else target.max - margin
    if not aim:
        return with_weights(project, solve_weights(project, ids, target.floor, query, 0))
    scaling = Scaling.of(project, ids, target.floor, query)
    factor = scaling.factor_for(aim)
    rounded = (scaling.scaled(factor * nudge, digits) for digits in range(2, 11) for nudge in (1, 1.04, 0.96))
    return with_weights(project, next((each for each in rounded if not shortfall(target, scaling.share(each))), {}))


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
                best, missed = tuned, still
        if not missed:
            break
    return best
