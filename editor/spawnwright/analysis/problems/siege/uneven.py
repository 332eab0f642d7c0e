"""Dips and spikes in the difficulty curve that nobody asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import geometric_mean, median_low

from spawnwright.analysis.problems.problem import Fix, Problem, warning
from spawnwright.analysis.siege.headroom import MOST_HEADROOM, Headroom
from spawnwright.engine.nights.curve import bands_of, line_between, middle_of
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stats import night_hp_factor
from spawnwright.model.names import folded
from spawnwright.model.nights import Rule
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, WinRateTarget

_DIP = 1.3
_CLIMB_AFTER_A_DIP = 1.1
_SPIKE = 1.5
_OFF_THE_CURVE = 1.1
_COMFORTABLE = 2
"""A night that is held with twice the hp is not hard, however easy the nights around it are."""


@dataclass(frozen=True)
class _Stretch:
    """One player's headroom on a night and on the ordinary nights on either side."""

    player: str
    before: Headroom
    night: Headroom
    after: Headroom | None
    wanted: float | None
    """Where the designer's curve of targets passes this night."""

    @property
    def is_dip(self) -> bool:
        if self.wanted and self.night.value < _OFF_THE_CURVE * self.wanted:
            return False
        if not _is_easier(self.night, self.before, _DIP):
            return False
        return self.after is None or _is_easier(self.night, self.after, _CLIMB_AFTER_A_DIP)

    @property
    def is_spike(self) -> bool:
        if self.after is None or self.night.value >= (self.wanted / _OFF_THE_CURVE if self.wanted else _COMFORTABLE):
            return False
        return _is_easier(self.before, self.night, _SPIKE) and _is_easier(self.after, self.night, _SPIKE)

    @property
    def neighbours(self) -> list[Headroom]:
        return [self.before, self.after] if self.after else [self.before]

    @property
    def excess(self) -> float:
        """The factor on its hp that would bring the night into line, and never past the designer's curve."""
        # The night after a dip may be a climb that is meant, so an easy night is only made as hard as the one before.
        if self.is_dip:
            return self.night.value / max(self.before.value, self.wanted or 0)
        line = geometric_mean(each.value for each in self.neighbours)
        return self.night.value / min(line, self.wanted or line)


def _wanted(project: Project, player: str, number: int) -> float | None:
    """On the line between the middles of the nearest headroom targets on either side, if there are both."""
    bands = bands_of(project, player)
    before = max((night for night in bands if night < number), default=None)
    after = min((night for night in bands if night > number), default=None)
    if before is None or after is None:
        return None
    return line_between(before, middle_of(bands[before]), after, middle_of(bands[after]))[number]


def _is_easier(night: Headroom, other: Headroom, factor: float) -> bool:
    """By so much, and beyond the luck of the runs."""
    return night.value >= factor * other.value and min(night.interval) > max(other.interval)


def _has_a_boss(project: Project, number: int) -> bool:
    for name in night_schedule(project, number).totals:
        archetype = roster_of(project).require(name)
        if any("boss" in folded(word or "") for word in (archetype.role, *archetype.tags)):
            return True
    return False


def _is_occasional(rule: Rule) -> bool:
    return rule.every > 1 or rule.to_night == rule.from_night


def _nights_meant_to_stand_out(project: Project, horizon: int) -> tuple[set[int], set[int]]:
    """Those whose headroom a target sets, and those that are meant to be hard."""
    drawn = {target.night for target in project.targets if isinstance(target, HeadroomTarget)}
    hard = {target.night for target in project.targets if isinstance(target, WinRateTarget) and target.max < 1}
    for number in range(1, horizon + 1):
        rules = [group for _, group in project.night_groups(number) if isinstance(group, Rule)]
        if any(map(_is_occasional, rules)) or _has_a_boss(project, number):
            hard.add(number)
    return drawn, hard


def _problem(project: Project, code: str, word: str, stretches: list[_Stretch]) -> Problem:
    middle = median_low(each.excess for each in stretches)
    shown = next(each for each in stretches if each.excess == middle)
    number = shown.night.number
    others = " and ".join(f"{each.text} on night {each.number}" for each in shown.neighbours)
    message = (
        f"It is {word} than the nights around it: {shown.player} has a headroom of {shown.night.text}, against "
        f"{others}. If you want that, give it a headroom target."
    )
    factor = float(f"{night_hp_factor(project, number) * shown.excess:.3g}")
    fix = Fix(f"Set its hp factor to {factor:g}", "set_hp_factor", (number - 1, factor))
    # At the top of the scale nobody knows how much hp is lacking, or whether any would do.
    is_measured = shown.night.value < MOST_HEADROOM
    return warning(project, code, ("nights", number - 1), message, fix if is_measured else None)


def uneven_nights(project: Project, curves: dict[str, list[Headroom]]) -> Iterator[Problem]:
    """`curves` start on night 1. A night is named when it stands out for most of the players."""
    horizon = min(map(len, curves.values()), default=0)
    drawn, hard = _nights_meant_to_stand_out(project, horizon)
    spawning = [number for number in range(1, horizon + 1) if night_schedule(project, number).spawns]
    for number in spawning:
        # Any night looks easy after a boss, so it is held against the last ordinary one.
        earlier = [each for each in spawning if each < number and each not in hard | drawn]
        later = [each for each in spawning if each > number]
        if number in drawn or not earlier or (not later and horizon < project.night_count):
            continue
        stretches = [
            _Stretch(
                player,
                before=curve[earlier[-1] - 1],
                night=curve[number - 1],
                after=curve[later[0] - 1] if later else None,
                wanted=_wanted(project, player, number),
            )
            for player, curve in curves.items()
        ]
        dips = [each for each in stretches if each.is_dip]
        spikes = [each for each in stretches if each.is_spike]
        if 2 * len(dips) > len(stretches):
            yield _problem(project, "easy-night", "easier", dips)
        elif 2 * len(spikes) > len(stretches) and number not in hard:
            hard.add(number)  # or the next night would be told to match it
            yield _problem(project, "hard-night", "much harder", spikes)
