"""Places and values in the designer's words."""

import re
from dataclasses import dataclass
from typing import Any

from spawnwright.analysis.targets import band_text, subject_text
from spawnwright.analysis.teamwork.values import ABSENT, Portal, is_target, key_field
from spawnwright.model.dungeon.tables import Entry, NamedTable
from spawnwright.model.game import Level
from spawnwright.model.nights import Draw, Pause, Repeat, Spawn
from spawnwright.model.record import INHERITED, Place, Record
from spawnwright.model.text import counted, number_text, tidy

_NOUNS: dict[type, str] = {NamedTable: "table", Spawn: "step", Pause: "step", Repeat: "step", Draw: "step"}
_LONGEST_SUMMARY = 200


def entry_name(entry: Any, index: int) -> str:
    if is_target(entry):
        mode = vars(entry).get("mode")
        return f"target '{subject_text(entry)}'" + (f" in mode {mode}" if mode else "")
    noun = _NOUNS.get(type(entry)) or re.sub(r"(?<=.)(?=[A-Z])", " ", type(entry).__name__).lower()
    if key := key_field(entry):
        return f"{noun} {value_text(getattr(entry, key))}"
    about = vars(entry).get("spawn") or vars(entry).get("archetype") or vars(entry).get("name")
    if isinstance(entry, Entry):
        about = entry.yields.id or "nothing"
    return f"{noun} {index + 1}" + (f" ({about})" if about else "")


@dataclass(frozen=True)
class NamedPlace:
    """A place, with what to call it and the unit of its value."""

    place: Place = ()
    words: tuple[str, ...] = ()
    unit: str = ""

    @property
    def text(self) -> str:
        return ", ".join(self.words) or "project"

    def field(self, record: Record, name: str) -> "NamedPlace":
        title = type(record).model_fields[name].title or name
        place = self.place if isinstance(record, Portal) else (*self.place, name)
        return NamedPlace(place, (*self.words, title.lower()), record.unit_of(name))

    def key(self, key: str) -> "NamedPlace":
        """Of a stat, of a level's build list, or of a studio's own."""
        if self.words[-1:] == ("build lists",):
            return NamedPlace(self.place, (*self.words[:-1], f"player {key}", "build list"))
        return NamedPlace(self.place, (*self.words, key))

    def entry(self, entry: Any, index: int) -> "NamedPlace":
        """An entry's name stands in for that of its list."""
        if isinstance(entry, str):
            return self
        return NamedPlace((*self.place, index), (*self.words[:-1], entry_name(entry, index)))


def _summary(record: Record) -> str:
    if is_target(record):
        target: Any = record
        return f"{subject_text(target)}: {band_text(target)}"
    if isinstance(record, Level):  # whose terrain would fill the whole summary
        return (
            f"{record.label}: a map of {record.map.width}×{record.map.height}, {counted(record.night_count, 'night')}"
        )
    parts = [
        f"{(field.title or name).lower()} {value_text(getattr(record, name), record.unit_of(name))}"
        for name, field in type(record).model_fields.items()
        if getattr(record, name) != field.default
    ]
    parts += [f"{key} {value_text(value)}" for key, value in record.unknown_keys.items()]
    text = ", ".join(parts) or "all defaults"
    return text if len(text) <= _LONGEST_SUMMARY else text[:_LONGEST_SUMMARY] + "…"


def value_text(value: Any, unit: str = "") -> str:
    if value is ABSENT:
        return "—"
    if value is INHERITED:
        return "from its tier"
    if value is None or value in ("", (), [], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        space = "" if unit in ("", "%", "×") else " "
        return number_text(tidy(value * 100) if unit == "%" else value) + space + unit
    if isinstance(value, Record):
        return _summary(value)
    if isinstance(value, dict):
        return "(" + ", ".join(f"{key} {value_text(item)}" for key, item in value.items()) + ")"
    if isinstance(value, tuple | list):
        text = ("; " if isinstance(value[0], Record) else ", ").join(map(value_text, value))
        return text if isinstance(value[0], str) else f"({text})"
    return str(value)


def value_data(value: Any) -> Any:
    """As JSON. What is absent or inherited is null."""
    if value is ABSENT or value is INHERITED:
        return None
    if isinstance(value, Record):
        return value.to_data()
    return list(map(value_data, value)) if isinstance(value, tuple) else value
