"""What an edit does to each night: the campaign played before and after it, on the same seeds."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from spawnwright.analysis.batch import DEFAULT_RUNS, NightFigures, simulate
from spawnwright.analysis.differences import earlier_indices
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.setup import players_of
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

_FIRST_RUNS = 20
_FINER_RUNS = (200, DEFAULT_RUNS)
_HORIZONS = (10, 30, 100, 300)
_MOST_NIGHTS_PLAYED = 20_000


class Look(NamedTuple):
    """How far into the campaign to play, and how often."""

    last_night: int
    runs: int


@dataclass(frozen=True)
class NightEffect:
    now: NightFigures
    before: NightFigures | None
    """The night of the same number; None if it could not be played before the edit."""

    @property
    def changed(self) -> bool:
        if self.before is None:
            return False
        return self.now.win_rate != self.before.win_rate or self.now.mean_hearts_lost != self.before.mean_hearts_lost


def looks(night_count: int) -> list[Look]:
    """Quick ones first, each further or finer than the last. A long campaign gets fewer runs."""
    further = [Look(last, _FIRST_RUNS) for last in _HORIZONS if last < night_count]
    finer = [Look(night_count, runs) for runs in _FINER_RUNS if runs * night_count <= _MOST_NIGHTS_PLAYED]
    return [*further, Look(night_count, _FIRST_RUNS), *finer]


def earlier_players(before: Project, now: Project) -> dict[str, Player]:
    """By present id, each player as they were before, perhaps under another name."""
    if bool(before.players) != bool(now.players):  # the princess alone is nobody's earlier self
        return {}
    old_ids = [player.id for player in players_of(before)]
    new_ids = [player.id for player in players_of(now)]
    return {new_ids[new]: players_of(before)[old] for new, old in earlier_indices(old_ids, new_ids).items()}


def edit_effect(
    now: Project, before: Project | None, player: Player, look: Look, progress: Progress | None = None
) -> list[NightEffect]:
    def play(project: Project, who: Player) -> list[NightFigures]:
        last_night = min(look.last_night, project.night_count)
        return simulate(project, who, last_night=last_night, runs=look.runs, progress=progress).nights

    present = play(now, player)
    past: dict[int, NightFigures] = {}
    if before and (earlier := earlier_players(before, now).get(player.id)):
        with suppress(DesignError):
            past = {night.number: night for night in play(before, earlier)}
    return [NightEffect(night, past.get(night.number)) for night in present]
