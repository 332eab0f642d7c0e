"""Targets that the design misses."""

from spawnwright.analysis.problems.problem import Problem, warning
from spawnwright.analysis.siege.batch import wilson_interval
from spawnwright.analysis.targets import Verdict, judge_targets
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, Target, WinRateTarget
from spawnwright.model.text import spans_text

_MOST_BANDS_LISTED = 5
_EARLY_RUNS = (100, 300)
_SURE = 3.0
"""In standard errors."""


def _missed(project: Project, verdicts: dict[int, Verdict]) -> list[Problem]:
    """A warning for each missed target, by its index. A drawn curve has a band for every night, and gets one."""
    missed = {index: verdict for index, verdict in verdicts.items() if not verdict.met}
    curves: dict[str, dict[int, int]] = {}
    for index, verdict in missed.items():
        if isinstance(verdict.target, HeadroomTarget):
            curves.setdefault(verdict.target.player, {})[index] = verdict.target.night
    messages = {index: verdict.text for index, verdict in missed.items()}
    for nights in curves.values():
        if len(nights) > _MOST_BANDS_LISTED:
            first, *others = nights
            also = spans_text(sorted({nights[index] for index in others}))
            messages[first] += f" The bands of nights {also} are missed too."
            for index in others:
                del messages[index]
    return [warning(project, "target-missed", ("targets", index), message) for index, message in messages.items()]


def missed_targets(project: Project, verdicts: list[Verdict]) -> list[Problem]:
    return _missed(project, dict(enumerate(verdicts)))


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
    return _missed(project, dict(zip(in_doubt, verdicts, strict=True)))
