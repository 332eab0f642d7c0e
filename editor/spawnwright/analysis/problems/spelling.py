"""Tags and keys that look like slips of the finger."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice

from spawnwright.analysis.problems.problem import Fix, Problem, warning
from spawnwright.model.errors import MalformedError
from spawnwright.model.game import Level, Mode
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Record
from spawnwright.model.references import tag_names
from spawnwright.model.text import closest, counted, slug

_MOST_PAIRS = 100


def _is_slip(one: str, other: str) -> bool:
    """For two spellings that share a form with one letter dropped."""
    if one == other:
        return True
    if re.sub(r"\d|_.$", "", one) == re.sub(r"\d|_.$", "", other):
        return False  # a series, such as act1 and act2, or team_a and team_b
    # Short words are often one letter apart by chance: cold and gold, bat and boat.
    return (
        min(len(one), len(other)) >= 5
        or (len(one) + len(other) >= 8 and sorted(one) == sorted(other))
        or (abs(len(one) - len(other)) == 1 and min(len(one), len(other)) >= 4)
    )


def similar_tags(project: Project) -> Iterator[Problem]:
    alike: dict[str, list[str]] = {}
    for tag in tag_names(project):
        word = slug(tag) or tag
        for form in {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}:
            alike.setdefault(form, []).append(tag)
    pairs = {pair for tags in alike.values() for pair in combinations(tags[:12], 2)}
    slips = (pair for pair in sorted(pairs) if _is_slip(slug(pair[0]) or pair[0], slug(pair[1]) or pair[1]))
    uses = Counter(tag for archetype in project.archetypes for tag in archetype.tags)
    for pair in islice(slips, _MOST_PAIRS):
        rare, common = sorted(pair, key=lambda tag: (uses[tag], tag.islower()))
        how = "case" if rare.casefold() == common.casefold() else "what looks like a typo"
        message = (
            f"The tags '{rare}' (on {counted(uses[rare], 'archetype')}) and '{common}' (on {uses[common]}) differ "
            f"only by {how}."
        )
        fix = Fix(f"Merge into '{common}'", "rename_tag", (rare, common))
        yield Problem("warning", "similar-tags", f"tag {rare}", message, ("tags", rare), fix)


def _with_unknown_keys(record: Record, place: Place) -> Iterator[tuple[Place, Record]]:
    if record.unknown_keys:
        yield place, record
    for name, value in vars(record).items():
        if type(value) is tuple and value and hasattr(value[0], "unknown_keys"):
            for index, item in enumerate(value):
                yield from _with_unknown_keys(item, (*place, name, index))
        elif name in record.model_fields_set and hasattr(value, "unknown_keys"):
            yield from _with_unknown_keys(value, (*place, name))


@lru_cache(maxsize=1024)
def _meant(kind: type[Record], key: str) -> str | None:
    return f"spawn_{key}" if f"spawn_{key}" in kind.model_fields else closest(key, kind.model_fields, 0.8)


def _accepts(record: Record, field: str, value: object) -> bool:
    try:
        record.from_data(record.given() | {field: value})
    except MalformedError:
        return False
    return True


def _idle_key_text(key: str, meant: str) -> str:
    return f"The key '{key}' is kept but has no effect here. Did you mean '{meant}'?"


def mistyped_keys_of(holder: Level | Mode) -> Iterator[str]:
    """A message for each, among its own keys and those of its rules."""
    for record in (holder, holder.siege):
        yield from (_idle_key_text(key, meant) for key in record.loose_keys if (meant := _meant(type(record), key)))


def mistyped_keys(project: Project) -> Iterator[Problem]:
    for place, record in _with_unknown_keys(project, ()):
        for key in record.loose_keys:
            if meant := _meant(type(record), key):
                free = meant not in record.model_fields_set and _accepts(record, meant, record.unknown_keys[key])
                fix = Fix(f"Rename it '{meant}'", "rename_key", (place, key, meant)) if free else None
                yield warning(project, "unknown-key", place, _idle_key_text(key, meant), fix)
