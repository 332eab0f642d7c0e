"""The one policy by which a player's nights are measured. Every page and command shows its figures.

A final figure depends on the project, the player and the seed alone. While it is on its way there are provisional ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spawnwright.analysis.siege.batch import DEFAULT_SEED, Batch, default_runs, simulate
from spawnwright.analysis.siege.headroom import Headroom, headroom_curve
from spawnwright.analysis.siege.playing import PLANS, Defences, Runs
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

_REPLAYED_RUNS = 2 * PLANS
_FIRST_PLANS = 2
_FIRST_RUNS = 40
_FIRST_PROBED_RUNS = 6
"""The fewest whose range is a 95% interval of the median."""


@dataclass(frozen=True)
class Measurement:
    batch: Batch
    """From night 1 to the last that was asked for."""
    headroom: dict[int, Headroom]
    """By number, of the nights that were asked for."""
    is_final: bool


def _measure(
    project: Project,
    player: Player,
    nights: Sequence[int],
    seed: int,
    progress: Progress,
    runs: tuple[int, int] | None = None,
    defences: Defences | None = None,
) -> Measurement:
    """`runs` are those for the win rates and those for the headroom."""
    played, probed = runs or (None, None)
    batch = simulate(
        project,
        player,
        last_night=max(nights),
        runs=played,
        seed=seed,
        defences=defences,
        progress=progress.part(0, 0.8),
    )
    curve = headroom_curve(
        project, player, nights=nights, runs=probed, seed=seed, defences=defences, progress=progress.part(0.8, 1)
    )
    return Measurement(batch, {night.number: night for night in curve}, is_final=runs is None)


def measure(
    project: Project, player: Player, nights: Sequence[int], seed: int = DEFAULT_SEED, progress: Progress | None = None
) -> Measurement:
    """The final figures. A night's are the same whichever others are asked for."""
    return _measure(project, player, nights, seed, progress or Progress())


def provisional(
    project: Project,
    player: Player,
    nights: Sequence[int],
    earlier: Measurement | None = None,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
) -> Measurement:
    """Quick figures. A planner replays the defences of an `earlier` measurement on this seed, where they still fit."""
    progress = progress or Progress()
    if player.skill is None:
        return _measure(project, player, nights, seed, progress, (_FIRST_RUNS, _FIRST_PROBED_RUNS))
    is_planned = Runs(project, player, max(nights), default_runs(player), seed).is_planned
    defences = earlier.batch.defences if earlier else None
    if is_planned:
        return _measure(project, player, nights, seed, progress, (_REPLAYED_RUNS, PLANS))
    if defences and defences.fit(project, player, max(nights)):
        return _measure(project, player, nights, seed, progress, (_REPLAYED_RUNS, PLANS), defences)
    return _measure(project, player, nights, seed, progress, (_FIRST_PLANS, _FIRST_PLANS))


def stages(
    project: Project,
    player: Player,
    nights: Sequence[int],
    earlier: Measurement | None = None,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
) -> Iterator[Measurement]:
    yield provisional(project, player, nights, earlier, seed, progress)
    yield measure(project, player, nights, seed, progress)
