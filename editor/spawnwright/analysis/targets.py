"""Whether the design does what its targets say."""

from dataclasses import dataclass

from spawnwright.analysis.dungeon.run import run_figures
from spawnwright.analysis.dungeon.run.figures import RunFigures, amount_text, margin_text
from spawnwright.analysis.dungeon.weights import Share
from spawnwright.analysis.siege.batch import DEFAULT_SEED, rate_text
from spawnwright.analysis.siege.headroom import headroom_text, known_digits
from spawnwright.analysis.siege.measurement import Measurement, measure, measure_wins
from spawnwright.engine.dungeon.arrivals import arrival_on
from spawnwright.engine.dungeon.wanderer_odds import risks
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model import limits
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
from spawnwright.model.text import counted, number_text, percent_text

# Neither is the seed that `check` plays, and the search never sees the second.
SEARCH_SEED = DEFAULT_SEED + 1
CONFIRMING_SEED = DEFAULT_SEED + 2
_NEAR = 1e-9


def subject_text(target: Target) -> str:
    if isinstance(target, WinRateTarget):
        return f"{target.player} wins night {target.night}"
    if isinstance(target, HeadroomTarget):
        return f"headroom of {target.player} on night {target.night}"
    if isinstance(target, RiskTarget):
        turns = counted(target.turns, "turn")
        return f"a wanderer within {turns}" + (f" on floor {target.floor}" if target.floor > 1 else "")
    table = f" of {target.table}" if target.table else ""
    if isinstance(target, TotalTarget):
        return f"total {target.stat} on floor {target.floor}{table}"
    room = f", {target.room}" if target.room else ""
    return f"{target.archetype or f'tag {target.tag}'} on floor {target.floor}{table}{room}"


def value_text(target: Target, value: float, interval: tuple[float, float] | None = None) -> str:
    """With the `interval` of a simulated figure, in no more digits than are known."""
    if isinstance(target, TotalTarget):
        return amount_text(value)
    if isinstance(target, HeadroomTarget):
        return headroom_text(value, known_digits(interval)) if interval else headroom_text(value)
    return rate_text(value, interval) if interval else percent_text(value)


def has_floor(target: Target) -> bool:
    """Whether any value is too low for it."""
    return target.min > (1 / limits.HEADROOM if isinstance(target, HeadroomTarget) else 0)


def has_ceiling(target: Target) -> bool:
    """Whether any value is too high for it."""
    if isinstance(target, TotalTarget):
        return target.max < limits.NUMBER
    return target.max < (limits.HEADROOM if isinstance(target, HeadroomTarget) else 1)


def band_end_text(target: Target, end: float) -> str:
    if isinstance(target, TotalTarget):
        return f"{end:,.10g}"
    return f"{number_text(round(end, 3))}×" if isinstance(target, HeadroomTarget) else percent_text(end)


def band_text(target: Target) -> str:
    if not has_ceiling(target):
        return f"at least {band_end_text(target, target.min)}"
    if not has_floor(target):
        return f"at most {band_end_text(target, target.max)}"
    return f"{band_end_text(target, target.min)} to {band_end_text(target, target.max)}"


def shortfall(target: Target, value: float) -> float:
    """How far a value lies outside the band; 0 inside it."""
    return max(0.0, target.min - value - _NEAR, value - target.max - _NEAR)


@dataclass(frozen=True)
class Verdict:
    target: Target
    value: float | None
    """None where the design has no answer."""
    trouble: str = ""
    margin: float = 0.0
    """Half the width of the 95% interval of a total that is sampled."""
    interval: tuple[float, float] | None = None
    """The 95% interval of a win rate or a headroom."""

    @property
    def met(self) -> bool:
        return self.value is not None and not shortfall(self.target, self.value)

    @property
    def shown(self) -> str:
        if self.value is None:
            return "?"
        text = value_text(self.target, self.value, self.interval)
        if self.interval and not self.met:
            # Rounded, a near miss would read as if it were in the band.
            side, end = ("under", self.target.min) if self.value < self.target.min else ("over", self.target.max)
            if text == value_text(self.target, end, self.interval):
                return f"just {side} {band_end_text(self.target, end)}"
        return text + margin_text(self.margin)

    @property
    def text(self) -> str:
        found = f"it cannot be measured. {self.trouble}" if self.value is None else f"it is {self.shown}."
        return f"'{subject_text(self.target)}' should be {band_text(self.target)}; {found}"


def exact_value(project: Project, target: RiskTarget | ShareTarget) -> float:
    if isinstance(target, RiskTarget):
        return float(risks(project.wanderers, target.turns, target.floor, arrival_on(project, target.floor))[-1])
    return Share.of_target(project, target).value(project)


def _night_verdict(target: NightTarget, measured: Measurement) -> Verdict:
    if isinstance(target, HeadroomTarget):
        headroom = measured.headroom[target.night]
        return Verdict(target, headroom.value, interval=headroom.interval)
    night = measured.night(target.night)
    return Verdict(target, night.win_rate, interval=night.interval)


def _night_verdicts(project: Project, targets: list[NightTarget], seed: int, progress: Progress) -> list[Verdict]:
    """For targets of one player, who plays once unless a late night cannot be played."""
    numbers = sorted({target.night for target in targets})
    measured = None
    troubles: dict[int, str] = {}
    while numbers and not measured:
        try:
            player = find_player(project, targets[0].player)
            if any(isinstance(target, HeadroomTarget) for target in targets):
                measured = measure(project, player, numbers, seed, progress)
            else:
                measured = measure_wins(project, player, numbers[-1], seed, progress)
        except DesignError as error:
            troubles[numbers.pop()] = str(error)
    return [
        _night_verdict(target, measured)
        if measured and target.night in numbers
        else Verdict(target, None, troubles[target.night])
        for target in targets
    ]


def _exact_verdict(project: Project, target: RiskTarget | ShareTarget) -> Verdict:
    try:
        return Verdict(target, exact_value(project, target))
    except DesignError as error:
        return Verdict(target, None, str(error))


def _total_verdict(target: TotalTarget, figures: RunFigures) -> Verdict:
    if target.floor > figures.floors:
        return Verdict(target, None, f"The table ends at floor {figures.floors}.")
    try:
        total = figures.totals(target.stat).on_floor
    except DesignError as error:
        return Verdict(target, None, str(error))
    return Verdict(target, float(total.mean[target.floor - 1]), margin=float(total.margin[target.floor - 1]))


def _total_verdicts(project: Project, targets: list[TotalTarget], seed: int, progress: Progress) -> list[Verdict]:
    """For targets of one table. They are meant for the default mode, whichever is in view."""
    project = project if project.is_default_mode else project.showing(project.level.id, None)
    try:
        figures = run_figures(project, targets[0].table, seed=seed, progress=progress)
    except DesignError as error:
        return [Verdict(target, None, str(error)) for target in targets]
    return [_total_verdict(target, figures) for target in targets]


def judge_targets(project: Project, *, seed: int = DEFAULT_SEED, progress: Progress | None = None) -> list[Verdict]:
    """A verdict for each target, in order."""
    progress = progress or Progress()
    verdicts: dict[int, Verdict] = {}
    played: dict[str, dict[int, NightTarget]] = {}
    by_table: dict[str | None, dict[int, TotalTarget]] = {}
    for index, target in enumerate(project.targets):
        if isinstance(target, NightTarget):
            played.setdefault(target.player, {})[index] = target
        elif isinstance(target, TotalTarget):
            by_table.setdefault(target.table, {})[index] = target
        else:
            verdicts[index] = _exact_verdict(project, target)
    for totals in by_table.values():
        found = _total_verdicts(project, list(totals.values()), seed, progress.part(0, 0))
        verdicts.update(zip(totals, found, strict=True))
    for turn, targets in enumerate(played.values()):
        part = progress.part(turn / len(played), (turn + 1) / len(played))
        verdicts.update(zip(targets, _night_verdicts(project, list(targets.values()), seed, part), strict=True))
    return [verdicts[index] for index in range(len(project.targets))]
