"""A set of changes, judged: which targets it meets on fresh seeds, and what else it does."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.analysis.targets import CONFIRMING_SEED, Verdict, judge_targets, subject_text
from spawnwright.analysis.tuning.changes import ProposedChange, with_changes
from spawnwright.analysis.tuning.effects import NightEffect, measure_effects
from spawnwright.analysis.tuning.enemy_hp import new_falls
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.targets import NightTarget, Target
from spawnwright.model.text import counted


@dataclass(frozen=True)
class Offer:
    """An edit that would take away what stands in a target's way."""

    text: str
    values: dict[Place, Any] = field(default_factory=dict)
    drops: "Goal | None" = None


@dataclass(frozen=True, eq=False)
class Goal:
    """A target, as it stood and as the search left it."""

    before: Verdict
    is_asked: bool
    """False for one that is only watched."""
    excuse: str = ""
    """What to say if it is missed."""
    offer: Offer | None = None
    mode: str | None = None
    """The id of its mode, unless that is the one in view."""

    @property
    def target(self) -> Target:
        return self.before.target

    @property
    def subject(self) -> str:
        return subject_text(self.target) + (f" in {self.mode}" if self.mode else "")


@dataclass(frozen=True)
class Outcome:
    goal: Goal
    after: Verdict
    reason: str
    """Why the target is missed; empty if it is met."""

    @property
    def before(self) -> Verdict:
        return self.goal.before


@dataclass(frozen=True)
class Proposal:
    base: Project
    project: Project
    changes: list[ProposedChange]
    outcomes: list[Outcome]
    remarks: list[str]
    """What it does that nobody asked for."""
    effects: list[NightEffect] = field(default_factory=list)
    """Empty until `with_effects` has measured them."""

    @property
    def summary(self) -> str:
        return summary_of([self])


def summary_of(proposals: Sequence[Proposal]) -> str:
    asked = [outcome for proposal in proposals for outcome in proposal.outcomes if outcome.goal.is_asked]
    remarks = sum(len(proposal.remarks) for proposal in proposals)
    met = f"{sum(not outcome.reason for outcome in asked)} of {counted(len(asked), 'target')} met on fresh seeds"
    return f"{met}, with {counted(remarks, 'side effect')}." if remarks else f"{met}."


def in_mode(project: Project, mode: str | None) -> Project:
    return project if mode is None else project.showing(project.level.id, mode)


def _judged(project: Project, goals: Sequence[Goal], seed: int, progress: Progress) -> dict[Goal, Verdict]:
    verdicts: dict[Goal, Verdict] = {}
    modes = list(dict.fromkeys(goal.mode for goal in goals))
    for turn, mode in enumerate(modes):
        own = [goal for goal in goals if goal.mode == mode]
        shown = in_mode(project, mode).changed(targets=tuple(goal.target for goal in own))
        part = progress.part(turn / len(modes), (turn + 1) / len(modes))
        verdicts.update(zip(own, judge_targets(shown, seed=seed, progress=part), strict=True))
    return verdicts


def _outcome(goal: Goal, fresh: Verdict, checked: Verdict) -> Outcome:
    if fresh.met and checked.met:
        reason = ""
    elif fresh.met or checked.met:
        listed = "missed" if fresh.met else "met"
        reason = f"It is on the edge of its band: luck decides, and the list of targets will show it as {listed}."
    else:
        reason = fresh.trouble or goal.excuse
    return Outcome(goal, fresh, reason)


def _given_up(outcome: Outcome) -> str:
    """With the figures that the outcome shows."""
    fate = "on the edge of its band" if outcome.after.met else "missed"
    return f"'{outcome.goal.subject}' was met at {outcome.before.shown}, and would be {fate} at {outcome.after.shown}."


def judge_changes(base: Project, changes: Sequence[ProposedChange], goals: list[Goal], progress: Progress) -> Proposal:
    """The search for nights never plays the seed that `check` plays. The dungeon's does, and so gets another too."""
    tuned = with_changes(base, changes)
    checked = _judged(tuned, goals, DEFAULT_SEED, progress.part(0, 0.9, "Confirming on fresh seeds"))
    on_floors = [goal for goal in goals if not isinstance(goal.target, NightTarget)]
    fresh = checked | _judged(tuned, on_floors, CONFIRMING_SEED, progress.part(0.9, 1, "Confirming on fresh seeds"))
    outcomes = [_outcome(goal, fresh[goal], checked[goal]) for goal in goals]
    remarks = [_given_up(each) for each in outcomes if each.before.met and each.reason]
    if any(change.night for change in changes):
        remarks += new_falls(base, tuned)
    return Proposal(base, tuned, list(changes), outcomes, remarks)


def with_effects(proposal: Proposal, progress: Progress) -> Proposal:
    """Measure every player on every night, which may take as long as the search did."""
    goals = [outcome.goal for outcome in proposal.outcomes if outcome.goal.is_asked and not outcome.goal.mode]
    asked = [goal.target for goal in goals if isinstance(goal.target, NightTarget)]
    effects, remarks = measure_effects(proposal.base, proposal.project, asked, progress)
    return replace(proposal, effects=effects, remarks=proposal.remarks + remarks)


def judge_part(proposal: Proposal, accepted: Sequence[ProposedChange], progress: Progress) -> Proposal:
    """What only some of a proposal's changes would do."""
    goals = [
        outcome.goal
        if outcome.reason
        else replace(outcome.goal, excuse="It needs changes that are not accepted.", offer=None)
        for outcome in proposal.outcomes
    ]
    return judge_changes(proposal.base, accepted, goals, progress)
