"""A run's figures by arithmetic, which holds while no encounter depends on an earlier one."""

import numpy as np

from spawnwright.analysis.dungeon.run.figures import Figure, RunFigures, Totals, least_total
from spawnwright.analysis.dungeon.run.sources import RunSources, Source, even_variance
from spawnwright.engine.roster.arrays import Floats, roster_of


def _one_encounter(sources: RunSources, source: Source, values: Floats) -> tuple[Floats, Floats]:
    """By floor, the mean and the variance of its total."""
    index = roster_of(sources.project).index
    archetypes, odds = sources.singles(source)
    alone = values[:, archetypes]
    packs = []
    for pack, chances in sources.packs(source):
        members = [(member, values[:, index[member.archetype]]) for member in pack.members]
        total = sum(member.mean * value for member, value in members)
        spread = sum(even_variance(member.count, member.largest) * value**2 for member, value in members)
        packs.append((chances, total, spread))
    mean = (odds * alone).sum(axis=1) + sum(chances * total for chances, total, _ in packs)
    variance = (odds * (alone - mean[:, None]) ** 2).sum(axis=1)
    variance += sum(chances * (spread + (total - mean) ** 2) for chances, total, spread in packs)
    nothing = source.odds[:, len(archetypes) + len(packs) :].sum(axis=1)
    return mean, variance + nothing * mean**2


def _totals(sources: RunSources, values: Floats) -> Totals:
    """Each source adds the sum of a random number of like encounters, and they are independent."""
    each, each_variance = _one_encounter(sources, sources.rolled, values)
    count_variance = np.array([crowd.rooms * even_variance(crowd.fewest, crowd.most) for crowd in sources.crowds])
    mean = sources.rolled.mean * each
    variance = sources.rolled.mean * each_variance + count_variance * each**2
    running_variance = variance.cumsum()
    for owed, source in sources.guaranteed:
        each, each_variance = _one_encounter(sources, source, values)
        added = source.mean * each
        mean += added
        within = source.mean * each_variance
        variance += within
        running_variance += within.cumsum()
        if owed.once:  # whether it comes varies too, and one floor's having it means that no other does
            chances = owed.chances(sources.floors)
            if_here = owed.encounters * each
            variance += chances * (1 - chances) * if_here**2
            running_variance += np.maximum(0, (chances * if_here**2).cumsum() - added.cumsum() ** 2)
    least = least_total(values)
    on_floor = Figure(mean, np.sqrt(variance).round(9), least=least)
    return Totals(on_floor, Figure(mean.cumsum(), np.sqrt(running_variance).round(9), least=least))


def _absence(sources: RunSources, source: Source) -> Floats:
    """The chance that one encounter holds none of the archetype."""
    index = roster_of(sources.project).index
    presence = np.zeros_like(sources.heads)
    archetypes, odds = sources.singles(source)
    presence[:, archetypes] = odds
    for pack, chances in sources.packs(source):
        absent: dict[str, float] = {}
        for member in pack.members:
            none = 0.0 if member.count else 1 / (member.largest + 1)
            absent[member.archetype] = absent.get(member.archetype, 1.0) * none
        for archetype_id, chance in absent.items():
            presence[:, index[archetype_id]] += chances * (1 - chance)
    return np.maximum(0, 1 - presence)


def _met_by(sources: RunSources) -> Floats:
    absence = _absence(sources, sources.rolled)
    missed = np.ones_like(absence)
    for row, crowd in enumerate(sources.crowds):
        columns = np.flatnonzero(absence[row] < 1)
        counts = np.arange(crowd.fewest, crowd.most + 1) if crowd.rooms else np.zeros(1)
        missed[row, columns] = (absence[row, columns, None] ** counts).mean(axis=1) ** crowd.rooms
    missed = missed.cumprod(axis=0)
    for owed, source in sources.guaranteed:
        met = owed.chances(sources.floors)[:, None] * (1 - _absence(sources, source) ** owed.encounters)
        missed *= np.maximum(0, 1 - met.cumsum(axis=0)) if owed.once else (1 - met).cumprod(axis=0)
    return np.asarray(1 - missed)


def exact_figures(
    sources: RunSources, counted: Floats, values: dict[str, Floats], troubles: dict[str, str]
) -> RunFigures:
    """`counted` is 1 for those who count as heads."""
    return RunFigures(
        runs=0,
        heads=sources.heads,
        heads_margin=np.zeros_like(sources.heads),
        met_by=_met_by(sources),
        all_heads=_totals(sources, counted),
        stats={name: _totals(sources, each) for name, each in values.items()},
        troubles=troubles,
    )
