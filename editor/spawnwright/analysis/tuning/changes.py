"""The rows of a proposal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spawnwright.model.nights import UNWRITTEN, Night
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Record
from spawnwright.model.references import place_text
from spawnwright.model.text import number_text, stat_text, tidy


@dataclass(frozen=True)
class ProposedChange:
    what: str
    before: str
    after: str
    values: dict[Place, Any]
    """What it sets. Each row of a night sets the whole night, since they are accepted together."""
    night: int | None = None
    setting: str = ""
    """A short name, where it is a night's timing, hp or bonus and so does not show in who comes."""
    size: float = 0.0
    """The logarithm of the ratio by which it changes a night."""


def with_values(project: Project, values: dict[Place, Any]) -> Project:
    last_night = max((int(index) + 1 for section, index, *_ in values if section == "nights"), default=0)
    if last_night > len(project.nights):
        project = project.changed(nights=project.nights + (UNWRITTEN,) * (last_night - len(project.nights)))
    return project.with_values(values) if values else project


def with_night(project: Project, number: int, night: Night) -> Project:
    return project if night == project.night(number) else with_values(project, {("nights", number - 1): night})


def with_changes(project: Project, changes: Iterable[ProposedChange]) -> Project:
    return with_values(project, {place: value for change in changes for place, value in change.values.items()})


def _shown(record: Record, name: str) -> str:
    value = getattr(record, name)
    unit = record.unit_of(name)
    return f"{number_text(tidy(value * 100))}%" if unit == "%" else f"{stat_text(value)} {unit}".strip()


def changes_between(before: Project, after: Project, place: Place = ()) -> Iterator[ProposedChange]:
    """For two projects of the same shape, which differ only in numbers."""
    old = before.at(place)
    new = after.at(place)
    for name, value in vars(old).items():
        other = getattr(new, name)
        if value is other or value == other:
            continue
        if isinstance(value, Record):
            yield from changes_between(before, after, (*place, name))
        elif isinstance(value, tuple):
            for index, (old_entry, new_entry) in enumerate(zip(value, other, strict=True)):
                if old_entry is not new_entry:
                    yield from changes_between(before, after, (*place, name, index))
        else:
            title = (type(old).model_fields[name].title or name).lower()
            what = f"{place_text(before, place)}: {title}"
            yield ProposedChange(what, _shown(old, name), _shown(new, name), {(*place, name): other})
