"""Targets that the design misses."""

from spawnwright.analysis.batch import wilson_interval
from spawnwright.analysis.problems.problem import Problem, warning
from spawnwright.analysis.targets import Verdict, judge_targets
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.model.targets import Target, WinRateTarget

_EARLY_RUNS = (100, 300)
_SURE = 3.0
"""In standard errors."""


def _missed(project: Project, index: int, verdict: Verdict) -> Problem:
    return warning(project, "target-missed", ("targets", index), verdict.text)


def missed_targets(project: Project, verdicts: list[Verdict]) -> list[Problem]:
    return [_missed(project, index, verdict) for index, verdict in enumerate(verdicts) if not verdict.met]


def _is_clearly_met(verdict: Verdict, runs: int) -> bool:
    if verdict.value is None:
        return False
    low, high = wilson_interval(round(verdict.value * runs), runs, _SURE)
    return verdict.target.min <= low and high <= verdict.target.max


def find_missed_targets(project: Project, progress: Progress) -> list[Problem]:
    """A win rate that is clearly inside its band after a few runs is played no further."""
    in_doubt: dict[int, Target] = dict(enumerate(project.targets))
    for runs in _EARLY_RUNS:
        rates = {index: target for index, target in in_doubt.items() if isinstance(target, WinRateTarget)}
        if not rates:
            break
        verdicts = judge_targets(
            project.changed(targets=tuple(rates.values())), runs=runs, progress=progress.part(0, 0)
        )
        for index, verdict in zip(rates, verdicts, strict=True):
            if _is_clearly_met(verdict, runs):
                del in_doubt[index]
    verdicts = judge_targets(project.changed(targets=tuple(in_doubt.values())), progress=progress)
    return [_missed(project, index, each) for index, each in zip(in_doubt, verdicts, strict=True) if not each.met]
