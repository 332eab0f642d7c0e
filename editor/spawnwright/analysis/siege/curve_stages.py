"""A player's figures for the whole campaign, in stages from rough to fine."""

from dataclasses import dataclass
from typing import NamedTuple

from spawnwright.analysis.siege.batch import DEFAULT_RUNS, NightFigures, simulate, wilson_interval
from spawnwright.analysis.siege.headroom import HEADROOM_RUNS, Headroom, headroom_curve
from spawnwright.analysis.siege.makeup import Makeup
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

ROUGH_RUNS = 6
"""The fewest whose range is a 95% interval of the median."""
_FIRST_STRETCHES = (30, 100, 300)
_ENEMIES_IN_A_BATCH = 1_000_000
_NOT_PLAYED = {"name", "notes", "targets", "tuning", "nights"}


@dataclass(frozen=True)
class Curve:
    """One player's figures, from night 1 as far as they have been played."""

    headroom: list[Headroom]
    nights: list[NightFigures]
    finish_rate: float
    runs: int
    """Those behind `nights` and `finish_rate`."""

    @property
    def is_rough(self) -> bool:
        return self.runs <= ROUGH_RUNS

    @property
    def finish_interval(self) -> tuple[float, float]:
        return wilson_interval(round(self.finish_rate * self.runs), self.runs)


class Stage(NamedTuple):
    player: Player
    last_night: int
    headroom_runs: int | None
    batch_runs: int


def stages(players: list[Player], makeup: Makeup) -> list[Stage]:
    last = makeup.playable
    if not last:
        return []
    stretches = [*(stretch for stretch in _FIRST_STRETCHES if 2 * stretch <= last), last]
    heads = sum(night.heads for night in makeup.nights[:last])
    runs = max(HEADROOM_RUNS, min(DEFAULT_RUNS, _ENEMIES_IN_A_BATCH // max(heads, 10 * last)))
    rough = [Stage(player, stretch, ROUGH_RUNS, ROUGH_RUNS) for stretch in stretches for player in players]
    # The last stage's first runs are those of the one before, and are remembered.
    fair = [Stage(player, last, HEADROOM_RUNS, HEADROOM_RUNS) for player in players]
    return rough + fair + [Stage(player, last, None, runs) for player in players]


def measure(project: Project, stage: Stage, progress: Progress) -> Curve:
    numbers = range(1, stage.last_night + 1)
    headroom = headroom_curve(project, stage.player, nights=numbers, runs=stage.headroom_runs, progress=progress)
    batch = simulate(project, stage.player, last_night=stage.last_night, runs=stage.batch_runs, progress=progress)
    return Curve(headroom, batch.nights, batch.finish_rate, stage.batch_runs)


def what_is_played(project: Project) -> list[object]:
    """Drawing targets, and naming or locking nights, leave the figures standing."""
    nights = map(project.night, range(1, project.night_count + 1))
    return [
        *(getattr(project, name) for name in Project.model_fields if name not in _NOT_PLAYED),
        *((night.groups, night.bonus, night.hp_factor, night.skip_rules) for night in nights),
    ]
