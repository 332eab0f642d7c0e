"""Edits of the targets."""

from collections.abc import Mapping

from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, Target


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
