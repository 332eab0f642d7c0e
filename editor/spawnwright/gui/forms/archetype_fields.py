"""Bindings for a field of one archetype, or of many at once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from spawnwright.edits.levels import in_every_mode
from spawnwright.edits.roster.archetypes import change_each, rename_archetype, retag, set_field
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.tiers import INHERITABLE, main_span, resolved, spans_of
from spawnwright.engine.roster.weight_steps import are_steps, steps_of_spans
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import MIXED, Binding, Spec, spec_of
from spawnwright.model.archetype import Abilities, Archetype, Conditions
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Record
from spawnwright.model.references import role_names, room_names, tag_names
from spawnwright.model.text import counted, number_text, stat_text

Ids = Callable[[], Sequence[str]]

_PARTS: dict[str, type[Record]] = {"spawn_conditions": Conditions, "abilities": Abilities}
_WORDS = {"role": role_names, "required_room_tag": room_names}
_STAT_UNITS = {"speed": "tiles/s", "size": "tiles, radius"}


def subject(ids: Sequence[str]) -> str:
    return ids[0] if len(ids) == 1 else counted(len(ids), "archetype")


def shared(project: Project, ids: Ids, read: Callable[[Archetype], Any]) -> Any:
    """The value that all the archetypes have, or MIXED."""
    values = map(read, filter(None, map(roster_of(project).get, ids())))
    first = next(values, MIXED)
    return first if all(value == first for value in values) else MIXED


def field_value(project: Project, archetype: Archetype, name: str) -> Any:
    """The weight and the max floor of an archetype that has steps are those of them all."""
    if name in ("spawn_weight", "spawn_max_floor") and archetype.more_ranges:
        spans = spans_of(project, archetype)
        if are_steps(spans):
            return steps_of_spans(spans) if name == "spawn_weight" else spans[-1].last
    return getattr(archetype, name)


def inherited_text(project: Project, archetype: Archetype, name: str) -> str:
    value = resolved(project, archetype)[name]
    return "∞" if value is None else str(value)


def _placeholder(name: str, ids: Ids) -> Callable[[Project], str] | None:
    def show(project: Project, archetype: Archetype) -> str:
        if name == "colour":
            return archetype.shown_colour
        if name == "grab_time":
            return f"{number_text(project.siege.grab_time)} (the siege's)"
        source = "default" if archetype.tier is None else f"tier {archetype.tier}"
        return f"{inherited_text(project, archetype, name)} ({source})"

    def placeholder(project: Project) -> str:
        text = shared(project, ids, lambda archetype: show(project, archetype))
        return "inherited" if text is MIXED else str(text)

    return placeholder if name in (*INHERITABLE, "colour", "grab_time") else None


def field_binding(ids: Ids, *field: str) -> Binding:
    *parts, name = field
    part = next(iter(parts), "")
    if name == "tags":
        return _tags_binding(ids)

    def read(project: Project, archetype: Archetype) -> Any:
        return getattr(getattr(archetype, part), name) if part else field_value(project, archetype, name)

    def write(project: Project, value: Any) -> Project:
        changed = set_field(project, ids(), field, value)
        if name == "spawn_shape" and value != "flat":
            for archetype in map(roster_of(project).require, ids()):
                if main_span(project, archetype).last is None:
                    raise MalformedError(
                        f"A shape needs a last floor, and {archetype.id} has none. Set its max floor first."
                    )
        return changed

    spec = spec_of(_PARTS.get(part, Archetype), name)
    binding = Binding(
        spec,
        lambda project: shared(project, ids, partial(read, project)),
        write,
        lambda: subject(ids()),
        _placeholder(name, ids),
        _WORDS.get(name),
    )
    if name == "spawn_weight":
        return binding.taking_steps()
    return binding.styled(blank_text="the id") if name == "name" else binding


def id_binding(document: Document, ids: Ids) -> Binding:
    """While an id is being typed, each preview renames from the id that was last committed.

    Only the level in view follows each key. The others follow once, when the typing ends.
    """

    def committed_id() -> list[str]:
        return [document.committed.archetypes[roster_of(document.project).index[ids()[0]]].id]

    def in_all_levels(before: Project, typed: Project) -> Project:
        for old, new in zip(before.archetypes, typed.archetypes, strict=True):
            if old.id != new.id and before.other_levels:
                return rename_archetype(before, old.id, new.id)
        return typed

    binding = field_binding(committed_id, "id")
    get = field_binding(ids, "id").get
    return replace(binding, get=get, while_typing=in_every_mode(binding.set), after_typing=in_all_levels)


def _tags_binding(ids: Ids) -> Binding:
    """Of several archetypes, it shows the tags they share; each keeps its others."""

    def common(project: Project) -> tuple[str, ...]:
        lists = [archetype.tags for archetype in filter(None, map(roster_of(project).get, ids()))]
        return tuple(tag for tag in (lists[0] if lists else ()) if all(tag in tags for tags in lists))

    def write(project: Project, tags: tuple[str, ...]) -> Project:
        if len(ids()) == 1:
            return set_field(project, ids(), ("tags",), tags)
        return retag(project, ids(), tags, [tag for tag in common(project) if tag not in tags])

    return Binding(spec_of(Archetype, "tags"), common, write, lambda: subject(ids()), words=tag_names)


def stat_spec(name: str) -> Spec:
    return Spec(
        name,
        "A number, or a formula such as 3 + 2*n. A formula may use other stats and n, which is the night or floor.",
        "stat",
        _STAT_UNITS.get(name, ""),
        None,
    )


def stat_binding(ids: Ids, name: str) -> Binding:
    def default(project: Project) -> str:
        return stat_text(project.default_stats.get(name, "none"))

    return Binding(
        stat_spec(name),
        lambda project: shared(project, ids, lambda archetype: archetype.stats.get(name)),
        lambda project, value: set_field(project, ids(), ("stats", name), value),
        lambda: subject(ids()),
        default,
    )


def other_conditions_binding(ids: Ids) -> Binding:
    def replaced(archetype: Archetype, others: dict[str, Any]) -> Archetype:
        conditions = archetype.spawn_conditions
        fields = {key: value for key, value in others.items() if key in Conditions.model_fields}
        unknown_keys = {key: value for key, value in others.items() if key not in fields}
        return archetype.changed(spawn_conditions=conditions.changed(**fields).with_unknown_keys(unknown_keys))

    return Binding(
        Spec(
            "Other conditions",
            'A JSON object such as {"moon": "full"}. It is exported, and the odds ignore it.',
            "keys",
            blank_text="none",
        ),
        lambda project: shared(project, ids, lambda archetype: archetype.spawn_conditions.unknown_keys),
        lambda project, others: change_each(project, ids(), lambda archetype: replaced(archetype, others)),
        lambda: subject(ids()),
    )
