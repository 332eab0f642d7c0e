"""A run's figures by arithmetic, which holds while no encounter depends on an earlier one."""

import numpy as np

from spawnwright.analysis.dungeon.run.figures import Figure, RunFigures, Totals, least_total
from spawnwright.engine.dungeon.floors import OddsGrid
from spawnwright.engine.dungeon.tables.population import Crowd
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.model.project import Project


def _even_variance(low: int, high: int) -> float:
    return ((high - low + 1) ** 2 - 1) / 12


def mean_encounters(crowds: list[Crowd]) -> Floats:
    return np.array([crowd.rooms * (crowd.fewest + crowd.most) / 2 for crowd in crowds])


def _encounter_variance(project: Project, grid: OddsGrid, values: Floats, mean: Floats) -> Floats:
    index = roster_of(project).index
    variance = (grid.singles * (values - mean[:, None]) ** 2).sum(axis=1) + grid.nothing * mean**2
    for at in np.flatnonzero(grid.packs.any(axis=0)).tolist():
        pack_mean = np.zeros(len(mean))
        pack_variance = np.zeros(len(mean))
        for member in project.packs[at].members:
            value = values[:, index[member.archetype]]
            pack_mean += member.mean * value
            pack_variance += _even_variance(member.count, member.largest) * value**2
        variance += grid.packs[:, at] * (pack_variance + (pack_mean - mean) ** 2)
    return np.asarray(variance)


def _totals(project: Project, grid: OddsGrid, crowds: list[Crowd], values: Floats) -> Totals:
    """A floor's total is the sum of a random number of like encounters, and floors are independent."""
    count = mean_encounters(crowds)
    count_variance = np.array([crowd.rooms * _even_variance(crowd.fewest, crowd.most) for crowd in crowds])
    each = (grid.heads * values).sum(axis=1)
    mean = count * each
    variance = count * _encounter_variance(project, grid, values, each) + count_variance * each**2
    least = least_total(values)
    on_floor = Figure(mean, np.sqrt(variance).round(9), least=least)
    return Totals(on_floor, Figure(mean.cumsum(), np.sqrt(variance.cumsum()).round(9), least=least))


def _presence(project: Project, grid: OddsGrid) -> Floats:
    """The chance that one encounter holds at least one of the archetype."""
    index = roster_of(project).index
    presence = grid.singles.copy()
    for at in np.flatnonzero(grid.packs.any(axis=0)).tolist():
        absent: dict[str, float] = {}
        for member in project.packs[at].members:
            none = 0.0 if member.count else 1 / (member.largest + 1)
            absent[member.archetype] = absent.get(member.archetype, 1.0) * none
        for archetype_id, chance in absent.items():
            presence[:, index[archetype_id]] += grid.packs[:, at] * (1 - chance)
    return presence


def _met_by(presence: Floats, crowds: list[Crowd]) -> Floats:
    missed = np.ones_like(presence)
    for row, crowd in enumerate(crowds):
        columns = np.flatnonzero(presence[row])
        counts = np.arange(crowd.fewest, crowd.most + 1) if crowd.rooms else np.zeros(1)
        in_a_room = (np.maximum(0, 1 - presence[row, columns, None]) ** counts).mean(axis=1)
        missed[row, columns] = in_a_room**crowd.rooms
    return np.asarray(1 - missed.cumprod(axis=0))


def exact_figures(
    project: Project, grid: OddsGrid, crowds: list[Crowd], values: dict[str, Floats], troubles: dict[str, str]
) -> RunFigures:
    heads = grid.heads * mean_encounters(crowds)[:, None]
    return RunFigures(
        runs=0,
        heads=heads,
        heads_margin=np.zeros_like(heads),
        met_by=_met_by(_presence(project, grid), crowds),
        all_heads=_totals(project, grid, crowds, np.ones_like(heads)),
        stats={name: _totals(project, grid, crowds, each) for name, each in values.items()},
        troubles=troubles,
    )
