"""Small, round changes that meet the targets, within the knobs and limits that the designer allows."""

from collections.abc import Sequence

from spawnwright.analysis.dungeon.weights import Scaling, Share
from spawnwright.analysis.targets import Verdict, has_ceiling, has_floor, judge_targets, subject_text
from spawnwright.analysis.tuning.changes import changes_between
from spawnwright.analysis.tuning.curve import tune_curve
from spawnwright.analysis.tuning.floor_knobs import WEIGHT_LIMIT
from spawnwright.analysis.tuning.headroom import fit_headroom
from spawnwright.analysis.tuning.knobs import Draft, NightKnobs
from spawnwright.analysis.tuning.proposal import Goal, Proposal, judge_changes
from spawnwright.analysis.tuning.shares import tune_shares
from spawnwright.analysis.tuning.totals import tune_totals
from spawnwright.analysis.tuning.win_rates import tune_win_rates
from spawnwright.engine.dungeon.arrivals import arrival_on
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import (
    HeadroomTarget,
    NightTarget,
    RiskTarget,
    ShareTarget,
    Target,
    TotalTarget,
    WinRateTarget,
)

_NO_KNOB = "It is out of reach: no knob that affects it is allowed."
_BEYOND_WEIGHTS = (
    f"It is out of reach: no allowed change, with weights within a factor of {WEIGHT_LIMIT}, meets it and the rest. "
    "Change who spawns on the floor, the share of packs, the table's population or the stat."
)
_NOTHING_FOUND = (
    "It is out of reach: no tried setting of the allowed knobs lands in its band and keeps the other targets."
)


def _are_apart(target: Target, other: Target) -> bool:
    """Bands that only touch leave one value, which a measured figure never hits."""
    overlap = min(target.max, other.max) - max(target.min, other.min)
    only_touch = overlap == 0 and target.min < target.max and other.min < other.max
    return overlap < 0 or (only_touch and isinstance(target, NightTarget))


def _overruled(project: Project) -> dict[int, str]:
    """Of two targets that cannot both hold, the later is taken for the newer intent."""
    found: dict[int, str] = {}
    for index, target in reversed(list(enumerate(project.targets))):
        for later, other in enumerate(project.targets[index + 1 :], index + 2):
            apart = other.min <= other.max and _are_apart(target, other)
            if apart and later - 1 not in found and subject_text(other) == subject_text(target):
                found[index] = f"It contradicts target {later}, which was tuned for instead."
        if target.min > target.max:
            found[index] = "Its band is inside out."
    return found


def _why_night_is_missed(project: Project, target: NightTarget, obstacle: str) -> str:
    if project.night(target.night).locked:
        return f"It is out of reach: night {target.night} is locked."
    knobs = NightKnobs(project, target.night).reach
    if not knobs:
        return _NO_KNOB
    if obstacle:
        return f"It is out of reach: each setting that meets it gives up '{obstacle}'."
    if isinstance(target, WinRateTarget) and has_floor(target) and has_ceiling(target):
        player = find_player(project, target.player)
        if player.skill is None and player.shot_chance in (0, 1) and not (player.misplace_chance and player.builds):
            return f"It is out of reach: {player.id} plays every run alike, so the rate is either 0% or 100%."
    return f"It is out of reach within the limits of this night's knobs: {', '.join(knob.value for knob in knobs)}."


def _why_missed(project: Project, target: Target, obstacles: dict[str, str]) -> str:
    if isinstance(target, TotalTarget):
        return _BEYOND_WEIGHTS if project.tuning.weights or project.tuning.population else _NO_KNOB
    if isinstance(target, RiskTarget):
        if project.wanderers.limit == 0:
            return "It is out of reach: the wanderers' limit is 0, so none ever comes."
        if (arrival := arrival_on(project, target.floor)) and not arrival.mean:
            return f"It is out of reach: the wanderers' table gives nobody on floor {target.floor}."
        return _NOTHING_FOUND if project.tuning.wanderer_curve else _NO_KNOB
    try:
        if not isinstance(target, ShareTarget):
            return _why_night_is_missed(project, target, obstacles.get(subject_text(target), ""))
        scaling = Scaling.behind(project, Share.of_target(project, target))
        scaling.factor_for((target.min + target.max) / 2)
    except DesignError as error:
        return f"It is out of reach. {error}"
    return _NOTHING_FOUND if project.tuning.weights else _NO_KNOB


def _tune_nights(draft: Draft, wanted: list[Verdict], watched: list[Verdict], progress: Progress) -> dict[str, str]:
    bands = [each.target for each in wanted if isinstance(each.target, HeadroomTarget)]
    rates = [each.target for each in wanted if isinstance(each.target, WinRateTarget)]
    others = [each.target for each in watched if isinstance(each.target, NightTarget)]
    if not all(each.met for each in wanted if isinstance(each.target, HeadroomTarget)):
        fit_headroom(draft, bands, progress.part(0, 0.5 if rates else 1))
    return tune_win_rates(draft, rates, [*bands, *others], progress.part(0.5 if bands else 0, 1))


def tune(project: Project, progress: Progress | None = None, only: Sequence[Target] | None = None) -> Proposal:
    """Tune for all the project's targets, or `only` for some of them while the rest are watched."""
    progress = progress or Progress()
    before = judge_targets(project, progress=progress.part(0, 0.1, "Measuring"))
    overruled = _overruled(project)
    asked = [only is None or target in only for target in project.targets]
    in_play = [index for index, each in enumerate(before) if each.value is not None and index not in overruled]
    wanted = [before[index] for index in in_play if asked[index]]
    watched = [before[index] for index in in_play if not asked[index]]

    # Weights come before nights, whose draw steps they change.
    tuned = project
    if project.tuning.wanderer_curve:
        tuned = tune_curve(tuned, [each.target for each in wanted if isinstance(each.target, RiskTarget)], progress)
    totals = [each.target for each in wanted if isinstance(each.target, TotalTarget)]
    tuned = tune_totals(tuned, totals, progress.part(0.1, 0.1))
    if project.tuning.weights:
        tuned = tune_shares(tuned, [each.target for each in wanted if isinstance(each.target, ShareTarget)], progress)
    draft = Draft(tuned)
    obstacles = _tune_nights(draft, wanted, watched, progress.part(0.1, 0.6))

    goals = []
    for index, verdict in enumerate(before):
        excuse = _why_missed(project, verdict.target, obstacles) if asked[index] else "It was not tuned for."
        if asked[index] and verdict.met and isinstance(verdict.target, NightTarget | TotalTarget):
            excuse = "It gives way to the other targets."
        goals.append(Goal(verdict, asked[index], overruled.get(index) or verdict.trouble or excuse))
    return judge_changes(project, [*changes_between(project, tuned), *draft.changes], goals, progress.part(0.6, 1))
