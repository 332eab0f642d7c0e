"""Which entries of a list are the same ones in two versions, though edited, moved or among insertions."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from spawnwright.analysis.teamwork.values import fingerprint, key_field, same, subject_of
from spawnwright.model.game import Named
from spawnwright.model.nights import Group, Night, Spawn
from spawnwright.model.record import Record
from spawnwright.model.siege.rules import Build

_ALIKE = 0.5
"""The share of their values that two entries have in common, from which one may be the other edited."""
_CLEARLY_BETTER = 0.2
_MOST_COMPARISONS = 250_000

Traits = frozenset[Hashable]
Gap = tuple[list[int], list[int]]


def _traits(value: Any, path: tuple[str, ...] = ()) -> Iterator[Hashable]:
    if isinstance(value, Record):
        for name, field in type(value).model_fields.items():
            if name != key_field(value) and getattr(value, name) != field.default:
                yield from _traits(getattr(value, name), (*path, name))
        yield from _traits(value.unknown_keys, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _traits(item, (*path, key))
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _traits(item, path)
    else:
        yield path, value


def _likeness(one: Traits, other: Traits) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 1.0


def own_values(record: Record) -> Traits:
    """All but its id that tells it from a new one."""
    return frozenset(_traits(record))


def likeness(one: Record, other: Record) -> float:
    """The share of their values that they have in common."""
    return _likeness(own_values(one), own_values(other))


def _cast(traits: Traits) -> set[Any]:
    pairs: Any = traits
    return {value for path, value in pairs if path[-1] in ("spawn", "table")}


def is_rewritten(old: Record, new: Record) -> bool:
    """Whether no more than half of its values are left."""
    return likeness(old, new) <= _ALIKE


def _is_replacement(old: Any, new: Any) -> bool:
    """Whether an entry that stands where another stood has too little of it to be that one, edited."""
    if not isinstance(old, Night | Group | Spawn | Build) or old == new:
        return False
    before = frozenset(_traits(old))
    after = frozenset(_traits(new))
    if isinstance(old, Night | Group):
        if old.name and old.name == new.name:
            return False
        is_renamed = bool(old.name or _cast(before)) and old.name != new.name
        is_recast = bool(_cast(before)) and _cast(before) != _cast(after)
        return (is_renamed or is_recast) and is_rewritten(old, new)
    return len(before) > 1 and not before & after


def _sole_best(scores: Sequence[float]) -> int | None:
    best = max(scores)
    return scores.index(best) if best >= _ALIKE and scores.count(best) == 1 else None


class _Matching:
    def __init__(self, old: Sequence[Any], new: Sequence[Any], known: dict[int, int]) -> None:
        self._old = old
        self._new = new
        self.origins = dict(known)

    def left(self) -> Gap:
        taken = set(self.origins.values())
        olds = [index for index in range(len(self._old)) if index not in taken]
        return olds, [index for index in range(len(self._new)) if index not in self.origins]

    def pair_ends(self) -> None:
        for end in (1, -1):
            olds, news = self.left()
            for old, new in zip(olds[::end], news[::end], strict=False):
                if not same(self._old[old], self._new[new]):
                    break
                self.origins[new] = old

    def pair_unique(self, mark: Callable[[Any], Hashable | None]) -> None:
        olds, news = self.left()
        old_marks = {index: mark(self._old[index]) for index in olds}
        new_marks = {index: mark(self._new[index]) for index in news}
        old_counts = Counter(old_marks.values())
        new_counts = Counter(new_marks.values())
        holders = {found: index for index, found in old_marks.items()}
        for index, found in new_marks.items():
            if found is not None and old_counts[found] == new_counts[found] == 1:
                self.origins[index] = holders[found]

    def pair_runs(self) -> None:
        """Equal entries that repeat, in their order."""
        olds, news = self.left()
        if len(olds) * len(news) > _MOST_COMPARISONS:
            return
        old_marks = [fingerprint(self._old[index]) for index in olds]
        new_marks = [fingerprint(self._new[index]) for index in news]
        for run in SequenceMatcher(None, old_marks, new_marks, autojunk=False).get_matching_blocks():
            self.origins.update(zip(news[run.b : run.b + run.size], olds[run.a : run.a + run.size], strict=True))

    def gaps(self) -> list[Gap]:
        """The unpaired entries of both versions that follow the same paired one."""
        taken = set(self.origins.values())
        found: dict[int, Gap] = {}
        anchor = -1
        for index in range(len(self._old)):
            if index in taken:
                anchor = index
            else:
                found.setdefault(anchor, ([], []))[0].append(index)
        anchor = -1
        for index in range(len(self._new)):
            if index in self.origins:
                anchor = self.origins[index]
            else:
                found.setdefault(anchor, ([], []))[1].append(index)
        return list(found.values())

    def _scores(self, olds: list[int], news: list[int]) -> list[list[float]]:
        """By new entry and old one. Empty where there are too many."""
        if not olds or len(olds) * len(news) > _MOST_COMPARISONS:
            return []
        old_traits = [frozenset(_traits(self._old[index])) for index in olds]
        new_traits = [frozenset(_traits(self._new[index])) for index in news]
        return [[_likeness(old, new) for old in old_traits] for new in new_traits]

    def pair_in_place(self) -> None:
        """As many entries as stood there before are those entries, unless they look more like their neighbours."""
        for olds, news in self.gaps():
            if len(olds) == len(news):
                scores = self._scores(olds, news)
                if all(max(row) < max(_ALIKE, row[at] + _CLEARLY_BETTER) for at, row in enumerate(scores)):
                    self.origins.update(zip(news, olds, strict=True))

    def pair_alike(self) -> None:
        """Two entries of which each is the other's closest, with no tie."""
        olds, news = self.left()
        scores = self._scores(olds, news)
        for row, likenesses in enumerate(scores):
            column = _sole_best(likenesses)
            if column is not None and _sole_best([each[column] for each in scores]) == row:
                self.origins[news[row]] = olds[column]


def origins(
    old: Sequence[Any], new: Sequence[Any], *, strict: bool = False, known: dict[int, int] | None = None
) -> dict[int, int]:
    """For each entry of `new` that is not an addition, its index in `old`.

    A merge is strict: an entry that was mostly rewritten is a new one, so that no edit of the old lands on it.
    """
    matching = _Matching(old, new, known or {})
    if not old or not new:
        return {}
    if isinstance(old[0], str):
        matching.pair_unique(subject_of)
    elif key_field(old[0]):
        matching.pair_unique(subject_of)
        matching.pair_alike()  # under another id
    else:
        if not known:  # or the ends of what is left would be paired across what is known
            matching.pair_ends()
        matching.pair_unique(fingerprint)
        matching.pair_unique(subject_of)
        matching.pair_unique(lambda entry: vars(entry).get("name") or None)
        matching.pair_in_place()
        matching.pair_runs()
        matching.pair_alike()
        matching.pair_in_place()
    pairs = sorted(matching.origins.items())
    return {now: was for now, was in pairs if not (strict and _is_replacement(old[was], new[now]))}


def origins_in_game(old: Sequence[Named], new: Sequence[Named]) -> dict[int, int]:
    """`origins` of levels or modes. One that was only renamed is known by its place, even beside a copy of it."""
    kept = {each.id for each in old} & {each.id for each in new}
    known = {
        index: index
        for index, (was, now) in enumerate(zip(old, new, strict=False))
        if kept.isdisjoint((was.id, now.id)) and was.changed(id=now.id, name=now.name) == now
    }
    return origins(old, new, known=known)
