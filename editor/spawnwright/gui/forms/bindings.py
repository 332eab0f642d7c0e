"""What an editor edits: how a value is named, shown, read from text, and put into the project."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from spawnwright.edits.records import put
from spawnwright.model.dungeon.floor_steps import has_steps, parse_steps, steps_text
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import INHERITED, Place, Record
from spawnwright.model.separators import typed_number, typed_stat
from spawnwright.model.text import UNLIMITED_WORDS, number_text, parse_list, stat_text, tidy

Kind = Literal[
    "text", "notes", "whole", "number", "steps", "stat", "list", "choice", "flag", "colour", "picture", "keys"
]
STEPS_TIP = "To change it by floor, type steps: 15 from 3, 30 from 5."
MIXED = object()
"""The value of a field on which the selected records differ."""


@dataclass(frozen=True)
class Spec:
    title: str
    description: str = ""
    kind: Kind = "text"
    unit: str = ""
    blank: Any = MIXED
    """The value that empty text stands for; MIXED if none."""
    blank_text: str = ""
    choices: tuple[tuple[str, Any], ...] = ()
    advice: str = ""
    """How to type it. Apart from the description, by which a field is found."""

    @property
    def numeric(self) -> bool:
        return self.kind in ("whole", "number", "steps")

    @property
    def tip(self) -> str:
        return self.description + (f" ({self.unit})" if self.unit else "") + (f" {self.advice}" if self.advice else "")

    def text(self, value: Any) -> str:
        if value is MIXED or value is self.blank:
            return ""
        if value is None:
            return "∞"
        if self.kind == "steps" and isinstance(value, tuple):
            return steps_text(value)
        if self.numeric and not isinstance(value, str):
            return number_text(tidy(value * 100) if self.unit == "%" else value)
        if self.kind == "keys":
            return json.dumps(value, ensure_ascii=False) if value else ""
        if self.kind == "list":
            return ", ".join(value)
        if self.kind == "stat":
            return stat_text(value)
        return str(value)

    def parse(self, text: str) -> Any:
        text = text.strip()
        if not text and self.blank is not MIXED:
            return self.blank
        if self.numeric and text.casefold() in UNLIMITED_WORDS and self.blank is not MIXED:
            return None
        if self.kind == "steps" and has_steps(text):
            return parse_steps(text)
        if self.numeric:
            return self._number(text.removesuffix(self.unit))
        if self.kind == "keys":
            return _keys(text)
        if self.kind == "list":
            return parse_list(text)
        if self.kind == "stat":
            return typed_stat(text)
        return text

    def _number(self, text: str) -> float:
        if not text:
            raise MalformedError(f"{self.title} needs a number")
        number = typed_number(text)
        if self.unit == "%" and not 0 <= number <= 100:
            raise MalformedError(f"{self.title} must be from 0 to 100%, not {number_text(number)}")
        if self.kind == "whole" and number.is_integer():
            return int(number)
        return tidy(number / 100) if self.unit == "%" else number


def _keys(text: str) -> dict[str, Any]:
    try:
        keys = json.loads(text or "{}")
    except (ValueError, RecursionError):
        keys = None
    if not isinstance(keys, dict):
        raise MalformedError('Write these as a JSON object, such as {"moon": "full"}')
    return keys


def _leaves(annotation: Any) -> list[Any]:
    origin = get_origin(annotation)
    if origin in (None, tuple, Literal):
        return [annotation]
    inner = get_args(annotation)[:1] if origin is Annotated else get_args(annotation)
    return [leaf for each in inner for leaf in _leaves(each)]


@cache
def spec_of(record: type[Record], name: str) -> Spec:
    """Built from the field's declaration, so that window, schema and manual say the same."""
    field = record.model_fields[name]
    leaves = _leaves(field.annotation)
    main = leaves[0]
    kinds: dict[Any, Kind] = {
        bool: "flag",
        int: "whole",
        float: "number",
        Any: "stat",
        tuple: "list",
        Literal: "choice",
    }
    named: dict[str, Kind] = {"notes": "notes", "colour": "colour", "icon": "picture"}
    is_optional = type(None) in leaves
    blank: object = None if is_optional else MIXED
    if field.default is INHERITED:
        blank = INHERITED
    return Spec(
        title=field.title or name,
        description=field.description or "",
        kind=named.get(name) or kinds.get(get_origin(main) or main, "text"),
        unit=record.unit_of(name),
        blank=blank,
        blank_text="none" if is_optional else "",
        choices=tuple((each, each) for each in get_args(main)) if get_origin(main) is Literal else (),
    )


@dataclass(frozen=True)
class Binding:
    spec: Spec
    get: Callable[[Project], Any]
    set: Callable[[Project, Any], Project]
    subject: Callable[[], str] = str
    """Whose value it is, for the undo history."""
    inherited: Callable[[Project], str] | None = None
    """What applies while the value is blank."""
    words: Callable[[Project], Sequence[str]] | None = None
    """Completions."""
    while_typing: Callable[[Project, Any], Project] | None = None
    """A part of `set`, where all of it is too slow for each key."""
    after_typing: Callable[[Project, Project], Project] | None = None
    """Gives the whole edit, from the project before the typing and the one that `while_typing` made."""

    @property
    def undo_label(self) -> str:
        return f"Change {self.spec.title.lower()}" + (f" of {subject}" if (subject := self.subject()) else "")

    def styled(self, **changes: Any) -> "Binding":
        return replace(self, spec=replace(self.spec, **changes))

    def taking_steps(self) -> "Binding":
        """For a weight, whose `set` must then take steps as well as a number."""
        return self.styled(kind="steps", advice=STEPS_TIP)

    def completing(self, words: Callable[[Project], Sequence[str]]) -> "Binding":
        return replace(self, words=words)


def bind(record: type[Record], name: str, place: Callable[[], Place], subject: Callable[[], str] = str) -> Binding:
    """A field of the record that `place` points to at the moment."""
    return Binding(
        spec_of(record, name),
        lambda project: project.at((*place(), name)),
        lambda project, value: put(project, (*place(), name), value),
        subject,
    )
