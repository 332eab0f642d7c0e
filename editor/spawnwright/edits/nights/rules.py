"""Edits between the two ways to compose: a night's own groups, and the campaign's rules."""

from collections.abc import Iterable
from typing import TypeVar

from spawnwright.edits.nights.nights import insert_night, move_night, update_night, with_night_written
from spawnwright.edits.records import insert, put, remove
from spawnwright.engine.nights.schedule import count_on, night_count_factor
from spawnwright.engine.roster.stats import night_bonus, night_hp_factor
from spawnwright.model.nights import Group, Night, Pause, Repeat, Rule, Step, amount_field, scaled_count
from spawnwright.model.project import Project
from spawnwright.model.record import Place

RULES: Place = ("campaign", "rules")
_FIRST_CAMPAIGN_NIGHTS = 10

AnyGroup = TypeVar("AnyGroup", bound=Group)


def recast(group: Group, kind: type[AnyGroup]) -> AnyGroup:
    fields = {name: value for name, value in group.given().items() if name in Group.model_fields}
    return kind.from_data(fields | kind.stored_keys(group.unknown_keys))


def _counted_out(step: Step, number: int, factor: float = 1) -> Step:
    """The step with its counts as the numbers that they are on this night."""
    if isinstance(step, Pause):
        return step
    field = amount_field(step)
    count = count_on(getattr(step, field), number)
    if not isinstance(step, Repeat):
        return step.changed(**{field: scaled_count(count, factor)})
    inner = tuple(_counted_out(each, number, factor) for each in step.steps) if count else step.steps
    return step.changed(repeat=count, steps=inner)


def _written_out(project: Project, number: int) -> Night:
    """Empty groups stay, since a group's position seeds its draws."""
    groups = []
    for _, group in project.night_groups(number):
        if isinstance(group, Rule):
            steps = tuple(_counted_out(step, number) for step in group.steps)
            groups.append(recast(group, Group).changed(steps=steps))
        else:
            groups.append(group)
    return project.night(number).changed(groups=tuple(groups), skip_rules=True)


def write_out(project: Project, index: int) -> Project:
    """Make what the rules add to a night its own groups. The same enemies come at the same times."""
    return update_night(project, index, groups=_written_out(project, index + 1).groups, skip_rules=True)


def write_out_count_factor(project: Project, index: int) -> Project:
    """Make a night's counts what its count factor makes of them, and the factor 1."""
    number = index + 1
    factor = night_count_factor(project, number)
    if rules_join(project, number):
        project = write_out(project, index)
    groups = tuple(
        group.changed(steps=tuple(_counted_out(step, number, factor) for step in group.steps))
        for group in project.night(number).groups
    )
    return update_night(project, index, groups=groups, count_factor=None if project.campaign.count_factor == 1 else 1)


def rules_join(project: Project, number: int) -> bool:
    return len(project.night_groups(number)) > len(project.night(number).groups)


def move_whole_night(project: Project, old: int, new: int) -> Project:
    """Move a night with all its enemies. Rules go by number, so the nights that shift are written out."""
    numbers = range(min(old, new) + 1, max(old, new) + 2)
    if any(rules_join(project, number) for number in numbers):
        nights = list(with_night_written(project, max(old, new)).nights)
        for number in numbers:
            nights[number - 1] = _written_out(project, number)
        project = project.changed(nights=tuple(nights))
    return move_night(project, old, new)


def duplicate_night(project: Project, index: int) -> Project:
    """A night that is all rules has nothing of its own to copy, so its copy is written out."""
    night = project.night(index + 1)
    if not night.groups and project.night_groups(index + 1):
        night = _written_out(project, index + 1)
    return insert_night(project, index + 1, night)


def copy_nights(project: Project, indices: Iterable[int], level_id: str) -> Project:
    """To the end of a level, which comes into view. Each takes along what the rules and the campaign gave it."""
    nights = []
    for number in (index + 1 for index in indices):
        night = _written_out(project, number).changed(
            bonus=night_bonus(project, number),
            hp_factor=night_hp_factor(project, number),
            count_factor=night_count_factor(project, number),
        )
        nights.append(night)
    project = project.showing(level_id, project.mode.id)
    campaign = project.campaign
    for night in nights:
        count_factor = None if night.count_factor == campaign.count_factor else night.count_factor
        copy = night.changed(skip_rules=bool(campaign.rules), count_factor=count_factor)
        project = insert_night(project, project.night_count, copy)
    return project


def add_rule(project: Project) -> Project:
    """A first rule needs no preparing: a project without nights gets some for it to join."""
    if not project.night_count:
        project = put(project, ("campaign", "nights"), _FIRST_CAMPAIGN_NIGHTS)
    return insert(project, RULES, None, Rule())


def turn_into_rule(project: Project, index: int, position: int) -> Project:
    """Make a night's group the last rule, from that night on. A night that skips rules keeps its group."""
    night = project.nights[index]
    rule = recast(night.groups[position], Rule).changed(from_night=index + 1)
    if not night.skip_rules:
        project = remove(project, ("nights", index, "groups"), [position])
    return insert(project, RULES, None, rule)
