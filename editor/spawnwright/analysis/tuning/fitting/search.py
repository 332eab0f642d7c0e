"""Going through the campaign night by night, since each night's gold pays for the defence of the next."""

import math
from collections.abc import Sequence
from functools import partial

from spawnwright.analysis.targets import SEARCH_SEED
from spawnwright.analysis.tuning.changes import with_night
from spawnwright.analysis.tuning.fitting.hp_curve import HpCurve
from spawnwright.analysis.tuning.fitting.knobs import NightKnobs, Setting, totals_of
from spawnwright.analysis.tuning.fitting.new_night import write_night
from spawnwright.analysis.tuning.fitting.one_night import NightFit
from spawnwright.analysis.tuning.fitting.rehearsal import Rehearsal
from spawnwright.analysis.tuning.fitting.trials import Range, Trial, Trials, clamped
from spawnwright.analysis.tuning.proposal import Goal, in_mode
from spawnwright.analysis.tuning.writing.writer import Writer
from spawnwright.engine.nights.tally import tally
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.roster.stats import night_bonus, night_stats
from spawnwright.model.nights import Night
from spawnwright.model.project import Project
from spawnwright.model.targets import NightTarget, WinRateTarget

_ROUGH_PLANS = 5
_PLANS = 24
"""More than a final figure has, since the search's own luck adds to that of every later measurement."""
_REPLANS = 3
_FEW_NIGHTS = 10
"""Plans differ much in their win rates, so a campaign that is this short gets twice as many for one."""
_GOLD_MOVED = 0.1
"""Fewer enemies leave less gold, which undoes the easing. Once this share of it has moved, hp goes before counts."""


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

    def _new_rehearsals(self, plans: int | None) -> dict[tuple[str | None, str], Rehearsal]:
        has_win_rates = any(isinstance(goal.target, WinRateTarget) for goal in self.goals)
        is_short = self.numbers[-1] <= _FEW_NIGHTS
        plans = plans or (2 * _PLANS if has_win_rates and is_short else _PLANS)
        players = map(player_of, self.goals)
        return {(mode, name): Rehearsal(in_mode(self.base, mode), name, plans, SEARCH_SEED) for mode, name in players}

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

    def _decide(self, number: int, progress: Progress, *, is_rough: bool) -> None:
        night = self.base.night(number)
        if goals := self._goals_on(number):
            rehearsals = {goal: self._rehearsals[player_of(goal)] for goal in goals}
            trials = Trials(self.project, number, rehearsals, self.luck, progress)
            if number in self.writer.numbers:
                night = write_night(self.writer, self.project, number, trials, is_rough=is_rough)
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

    def sweep(
        self, progress: Progress, *, is_rough: bool = False, plans: int | None = None, again_from: int | None = None
    ) -> None:
        """Settle each night in turn. `again_from` keeps the last sweep's plans, and its nights before that one."""
        earlier = self.hp
        self.hp = self._hp_curve()
        self.hp.reach, self.hp.wanted = earlier.reach, earlier.wanted
        if again_from is None:
            self._rehearsals = self._new_rehearsals(_ROUGH_PLANS if is_rough else plans)
        first = again_from or max(1, self.numbers[0] - self.base.tuning.bonuses)
        last = {player_of(goal): night_of(goal) for goal in sorted(self.goals, key=night_of)}
        for (mode, player), rehearsal in self._rehearsals.items():
            rehearsal.go_back_to(first)
            rehearsal.skip_to(in_mode(self.project, mode), min(first, last[mode, player]), progress)
        for number in range(first, self.numbers[-1] + 1):
            verb = "Writing" if number in self.writer.numbers else "Fitting"
            done = (number - first) / (self.numbers[-1] + 1 - first)
            tonight = progress.part(done, done, f"{verb} night {number}" + (", roughly" if is_rough else ""))
            tonight.report(0)
            playing = {key: rehearsal for key, rehearsal in self._rehearsals.items() if number <= last[key]}
            # What is bought for a night depends most on that night, so one that is written anew is planned for again.
            for _turn in range(_REPLANS if number in self.writer.numbers and not is_rough else 1):
                planned_for = self.project
                for (mode, _), rehearsal in playing.items():
                    rehearsal.build(in_mode(self.project, mode), tonight)
                self._decide(number, tonight, is_rough=is_rough)
                if self.project is planned_for:
                    break
            for (mode, _), rehearsal in playing.items():
                rehearsal.finish_night(in_mode(self.project, mode), tonight)
        if is_rough and self.base.tuning.bonuses:
            self._move_bonuses()
