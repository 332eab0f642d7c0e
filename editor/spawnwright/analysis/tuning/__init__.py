"""The smallest round change that meets the targets, among the knobs that the designer allows."""

from dataclasses import dataclass

from spawnwright.analysis.batch import DEFAULT_SEED
from spawnwright.analysis.targets import Verdict, judge_targets, subject_ids, subject_text
from spawnwright.analysis.tuning.curve import tune_curve
from spawnwright.analysis.tuning.nights import tune_nights
from spawnwright.analysis.tuning.settings import Change, changes_between
from spawnwright.analysis.tuning.shares import tune_shares
from spawnwright.analysis.weights import Scaling
from spawnwright.engine.floors import Query
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.setup import find_player
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, RiskTarget, ShareTarget, Target, WinRateTarget

CONFIRMING_RUNS = 2000
CONFIRMING_SEED = DEFAULT_SEED + 2
"""Neither the search nor `check` plays this seed."""


@dataclass(frozen=True)
class Outcome:
    before: Verdict
    after: Verdict
    reason: str
    """Why the target is still missed; empty if it is met."""


@dataclass(frozen=True)
class Proposal:
    base: Project
    project: Project
    changes: list[Change]
    outcomes: list[Outcome]


def _overruled(project: Project) -> dict[int, str]:
    """Of two targets that cannot both hold, the later is taken for the newer intent."""
    found: dict[int, str] = {}
    for index, target in reversed(list(enumerate(project.targets))):
        for later, other in enumerate(project.targets[index + 1 :], index + 2):
            apart = target.max < other.min or other.max < target.min
            if apart and later - 1 not in found and subject_text(other) == subject_text(target):
                found[index] = f"It contradicts target {later}, which was tuned for instead."
        if target.min > target.max:
            found[index] = "Its band is inside out."
    return found


def _out_of_reach(project: Project, target: Target) -> str:
    knobs = project.tuning
    allowed = {
        WinRateTarget: knobs.counts or knobs.delays or knobs.hp_factor,
        HeadroomTarget: False,
        RiskTarget: knobs.wanderer_curve,
        ShareTarget: knobs.weights,
    }
    if not allowed[type(target)]:
        return "It is out of reach: no knob that affects it is allowed."
    if isinstance(target, RiskTarget) and project.wanderers.limit == 0:
        return "It is out of reach: the wanderers' limit is 0, so none ever comes."
    if isinstance(target, ShareTarget):
        try:
            scaling = Scaling.of(project, subject_ids(project, target), target.floor, Query(target.room))
            scaling.factor_for((target.min + target.max) / 2)
        except DesignError as error:
            return f"It is out of reach. {error}"
    if isinstance(target, WinRateTarget) and target.min > 0 and target.max < 1:
        player = find_player(project, target.player)
        if player.shot_chance in (0, 1) and not (player.misplace_chance and player.builds):
            return f"It is out of reach: {player.id} plays every run alike, so the rate is either 0% or 100%."
    return "It is out of reach: no tried setting of the allowed knobs lands in its band and keeps the other targets."


def tune(project: Project, progress: Progress | None = None) -> Proposal:
    progress = progress or Progress()
    before, overruled = judge_targets(project, progress=progress.part(0, 0.1, "Measuring")), _overruled(project)
    wanted = [each.target for index, each in enumerate(before) if each.value is not None and index not in overruled]

    # Weights come before nights, whose draw steps they change.
    tuned = project
    if project.tuning.wanderer_curve:
        tuned = tune_curve(tuned, [target for target in wanted if isinstance(target, RiskTarget)], progress)
    if project.tuning.weights:
        tuned = tune_shares(tuned, [target for target in wanted if isinstance(target, ShareTarget)], progress)
    tuned = tune_nights(tuned, [each for each in wanted if isinstance(each, WinRateTarget)], progress.part(0.1, 0.8))

    confirming = progress.part(0.8, 1, "Confirming on fresh seeds")
    after = judge_targets(tuned, runs=CONFIRMING_RUNS, seed=CONFIRMING_SEED, progress=confirming)
    checked = judge_targets(tuned, progress=progress.part(1, 1, "Checking"))
    outcomes = []
    for index, (old, new) in enumerate(zip(before, after, strict=True)):
        if new.met and checked[index].met:
            reason = ""
        elif new.met or (checked[index].met and index not in overruled):
            seeds = "those that check plays" if new.met else "the fresh ones"
            reason = f"It is on the edge of its band: met on some seeds, but not on {seeds}."
        else:
            reason = overruled.get(index) or new.trouble or _out_of_reach(project, new.target)
        outcomes.append(Outcome(old, new, reason))
    return Proposal(project, tuned, list(changes_between(project, tuned)), outcomes)
