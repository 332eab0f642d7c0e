"""The one policy by which a player's nights are measured. Every page and command shows its figures.

A final figure depends on the project, the player and the seed alone. While it is on its way there are provisional ones.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from spawnwright.analysis.siege.batch import DEFAULT_SEED, Batch, NightFigures, default_runs, simulate
from spawnwright.analysis.siege.headroom import Headroom, headroom_curve, replay
from spawnwright.analysis.siege.makeup import night_makeup
from spawnwright.analysis.siege.playing import Defences, Runs
from spawnwright.engine.nights.schedule import require_night, require_room
from spawnwright.engine.progress import Progress
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player

MOST_NIGHTS = 100
MOST_ENEMIES = 10_000
"""A campaign is measured unasked as far as it stays within both."""
FEWEST_SAMPLES = 6
"""The fewest whose range is a 95% interval of the median."""
_FIRST_PLANS = 2
_FIRST_RUNS = 40
_NOT_PLAYED = {"name", "notes", "targets", "tuning", "imports", "danger", "nights", "towers"}
_NOT_PLAYED_OF_A_NIGHT = {"name", "notes", "locked", "plan"}


@dataclass(frozen=True)
class Measurement:
    batch: Batch
    """From night 1 to the last that was asked for."""
    headroom: dict[int, Headroom]
    """By number, of the nights that were asked for."""
    is_final: bool

    def night(self, number: int) -> NightFigures:
        return self.batch.nights[number - 1]


class Reach(NamedTuple):
    """How far a campaign is measured."""

    last_night: int
    fault: str = ""
    """Why the night after cannot be played, if that is what stops it."""
    is_cut_short: bool = False
    """Whether it could be measured further on request."""

    @property
    def nights(self) -> range:
        return range(1, self.last_night + 1)

    @property
    def note(self) -> str:
        if self.is_cut_short:
            return f"The campaign is long, so it was measured only up to night {self.last_night:,}."
        if self.fault and self.last_night:
            return f"It was played only up to night {self.last_night:,}. {self.fault}"
        return self.fault


def reach_of(project: Project, progress: Progress | None = None, *, to_the_end: bool = False) -> Reach:
    """The nights that are measured when nobody has named any."""
    heads = 0
    for number in range(1, project.night_count + 1):
        if progress:
            progress.check()
        night = night_makeup(project, number)
        if night.trouble:
            return Reach(number - 1, night.trouble)
        heads += night.heads
        try:
            require_room(heads, number)
        except DesignError as error:
            return Reach(number - 1, str(error))
        if not to_the_end and number > 1 and (number > MOST_NIGHTS or heads > MOST_ENEMIES):
            return Reach(number - 1, is_cut_short=True)
    return Reach(project.night_count)


def what_is_played(project: Project) -> list[object]:
    """Drawing targets, and naming or locking nights, leave the figures standing."""
    nights = map(project.night, range(1, project.night_count + 1))
    return [
        project.level.id,  # which seeds its draws
        project.mode.stats,
        project.mode.count,
        project.towers_here,
        *(getattr(project, name) for name in Project.model_fields if name not in _NOT_PLAYED),
        *([value for name, value in vars(night).items() if name not in _NOT_PLAYED_OF_A_NIGHT] for night in nights),
    ]


# Pages, targets and Problems ask for the same figures one after another.
_finals: deque[tuple[list[object], Measurement]] = deque(maxlen=9)


def _key(project: Project, player: Player, seed: int) -> list[object]:
    return [player, seed, *what_is_played(project)]


def _recall(key: list[object], nights: Sequence[int]) -> Measurement | None:
    for known, found in tuple(_finals):
        if known == key and all(number in found.headroom for number in nights):
            headroom = {number: found.headroom[number] for number in sorted(nights)}
            return replace(found, batch=found.batch.up_to(max(nights)), headroom=headroom)
    return None


def _measure(
    project: Project,
    player: Player,
    nights: Sequence[int],
    seed: int,
    progress: Progress | None,
    *,
    played: int | None = None,
    probed: int | None = None,
) -> Measurement:
    """So many runs are `played` for the win rates, and `probed` for the headroom."""
    progress = progress or Progress()
    batch = simulate(project, player, last_night=max(nights), runs=played, seed=seed, progress=progress.part(0, 0.8))
    curve = headroom_curve(project, player, nights=nights, runs=probed, seed=seed, progress=progress.part(0.8, 1))
    return Measurement(batch, {night.number: night for night in curve}, is_final=not probed)


def measure(
    project: Project,
    player: Player,
    nights: Sequence[int],
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
    *,
    runs: int | None = None,
) -> Measurement:
    """The final figures. A night's are the same whichever others are asked for.

    `runs` is for a designer who has typed a number of runs for the win rates.
    """
    require_night(project, max(nights))
    if runs:
        return _measure(project, player, nights, seed, progress, played=runs)
    key = _key(project, player, seed)
    found = _recall(key, nights)
    if found is None:
        found = _measure(project, player, nights, seed, progress)
        _finals.append((key, found))
    return found


def measure_wins(
    project: Project, player: Player, last_night: int, seed: int = DEFAULT_SEED, progress: Progress | None = None
) -> Measurement:
    """The final figures without headroom, for which many more runs may be needed."""
    require_night(project, last_night)
    known = _recall(_key(project, player, seed), [last_night])
    batch = known.batch if known else simulate(project, player, last_night=last_night, seed=seed, progress=progress)
    return Measurement(batch, {}, is_final=True)


def provisional(
    project: Project,
    player: Player,
    nights: Sequence[int],
    defences: Defences | None = None,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
) -> Measurement:
    """Quick figures, unless the final ones are known. A planner replays its earlier `defences`, if they still fit."""
    if known := _recall(_key(project, player, seed), nights):
        return known
    if player.skill is None:
        return _measure(project, player, nights, seed, progress, played=_FIRST_RUNS, probed=FEWEST_SAMPLES)
    is_planned = Runs(project, player, max(nights), default_runs(player), seed).is_planned
    has_built = defences is not None and any(map(len, defences.by_seed.values()))
    if is_planned or (defences and has_built and defences.fit(project, player, max(nights))):
        batch, curve = replay(project, player, nights, seed, None if is_planned else defences, progress or Progress())
        return Measurement(batch, {night.number: night for night in curve}, is_final=False)
    return _measure(project, player, nights, seed, progress, played=_FIRST_PLANS, probed=_FIRST_PLANS)
