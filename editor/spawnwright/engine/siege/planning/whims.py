"""Walls and pits that a planner of little skill buys for no good reason."""

import math

import numpy as np

from spawnwright.engine.siege.planning import compiled
from spawnwright.engine.siege.planning.draft import Draft, Order
from spawnwright.engine.siege.planning.options import NO_OPTIONS, Mind, room_to_judge
from spawnwright.engine.siege.planning.records import OPTION, Scene
from spawnwright.engine.siege.records import NEAR, NONE, PIT, WALL

_SHARE = 0.95
"""Of its gold, what a planner of no skill spends on whims."""
_MOST_PIECES = 150
"""Past so many it has no more whims."""
_TRIED = 3
"""Tiles for a wall, and as many for a pit."""
_SINGLE_PIECES = np.zeros(2 * _TRIED, OPTION)
_SINGLE_PIECES["length"] = 1
_SINGLE_PIECES["kind"] = NONE
_SINGLE_PIECES["replaces"] = NONE


def has_a_whim(draft: Draft, mind: Mind) -> bool:
    return draft.spent_on_whims < _SHARE * (1 - mind.skill) * draft.spent and len(draft.orders) < _MOST_PIECES


def _tries(draft: Draft, piece: int) -> int:
    return _TRIED if draft.allowance(piece) > 0 and 0 < draft.price(piece) <= draft.gold + NEAR else 0


def indulge(draft: Draft, scene: Scene, mind: Mind, number: int) -> bool:
    """Buy the best liked wall or pit that leaves the defence no weaker, if there is one."""
    posts = draft.posts()
    margins, room = room_to_judge(scene)
    trodden = scene.tiles  # read only for towers, so any array of its kind will do
    strength = compiled.look(scene, posts, NO_OPTIONS, trodden, margins, room, math.inf)
    options = _SINGLE_PIECES.copy()
    portals = draft.setup.ground.portals
    count = compiled.list_whims(scene, portals, mind.whims, _tries(draft, WALL), _tries(draft, PIT), options)
    compiled.look(scene, posts, options[:count], trodden, margins, room, strength)
    for option in options[:count]:
        if option["strength"] >= strength:
            draft.order(Order(int(option["piece"]), NONE, int(option["tile"]), number, is_a_whim=True))
            return True
    return False
