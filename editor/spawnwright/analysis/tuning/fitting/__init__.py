"""Fit: changes to a level's nights that meet its targets, and that a designer would have made.

`search` goes through the nights with a `rehearsal` for each player. It has `one_night` tune a night, or the writer
write it. The result is confirmed on the plans that every page shows, which the search never plays.
"""

from collections.abc import Collection
from dataclasses import replace

from spawnwright.analysis.targets import judge_targets
from spawnwright.analysis.tuning.contradictions import overruled
from spawnwright.analysis.tuning.fitting.keeping import keep, keep_at_a_glance
from spawnwright.analysis.tuning.fitting.night_changes import night_changes
from spawnwright.analysis.tuning.fitting.obstacles import obstacle, why_unwritten
from spawnwright.analysis.tuning.fitting.search import Care, Search, night_of, player_of
from spawnwright.analysis.tuning.fitting.trials import luck_between
from spawnwright.analysis.tuning.proposal import Goal, Proposal, in_mode, judge_changes
from spawnwright.analysis.tuning.writing.writer import Writer, is_empty
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, NightTarget

_ROUGH_SWEEPS = 3
_ROUGH_SWEEPS_TO_WRITE = 2
_ATTEMPTS = 3
_NIGHTS_REDONE_FOR_LUCK = 15
"""A target that is missed by luck is worth another attempt where that takes no more nights than this."""


def _goals(project: Project, progress: Progress, *, in_every_mode: bool) -> list[Goal]:
    """The level's targets in all modes, since the modes share its nights. One that is set aside has its excuse."""
    modes = [None, *(mode.id for mode in project.game.all_modes if mode.id != project.mode.id)]
    goals = []
    for turn, mode in enumerate(modes):
        shown = in_mode(project, mode)
        targets = {index: each for index, each in enumerate(shown.targets) if isinstance(each, NightTarget)}
        part = progress.part(turn / len(modes), (turn + 1) / len(modes))
        verdicts = judge_targets(shown.changed(targets=tuple(targets.values())), progress=part)
        set_aside = overruled(shown.targets)
        for index, verdict in zip(targets, verdicts, strict=True):
            excuse = set_aside.get(index) or verdict.trouble
            goals.append(Goal(verdict, in_every_mode or mode is None, excuse, mode=mode))
    return goals


def _played_for(goals: list[Goal], written: Collection[int]) -> list[Goal]:
    """Those that need work, and the rest of their players' curves. Met ones come first, and then the latest."""
    wanting = [goal for goal in goals if goal.is_asked and (not goal.before.met or night_of(goal) in written)]
    players = set(map(player_of, wanting))
    on_curves = [goal for goal in goals if isinstance(goal.target, HeadroomTarget) and player_of(goal) in players]
    first = 1 if any(night_of(goal) not in written for goal in wanting) else min(written, default=1)
    others = [goal for goal in on_curves if (goal.is_asked or goal.before.met) and night_of(goal) >= first]
    chosen = [goal for goal in reversed(goals) if goal in wanting or goal in others]
    return sorted(chosen, key=lambda goal: not goal.before.met or night_of(goal) in written)


class _Fit:
    def __init__(self, search: Search, goals: list[Goal]) -> None:
        self._search = search
        self._goals = goals
        # Whatever is met on an empty night, or after one, is met by accident.
        first_empty = min((each for each in search.writer.numbers if is_empty(search.base, each)), default=None)
        met = [goal for goal in goals if goal.before.met and not goal.excuse]
        self._kept = [goal for goal in met if first_empty is None or night_of(goal) < first_empty]
        self._watched = [goal for goal in self._kept if goal not in search.goals]

    def _confirmed(self, progress: Progress) -> Proposal:
        search = self._search
        goals = []
        for goal in self._goals:
            excuse, offer = (goal.excuse, goal.offer) if goal.excuse else obstacle(search, goal)
            if not (goal.is_asked or goal.before.met):
                excuse, offer = "It was not fitted for.", None
            goals.append(replace(goal, excuse=excuse, offer=offer))
        changes = night_changes(search.base, search.project, search.writer.numbers)
        return judge_changes(search.base, changes, goals, progress)

    def _unlucky(self, missed: dict[Goal, float]) -> dict[Goal, float]:
        """The luck of each target that the search took for met."""
        readings = (reading for trial in self._search.trials.values() for reading in trial.readings)
        return {
            each.goal: luck_between(each.goal.target, each.value, missed[each.goal])
            for each in readings
            if each.goal in missed and each.is_met and night_of(each.goal) not in self._search.held
        }

    def run(self, progress: Progress) -> Proposal:
        search = self._search
        rough_sweeps = _ROUGH_SWEEPS_TO_WRITE if search.writer.numbers else _ROUGH_SWEEPS
        for turn in range(rough_sweeps):
            part = progress.part(0.2 * turn / rough_sweeps, 0.2 * (turn + 1) / rough_sweeps)
            search.sweep(part, Care.ROUGH)
            while search.runs_away and search.writer.economise():
                search.sweep(part.part(1, 1), Care.ROUGH)
        keep_at_a_glance(search, self._watched, progress.part(0.2, 0.25))
        attempts: list[tuple[tuple[int, ...], Proposal]] = []
        again_from = None
        for attempt in range(_ATTEMPTS):
            # Most fits end with the first attempt, so the later ones share what is left of the bar.
            part = (
                progress.part(0.25, 0.9) if attempt == 0 else progress.part(0.85 + 0.05 * attempt, 0.9 + 0.05 * attempt)
            )
            search.sweep(part.part(0, 0.5), again_from=again_from)
            mended = 0.9 if search.writer.numbers else 0.5
            search.mend(part.part(0.5, mended))
            proposal = self._confirmed(part.part(mended, 1))
            outcomes = zip(self._goals, proposal.outcomes, strict=True)
            missed = {goal: each.after.value for goal, each in outcomes if each.reason and each.after.value is not None}
            broken = [goal for goal in self._watched if goal in missed]
            attempts.append(((len(broken), sum(goal in missed for goal in self._kept), len(missed)), proposal))
            unlucky = {
                goal: luck
                for goal, luck in self._unlucky(missed).items()
                if goal in self._kept
                or (not search.writer.numbers and search.numbers[-1] - night_of(goal) < _NIGHTS_REDONE_FOR_LUCK)
            }
            if not (broken or unlucky) or attempt == _ATTEMPTS - 1:
                break
            for goal in broken:
                if goal not in unlucky:
                    keep(search, goal, part.part(1, 1), at_any_cost=attempt == _ATTEMPTS - 2)
            tuned = {goal: luck for goal, luck in unlucky.items() if night_of(goal) not in search.writer.numbers}
            for goal, luck in tuned.items():
                # For a target that was met, the corrections add up until the confirmation keeps it.
                search.luck[goal] = search.luck.get(goal, 0) * (1 if goal in self._kept else 0.5) + luck
            again_from = min(map(night_of, tuned)) if {*broken, *unlucky} <= set(tuned) else None
        return min(attempts, key=lambda each: each[0])[1]


def fit(
    project: Project,
    progress: Progress | None = None,
    *,
    rewrite: Collection[int] = (),
    version: int = 0,
    in_every_mode: bool = False,
    as_it_was: Project | None = None,
) -> Proposal:
    """Tune the nights for their targets in the project's mode, and write each empty one that has a headroom target.

    With `rewrite`, only those nights' targets are asked for, and they are written anew. Each `version` differs.
    `as_it_was` is the project in which targets count as met, if other tuning has gone before.
    """
    progress = progress or Progress()
    goals = _goals(as_it_was or project, progress.part(0, 0.2, "Measuring"), in_every_mode=in_every_mode)
    if rewrite:
        goals = [replace(goal, is_asked=goal.is_asked and night_of(goal) in rewrite) for goal in goals]
    bands = [goal for goal in goals if goal.is_asked and not goal.excuse and isinstance(goal.target, HeadroomTarget)]
    wanted = {number for number in map(night_of, bands) if number in rewrite or is_empty(project, number)}
    writer = Writer(project, wanted, version)
    for index, goal in enumerate(goals):
        if goal in bands and night_of(goal) in wanted - writer.numbers:
            excuse, offer = why_unwritten(project, night_of(goal))
            goals[index] = replace(goal, excuse=excuse, offer=offer)
    played_for = _played_for([goal for goal in goals if not goal.excuse], writer.numbers)
    if not played_for:
        goals = [replace(goal, excuse=goal.excuse or "It was not fitted for.") for goal in goals]
        return judge_changes(project, [], goals, progress.part(0.2, 1))
    return _Fit(Search(project, played_for, writer), goals).run(progress.part(0.2, 1))
