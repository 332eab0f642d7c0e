"""The three-way merge of a list: which entries stay, which are added, and in what order."""

from collections.abc import Callable, Hashable
from typing import Any

from spawnwright.analysis.teamwork.conflict import Conflict
from spawnwright.analysis.teamwork.matching import origins
from spawnwright.analysis.teamwork.values import ABSENT, fingerprint, key_field, same, subject_of
from spawnwright.analysis.teamwork.words import NamedPlace, value_text
from spawnwright.model.places import key_of

_PLAYED_IN_ORDER = {"nights", "groups", "steps", "builds", "portals", "priority_tags"}
"""Lists in which it would be a guess to put one side's addition before the other's."""
_START = -1

Entries = tuple[Any, ...]
MergeValues = Callable[[NamedPlace, Any, Any, Any], Any]


class _Side:
    """One designer's list. Entries of the base are known by their index there."""

    def __init__(self, base: Entries, entries: Entries) -> None:
        self.entries = entries
        self.sources = origins(base, entries)
        self.kept = {source: entries[index] for index, source in self.sources.items()}
        self.positions = {source: index for index, source in self.sources.items()}

    def additions(self, anchors: set[int]) -> dict[int, list[int]]:
        """The indices of its added entries, under the nearest of `anchors` that comes before them."""
        runs: dict[int, list[int]] = {}
        anchor = _START
        for index in range(len(self.entries)):
            if index not in self.sources:
                runs.setdefault(anchor, []).append(index)
            elif self.sources[index] in anchors:
                anchor = self.sources[index]
        return runs


def _mark(entry: Any) -> Hashable:
    subject = subject_of(entry)
    return fingerprint(entry) if subject is None else subject


def _subject_cause(side: str, other: str, entry: Any) -> str:
    if key := key_field(entry):
        return f"{side} renamed it to {value_text(getattr(entry, key))}, and {other} changed it."
    return f"{side} made it about something else, and {other} changed it."


class ListMerge:
    def __init__(
        self,
        spot: NamedPlace,
        base: Entries,
        ours: Entries,
        theirs: Entries,
        merge: MergeValues,
        conflicts: list[Conflict],
    ) -> None:
        self._spot = spot
        self._base = base
        self._ours = _Side(base, ours)
        self._theirs = _Side(base, theirs)
        self._merge = merge
        self._conflicts = conflicts
        self._shared = self._ours.kept.keys() & self._theirs.kept.keys()

    def result(self) -> Entries:
        # Each stretch is an entry that both kept, and then what ours has after it.
        stretches: dict[int, list[Any]] = {_START: []}
        stretch = stretches[_START]
        for index, entry in enumerate(self._ours.entries):
            source = self._ours.sources.get(index)
            if source is not None and source in self._shared:
                stretch = stretches[source] = []
            stretch.append(entry if source is None else self._merged_entry(source))
        for source in sorted(self._theirs.kept.keys() - self._shared):
            self._merged_entry(source)  # ours removed it, which may be a conflict
        for anchor, added in self._their_additions().items():
            stretches[anchor] += added
        return tuple(entry for anchor in (_START, *self._order()) for entry in stretches[anchor] if entry is not ABSENT)

    def _merged_entry(self, source: int) -> Any:
        base = self._base[source]
        ours = self._ours.kept.get(source, ABSENT)
        theirs = self._theirs.kept.get(source, ABSENT)
        spot = self._spot.entry(base if ours is ABSENT else ours, self._ours.positions.get(source, source))
        both_changed = source in self._shared and not same(base, ours) and not same(base, theirs)
        if both_changed and subject_of(ours) != subject_of(theirs):
            if subject_of(theirs) == subject_of(base):
                cause = _subject_cause("ours", "theirs", ours)
            else:
                cause = _subject_cause("theirs", "ours", theirs)
            self._conflicts.append(Conflict(self._spot.entry(base, source), cause, base, ours, theirs))
            return ours
        return self._merge(spot, base, ours, theirs)

    def _order(self) -> list[int]:
        base = sorted(self._shared)
        ours = [source for source in self._ours.kept if source in self._shared]
        theirs = [source for source in self._theirs.kept if source in self._shared]
        if ours == base:
            return theirs
        if theirs not in (base, ours):
            self._conflicts.append(Conflict(self._spot, "both changed the order."))
        return ours

    def _their_additions(self) -> dict[int, list[Any]]:
        """By anchor, less those that ours has too or that are in conflict."""
        ours = self._ours.additions(self._shared)
        theirs = self._theirs.additions(self._shared)
        if key_of(self._spot.place) in _PLAYED_IN_ORDER:
            return {anchor: self._after_ours(ours.get(anchor, []), run) for anchor, run in theirs.items()}
        our_additions: dict[Hashable, list[Any]] = {}
        for index, entry in enumerate(self._ours.entries):
            source = self._ours.sources.get(index)
            if source is None or subject_of(entry) != subject_of(self._base[source]):
                our_additions.setdefault(_mark(entry), []).append(entry)
        return {
            anchor: [self._theirs.entries[index] for index in run if self._is_theirs_alone(index, our_additions)]
            for anchor, run in theirs.items()
        }

    def _is_theirs_alone(self, index: int, our_additions: dict[Hashable, list[Any]]) -> bool:
        entry = self._theirs.entries[index]
        rivals = our_additions.get(_mark(entry), [])
        if rivals and not any(same(rival, entry) for rival in rivals):
            spot = self._spot.entry(entry, index)
            self._conflicts.append(Conflict(spot, "both added it, differently.", ABSENT, rivals[0], entry))
        return not rivals

    def _after_ours(self, our_run: list[int], their_run: list[int]) -> list[Any]:
        ours = tuple(self._ours.entries[index] for index in our_run)
        theirs = tuple(self._theirs.entries[index] for index in their_run)
        if all(map(same, ours, theirs)):
            return list(theirs[len(ours) :])
        spot = self._spot.entry(ours[0], our_run[0])
        self._conflicts.append(Conflict(spot, "both added something at this place.", ABSENT, ours, theirs))
        return []
