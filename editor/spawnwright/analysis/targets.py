"""Whether the design does what its targets say."""

from dataclasses import dataclass

from spawnwright.analysis.batch import DEFAULT_RUNS, DEFAULT_SEED, simulate
from spawnwright.analysis.weights import share_of
from spawnwright.engine.floors import Query
from spawnwright.engine.lookups import get_enemies_by_tag
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster import roster_of
from spawnwright.engine.siege.setup import find_player
from spawnwright.engine.wanderer_odds import risks
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import RiskTarget, ShareTarget, Target, WinRateTarget
from spawnwright.model.text import percent_text

_NEAR = 1e-9


def subject_text(target: Target) -> str:
    if isinstance(target, WinRateTarget):
        return f"{target.player} wins night {target.night}"
    if isinstance(target, RiskTarget):
        return f"a wanderer within {target.turns:,} turns" + (f" on floor {target.floor}" if target.floor > 1 else "")
    room = f", {target.room}" if target.room else ""
    return f"{target.archetype or f'tag {target.tag}'} on floor {target.floor}{room}"


def band_text(target: Target) -> str:
    low, high = percent_text(target.min), percent_text(target.max)
    return f"at least {low}" if target.max == 1 else f"at most {high}" if target.min == 0 else f"{low} to {high}"


def shortfall(target: Target, value: float) -> float:
    """How far a value lies outside the band; 0 inside it."""
    return max(0.0, target.min - value - _NEAR, value - target.max - _NEAR)


@dataclass(frozen=True)
class Verdict:
    target: Target
    value: float | None
    """None where the design has no answer."""
    trouble: str = ""

    @property
    def met(self) -> bool:
        return self.value is not None and not shortfall(self.target, self.value)

    @property
    def shown(self) -> str:
        return "?" if self.value is None else percent_text(self.value)

    @property
    def text(self) -> str:
        found = f"it cannot be measured. {self.trouble}" if self.value is None else f"it is {percent_text(self.value)}."
        return f"'{subject_text(self.target)}' should be {band_text(self.target)}; {found}"


def subject_ids(project: Project, target: ShareTarget) -> list[str]:
    if target.archetype:
        return [roster_of(project).require(target.archetype).id]
    return [archetype.id for archetype in get_enemies_by_tag(project, target.tag or "")]


def exact_value(project: Project, target: RiskTarget | ShareTarget) -> float:
    if isinstance(target, RiskTarget):
        return float(risks(project.wanderers, target.turns, target.floor)[-1])
    return share_of(project, subject_ids(project, target), target.floor, Query(target.room))


def win_rates(
    project: Project, targets: list[WinRateTarget], runs: int, seed: int, progress: Progress
) -> dict[tuple[str, int], float]:
    """By player and night. Each player is played once, up to the last night asked about."""
    last_nights: dict[str, int] = {}
    for target in targets:
        last_nights[target.player] = max(target.night, last_nights.get(target.player, 0))
    rates: dict[tuple[str, int], float] = {}
    for index, (player, last) in enumerate(last_nights.items()):
        part = progress.part(index / len(last_nights), (index + 1) / len(last_nights))
        batch = simulate(project, find_player(project, player), last_night=last, runs=runs, seed=seed, progress=part)
        rates |= {(player, night.number): night.win_rate for night in batch.nights}
    return rates


def judge_targets(
    project: Project, *, runs: int = DEFAULT_RUNS, seed: int = DEFAULT_SEED, progress: Progress | None = None
) -> list[Verdict]:
    """A verdict for each target, in order."""
    progress = progress or Progress()
    players = list(dict.fromkeys(each.player for each in project.targets if isinstance(each, WinRateTarget)))
    rates: dict[tuple[str, int], float] = {}

    def value_of(target: Target) -> float:
        if not isinstance(target, WinRateTarget):
            return exact_value(project, target)
        if (target.player, target.night) not in rates:
            at = players.index(target.player)
            part = progress.part(at / len(players), (at + 1) / len(players))
            rates.update(win_rates(project, [target], runs, seed, part))
        return rates[target.player, target.night]

    def turn(index: int) -> tuple[int, int]:
        """Each player's last night first: it answers the earlier ones too, unless it cannot be played."""
        target = project.targets[index]
        return (players.index(target.player), -target.night) if isinstance(target, WinRateTarget) else (-1, 0)

    verdicts: dict[int, Verdict] = {}
    for index in sorted(range(len(project.targets)), key=turn):
        target = project.targets[index]
        try:
            verdicts[index] = Verdict(target, value_of(target))
        except DesignError as error:
            verdicts[index] = Verdict(target, None, str(error))
    return [verdicts[index] for index in range(len(project.targets))]
