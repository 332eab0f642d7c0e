"""What an edit does to each night: the campaign played before and after it, on the same seeds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from spawnwright.analysis.differences import earlier_indices
from spawnwright.analysis.siege.batch import DEFAULT_RUNS, NightFigures, simulate
from spawnwright.analysis.siege.headroom import Headroom, headroom_curve
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

_FIRST_RUNS = 20
_FINER_RUNS = (200, DEFAULT_RUNS)
_HORIZONS = (10, 30, 100, 300)
_MOST_NIGHTS_PLAYED = 20_000
_FIRST_HEADROOM_RUNS = 12
_MOST_FINE_HEADROOMS = 100
_SMALLEST_CHANGE = 0.005


class Extent(NamedTuple):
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


class HeadroomLook(NamedTuple):
    nights: Sequence[int]
    runs: int | None
    """None for as many as each night needs."""


@dataclass(frozen=True)
class HeadroomEffect:
    player: str
    now: Headroom
    before: Headroom | None
    """Of the same night, wherever it stood; None if it was not there or could not be played."""

    @property
    def changed(self) -> bool:
        return self.before is not None and abs(self.now.value / self.before.value - 1) > _SMALLEST_CHANGE


def headroom_looks(nights: Sequence[int]) -> list[HeadroomLook]:
    """Rough ones first, each for the nights after the last. Only a short campaign gets a fine one."""
    ends = [0, *(end for end in _HORIZONS if end < len(nights)), len(nights)]
    rough = [HeadroomLook(nights[start:end], _FIRST_HEADROOM_RUNS) for start, end in pairwise(ends)]
    return [*rough, HeadroomLook(nights, None)] if len(nights) <= _MOST_FINE_HEADROOMS else rough


def looks(night_count: int) -> list[Extent]:
    """Quick ones first, each further or finer than the last. A long campaign gets fewer runs."""
    further = [Extent(last, _FIRST_RUNS) for last in _HORIZONS if last < night_count]
    finer = [Extent(night_count, runs) for runs in _FINER_RUNS if runs * night_count <= _MOST_NIGHTS_PLAYED]
    return [*further, Extent(night_count, _FIRST_RUNS), *finer]


def earlier_players(before: Project, now: Project) -> dict[str, Player]:
    """By present id, each player as they were before, perhaps under another name."""
    if bool(before.players) != bool(now.players):  # the princess alone is nobody's earlier self
        return {}
    old_ids = [player.id for player in players_of(before)]
    new_ids = [player.id for player in players_of(now)]
    return {new_ids[new]: players_of(before)[old] for new, old in earlier_indices(old_ids, new_ids).items()}


def earlier_nights(before: Project, now: Project) -> dict[int, int]:
    """By present number, the number that each night had. One that is all the campaign's is known by that alone."""
    written = earlier_indices(before.nights, now.nights)
    numbers = {new + 1: old + 1 for new, old in written.items()}
    last_written = len(now.nights)
    if before.night_count == now.night_count:
        last_written = min(last_written, len(before.nights))
    unwritten = range(last_written + 1, min(before.night_count, now.night_count) + 1)
    return numbers | {number: number for number in unwritten}


def headroom_effect(
    now: Project, before: Project | None, player: Player, look: HeadroomLook, seed: int, progress: Progress
) -> list[HeadroomEffect]:
    def measure(project: Project, who: Player, nights: Sequence[int]) -> list[Headroom]:
        return headroom_curve(project, who, nights=nights, runs=look.runs, seed=seed, progress=progress)

    present = measure(now, player, look.nights)
    past: dict[int, Headroom] = {}
    if before and (earlier := earlier_players(before, now).get(player.id)):
        moves = {new: old for new, old in earlier_nights(before, now).items() if new in look.nights}
        with suppress(DesignError):
            found = {night.number: night for night in measure(before, earlier, list(moves.values()))}
            past = {new: found[old] for new, old in moves.items()}
    return [HeadroomEffect(player.id, night, past.get(night.number)) for night in present]


def edit_effect(
    now: Project, before: Project | None, player: Player, look: Extent, progress: Progress | None = None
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
