"""What a change does to each player's nights, played on the same seeds within a budget."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from spawnwright.analysis.siege.batch import DEFAULT_RUNS, DEFAULT_SEED, simulate
from spawnwright.analysis.siege.headroom import headroom_curve, headroom_text
from spawnwright.analysis.siege.playing import digest
from spawnwright.analysis.teamwork.effect import Effect, Effects
from spawnwright.analysis.teamwork.night_matching import night_origins
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import Siege, prepare
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege import Player
from spawnwright.model.text import percent_text

ENEMIES = 600_000
"""The most that the win rates of one version play, over all players."""
MOST_NIGHTS = 100
_FEWEST_RUNS = 50
_FEWEST_HEADROOM_RUNS = 12
_RUNS_PER_HEADROOM_RUN = 20
_SMALLEST_HEADROOM_MOVE = 0.02


class Entrant(NamedTuple):
    """A player in one version."""

    project: Project
    player: Player

    def prepared(self, progress: Progress) -> Siege:
        return prepare(self.project, self.player, min(MOST_NIGHTS, self.project.night_count))


class Reach(NamedTuple):
    """How far and how often a player was played."""

    last_night: int
    runs: int

    @property
    def headroom_runs(self) -> int | None:
        """None for as many as each night needs, which only a small campaign can afford."""
        if self.runs == DEFAULT_RUNS:
            return None
        return max(_FEWEST_HEADROOM_RUNS, self.runs // _RUNS_PER_HEADROOM_RUN)


class _Figures(NamedTuple):
    win_rates: list[float]
    headrooms: list[float]


def _affordable(sieges: list[Siege], enemies: int) -> Reach:
    totals = [np.cumsum(siege.setup.nights["heads"]) for siege in sieges]
    too_many = [np.flatnonzero(total * _FEWEST_RUNS > enemies) for total in totals]
    last_night = max(1, min((int(nights[0]) for nights in too_many if len(nights)), default=MOST_NIGHTS))
    heads = max(int(total[:last_night][-1]) for total in totals)
    runs = enemies // max(1, heads) // _FEWEST_RUNS * _FEWEST_RUNS
    return Reach(last_night, max(_FEWEST_RUNS, min(DEFAULT_RUNS, runs)))


def _measure(entrant: Entrant, reach: Reach, progress: Progress) -> _Figures:
    project, player = entrant
    last_night = min(reach.last_night, project.night_count)
    batch = simulate(project, player, last_night=last_night, runs=reach.runs, progress=progress.part(0, 0.5))
    runs = reach.headroom_runs
    curve = headroom_curve(project, player, nights=range(1, last_night + 1), runs=runs, progress=progress.part(0.5, 1))
    return _Figures([night.win_rate for night in batch.nights], [night.value for night in curve])


def _effect(
    kind: Literal["win_rate", "headroom"], where: str, index: int, before: float | None, after: float
) -> Effect:
    text: Callable[[float], str] = percent_text if kind == "win_rate" else headroom_text
    return Effect(kind, where, ("nights", index), before, after, "—" if before is None else text(before), text(after))


def _add_nights(effects: Effects, old: Entrant, new: Entrant, before: _Figures, after: _Figures) -> None:
    sources = night_origins(old.project, new.project)
    for index, (rate, headroom) in enumerate(zip(after.win_rates, after.headrooms, strict=True)):
        source = sources.get(index)
        if source is not None and source >= len(before.win_rates):
            continue
        night = f"night {index + 1}" + ("" if source is None or source == index else f" (was {source + 1})")
        old_rate = None if source is None else before.win_rates[source]
        old_headroom = None if source is None else before.headrooms[source]
        if rate != old_rate:
            effects.found.append(_effect("win_rate", f"{new.player.id} wins {night}", index, old_rate, rate))
        if old_headroom is None or abs(headroom / old_headroom - 1) > _SMALLEST_HEADROOM_MOVE:
            where = f"headroom of {new.player.id} on {night}"
            effects.found.append(_effect("headroom", where, index, old_headroom, headroom))


def add_siege(effects: Effects, old: Entrant, new: Entrant, enemies: int, progress: Progress) -> Reach | None:
    """None if the player meets the same siege in both versions, which is then not played."""
    sieges = []
    for version, entrant in (("older", old), ("newer", new)):
        try:
            sieges.append(entrant.prepared(progress.part(0, 0)))
        except DesignError as error:
            effects.notes.append(f"{entrant.player.id} cannot play the {version} version. {error}")
            return Reach(MOST_NIGHTS, _FEWEST_RUNS)
    reach = _affordable(sieges, enemies)
    nights = max(old.project.night_count, new.project.night_count)
    if nights > reach.last_night:
        effects.notes.append(f"Nights after {reach.last_night} were not compared for {new.player.id}.")
    if len({digest(siege.setup) for siege in sieges}) == 1:
        return None
    before = _measure(old, reach, progress.part(0, 0.5))
    after = _measure(new, reach, progress.part(0.5, 1))
    _add_nights(effects, old, new, before, after)
    rough = f" ({reach.headroom_runs} for headroom)" if reach.headroom_runs else ""
    effects.notes.append(f"Simulated player {new.player.id}: {reach.runs:,} runs{rough} each, seed {DEFAULT_SEED}.")
    return reach
