"""One player's campaigns, played a night at a time, so that versions of tonight can be tried on what stands."""

import math
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from spawnwright.analysis.siege.playing import available_cores, on_threads
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.siege.planning.long_ticks import on_long_ticks, suits_long_ticks
from spawnwright.engine.siege.prepare.setup import Siege, find_player, prepare, probe_for
from spawnwright.engine.siege.prepared import Prepared, seeds_on_plans
from spawnwright.engine.siege.records import BUILD, STEPS_PER_DOUBLING, Ints, Rows
from spawnwright.engine.siege.runs import play
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player

if TYPE_CHECKING:
    from spawnwright.engine.siege.planning.plans import PlannedNight

Result = TypeVar("Result")
_RUNS_WITHOUT_A_PLAN = 4
"""A player who follows a list has the runs of so many plans in one campaign, and twice as many in all."""
_MORE_FOR_A_WIN_RATE = 6
_PLANS_AT_A_GLANCE = 6
_RUNS_LIKE_A_PLAN = 8
"""Planning for a night takes as long as so many tries of it."""


def plays_every_run_alike(project: Project, player: Player) -> bool:
    hand_slips = player.skill is not None or (player.misplace_chance and player.builds)
    towers_roll = any(tower.damage_spread or tower.aim == "random" for tower in project.towers_here)
    enemies_roll = any(each.abilities.hp_spread or each.abilities.speed_spread for each in project.archetypes)
    return not (hand_slips or 0 < player.shot_chance < 1 or towers_roll or enemies_roll or project.siege.random_ways)


class Fought(NamedTuple):
    limits: Floats
    """For each run, the logarithm of the factor on hp above which it fails."""
    win_rate: float


@dataclass
class Effort:
    """Stands for time, so that a search can be bounded and still give one result on every machine."""

    runs: int = 0
    """In tries of one night by one run."""


@dataclass
class _Campaign:
    """One plan, as far as it has been played."""

    seeds: Ints
    nights: list["PlannedNight"] = field(default_factory=list)
    hearts_lost: list[int] = field(default_factory=list)
    tonight: Rows = field(default_factory=lambda: np.zeros(0, BUILD))
    """What it has ordered for the night that is being tried."""


class Rehearsal:
    def __init__(
        self, project: Project, player_id: str, plans: int, seed: int, effort: Effort, *, is_rough: bool
    ) -> None:
        self._effort = effort
        self._is_rough = is_rough
        self.player = player = find_player(project, player_id)
        self._runs = 1
        """On each plan, for a headroom."""
        if plays_every_run_alike(project, player):
            plans = 1
        elif player.skill is None:
            plans, self._runs = max(2, plans // _RUNS_WITHOUT_A_PLAN), 2 * _RUNS_WITHOUT_A_PLAN
        seeds = seeds_on_plans(seed, plans, plans * self._runs * _MORE_FOR_A_WIN_RATE)
        # Copies, since a strided array would have the loop compiled again.
        self._campaigns = [_Campaign(seeds[plan::plans].copy()) for plan in range(plans)]
        self._guess = 0

    @property
    def number(self) -> int:
        """Of tonight."""
        return len(self._campaigns[0].nights) + 1

    def _each(self, work: Callable[[_Campaign], Result], progress: Progress) -> list[Result]:
        return on_threads(work, self._campaigns, available_cores(), progress.part(0, 0))

    def copy(self) -> "Rehearsal":
        other = copy(self)
        other._campaigns = [
            replace(each, nights=list(each.nights), hearts_lost=list(each.hearts_lost)) for each in self._campaigns
        ]
        return other

    def go_back_to(self, number: int) -> None:
        for campaign in self._campaigns:
            del campaign.nights[number - 1 :], campaign.hearts_lost[number - 1 :]

    def skip_to(self, project: Project, number: int, progress: Progress) -> None:
        """Over nights that stay as they are, with any plans that are remembered."""
        plans: list[list[PlannedNight]] = []
        if self.player.skill is not None and self.number == 1 < number:
            from spawnwright.engine.siege.planning.plans import draw_nights  # which loads numba

            outlook = Prepared(project, self.player, number - 1).outlook
            plans = self._each(lambda each: draw_nights(outlook, int(each.seeds[0]), progress), progress)
        while self.number < number:
            for campaign, plan in zip(self._campaigns, plans, strict=False):
                campaign.tonight = plan[self.number - 1].orders
            if not plans:
                self.build(project, progress)
            self.finish_night(project, progress)

    def build(self, project: Project, progress: Progress) -> None:
        """Planners spend their gold, with tonight and the next nights in sight as the project has them."""
        if self.player.skill is None:
            return
        from spawnwright.engine.siege.planning.plans import draw_next

        self._effort.runs += _RUNS_LIKE_A_PLAN * len(self._campaigns)
        outlook = Prepared(project, self.player, self.number).outlook
        orders = self._each(lambda each: draw_next(outlook, int(each.seeds[0]), each.nights, progress), progress)
        for campaign, tonight in zip(self._campaigns, orders, strict=True):
            campaign.tonight = tonight

    def _standing(self, tonight: Siege, campaign: _Campaign, *, to_the_last_heart: bool = False) -> Siege:
        """Tonight as a first night, before which all is bought at once from all that has been earned."""
        setup = tonight.setup
        builds = np.concatenate([setup.builds, *(night.orders for night in campaign.nights), campaign.tonight])
        builds["from_night"] -= len(campaign.nights)
        rules = setup.rules.copy()
        rules["starting_gold"] += sum(night.pay for night in campaign.nights)
        if to_the_last_heart and rules["hearts_carry"][0]:
            rules["hearts"] = max(0, rules["hearts"][0] - sum(campaign.hearts_lost))
            rules["hearts_carry"] = False
        return replace(tonight, setup=setup._replace(builds=builds, rules=rules))

    def _tonight(self, project: Project) -> Siege:
        return prepare(project, self.player, self.number, first_night=self.number)

    def try_out(
        self, project: Project, progress: Progress, *, for_wins: bool, of_interest: tuple[float, float] | None = None
    ) -> Fought:
        """Tonight as the project has it. `for_wins`, a run fails only when it has no heart left.

        If the limits of the first few plans lie outside the range `of_interest`, the rest are not played.
        """
        tonight = self._tonight(project)
        if self._is_rough and suits_long_ticks(tonight.setup, 0):
            tonight = replace(tonight, setup=on_long_ticks(tonight.setup))
        probe = probe_for(project, self.player, tonight, self.number)
        probe = probe._replace(wanted=np.ones(1, np.bool_), guesses=np.zeros(1, np.int64))

        def fight(campaign: _Campaign) -> Rows:
            siege = self._standing(tonight, campaign, to_the_last_heart=for_wins)
            seeds = campaign.seeds if for_wins else campaign.seeds[: self._runs]
            return play(siege, seeds, progress, probe=probe).results[:, 0]

        parts: list[Rows] = []
        first = _PLANS_AT_A_GLANCE if of_interest else len(self._campaigns)
        for campaigns in filter(None, (self._campaigns[:first], self._campaigns[first:])):
            probe.guesses[0] = self._guess
            parts += on_threads(fight, campaigns, available_cores(), progress.part(0, 0))
            self._effort.runs += len(campaigns)
            results = np.concatenate(parts)
            self._guess = int(np.median(results["held_step"]))
            limits = (results["held_step"] + 0.5) * math.log(2) / STEPS_PER_DOUBLING
            if of_interest and not of_interest[0] <= np.median(limits) <= of_interest[1]:
                break
        return Fought(limits, float(results["won"].mean()))

    def finish_night(self, project: Project, progress: Progress) -> None:
        from spawnwright.engine.siege.planning.plans import PlannedNight

        tonight = self._tonight(project)
        for campaign in self._campaigns:
            result = play(self._standing(tonight, campaign), campaign.seeds[:1], progress).results[0, 0]
            pay = float(result["gold_kills"] + tonight.setup.nights["bonus"][0])
            campaign.nights.append(PlannedNight(campaign.tonight, pay))
            campaign.hearts_lost.append(int(result["hearts_lost"]))
