"""Ids that one side gave to another record, by a swap or after a rename or a removal.

Records merge by id, so the other side's edits and new uses would land on the wrong one.
"""

from collections.abc import Iterator

from spawnwright.analysis.teamwork.conflict import OTHER, Referee, Side
from spawnwright.analysis.teamwork.matching import is_rewritten, likeness, own_values
from spawnwright.analysis.teamwork.name_uses import USES, records_of, with_record_of
from spawnwright.analysis.teamwork.renames import renamed
from spawnwright.analysis.teamwork.values import ABSENT, Versions, same
from spawnwright.analysis.teamwork.words import NamedPlace
from spawnwright.model.project import Project
from spawnwright.model.record import Place

_TELLING = 2
"""From this many values, a record is known by them. With fewer, a plain edit could look like a swap."""
_SPARE_ID = "id_being_swapped"


class _Ids:
    """One version's records of one kind."""

    def __init__(self, project: Project, kind: str) -> None:
        self.records = records_of(project, kind)
        self.order = list(self.records)
        self.positions = {name: index for index, name in enumerate(self.order)}
        self.uses: dict[str, set[Place]] = {}
        self.used_at: dict[Place, str] = {}
        for used, place in USES[kind](project):
            self.uses.setdefault(used, set()).add(place)
            self.used_at[place] = used

    def differs(self, name: str, other: "_Ids") -> bool:
        return not same(self.records.get(name), other.records.get(name))

    def before(self, name: str) -> str | None:
        return self.order[self.positions[name] - 1] if self.positions[name] else None


def _heirs(base: _Ids, side: _Ids) -> Iterator[tuple[str, str]]:
    """Each old id whose record has another id now: one that stands in its place, took a use or has all its values."""
    by_values = {own_values(side.records[new]): new for new in side.order if side.differs(new, base)}
    for index, (old, record) in enumerate(base.records.items()):
        if not side.differs(old, base):
            continue
        rivals = {side.used_at.get(place) for place in base.uses.get(old, ())} | {*side.order[index : index + 1]}
        now = side.records.get(old)
        if len(own_values(record)) >= _TELLING and (now is None or is_rewritten(record, now)):
            rivals.add(by_values.get(own_values(record)))
        scores = {}
        for new in sorted(name for name in rivals if name and name in side.records and name != old):
            heir = side.records[new]
            score = likeness(record, heir)
            plain_edits = [(record, now), (base.records.get(new), heir)]
            beats_them = all(score > likeness(before, after) for before, after in plain_edits if before and after)
            if beats_them and not is_rewritten(record, heir):
                scores[new] = score
        if scores:
            yield old, max(scores, key=scores.__getitem__)


def _is_replaced(base: _Ids, side: _Ids, name: str) -> bool:
    """Whether it was mostly rewritten, and also lost its name, its uses or its place, as after a removal."""
    old = base.records[name]
    new = side.records[name]
    if not side.differs(name, base) or not is_rewritten(old, new):
        return False
    is_telling = len(own_values(old)) >= _TELLING
    lost_name = is_telling and getattr(old, "name", "") not in ("", getattr(new, "name", ""))
    lost_uses = name in base.uses and name not in side.uses
    last_before = side.before(name)
    lost_place = base.positions.get(last_before or "", -1) > base.positions[name]
    return lost_name or lost_uses or lost_place


def _reused(base: _Ids, side: _Ids) -> dict[str, str | None]:
    """Each id that stands for another record now, with the id of its old record if that is still there."""
    heirs = dict(_heirs(base, side))
    taken = set(heirs.values())
    return {
        name: heirs.get(name)
        for name in base.order
        if name in side.records and (name in heirs or name in taken or _is_replaced(base, side, name))
    }


def _swapped(project: Project, kind: str, one: str, other: str) -> Project:
    for old, new in ((one, _SPARE_ID), (other, one), (_SPARE_ID, other)):
        project = renamed(project, kind, old, new)
    return project


def _with_one_settled(versions: Versions, kind: str, side: Side, referee: Referee, met: set[str]) -> Versions | None:
    """None if no reused id is left that the other side has touched. `met` gains the one that is settled."""
    projects = versions._asdict()
    base, own, other = (_Ids(projects[each], kind) for each in ("base", side, OTHER[side]))
    for name, heir in _reused(base, own).items():
        is_newly_used = bool(other.uses.get(name, set()) - base.uses.get(name, set()))
        is_touched = other.differs(name, base) or is_newly_used
        if name in met or not is_touched or not other.differs(name, own):
            continue
        did = f"renamed it to {heir} and gave its id to another" if heir else f"gave its id to another {kind}"
        cause = f"{{side}} {did}, but {{other}} changed it or has a new use of it."
        records = (each.records.get(name, ABSENT) for each in (base, own, other))
        has_its_way = referee.prefers(side, NamedPlace(words=(f"{kind} {name}",)), cause, *records)
        # In a ring of three or more, the swap brings another record to this id, which must be looked at again.
        met.add(heir if has_its_way and heir and heir not in met else name)
        loser = OTHER[side] if has_its_way else side
        if heir is None:
            projects[loser] = with_record_of(projects[loser], kind, name, versions.base)
        else:
            for each in ("base", loser) if has_its_way else (loser,):
                projects[each] = _swapped(projects[each], kind, name, heir)
        return Versions(**projects)
    return None


def with_reused_ids_settled(versions: Versions, referee: Referee) -> Versions:
    # A mode has so few values that a plain edit may change them all.
    for kind in (each for each in USES if each != "mode"):
        for side in OTHER:
            met: set[str] = set()
            while settled := _with_one_settled(versions, kind, side, referee, met):
                versions = settled
    return versions
