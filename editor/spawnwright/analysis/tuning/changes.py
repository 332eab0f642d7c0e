"""The rows of a proposal, each of which can be accepted without the others."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spawnwright.model.nights import UNWRITTEN
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Record
from spawnwright.model.references import place_text
from spawnwright.model.text import number_text, stat_text, tidy


@dataclass(frozen=True)
class ProposedChange:
    what: str
    before: str
    after: str
    values: dict[Place, float]
    """What it sets. An archetype's total in a night may be spread over several steps."""


def with_changes(project: Project, changes: Iterable[ProposedChange]) -> Project:
    values = {place: value for change in changes for place, value in change.values.items()}
    last_night = max((int(index) + 1 for section, index, *_ in values if section == "nights"), default=0)
    if last_night > len(project.nights):
        project = project.changed(nights=project.nights + (UNWRITTEN,) * (last_night - len(project.nights)))
    for place, value in values.items():
        project = project.with_value(place, value)
    return project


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
