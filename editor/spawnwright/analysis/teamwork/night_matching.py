"""Which nights, and which targets, are the same ones in two versions. A night has no id, and its number changes."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from spawnwright.analysis.teamwork.matching import origins
from spawnwright.analysis.teamwork.values import every_night, fingerprint
from spawnwright.model.nights import UNWRITTEN
from spawnwright.model.project import Project
from spawnwright.model.targets import NightTarget

# What a pair of nights adds to a lining-up. One target tells an insertion from an edit, but cannot shift equal nights.
_EDITED = 2
_EQUAL = 4
_EQUAL_TARGETS = 3


class _Mark(NamedTuple):
    """Equal nights have the same number here, and so have equal sets of targets. 0 is no target."""

    night: int
    targets: int


def targets_by_night(project: Project) -> dict[int, frozenset[Hashable]]:
    """By a night's index, what its targets ask, whatever its number."""
    found: dict[int, set[Hashable]] = {}
    for target in project.targets:
        if isinstance(target, NightTarget):
            found.setdefault(target.night - 1, set()).add(
                (type(target), target.player, target.mode, target.min, target.max)
            )
    return {index: frozenset(asked) for index, asked in found.items()}


def _marks(project: Project, count: int, known: dict[Hashable, int]) -> list[_Mark]:
    targets = targets_by_night(project)
    return [
        _Mark(
            known.setdefault(fingerprint(project.night(index + 1)), len(known)),
            known.setdefault(targets.get(index), len(known)),
        )
        for index in range(count)
    ]


def _worth(old: _Mark, new: _Mark) -> int:
    has_equal_targets = old.targets != 0 and old.targets == new.targets
    return (_EQUAL if old.night == new.night else _EDITED) + _EQUAL_TARGETS * has_equal_targets


def _lined_up(old: Sequence[_Mark], new: Sequence[_Mark]) -> dict[int, int]:
    """The equal nights of the best lining-up in order, which pairs as early as it can."""
    start = 0
    while start < min(len(old), len(new)) and old[start] == new[start]:
        start += 1
    best = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for was in reversed(range(start, len(old))):
        row = best[was]
        below = best[was + 1]
        for now in reversed(range(start, len(new))):
            row[now] = max(below[now + 1] + _worth(old[was], new[now]), below[now], row[now + 1])
    pairs = {index: index for index in range(start)}
    was = now = start
    while was < len(old) and now < len(new):
        if best[was][now] == best[was + 1][now + 1] + _worth(old[was], new[now]):
            if old[was].night == new[now].night:
                pairs[now] = was
            was += 1
            now += 1
        elif best[was][now] == best[was + 1][now]:
            was += 1
        else:
            now += 1
    return pairs


def _equal_nights(old: Project, new: Project) -> dict[int, int]:
    """Where nights repeat, as a campaign's unwritten ones do, their neighbours and targets tell them apart."""
    known: dict[Hashable, int] = {None: 0}
    before = _marks(old, old.night_count, known)
    after = _marks(new, new.night_count, known)
    if all(len({mark.night for mark in marks}) == len(marks) for marks in (before, after)):
        return {}
    pairs = _lined_up(before, after)
    if len(after) > len(before) and len(after) - 1 not in pairs and new.night(len(after)) == UNWRITTEN:
        # The campaign was made longer, so a night that was written meanwhile is no insertion.
        longer = _lined_up(_marks(old, len(after), known), after)
        return {now: was for now, was in longer.items() if was < len(before)}
    return pairs


def night_origins(old: Project, new: Project, *, strict: bool = False) -> dict[int, int]:
    """`origins` of every night, written or not."""
    before = every_night(old)
    after = every_night(new)
    if before == after:
        return {index: index for index in range(len(after))}
    return origins(before, after, strict=strict, known=_equal_nights(old, new))


def lengthening(old: Project, new: Project, sources: dict[int, int]) -> int:
    """By how many unwritten nights the campaign grew at its end; below 0 where it was cut."""

    def unpaired_end(project: Project, paired: set[int]) -> int:
        return project.night_count - max(len(project.nights), max(paired, default=-1) + 1)

    return unpaired_end(new, set(sources)) - unpaired_end(old, set(sources.values()))


def followed_targets(old: Project, new: Project, nights: dict[int, int]) -> tuple[tuple[Any, ...], dict[int, int]]:
    """The targets of `old` under the numbers that their nights have in `new`, and the `origins` of those of `new`."""
    numbers = {was + 1: now + 1 for now, was in nights.items()}
    targets = list(old.targets)
    staying = []
    for index, target in enumerate(targets):
        if isinstance(target, NightTarget) and target.night in numbers:
            targets[index] = target.changed(night=numbers[target.night])
        elif isinstance(target, NightTarget) and target.night <= min(old.night_count, new.night_count):
            continue  # its night is gone, and another has the number
        staying.append(index)
    sources = origins([targets[index] for index in staying], new.targets)
    return tuple(targets), {now: staying[was] for now, was in sources.items()}
