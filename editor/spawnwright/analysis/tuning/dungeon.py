"""Tuning a dungeon: small, round changes of weights and of the wanderers' curve."""

from spawnwright.analysis.dungeon.weights import Scaling, Share
from spawnwright.analysis.targets import judge_targets
from spawnwright.analysis.tuning.changes import changes_between
from spawnwright.analysis.tuning.contradictions import overruled
from spawnwright.analysis.tuning.curve import tune_curve
from spawnwright.analysis.tuning.floor_knobs import WEIGHT_LIMIT
from spawnwright.analysis.tuning.proposal import Goal, Proposal, judge_changes
from spawnwright.analysis.tuning.shares import tune_shares
from spawnwright.analysis.tuning.totals import tune_totals
from spawnwright.engine.dungeon.arrivals import arrival_on
from spawnwright.engine.progress import Progress
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import NightTarget, RiskTarget, ShareTarget, TotalTarget

_NO_KNOB = "It is out of reach: no knob that affects it is allowed."
_BEYOND_WEIGHTS = (
    f"It is out of reach: no allowed change, with weights within a factor of {WEIGHT_LIMIT}, meets it and the rest. "
    "Change who spawns on the floor, the share of packs, the table's population or the stat."
)
_NOTHING_FOUND = (
    "It is out of reach: no tried setting of the allowed knobs lands in its band and keeps the other targets."
)


def _why_missed(project: Project, target: RiskTarget | ShareTarget | TotalTarget) -> str:
    if isinstance(target, TotalTarget):
        return _BEYOND_WEIGHTS if project.tuning.weights or project.tuning.population else _NO_KNOB
    if isinstance(target, RiskTarget):
        if project.wanderers.limit == 0:
            return "It is out of reach: the wanderers' limit is 0, so none ever comes."
        if (arrival := arrival_on(project, target.floor)) and not arrival.mean:
            return f"It is out of reach: the wanderers' table gives nobody on floor {target.floor}."
        return _NOTHING_FOUND if project.tuning.wanderer_curve else _NO_KNOB
    try:
        scaling = Scaling.behind(project, Share.of_target(project, target))
        scaling.factor_for((target.min + target.max) / 2)
    except DesignError as error:
        return f"It is out of reach. {error}"
    return _NOTHING_FOUND if project.tuning.weights else _NO_KNOB


def tune_dungeon(project: Project, progress: Progress) -> Proposal:
    """For the targets that are not on nights."""
    targets = {index: each for index, each in enumerate(project.targets) if not isinstance(each, NightTarget)}
    measuring = progress.part(0, 0.1, "Measuring")
    verdicts = judge_targets(project.changed(targets=tuple(targets.values())), progress=measuring)
    before = dict(zip(targets, verdicts, strict=True))
    set_aside = overruled(project.targets)
    wanted = [each.target for index, each in before.items() if each.value is not None and index not in set_aside]

    tuned = project
    searching = progress.part(0.1, 0.6)
    if project.tuning.wanderer_curve:
        tuned = tune_curve(tuned, [each for each in wanted if isinstance(each, RiskTarget)], searching)
    tuned = tune_totals(tuned, [each for each in wanted if isinstance(each, TotalTarget)], searching)
    if project.tuning.weights:
        tuned = tune_shares(tuned, [each for each in wanted if isinstance(each, ShareTarget)], searching)

    goals = []
    for index, target in targets.items():
        verdict = before[index]
        gives_way = verdict.met and isinstance(target, TotalTarget)
        excuse = "It gives way to the other targets." if gives_way else _why_missed(project, target)
        goals.append(Goal(verdict, True, set_aside.get(index) or verdict.trouble or excuse))
    return judge_changes(project, list(changes_between(project, tuned)), goals, progress.part(0.6, 1))
