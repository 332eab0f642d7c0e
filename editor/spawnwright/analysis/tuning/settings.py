"""The values that tuning has changed, as a before-and-after list."""

from collections.abc import Iterator
from dataclasses import dataclass

from spawnwright.model.nights import Spawn
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Record
from spawnwright.model.references import place_text
from spawnwright.model.text import number_text, tidy


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str


def _shown(record: Record, name: str) -> str:
    value, unit = getattr(record, name), record.unit_of(name)
    return f"{number_text(tidy(value * 100))}%" if unit == "%" else f"{number_text(value)} {unit}".strip()


def changes_between(before: Project, after: Project, place: Place = ()) -> Iterator[Change]:
    """Tuning sets only numbers, and shares all else, so the two have the same shape."""
    old, new = before.at(place), after.at(place)
    for name, value in vars(old).items():
        other = getattr(new, name)
        if value is other or value == other:
            continue
        if isinstance(value, Record):
            yield from changes_between(before, after, (*place, name))
        elif isinstance(value, tuple):
            for index in (at for at, pair in enumerate(zip(value, other, strict=True)) if pair[0] is not pair[1]):
                yield from changes_between(before, after, (*place, name, index))
        else:
            title = (type(old).model_fields[name].title or name).lower()
            what = f"{place_text(before, place)}: {title}" + (f" of {old.spawn}" if isinstance(old, Spawn) else "")
            yield Change(what, _shown(old, name), _shown(new, name))
