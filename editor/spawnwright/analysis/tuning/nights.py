"""Tuning nights: a coarse search up each knob's ladder, then a careful look at the cheapest rungs."""

from bisect import bisect_left
from dataclasses import dataclass

from spawnwright.analysis.batch import DEFAULT_RUNS, DEFAULT_SEED
from spawnwright.analysis.targets import judge_targets, subject_text, win_rates
from spawnwright.analysis.tuning.knobs import Rung, ladders
from spawnwright.engine.progress import Progress
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import WinRateTarget

_SEARCH_SEED = DEFAULT_SEED + 1
_COARSE_RUNS, _CAREFUL_RUNS = 200, 2000
_MOST_KNOBS_AT_ONCE = 3
_MOST_LOOKS = 5
# About three standard errors of the careful runs, so that the result holds on other seeds.
_MARGIN = 0.03


def _missed(project: Project, targets: list[WinRateTarget], progress: Progress) -> list[WinRateTarget]:
    """As `check` would find."""
    verdicts = judge_targets(project.changed(targets=tuple(targets)), progress=progress)
    return [target for target, verdict in zip(targets, verdicts, strict=True) if not verdict.met]


@dataclass(frozen=True)
class _Search:
    target: WinRateTarget
    kept: list[WinRateTarget]
    """The targets that are met, and must stay so."""
    harder: bool
    progress: Progress

    def offset(self, project: Project, runs: int) -> float:
        """Below 0 while the change falls short of the band's safe middle, above 0 past it, 0 within it."""
        target = self.target
        try:
            rate = win_rates(project, [target], runs, _SEARCH_SEED, self.progress)[target.player, target.night]
        except DesignError:  # stretched past the longest night
            return 1.0
        margin = min(_MARGIN, 0.3 * (target.max - target.min))
        low, high = target.min + margin * (target.min > 0), target.max - margin * (target.max < 1)
        beyond = min(rate - low, 0.0) + max(rate - high, 0.0)
        return -beyond if self.harder else beyond

    def first_reaching(self, project: Project, ladder: list[Rung]) -> int:
        """The first rung that seems to get there; the ladder's length if none does."""

        def reaches(rung: Rung) -> bool:
            return self.offset(rung.applied(project), _COARSE_RUNS) >= 0

        return bisect_left(ladder, True, hi=len(ladder) - 1, key=reaches) if reaches(ladder[-1]) else len(ladder)

    def settle(self, project: Project, ladder: list[Rung], rung: int) -> tuple[Project, float] | None:
        """A rung near this one that is in the band, or else the last that falls short, with its offset."""
        short, low, high = None, 0, len(ladder)
        for look in range(_MOST_LOOKS):
            tuned = ladder[rung].applied(project)
            offset = self.offset(tuned, _CAREFUL_RUNS)
            if offset <= 0:
                short, low = (tuned, offset), rung + 1
            else:
                high = rung
            if offset == 0 or low >= high:
                break
            rung = max(low, min(high - 1, rung + 2**look * (1 if offset < 0 else -1)))
        return short

    def run(self, project: Project, knobs_left: int = _MOST_KNOBS_AT_ONCE) -> Project | None:
        found = [
            (ladder, self.first_reaching(project, ladder))
            for ladder in ladders(project, self.target.night, harder=self.harder)
        ]
        reaching = sorted(
            ((ladder, at) for ladder, at in found if at < len(ladder)), key=lambda each: each[0][each[1]].cost
        )
        nearly: list[tuple[Project, float]] = []
        for ladder, rung in reaching[:4] or [(ladder, len(ladder) - 1) for ladder, _ in found[:3]]:
            settled = self.settle(project, ladder, rung)
            if settled and not _missed(settled[0], self.kept + [self.target] * (settled[1] == 0), self.progress):
                if settled[1] == 0:
                    return settled[0]
                nearly.append(settled)
        # No one knob lands in the band, so go as far as the best takes it and carry on with another.
        return self.run(max(nearly, key=lambda each: each[1])[0], knobs_left - 1) if nearly and knobs_left > 1 else None


def tune_nights(project: Project, targets: list[WinRateTarget], progress: Progress) -> Project:
    """Night by night, since each leaves its gold to the next."""
    for index, target in enumerate(ordered := sorted(targets, key=lambda each: each.night)):
        part = progress.part(index / len(ordered), index / len(ordered), f"Tuning '{subject_text(target)}'")
        missed = _missed(project, targets, part)
        if target in missed:
            try:
                rate = win_rates(project, [target], DEFAULT_RUNS, DEFAULT_SEED, part)[target.player, target.night]
            except DesignError:  # new weights have drawn an enemy that cannot be played; the verdict will say so
                continue
            kept = [each for each in targets if each not in missed and each.night >= target.night]
            project = _Search(target, kept, rate > target.max, part).run(project) or project
    return project
