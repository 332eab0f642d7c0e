"""Edits that carry steps or a whole group to another place in the campaign."""

from collections.abc import Collection

from spawnwright.edits.nights.nights import insert_night, update_night
from spawnwright.edits.nights.rules import RULES, recast
from spawnwright.edits.nights.steps import as_one_order, group_of, splice_steps
from spawnwright.edits.records import insert, remove
from spawnwright.model.nights import Group, Rule
from spawnwright.model.places import holder_of, key_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place


def groups_of_night(index: int) -> Place:
    return ("nights", index, "groups")


def insert_group(project: Project, owner: Place, position: int | None, group: Group) -> Project:
    """Into the rules, or a night's groups, written or not; at the end when `position` is None."""
    if owner == RULES:
        return insert(project, RULES, position, group if isinstance(group, Rule) else recast(group, Rule))
    if not project.night_count:
        project = insert_night(project, 0)
    _, night, _ = owner
    groups = list(project.night(int(night) + 1).groups)
    if len(groups) == 1 and groups[0].given() in ({}, {"delay": 1}) and position is None:
        groups.clear()  # the blank group of a fresh night is only somewhere to drop things
    groups.insert(len(groups) if position is None else position, recast(group, Group))
    return update_night(project, int(night), groups=tuple(groups))


def send_group(project: Project, place: Place, night: int, *, copy: bool) -> Project:
    """Make a group, with its timing, the last of another night."""
    project = insert_group(project, groups_of_night(night), None, project.at(place))
    return project if copy else remove(project, holder_of(place), [key_of(place)])


def send_steps(project: Project, places: Collection[Place], night: int, *, copy: bool) -> Project:
    """To the end of another night's last group. A night without one gets a group with the delay that they had."""
    places = as_one_order(places)
    steps = tuple(project.at(place) for place in places)
    owner = groups_of_night(night)
    groups = project.night(night + 1).groups
    if groups:
        project = splice_steps(project, (), (*owner, len(groups) - 1, "steps", len(groups[-1].steps)), steps)
    else:
        delay = project.at(group_of(places[0])).delay
        project = insert_group(project, owner, None, Group(delay=delay, steps=steps))
    return project if copy else splice_steps(project, places)
