"""Packs and encounters: a pack some of the time, otherwise a single pick."""

from dataclasses import dataclass
from itertools import accumulate

from spawnwright.engine.floors import PLAIN, Fallback, Query, table_for
from spawnwright.engine.rng import Random, between, weighted_index
from spawnwright.engine.roster import remembered, roster_of
from spawnwright.model.archetype import Archetype
from spawnwright.model.floors import Pack
from spawnwright.model.project import Project


def _pack_odds(project: Project, floor: int, room: str | None) -> list[tuple[Pack, float]]:
    roster = roster_of(project)
    weights = roster.weights(floor, floor)[0]
    fitting = []
    for pack in project.packs:
        if not pack.members or any(member.archetype not in roster.index for member in pack.members):
            continue
        if pack.min_floor is None and pack.max_floor is None:
            fits = all(weights[roster.index[member.archetype]] > 0 for member in pack.members)
        else:
            fits = (pack.min_floor or 1) <= floor <= (pack.max_floor or floor)
        weight = pack.weight + (project.preferred_room_bonus if room and room == pack.preferred_room else 0)
        if fits and weight > 0:
            fitting.append((pack, weight))
    total = sum(weight for _, weight in fitting)
    return [(pack, weight / total) for pack, weight in fitting]


def pack_odds(project: Project, floor: int, room: str | None = None) -> list[tuple[Pack, float]]:
    """Each pack that can be picked, with its probability among packs."""
    return remembered(project, _pack_odds, floor, room) if floor >= 1 else []


@dataclass(frozen=True)
class Encounter:
    """What a player meets at once."""

    members: tuple[Archetype, ...]
    """One entry for each head."""
    pack: Pack | None
    fallback: Fallback = None


def choose_pack_for_floor(project: Project, floor: int, rng: Random, *, room: str | None = None) -> Encounter | None:
    """Pick a pack and roll its counts. None, with `rng` untouched, if no pack fits the floor."""
    odds = pack_odds(project, floor, room)
    if not odds:
        return None
    pack = odds[weighted_index(rng, list(accumulate(p for _, p in odds)))][0]
    heads: list[Archetype] = []
    for member in pack.members:
        count = between(rng, member.count, max(member.count, member.most))
        heads += [roster_of(project).require(member.archetype)] * count
    return Encounter(tuple(heads), pack)


def roll_encounter(project: Project, floor: int, rng: Random, query: Query = PLAIN) -> Encounter:
    if rng.random() < project.pack_share and (pack := choose_pack_for_floor(project, floor, rng, room=query.room)):
        return pack
    pick = table_for(project, floor, query).pick(rng)
    return Encounter((pick.archetype,), None, pick.fallback)


def head_counts(project: Project, floor: int, query: Query = PLAIN) -> dict[str, float]:
    """The expected number of each archetype in one encounter, after packs expand."""
    packs = pack_odds(project, floor, query.room)
    share = project.pack_share if packs else 0.0
    table = table_for(project, floor, query)
    heads = {archetype.id: (1 - share) * p for archetype, p in zip(table.archetypes, table.probabilities, strict=True)}
    for pack, p in packs:
        for member in pack.members:
            mean = (member.count + max(member.count, member.most)) / 2
            heads[member.archetype] = heads.get(member.archetype, 0.0) + share * p * mean
    return {archetype_id: count for archetype_id, count in heads.items() if count > 0}
