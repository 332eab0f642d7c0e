"""Conflicts between places: one side uses a name that the other took away."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from spawnwright.analysis.teamwork.conflict import OTHER, Referee, Side
from spawnwright.analysis.teamwork.name_uses import HOLDERS, LABELS, USES, records_of, use_text, with_record_of
from spawnwright.analysis.teamwork.renames import Loss, losses
from spawnwright.analysis.teamwork.target_modes import without_targets_of
from spawnwright.analysis.teamwork.values import ABSENT, Versions
from spawnwright.analysis.teamwork.words import NamedPlace
from spawnwright.edits.levels import change_game
from spawnwright.edits.records import put
from spawnwright.edits.roster.archetypes import change_each, remove_uses
from spawnwright.edits.roster.tags import delete_tag, rename_tag
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Place

_USES_NAMED = 3


def _missing(project: Project, kind: str) -> dict[str, list[Place]]:
    known = records_of(project, kind)
    missing: dict[str, list[Place]] = {}
    for used, place in USES[kind](project):
        if used not in known:
            missing.setdefault(used, []).append(place)
    return missing


def _with_used_records(versions: Versions, merged: Project, kind: str, referee: Referee) -> Project:
    already = _missing(versions.ours, kind) | _missing(versions.theirs, kind)
    dropped = []
    for used, places in _missing(merged, kind).items():
        keepers = [side for side in OTHER if used in records_of(getattr(versions, side), kind)]
        if not keepers or len(places) <= len(already.get(used, ())):
            continue  # it was a problem before the merge
        record = records_of(getattr(versions, keepers[0]), kind)[used]
        uses = "; ".join(use_text(merged, place) for place in places[:_USES_NAMED])
        cause = f"{{other}} renamed or removed it, but it is used in {uses}."
        base = records_of(versions.base, kind).get(used, ABSENT)
        if referee.prefers(keepers[0], NamedPlace(words=(f"{kind} {used}",)), cause, base, record, ABSENT):
            with suppress(MalformedError):  # past a limit; the conflict is named all the same
                merged = with_record_of(merged, kind, used, getattr(versions, keepers[0]))
        elif kind == "archetype":
            dropped.append(used)
        elif kind == "mode":  # whose targets no page would show
            merged = change_game(merged, partial(without_targets_of, used))
    return remove_uses(merged, dropped) if dropped else merged


def _without(project: Project, kind: str, loss: Loss) -> Project:
    if kind == "tag":
        return rename_tag(project, loss.old, loss.new) if loss.new else delete_tag(project, loss.old)

    def kept(stats: dict[str, object]) -> dict[str, object]:
        moved = {loss.new: stats[loss.old]} if loss.new else {}
        return moved | {name: stat for name, stat in stats.items() if name != loss.old}

    holders = [each.id for each in project.archetypes if loss.old in each.stats]
    return change_each(project, holders, lambda each: each.changed(stats=kept(each.stats)))


def _with_lost_names(versions: Versions, merged: Project, kind: str, side: Side, referee: Referee) -> Project:
    before = HOLDERS[kind](versions.base)
    for loss in losses(versions.base, getattr(versions, side), kind):
        holders = HOLDERS[kind](merged).get(loss.old, {})
        if holders.keys() - before[loss.old].keys():
            did = f"replaced it with {loss.new}" if loss.new else "removed it, or merged it into another"
            cause = f"{{side}} {did}, but {{other}} has a new use of it."
            spot = NamedPlace(words=(f"{kind} {loss.old}",))
            if referee.prefers(side, spot, cause, loss.old, loss.new or ABSENT, loss.old):
                merged = _without(merged, kind, loss)
    return merged


def _labelled(project: Project, kind: str) -> Counter[tuple[str, Place]]:
    """Each label with who holds it: a section, and the id of a record that has one."""
    return Counter(
        (label, (place[0], getattr(project.at(place[:2]), "id", ""))) for label, place in LABELS[kind](project)
    )


def _retyped_labels(base: Project, side: Project, kind: str) -> Iterator[tuple[str, str]]:
    before = _labelled(base, kind)
    after = _labelled(side, kind)
    gained = after - before
    for old in dict.fromkeys(label for label, _ in before):
        holders = {holder for label, holder in before if label == old}
        left = {holder for label, holder in after if label == old}
        if kind == "role" and any(holder[0] == "archetypes" for holder in holders):
            left.discard(("room_bonuses", ""))  # a rule alone keeps no role alive
        heirs = Counter(label for label, holder in gained.elements() if holder in holders)
        if heirs and not left:
            yield old, heirs.most_common(1)[0][0]


def _with_retyped_labels(versions: Versions, merged: Project, kind: str, side: Side, referee: Referee) -> Project:
    own = getattr(versions, side)
    for old, new in _retyped_labels(versions.base, own, kind):
        places = [place for label, place in LABELS[kind](merged) if label == old]
        stale = [place for place in places if merged.at(place[:2]) not in own.at(place[:1])]
        cause = f"{{side}} replaced it with {new}, but {{other}} has a new use of it."
        if stale and referee.prefers(side, NamedPlace(words=(f"{kind} {old}",)), cause, old, new, old):
            for place in stale:
                merged = put(merged, place, new)
    return merged


def with_crossed_uses_settled(versions: Versions, merged: Project, referee: Referee) -> Project:
    for kind in USES:
        merged = _with_used_records(versions, merged, kind, referee)
    for kind in HOLDERS:
        for side in OTHER:
            merged = _with_lost_names(versions, merged, kind, side, referee)
    for kind in LABELS:
        for side in OTHER:
            merged = _with_retyped_labels(versions, merged, kind, side, referee)
    return merged
