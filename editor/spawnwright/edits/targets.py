"""Edits of the targets."""

from collections.abc import Mapping, Sequence

import numpy as np

from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, Target, TotalTarget

_SMOOTH_SLACK = 0.05


def set_headroom_bands(project: Project, player: str, bands: Mapping[int, tuple[float, float] | None]) -> Project:
    """Give a player one band of headroom on each of these nights, by number. None takes a night's band away."""
    waiting = dict(bands)
    targets: list[Target] = []
    for target in project.targets:
        if not isinstance(target, HeadroomTarget) or target.player != player or target.night not in bands:
            targets.append(target)
        elif band := waiting.pop(target.night, None):
            low, high = band
            targets.append(target.changed(min_headroom=low, max_headroom=high))
    for number, band in sorted(waiting.items()):
        if band:
            low, high = band
            data = {"player": player, "night": number, "min_headroom": low, "max_headroom": high}
            targets.append(HeadroomTarget.from_data(data))
    return project.changed(targets=tuple(targets))


def drop_target(project: Project, target: Target, mode: str | None = None) -> Project:
    """`mode` is the id of the mode that it is for, unless that is the one in view."""
    shown = project if mode is None else project.showing(project.level.id, mode)
    dropped = shown.changed(targets=tuple(each for each in shown.targets if each != target))
    return dropped.showing(*project.ids)


def band_about(total: float, slack: float, digits: int) -> dict[str, float]:
    """The `min` and `max` of a total's target, each a fraction `slack` away, to so many significant digits."""
    ends = {"min": total * (1 - slack), "max": total * (1 + slack)}
    return {name: min(limits.NUMBER, float(f"{end:.{digits}g}")) for name, end in ends.items()}


def smooth_totals(project: Project, stat: str, table_id: str | None, means: Sequence[float]) -> Project:
    """Replace a stat's targets in a table with a band on each floor, along a curve that never falls.

    `means` are the totals from floor 1 on. The curve is the nearest parabola on log axes, which suits even and
    quickening growth alike.
    """
    floors = [floor for floor, mean in enumerate(means, 1) if mean > 0]
    if len(floors) < 3:
        raise DesignError(f"A curve needs at least three floors whose total {stat} is above 0.")
    totals = [means[floor - 1] for floor in floors]
    degree = min(2, len(floors) - 2)  # a parabola would pass through any three points
    parabola = np.polynomial.Polynomial.fit(np.log(floors), np.log(totals), degree)
    curve = np.maximum.accumulate(np.exp(parabola(np.log(floors))))
    subject = {"stat": stat} if table_id is None else {"stat": stat, "table": table_id}
    targets = [
        target
        for target in project.targets
        if not isinstance(target, TotalTarget) or (target.stat, target.table) != (stat, table_id)
    ]
    for floor, middle in zip(floors, curve, strict=True):
        band = band_about(middle, _SMOOTH_SLACK, digits=3)
        targets.append(TotalTarget.from_data(subject | {"floor": floor} | band))
    return project.changed(targets=tuple(targets))
