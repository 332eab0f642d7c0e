"""Whether a night that a run did not hold could have been: the planner adds to its defence, for that night alone."""

from typing import NamedTuple

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.planning.draft import Draft
from spawnwright.engine.siege.planning.outlook import Outlook
from spawnwright.engine.siege.planning.spending import Spender
from spawnwright.engine.siege.prepare.setup import prepare
from spawnwright.engine.siege.records import BUILD, PIT, TOWER, WALL, Field
from spawnwright.engine.siege.runs import Played
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player

_MOST_ADDED = {TOWER: 40, WALL: 20, PIT: 10}
"""Pieces, which bounds the time on open ground."""
_GROWTH = 3
"""Of the gold that is given, from one try to the next."""


class Rescue(NamedTuple):
    field: Field
    """After the last fight."""
    holds: bool
    needs_gold: bool
    """Whether it was given more than the run had left."""
    was_cut_short: bool
    """Whether it stopped at the most towers that it may add."""


class _LastStand(Outlook):
    """Saves for no later night."""

    def nights_seen(self, number: int) -> range:
        return range(number - 1, number)

    def nights_left(self, number: int) -> int:
        return 1


def _take_over(outlook: Outlook, run: Played, seed: int, progress: Progress) -> Draft:
    """With the pieces and the gold that the run had as its last night began, and so the same luck in that night."""
    pieces = run.field.pieces[: run.field.keep["piece_count"][0]]
    pieces = pieces[pieces["stands"] > 0]
    orders = np.zeros(len(pieces), BUILD)
    orders["action"] = pieces["piece"]
    orders["kind"] = pieces["kind"]
    orders["tile"] = pieces["tile"]
    draft = Draft(outlook, seed, progress)
    draft.begin(run.results.shape[1])
    draft.field.keep["gold"] = np.inf
    draft.order_again(orders[: len(draft.field.builds) - 1])
    night = run.results[0, -1]
    draft.field.keep["gold"] = night["gold_start"] - night["gold_spent"]
    return draft


def _dearest(draft: Draft) -> float:
    """No tower with all its upgrades costs more, and no wall or pit."""
    towers = sum(draft.price(TOWER, kind) for kind in range(1, len(draft.outlook.kinds)))
    return max(1.0, towers, draft.price(WALL), draft.price(PIT))


def rescue(project: Project, player: Player, run: Played, seed: int, progress: Progress) -> Rescue:
    """First with the gold that the run had left, and then with ever more, until it holds or nothing more helps."""
    best = player.changed(builds=(), skill=1.0, misplace_chance=0.0)
    outlook = _LastStand(project, best, prepare(project, best, run.results.shape[1]))
    draft = _take_over(outlook, run, seed, progress)
    is_bounded = draft.allowance(TOWER) > _MOST_ADDED[TOWER]
    for piece, most in _MOST_ADDED.items():
        standing = sum(each.piece == piece for each in draft.standing.values())
        outlook.most_pieces[piece] = min(outlook.most_pieces[piece], standing + most)
    gift = 0.0
    while True:
        draft.field.keep["gold"] += gift
        Spender(draft).spend()
        draft.fight_tonight()
        battle = draft.field.battle[0]
        holds = bool(battle["hearts_lost"] < project.siege.hearts_to_fail and not battle["living"])
        if holds or draft.affords(_dearest(draft)):
            return Rescue(draft.field, holds, gift > 0, is_bounded and draft.allowance(TOWER) <= 0)
        gift = _GROWTH * gift or max(draft.means, _dearest(draft)) / _GROWTH
