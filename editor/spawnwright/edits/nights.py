"""Edits of the list of nights. Targets name nights by number, so they follow."""

from spawnwright.edits.records import put
from spawnwright.engine.nights import night_schedule
from spawnwright.model.nights import Group, Night
from spawnwright.model.project import Project
from spawnwright.model.targets import WinRateTarget


def _rearranged(project: Project, nights: list[int | Night]) -> Project:
    """`nights` holds the present index of each night that stays, and the new nights themselves."""
    numbers = {old + 1: new for new, old in enumerate(nights, 1) if isinstance(old, int)}
    targets = []
    for target in project.targets:
        if not isinstance(target, WinRateTarget) or target.night > len(project.nights):
            targets.append(target)
        elif target.night in numbers:
            targets.append(target.changed(night=numbers[target.night]))
    arranged = tuple(project.nights[night] if isinstance(night, int) else night for night in nights)
    return project.changed(nights=arranged, targets=tuple(targets))


def insert_night(project: Project, index: int, night: Night | None = None) -> Project:
    """Insert a night; an empty one, with a group to drop steps into, unless one is given."""
    night = night or Night(groups=(Group(delay=1),))
    return _rearranged(project, [*range(index), night, *range(index, len(project.nights))])


def delete_night(project: Project, index: int) -> Project:
    return _rearranged(project, [other for other in range(len(project.nights)) if other != index])


def move_night(project: Project, old: int, new: int) -> Project:
    order: list[int | Night] = list(range(len(project.nights)))
    order.insert(new, order.pop(old))
    return _rearranged(project, order)


def adopt_counts(project: Project, index: int) -> Project:
    """Make the night's plan what its order spawns."""
    return put(project, ("nights", index, "plan"), dict(night_schedule(project, index + 1).totals))
