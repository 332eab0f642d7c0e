"""Targets that the design misses."""

from dataclasses import replace

from spawnwright.analysis.problems.problem import Problem, warning
from spawnwright.analysis.targets import Verdict, judge_targets
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.model.references import is_in_level
from spawnwright.model.targets import HeadroomTarget, NightTarget
from spawnwright.model.text import spans_text

_MOST_BANDS_LISTED = 5


def missed_targets(project: Project, verdicts: list[Verdict]) -> list[Problem]:
    """A warning for each missed target. A drawn curve has a band for every night, and gets one."""
    missed = {index: verdict for index, verdict in enumerate(verdicts) if not verdict.met}
    curves: dict[str, dict[int, int]] = {}
    for index, verdict in missed.items():
        if isinstance(verdict.target, HeadroomTarget):
            curves.setdefault(verdict.target.player, {})[index] = verdict.target.night
    messages = {index: verdict.text for index, verdict in missed.items()}
    for nights in curves.values():
        if len(nights) > _MOST_BANDS_LISTED:
            first, *others = nights
            also = spans_text(sorted({nights[index] for index in others}))
            messages[first] += f" The targets of nights {also} are missed too."
            for index in others:
                del messages[index]
    problems = []
    for index, message in messages.items():
        problem = warning(project, "target-missed", ("targets", index), message)
        problems.append(replace(problem, level=project.level.id) if is_in_level(project, problem.place) else problem)
    return problems


def find_missed_targets(project: Project, progress: Progress, *, with_shared: bool) -> list[Problem]:
    own = project.targets if with_shared else tuple(each for each in project.targets if isinstance(each, NightTarget))
    if own != project.targets:  # the level's come first in a view of a game, so they keep their numbers
        project = project.changed(targets=own)
    return missed_targets(project, judge_targets(project, progress=progress))
