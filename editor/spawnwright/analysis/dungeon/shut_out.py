"""The rule that keeps an archetype or a pack from being a candidate on a floor."""

import numpy as np

from spawnwright.analysis.dungeon.measures import bringing
from spawnwright.engine.dungeon.guarantees import guarantees_of
from spawnwright.engine.dungeon.packs import follows_its_members
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.dungeon.tables.query import Query, difficulty_range, hard_filters
from spawnwright.engine.dungeon.tables.table import Fallback, span_of
from spawnwright.engine.roster.arrays import roster_of, span_weights
from spawnwright.engine.roster.tiers import Span, difficulty_of, span_text, tier_for_floor
from spawnwright.model.dungeon.tables import Entry, Yield
from spawnwright.model.project import Project

_MOST_RANGES_NAMED = 6


def why_not(project: Project, subject: Yield, floor: int, query: Query, fallback: Fallback) -> str:
    owed = (each for each in guarantees_of(project, query.table).owed if each.yields == subject and each.covers(floor))
    besides = " It still appears here, because a guarantee adds it." if any(owed) and not query.wanderer else ""
    return _why_not_picked(project, subject, floor, query, fallback) + besides


def _why_not_picked(project: Project, subject: Yield, floor: int, query: Query, fallback: Fallback) -> str:
    if query.table is not None:
        return _not_in_table(project, subject, floor, query)
    if subject.kind == "pack":
        return _filtered_out(project, subject, query) or _pack_does_not_fit(project, subject, floor)
    roster = roster_of(project)
    if roster.require(subject.id).item:
        return "It is an item, so it comes only from named tables and guarantees."
    if filtered := _filtered_out(project, subject, query):
        return filtered
    spans = roster.spans[roster.index[subject.id]]
    why = _out_of_range(spans, floor) or _too_hard_or_easy(project, subject, floor, query)
    if fallback == "tier":
        why += (
            " The fallback does not pick it either: "
            f"that needs tier {tier_for_floor(project, floor)} and a weight above 0."
        )
    elif fallback:
        why += " The fallback does not pick it either: that needs a weight above 0 and a min floor of {floor} or less."
    return why


def _filtered_out(project: Project, subject: Yield, query: Query) -> str:
    roster = roster_of(project)
    who = {subject.id: "it"}
    if subject.kind == "pack":
        pack = next(pack for pack in project.packs if pack.id == subject.id)
        who = {each.archetype: f"its member '{each.archetype}'" for each in pack.members if roster.get(each.archetype)}
    for reason, passes in hard_filters(roster, query).items():
        for archetype_id, name in who.items():
            if not passes[roster.index[archetype_id]]:
                return f"A hard filter shuts {name} out: {reason}."
    return ""


def _too_hard_or_easy(project: Project, subject: Yield, floor: int, query: Query) -> str:
    bounds = difficulty_range(project, floor, query)
    if bounds is None:
        return ""
    low, high = bounds
    difficulty = difficulty_of(project, roster_of(project).require(subject.id))
    return "" if low <= difficulty <= high else f"Its difficulty, {difficulty}, is outside the range {low}–{high}."


def _out_of_range(spans: list[Span], floor: int) -> str:
    if span_weights(spans, np.array([floor])).any():
        return ""
    if any(span.covers(floor) for span in spans):
        return "Its weight here is 0, and room bonuses do not apply to a weight of 0."
    ranges = list(dict.fromkeys(map(span_text, spans)))
    more = ", …" if len(ranges) > _MOST_RANGES_NAMED else ""
    return f"It is not in range: floor {floor} is outside {', '.join(ranges[:_MOST_RANGES_NAMED])}{more}."


def _entries_within(project: Project, table_id: str) -> list[Entry]:
    """Those of the table, and of every table that it leads to."""
    tables = {table.id: table for table in project.tables}
    entries: list[Entry] = []
    waiting = [table_id]
    while waiting:
        if table := tables.pop(waiting.pop(), None):
            entries += table.entries
            waiting += [entry.table for entry in table.entries if entry.table]
    return entries


def _not_in_table(project: Project, subject: Yield, floor: int, query: Query) -> str:
    numbering = columns_of(project)
    carriers = set(map(numbering.at, np.flatnonzero(bringing(project, [subject])).tolist()))
    entries = [entry for entry in _entries_within(project, query.table or "") if entry.yields in carriers]
    if not entries:
        return f"No entry of '{query.table}' brings it."
    if outside := _out_of_range(list(map(span_of, entries)), floor):
        return outside
    if filtered := _filtered_out(project, subject, query):
        return filtered
    if subject.kind == "archetype" and (outside := _too_hard_or_easy(project, subject, floor, query)):
        return outside
    return "Its entry is in range, but either the table that holds it is not picked here, or its pack cannot appear."


def _pack_does_not_fit(project: Project, subject: Yield, floor: int) -> str:
    pack = next(pack for pack in project.packs if pack.id == subject.id)
    if not project.pack_share:
        return "The pack share is 0, so the main table yields no packs."
    if not pack.members or not columns_of(project).can_come(pack):
        return (
            "It has no members, or a member is missing, or it would bring more of a member than that member's cap "
            "allows."
        )
    if any(roster_of(project).require(member.archetype).item for member in pack.members):
        return "It holds an item, so it comes only from named tables and guarantees."
    if pack.tier is not None and pack.tier != tier_for_floor(project, floor):
        return f"It belongs to tier {pack.tier}, and floor {floor} is not in that tier."
    outside = _out_of_range([Span(pack.min_floor or 1, pack.max_floor, pack.weight, "flat")], floor)
    return outside or (f"Not all of its members are in range on floor {floor}." if follows_its_members(pack) else "")
