"""A set of changes, judged: which targets it meets on fresh seeds, and what else it does."""

from collections.abc import Sequence
from dataclasses import dataclass

from spawnwright.analysis.targets import CONFIRMING_SEED, Verdict, judge_targets, subject_text
from spawnwright.analysis.tuning.changes import ProposedChange, with_changes
from spawnwright.analysis.tuning.effects import NightEffect, measure_effects
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.model.targets import NightTarget
from spawnwright.model.text import counted


@dataclass(frozen=True)
class Goal:
    """A target as the search left it."""

    before: Verdict
    is_asked: bool
    """False for one that is only watched."""
    excuse: str
    """What to say if it is missed."""


@dataclass(frozen=True)
class Outcome:
    before: Verdict
    after: Verdict
    is_asked: bool
    reason: str
    """Why the target is missed; empty if it is met."""


@dataclass(frozen=True)
class Proposal:
    base: Project
    project: Project
    changes: list[ProposedChange]
    outcomes: list[Outcome]
    """One for each target of the project."""
    effects: list[NightEffect]
    remarks: list[str]
    """What it does that nobody asked for."""

    @property
    def summary(self) -> str:
        asked = [outcome for outcome in self.outcomes if outcome.is_asked]
        met = f"{sum(not outcome.reason for outcome in asked)} of {counted(len(asked), 'target')} met on fresh seeds"
        return f"{met}, with {counted(len(self.remarks), 'side effect')}." if self.remarks else f"{met}."


def _outcome(goal: Goal, fresh: Verdict, checked: Verdict) -> Outcome:
    if fresh.met and checked.met:
        reason = ""
    elif fresh.met or checked.met:
        listed = "missed" if fresh.met else "met"
        reason = f"It is on the edge of its band: luck decides, and the list of targets will show it as {listed}."
    else:
        reason = fresh.trouble or goal.excuse
    return Outcome(goal.before, fresh, goal.is_asked, reason)


def _given_up(outcome: Outcome) -> str:
    """With the figures that the outcome shows."""
    fate = "on the edge of its band" if outcome.after.met else "missed"
    subject = subject_text(outcome.before.target)
    return f"'{subject}' was met at {outcome.before.shown}, and would be {fate} at {outcome.after.shown}."


def judge_changes(base: Project, changes: Sequence[ProposedChange], goals: list[Goal], progress: Progress) -> Proposal:
    tuned = with_changes(base, changes)
    confirming = progress.part(0, 0.35, "Confirming on fresh seeds")
    fresh = judge_targets(tuned, seed=CONFIRMING_SEED, progress=confirming)
    checked = judge_targets(tuned, progress=progress.part(0.35, 0.55, "Checking"))
    outcomes = [_outcome(*each) for each in zip(goals, fresh, checked, strict=True)]
    asked = [goal.before.target for goal in goals if goal.is_asked]
    asked_nights = [target for target in asked if isinstance(target, NightTarget)]
    effects, remarks = measure_effects(base, tuned, asked_nights, progress.part(0.55, 1))
    given_up = [_given_up(each) for each in outcomes if each.before.met and each.reason]
    return Proposal(base, tuned, list(changes), outcomes, effects, given_up + remarks)


def judge_part(proposal: Proposal, accepted: Sequence[ProposedChange], progress: Progress) -> Proposal:
    """What only some of a proposal's changes would do."""
    goals = [
        Goal(outcome.before, outcome.is_asked, outcome.reason or "It needs changes that are not accepted.")
        for outcome in proposal.outcomes
    ]
    return judge_changes(proposal.base, accepted, goals, progress)
