"""The three-way merge of a list: which entries stay, which are added, and in what order."""

from collections.abc import Callable, Collection, Hashable
from typing import Any, NamedTuple

from spawnwright.analysis.teamwork.conflict import Conflict, Referee, Side
from spawnwright.analysis.teamwork.values import ABSENT, fingerprint, key_field, same, subject_of
from spawnwright.analysis.teamwork.words import NamedPlace, entry_name, value_text
from spawnwright.model.places import key_of

_PLAYED_IN_ORDER = {"nights", "groups", "steps", "builds", "portals", "priority_tags"}
"""Lists in which it would be a guess to put one side's addition before the other's."""
_START = -1
BOTH_ADDED = "both added it, with different values."

Entries = tuple[Any, ...]
MergeValues = Callable[[NamedPlace, Any, Any, Any], Any]


class Version:
    """One designer's list. Entries of the base are known by their index there."""

    def __init__(self, entries: Entries, sources: dict[int, int], relied_on: Collection[int] = ()) -> None:
        self.entries = entries
        self.sources = sources
        self.relied_on = relied_on
        """The entries of the base to which this side has newly referred by number."""
        self.kept = {source: entries[index] for index, source in sources.items()}
        self.positions = {source: index for index, source in sources.items()}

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


class Slot(NamedTuple):
    """An entry of the merge, with its index in each version that has it."""

    entry: Any
    base: int | None = None
    ours: int | None = None
    theirs: int | None = None


def _mark(entry: Any) -> Hashable:
    subject = subject_of(entry)
    return fingerprint(entry) if subject is None else subject


def _subject_cause(entry: Any) -> str:
    if key := key_field(entry):
        return f"{{side}} renamed it to {value_text(getattr(entry, key))}, and {{other}} changed it."
    return "{side} made it about something else, and {other} changed it."


class ListMerge:
    def __init__(
        self, spot: NamedPlace, base: Entries, ours: Version, theirs: Version, merge: MergeValues, referee: Referee
    ) -> None:
        self._spot = spot
        self._base = base
        self._ours = ours
        self._theirs = theirs
        self._merge = merge
        self._referee = referee
        self._shared = ours.kept.keys() & theirs.kept.keys()
        self._our_slots: list[Slot] = []

    def slots(self) -> list[Slot]:
        for index, entry in enumerate(self._ours.entries):
            source = self._ours.sources.get(index)
            self._our_slots.append(Slot(entry, ours=index) if source is None else self._merged_slot(source))
        their_own = self._their_own()
        # Each stretch is an entry that both kept, and then what either has after it.
        stretches: dict[int, list[Slot]] = {_START: []}
        stretch = stretches[_START]
        for slot in self._our_slots:
            if slot.base is not None and slot.base in self._shared:
                stretch = stretches[slot.base] = []
            stretch.append(slot)
        for anchor, slots in their_own.items():
            stretches[anchor] += slots
        return [slot for anchor in (_START, *self._order()) for slot in stretches[anchor] if slot.entry is not ABSENT]

    def _merged_slot(self, source: int) -> Slot:
        positions = self._ours.positions.get(source), self._theirs.positions.get(source)
        return Slot(self._merged_entry(source), source, *positions)

    def _merged_entry(self, source: int) -> Any:
        base = self._base[source]
        ours = self._ours.kept.get(source, ABSENT)
        theirs = self._theirs.kept.get(source, ABSENT)
        spot = self._spot.entry(base if ours is ABSENT else ours, self._ours.positions.get(source, source))
        if source not in self._shared:
            keeper: Side = "theirs" if ours is ABSENT else "ours"
            version = self._theirs if ours is ABSENT else self._ours
            if source in version.relied_on and same(base, version.kept[source]):
                cause = "{other} removed it, and {side} changed what refers to it."
                return base if self._referee.prefers(keeper, spot, cause, base, base, ABSENT) else ABSENT
        elif not same(base, ours) and not same(base, theirs) and subject_of(ours) != subject_of(theirs):
            side: Side = "ours" if subject_of(theirs) == subject_of(base) else "theirs"
            own, other = (ours, theirs) if side == "ours" else (theirs, ours)
            spot = self._spot.entry(base, source)
            return own if self._referee.prefers(side, spot, _subject_cause(own), base, own, other) else other
        return self._merge(spot, base, ours, theirs)

    def _order(self) -> list[int]:
        base = sorted(self._shared)
        ours = [source for source in self._ours.kept if source in self._shared]
        theirs = [source for source in self._theirs.kept if source in self._shared]
        if ours == base:
            return theirs
        if theirs in (base, ours):
            return ours
        moved = {one for one, other in zip(ours, theirs, strict=True) if one != other}
        orders = [tuple(self._name(source) for source in order if source in moved) for order in (base, ours, theirs)]
        chosen = self._referee.choose(Conflict(self._spot, "both changed the order.", *orders))
        return theirs if chosen == "theirs" else ours

    def _name(self, source: int) -> str:
        entry = self._base[source]
        return entry if isinstance(entry, str) else entry_name(entry, source)

    def _their_own(self) -> dict[int, list[Slot]]:
        """By anchor, what theirs has and ours lacks, less what is left out at a conflict."""
        added = self._their_additions()
        found: dict[int, list[Slot]] = {}
        anchor = _START
        for index, entry in enumerate(self._theirs.entries):
            source = self._theirs.sources.get(index)
            if source is None:
                if index in added:
                    found.setdefault(anchor, []).append(Slot(entry, theirs=index))
            elif source in self._shared:
                anchor = source
            else:
                found.setdefault(anchor, []).append(self._merged_slot(source))
        return found

    def _their_additions(self) -> set[int]:
        ours = self._ours.additions(self._shared)
        theirs = self._theirs.additions(self._shared)
        if key_of(self._spot.place) in _PLAYED_IN_ORDER:
            return {index for anchor, run in theirs.items() for index in self._after_ours(ours.get(anchor, []), run)}
        our_additions: dict[Hashable, list[int]] = {}
        for index, entry in enumerate(self._ours.entries):
            source = self._ours.sources.get(index)
            if source is None or subject_of(entry) != subject_of(self._base[source]):
                our_additions.setdefault(_mark(entry), []).append(index)
        return {index for run in theirs.values() for index in run if self._is_theirs_alone(index, our_additions)}

    def _is_theirs_alone(self, index: int, our_additions: dict[Hashable, list[int]]) -> bool:
        entry = self._theirs.entries[index]
        rivals = our_additions.get(_mark(entry), [])
        if rivals and not any(same(self._ours.entries[rival], entry) for rival in rivals):
            spot = self._spot.entry(entry, index)
            conflict = Conflict(spot, BOTH_ADDED, ABSENT, self._ours.entries[rivals[0]], entry)
            self._our_slots[rivals[0]] = Slot(self._referee.value(conflict))
        return not rivals

    def _after_ours(self, our_run: list[int], their_run: list[int]) -> list[int]:
        ours = tuple(self._ours.entries[index] for index in our_run)
        theirs = tuple(self._theirs.entries[index] for index in their_run)
        if all(map(same, ours, theirs)):
            for our_index, their_index in zip(our_run, their_run, strict=False):
                self._our_slots[our_index] = self._our_slots[our_index]._replace(theirs=their_index)
            return their_run[len(ours) :]
        spot = self._spot.entry(ours[0], our_run[0])
        cause = "both added something at this place."
        chosen = self._referee.choose(Conflict(spot, cause, ABSENT, ours, theirs, allows_both=True))
        if chosen == "theirs":
            for index in our_run:
                self._our_slots[index] = Slot(ABSENT)
        return [] if chosen == "ours" else their_run
