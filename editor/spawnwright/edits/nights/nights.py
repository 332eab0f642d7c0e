"""Edits of the list of nights. Targets name nights by number, so they follow. Rules go by number, and stay."""

from typing import Any

from spawnwright.edits.levels import in_every_mode
from spawnwright.edits.records import put
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.model.nights import UNWRITTEN, Group, Night
from spawnwright.model.project import Project
from spawnwright.model.targets import NightTarget


def _with_nights(project: Project, nights: list[Night]) -> Project:
    """The file holds no night past the last one that differs from the campaign's."""
    while nights and nights[-1] == UNWRITTEN and len(nights) <= project.campaign.nights:
        nights = nights[:-1]
    return project.changed(nights=tuple(nights))


@in_every_mode
def _rearranged(project: Project, nights: list[int | Night], campaign_nights: int) -> Project:
    """`nights` holds the present index of each night that stays, and the new nights themselves."""
    numbers = {old + 1: new for new, old in enumerate(nights, 1) if isinstance(old, int)}
    targets = []
    for target in project.targets:
        if not isinstance(target, NightTarget) or target.night > project.night_count:
            targets.append(target)
        elif target.night in numbers:
            targets.append(target.changed(night=numbers[target.night]))
    arranged = [project.night(night + 1) if isinstance(night, int) else night for night in nights]
    project = put(project, ("campaign", "nights"), campaign_nights)
    return _with_nights(project.changed(targets=tuple(targets)), arranged)


def with_night_written(project: Project, index: int) -> Project:
    """The same campaign, with a record for this night that can be edited."""
    missing = index + 1 - len(project.nights)
    return project.changed(nights=project.nights + (UNWRITTEN,) * missing) if missing > 0 else project


def update_night(project: Project, index: int, /, **fields: Any) -> Project:
    """Set fields of a night, written or not."""
    night = project.night(index + 1)
    changed = night.changed(**fields)
    if changed is night:
        return project
    nights = list(with_night_written(project, index).nights)
    nights[index] = changed
    return _with_nights(project, nights)


def _empty_night(before: Night) -> Night:
    """It has a group to drop steps into. Where the night before follows the campaign, so does this one."""
    return UNWRITTEN.changed(bonus=before.bonus, hp_factor=before.hp_factor, groups=(Group(delay=1),))


def insert_night(project: Project, index: int, night: Night | None = None) -> Project:
    """Insert a night. Unless one is given, it is empty, with the bonus and hp factor of the night before."""
    nights: list[int | Night] = list(range(project.night_count))
    nights.insert(index, night or _empty_night(project.night(index) if index else UNWRITTEN))
    by_rule = project.campaign.nights
    return _rearranged(project, nights, by_rule + 1 if index < by_rule else by_rule)


def add_night(project: Project) -> Project:
    """One more at the end. A campaign that ends by rule goes on by rule."""
    if project.campaign.nights > len(project.nights):
        return put(project, ("campaign", "nights"), project.campaign.nights + 1)
    return insert_night(project, project.night_count)


def delete_night(project: Project, index: int) -> Project:
    kept: list[int | Night] = [other for other in range(project.night_count) if other != index]
    by_rule = project.campaign.nights
    return _rearranged(project, kept, by_rule - 1 if index < by_rule else by_rule)


def move_night(project: Project, old: int, new: int) -> Project:
    order: list[int | Night] = list(range(project.night_count))
    order.insert(new, order.pop(old))
    return _rearranged(project, order, project.campaign.nights)


def adopt_counts(project: Project, index: int) -> Project:
    """Make the night's plan what its order spawns before any mode."""
    return update_night(project, index, plan=dict(night_schedule(project.without_mode(), index + 1).totals))
