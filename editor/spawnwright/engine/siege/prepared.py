"""A player's campaign, ready to be played on any seed. The newest are kept, since several pages play the same."""

from collections import deque
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import substream
from spawnwright.engine.siege.first_use import about_to_play
from spawnwright.engine.siege.prepare.setup import Siege, prepare, probe_for
from spawnwright.engine.siege.records import Ints, Probe, Rows
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player

if TYPE_CHECKING:
    from spawnwright.engine.siege.planning.outlook import Outlook

PLAN_SEEDS = 1 << 22
"""A run follows the plan whose seed is what is left of its own after dividing by this."""
_MOST_NIGHTS_KEPT = 30


def seeds_on_plans(seed: int, plans: int, runs: int) -> Ints:
    """The seeds of runs that take so many plans in turn. The first is the run that a preview of this seed shows."""
    firsts = np.array([seed, *(substream(seed, plan) for plan in range(1, plans))], np.int64) % PLAN_SEEDS
    turn, plan = np.divmod(np.arange(runs), plans)
    return np.asarray(firsts[plan] + turn * PLAN_SEEDS)


class Prepared:
    """Other threads may hold the same one, so its arrays are only to be read."""

    def __init__(self, project: Project, player: Player, last_night: int) -> None:
        self.project = project
        self.player = player
        self.last_night = last_night
        self.siege = prepare(project, player, last_night)
        """Without a plan."""

    @cached_property
    def probe(self) -> Probe:
        return probe_for(self.project, self.player, self.siege)

    @cached_property
    def outlook(self) -> "Outlook":
        from spawnwright.engine.siege.planning.outlook import Outlook

        return Outlook(self.project, self.player, self.siege)

    def plan(self, seed: int, progress: Progress) -> Rows:
        """The BUILDs that a planner's run with this seed carries out after its list."""
        from spawnwright.engine.siege.planning.plans import draw  # which loads numba

        about_to_play()
        return draw(self.outlook, seed % PLAN_SEEDS, progress)

    def has_plan(self, seed: int) -> bool:
        from spawnwright.engine.siege.planning.plans import is_remembered

        return is_remembered(self.outlook, seed % PLAN_SEEDS)


_newest: deque[Prepared] = deque(maxlen=12)


def prepared(project: Project, player: Player, last_night: int) -> Prepared:
    for known in tuple(_newest):
        if known.project is project and known.player == player and known.last_night == last_night:
            return known
    campaign = Prepared(project, player, last_night)
    if last_night <= _MOST_NIGHTS_KEPT:
        _newest.append(campaign)
    return campaign


def siege_of(project: Project, player: Player, last_night: int, seed: int, progress: Progress | None = None) -> Siege:
    """For the one run with this seed."""
    campaign = prepared(project, player, last_night)
    if player.skill is None:
        return campaign.siege
    return campaign.siege.following(campaign.plan(seed, progress or Progress()))
