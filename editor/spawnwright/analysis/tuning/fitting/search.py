"""Going through the campaign night by night, since each night's gold pays for the defence of the next."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from spawnwright.analysis.siege.playing import PLANS
from spawnwright.analysis.targets import SEARCH_SEED
from spawnwright.analysis.tuning.changes import with_night
from spawnwright.analysis.tuning.fitting.hp_curve import HpCurve
from spawnwright.analysis.tuning.fitting.knobs import NightKnobs, Setting, totals_of
from spawnwright.analysis.tuning.fitting.new_night import write_night
from spawnwright.analysis.tuning.fitting.one_night import NightFit
from spawnwright.analysis.tuning.fitting.rehearsal import Effort, Rehearsal
from spawnwright.analysis.tuning.fitting.trials import Range, Trial, Trials, clamped
from spawnwright.analysis.tuning.proposal import Goal, in_mode
from spawnwright.analysis.tuning.writing.themes import Size
from spawnwright.analysis.tuning.writing.writer import Draft, Writer
from spawnwright.engine.nights.tally import tally
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.roster.stats import night_bonus, night_stats
from spawnwright.engine.siege.planning.outlook import NIGHTS_SEEN
from spawnwright.model.nights import Night
from spawnwright.model.project import Project
from spawnwright.model.targets import NightTarget, WinRateTarget

_ROUGH_PLANS = 5
_PLANS = 32
"""More than a final figure has, since the search's own luck adds to that of every later measurement."""
_PLANS_TO_WRITE = 24
_MANY_KINDS = 6
"""Of tower. Planning is then slow, and nights are written on no more plans than a final figure has."""
_EFFORT_A_NIGHT = 22_000
"""In runs times kinds of tower, since fights take longer with more kinds. It keeps 12 nights to about a minute."""
_EFFORT_OF_A_SWEEP = 0.15
"""The share of it that a sweep takes even if it changes nothing."""
_MENDING_SWEEPS = 3
_EARLIER_NIGHTS = 0.6
"""What they count beside the night that is being written, since the next sweep can mend them."""
_VERSIONS = 4
"""Of a written night, that one sweep plans for."""
_PLANS_FOR_WINS = 48
_FEW_NIGHTS = 10
"""Plans differ much in their win rates, so a campaign that is this short gets more for one."""
_GOLD_MOVED = 0.1
"""Fewer enemies leave less gold, which undoes the easing. Once this share of it has moved, hp goes before counts."""


class Care(Enum):
    """Of a sweep."""

    ROUGH = auto()
    FULL = auto()
    MENDING = auto()
    """A written night stays unless it is in real doubt."""


class _Version(NamedTuple):
    """Of the nights, with the defences that are planned for them."""

    project: Project
    trials: dict[int, Trial]
    rehearsals: dict[tuple[str | None, str], Rehearsal]
    settled: dict[int, tuple[Draft, Size]]


def _doubt(trials: Mapping[int, Trial], numbers: Iterable[int]) -> float:
    return sum(trials[number].doubt for number in numbers if number in trials)


def target_of(goal: Goal) -> NightTarget:
    assert isinstance(goal.target, NightTarget)
    return goal.target


def night_of(goal: Goal) -> int:
    return target_of(goal).night


def player_of(goal: Goal) -> tuple[str | None, str]:
    """With the mode, since it plays another campaign in each."""
    return goal.mode, target_of(goal).player


def _bounties(project: Project, number: int) -> float:
    roster = roster_of(project)
    kinds = tally(project, number).items()
    return sum(count * night_stats(project, roster.require(name), number, own)["gold"] for (name, own), count in kinds)


class Search:
    def __init__(self, base: Project, goals: Sequence[Goal], writer: Writer) -> None:
        self.base = base
        self.project = writer.sketch(base)
        self.goals = list(goals)
        """The most important first."""
        self.writer = writer
        self.held: dict[int, Goal] = {}
        """The nights that stay as they are, each with the target that this keeps."""
        self.luck: dict[Goal, float] = {}
        """What a confirmation has shown of the search's figures. See `luck_between`."""
        self.trials: dict[int, Trial] = {}
        """Of each night with a target, as it now is."""
        self.settings: dict[int, Setting] = {}
        self.knobs: dict[int, NightKnobs] = {}
        self.hp = self._hp_curve()
        self._care = Care.ROUGH
        self._effort = Effort()
        self._bonus_shares: dict[int, float] = {}
        self._rehearsals: dict[tuple[str | None, str], Rehearsal] = {}
        self._gold: dict[int, tuple[float, float]] = {}

    @property
    def numbers(self) -> list[int]:
        """Of the nights that have a target."""
        return sorted({night_of(goal) for goal in self.goals})

    def _goals_on(self, number: int) -> list[Goal]:
        return [goal for goal in self.goals if night_of(goal) == number]

    def _is_tuned(self, number: int) -> bool:
        return not (self.base.night(number).locked or number in self.held or number in self.writer.numbers)

    def locked_enemies(self, number: int) -> list[str]:
        present = with_descendants(self.base, totals_of(self.base, number))
        return [each for each in present if each in self.base.tuning.locked_archetypes]

    def _hp_curve(self) -> HpCurve:
        numbers = self.numbers if self.base.tuning.hp_factor else []
        movable = {each for each in numbers if self._is_tuned(each) and not self.locked_enemies(each)}
        pool = [entry.archetype for entry in self.base.campaign.pool]
        curve = HpCurve(self.base, movable, dict.fromkeys(self.writer.numbers, pool))
        curve.met = {night_of(goal) for goal in self.goals if goal.before.met}
        return curve

    def _new_rehearsals(self) -> dict[tuple[str | None, str], Rehearsal]:
        has_win_rates = any(isinstance(goal.target, WinRateTarget) for goal in self.goals)
        is_short = self.numbers[-1] <= _FEW_NIGHTS
        is_rough = self._care is Care.ROUGH
        plans_to_write = _PLANS_TO_WRITE if len(self.base.towers_here) < _MANY_KINDS else PLANS
        plans = plans_to_write if self.writer.numbers else _PLANS
        plans = _ROUGH_PLANS if is_rough else _PLANS_FOR_WINS if has_win_rates and is_short else plans
        return {
            (mode, name): Rehearsal(in_mode(self.base, mode), name, plans, SEARCH_SEED, self._effort, is_rough=is_rough)
            for mode, name in map(player_of, self.goals)
        }

    def _first_counts(self, number: int) -> Range:
        """The factors on a night's counts that keep the gold so far within its share."""
        bounties = _bounties(self.base, number)
        earlier = [gold for night, gold in self._gold.items() if night < number]
        if bounties <= 0 or number == self.base.night_count:
            return 0, math.inf
        allowed = _GOLD_MOVED * (self.base.siege.starting_gold + bounties + sum(before for before, _ in earlier))
        moved = sum(after - before for before, after in earlier)
        return 1 - max(0, allowed + moved) / bounties, 1 + max(0, allowed - moved) / bounties

    def _is_good_enough(self, number: int, trial: Trial) -> bool:
        """Whether a night can stay as it is."""
        goals = self._goals_on(number)
        if any(goal in self.luck for goal in goals):
            return False
        is_untouched = all(self.project.night(each) == self.base.night(each) for each in range(1, number))
        if is_untouched and all(goal.before.met for goal in goals):
            return True
        return trial.is_safe if any(goal.is_asked for goal in goals) else trial.is_met

    def _tune(self, number: int, trials: Trials) -> Night:
        if number not in self.knobs:
            self.knobs[number] = NightKnobs(self.base, number)
        night_fit = NightFit(self.knobs[number], trials, self._first_counts(number))
        self.settings[number] = night_fit.choose(self.project, number, self.hp, partial(self._is_good_enough, number))
        return self.knobs[number].night(self.settings[number])

    def _with_bonus(self, number: int, night: Night) -> Night:
        bonus = night_bonus(self.base, number)
        moved = math.trunc(bonus * self.base.tuning.bonus_limit * self._bonus_shares.get(number, 0))
        return night.changed(bonus=bonus + moved) if moved and number not in self.held else night

    def _move_bonuses(self) -> None:
        """The last resort. The gold that a night is met with comes from the bonus of the night before."""
        for number, trial in self.trials.items():
            if number > 1 and not trial.is_safe and not self.base.night(number - 1).locked:
                share = self._bonus_shares.get(number - 1, 0) - math.copysign(0.5, trial.need)
                self._bonus_shares[number - 1] = clamped(share, (-1, 1))

    def _trials_of(
        self, number: int, progress: Progress, known: Sequence[Trial] = (), *, may_glance: bool = False
    ) -> Trials:
        rehearsals = {goal: self._rehearsals[player_of(goal)] for goal in self._goals_on(number)}
        return Trials(self.project, number, rehearsals, self.luck, progress, known, may_glance=may_glance)

    def _decide(self, number: int, progress: Progress, known: Sequence[Trial] = ()) -> None:
        night = self.base.night(number)
        if self._goals_on(number):
            trials = self._trials_of(number, progress, known, may_glance=number in self.writer.numbers)
            if number in self.writer.numbers:
                night = write_night(self.writer, self.project, number, trials, is_rough=self._care is Care.ROUGH)
            elif self._is_tuned(number):
                night = self._tune(number, trials)
            self.trials[number] = trials(night)
        self.project = with_night(self.project, number, self._with_bonus(number, night))
        if number not in self.writer.numbers:
            bonus = night_bonus(self.base, number)
            self._gold[number] = _bounties(self.base, number) + bonus, _bounties(self.project, number) + bonus

    @property
    def runs_away(self) -> bool:
        """Whether the defence has outgrown the pool, on the gold of the nights that were written."""
        late = (self.trials[number] for number in sorted(self.writer.numbers)[1:])
        return any(not trial.is_met and trial.need > 0 for trial in late)

    def _playing(self, number: int) -> Iterator[tuple[Rehearsal, Project]]:
        """The players who have a target on this night or a later one, each with the project in its mode."""
        for key, rehearsal in self._rehearsals.items():
            if any(player_of(goal) == key and night_of(goal) >= number for goal in self.goals):
                yield rehearsal, in_mode(self.project, key[0])

    def _build(self, number: int, progress: Progress) -> None:
        for rehearsal, project in self._playing(number):
            rehearsal.build(project, progress)

    def _finish(self, number: int, progress: Progress) -> None:
        for rehearsal, project in self._playing(number):
            rehearsal.finish_night(project, progress)

    def _measured(self, nights: range, progress: Progress) -> _Version:
        """Plan and try these nights as they now are. The last is left unfinished."""
        for rehearsal in self._rehearsals.values():
            rehearsal.go_back_to(nights[0])
        for number in nights:
            self._build(number, progress)
            if self._goals_on(number):
                self.trials[number] = self._trials_of(number, progress)(self.project.night(number))
            if number < nights[-1]:
                self._finish(number, progress)
        return self._version()

    def _version(self) -> _Version:
        rehearsals = {key: rehearsal.copy() for key, rehearsal in self._rehearsals.items()}
        return _Version(self.project, dict(self.trials), rehearsals, dict(self.writer.settled))

    def _go_back_to(self, version: _Version) -> None:
        self.project, self.trials, self._rehearsals, self.writer.settled = version

    @property
    def _spent(self) -> float:
        """The share of the effort that writing may take."""
        allowed = _EFFORT_A_NIGHT * max(_FEW_NIGHTS, len(self.writer.numbers))
        return self._effort.runs * (1 + len(self.base.towers_here)) / allowed

    def _may_stay(self, number: int, versions: list[_Version]) -> bool:
        """It is less choosy while it is ahead of its effort, so that some is left for the last nights."""
        trial = versions[-1].trials[number]
        is_ahead = self._spent > (1 if self._care is Care.MENDING else number / self.numbers[-1])
        if is_ahead:
            return trial.is_met or len(versions) > 1 or self._care is Care.MENDING
        return not trial.is_doubtful if self._care is Care.MENDING else trial.is_sure

    def _write_with_care(self, number: int, progress: Progress) -> None:
        """Planners buy for the nights ahead, so each new version is judged by what it does to earlier nights too."""
        touched = range(max(1, number - NIGHTS_SEEN + 1), number + 1)
        as_it_is = self._measured(touched[-1:], progress)
        versions = [as_it_is] if self.writer.still_suits(self.project, number) else []
        while len(versions) < _VERSIONS and not (versions and self._may_stay(number, versions)):
            if self.trials[number].is_doubtful:
                self.writer.note_failure(number)
            known = [version.trials[number] for version in versions]
            self._decide(number, progress, known=known)
            if any(trial.night == self.project.night(number) for trial in known):
                break
            versions.append(self._measured(touched, progress))

        def cost(version: _Version) -> float:
            doubt = version.trials[number].doubt + _EARLIER_NIGHTS * _doubt(version.trials, touched[:-1])
            return doubt + self.writer.harm_of(*version.settled[number])

        self._go_back_to(min(versions, key=cost))

    def mend(self, progress: Progress) -> None:
        """A written night may have been met only until later ones changed what the planners buy and expect to earn."""
        versions = []
        for turn in range(_MENDING_SWEEPS if self.writer.numbers else 0):
            if self._spent > 1 - _EFFORT_OF_A_SWEEP:
                break
            before = self.project
            self.sweep(progress.part(turn / _MENDING_SWEEPS, (turn + 1) / _MENDING_SWEEPS), Care.MENDING)
            versions.append(self._version())
            if self.project is before and not any(self.trials[each].is_doubtful for each in self.writer.numbers):
                return
        if versions:
            self._go_back_to(min(versions, key=lambda version: _doubt(version.trials, self.numbers)))

    def sweep(self, progress: Progress, care: Care = Care.FULL, again_from: int | None = None) -> None:
        """Settle each night in turn. `again_from` keeps the last sweep's plans, and its nights before that one."""
        earlier = self.hp
        self.hp = self._hp_curve()
        self.hp.reach, self.hp.wanted = earlier.reach, earlier.wanted
        self._care = care
        if again_from is None:
            self._rehearsals = self._new_rehearsals()
        first = again_from or max(1, self.numbers[0] - self.base.tuning.bonuses)
        last = {player_of(goal): night_of(goal) for goal in sorted(self.goals, key=night_of)}
        for (mode, player), rehearsal in self._rehearsals.items():
            rehearsal.go_back_to(first)
            rehearsal.skip_to(in_mode(self.project, mode), min(first, last[mode, player]), progress)
        for number in range(first, self.numbers[-1] + 1):
            is_written = number in self.writer.numbers
            doing = f"{'Writing' if is_written else 'Fitting'} night {number}{', roughly' * (care is Care.ROUGH)}"
            done = (number - first) / (self.numbers[-1] + 1 - first)
            tonight = progress.part(done, done, doing)
            tonight.report(0)
            if is_written and care is not Care.ROUGH:
                self._write_with_care(number, tonight)
            else:
                self._build(number, tonight)
                self._decide(number, tonight)
            self._finish(number, tonight)
        if care is Care.ROUGH:
            self._effort.runs = 0  # only careful work is bounded
            if self.base.tuning.bonuses:
                self._move_bonuses()
