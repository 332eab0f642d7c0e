"""Tuning for win rates: all of a night's knobs turn together, by the least share of their limits that will do."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from spawnwright.analysis.siege.batch import NightFigures, simulate
from spawnwright.analysis.targets import SEARCH_SEED, has_ceiling, has_floor, judge_targets, shortfall, subject_text
from spawnwright.analysis.tuning.knobs import Draft, Efforts, Knob
from spawnwright.analysis.tuning.rehearsal import PLANNINGS, Rehearsal
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import NightTarget, WinRateTarget

_QUICK_RUNS = (60, 300)
_CAREFUL_RUNS = 2000
_RUNGS = 128
_HEAD_STARTS = (0.05, 0.15)
# Nearly three standard errors of the careful runs, so that the result holds on other seeds.
_MARGIN = 0.03
_NEAR_THE_EDGE = 0.1
"""In a wide band, a rate further in than this has come from a larger change than was needed."""


class _Landing(Enum):
    SHORT = auto()
    NEAR = auto()
    DEEP = auto()
    """In the band, where a smaller change might do."""
    PAST = auto()


def _missed(project: Project, targets: list[NightTarget], progress: Progress) -> list[NightTarget]:
    """As `check` would find."""
    verdicts = judge_targets(project.changed(targets=tuple(targets)), progress=progress)
    return [target for target, verdict in zip(targets, verdicts, strict=True) if not verdict.met]


@dataclass(frozen=True)
class _Search:
    draft: Draft
    target: WinRateTarget
    rehearsal: Rehearsal
    progress: Progress

    def listed(self) -> float:
        """The win rate on the runs that `check` plays."""
        rates = self.rehearsal.win_rates(self.draft.project, [self.target], self.progress)
        return rates[self.target.player, self.target.night]

    def play(self, runs: int, seed: int) -> NightFigures:
        project = self.draft.project
        player = find_player(project, self.target.player)
        batch = simulate(project, player, last_night=self.target.night, runs=runs, seed=seed, progress=self.progress)
        return batch.nights[-1]

    def _landing_of(self, rate: float, harder: bool) -> _Landing:
        target = self.target
        margin = min(_MARGIN, 0.3 * (target.max - target.min))
        low = target.min + margin * has_floor(target)
        high = target.max - margin * has_ceiling(target)
        depth = high - rate if harder else rate - low
        if depth < 0:
            return _Landing.SHORT
        if not low <= rate <= high:
            return _Landing.PAST
        return _Landing.NEAR if depth <= _NEAR_THE_EDGE and 0 < rate < 1 else _Landing.DEEP

    def _landing(self, efforts: Efforts, harder: bool) -> _Landing:
        """Few runs settle a setting that is far off. A close one gets many, and those of `check` too."""
        self.draft.turn(self.target.night, efforts)
        try:
            if self.rehearsal.replays(self.target.player):
                return self._landing_of(self.listed(), harder)
            for runs in _QUICK_RUNS:
                ends = {self._landing_of(end, harder) for end in self.play(runs, SEARCH_SEED).interval}
                if len(ends) == 1 and _Landing.NEAR not in ends:
                    return ends.pop()
            rate = self.play(_CAREFUL_RUNS, SEARCH_SEED).win_rate
            if self._landing_of(rate, harder) in (_Landing.NEAR, _Landing.DEEP):
                checked = self.listed()
                rate = checked if shortfall(self.target, checked) else rate
        except DesignError:  # stretched past the longest night
            return _Landing.PAST
        return self._landing_of(rate, harder)

    def solutions(self, start: Efforts, free: list[Knob], harder: bool) -> Iterator[Efforts]:
        """Settings in the band, found by turning the free knobs from `start` towards their limits."""
        limit = 1 if harder else -1

        def efforts_at(rung: int) -> Efforts:
            return dict(start) | {knob: start[knob] + (limit - start[knob]) * rung / _RUNGS for knob in free}

        short = 0
        beyond = _RUNGS
        landing_beyond = self._landing(efforts_at(beyond), harder)
        if landing_beyond is _Landing.SHORT:
            return
        while beyond - short > 1:
            middle = (short + beyond) // 2
            landing = self._landing(efforts_at(middle), harder)
            if landing is _Landing.SHORT:
                short = middle
                continue
            beyond = middle
            landing_beyond = landing
            if landing is _Landing.NEAR:
                break
        if landing_beyond is not _Landing.PAST:
            yield efforts_at(beyond)
        elif finer := free[1:]:
            # The rate jumps over the band. Hold the coarsest knob on either side of the jump, and use the rest.
            yield from self.solutions(efforts_at(short), finer, harder)
            yield from self.solutions(efforts_at(beyond), finer, not harder)


def _attempts(start: dict[Knob, float], harder: bool) -> Iterator[tuple[Efforts, list[Knob]]]:
    """Where to start, and which knobs to turn. Rates are ragged, so another mix may land where one jumps over."""
    yield start, list(start)
    if len(start) == 1:
        return
    limit = 1 if harder else -1
    finest = list(start)[-1]
    for lead in _HEAD_STARTS:
        yield start | {finest: start[finest] + lead * (limit - start[finest])}, list(start)
    for knob in start:
        yield start, [knob]


def _search_once(search: _Search, kept: list[NightTarget]) -> str:
    """Leaves the night as it was unless the target is met. Returns the subject of a kept target that is in the way."""
    draft = search.draft
    target = search.target
    start = draft.efforts(target.night)
    harder = search.listed() > target.max
    in_the_way = ""
    for mix, free in _attempts(start, harder):
        for efforts in search.solutions(mix, free, harder):
            draft.turn(target.night, efforts)
            broken = search.rehearsal.missed(draft.project, kept, search.progress)
            if not broken:
                return ""
            in_the_way = subject_text(broken[0])
    draft.turn(target.night, start)
    return in_the_way


def _tune_for(draft: Draft, target: WinRateTarget, kept: list[NightTarget], progress: Progress) -> str:
    """Planners answer a change with new plans, so the search is repeated on those."""
    in_the_way = ""
    for _ in range(PLANNINGS):
        search = _Search(draft, target, Rehearsal(draft.project, [target, *kept], progress), progress)
        if not shortfall(target, search.listed()):
            break
        start = draft.efforts(target.night)
        in_the_way = _search_once(search, kept)
        if not search.rehearsal.has_planners or draft.efforts(target.night) == start:
            break
    return in_the_way


def tune_win_rates(
    draft: Draft, targets: list[WinRateTarget], others: list[NightTarget], progress: Progress
) -> dict[str, str]:
    """Night by night, since each leaves its gold to the next. Those of `others` that are met stay so.

    Returns, by the subject of a target, the subject of one that stood in its way.
    """
    obstacles = {}
    ordered = sorted(targets, key=lambda each: each.night)
    for index, target in enumerate(ordered):
        part = progress.part(index / len(ordered), index / len(ordered), f"Tuning '{subject_text(target)}'")
        try:
            if not draft.efforts(target.night) or not _missed(draft.project, [target], part):
                continue
            affected = [each for each in [*targets, *others] if each.night >= target.night and each is not target]
            missed = _missed(draft.project, affected, part)
            kept = [each for each in affected if each not in missed]
            obstacles[subject_text(target)] = _tune_for(draft, target, kept, part)
        except DesignError:  # new weights have drawn an enemy that cannot be played; the verdict will say so
            continue
    return obstacles
