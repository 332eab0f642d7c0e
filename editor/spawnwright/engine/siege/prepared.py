"""The newest sieges. Win rates, headroom and the preview play the same ones, and again as "before" after an edit."""

from collections import deque
from typing import NamedTuple

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import Siege, prepare
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

_MOST_NIGHTS_KEPT = 30


class _Prepared(NamedTuple):
    project: Project
    player: Player
    siege: Siege


_prepared: deque[_Prepared] = deque(maxlen=12)


def siege_of(project: Project, player: Player, last_night: int, progress: Progress | None = None) -> Siege:
    """As `prepare`. Other threads may hold the same siege, so its arrays are only to be read."""
    for known in tuple(_prepared):
        if known.project is project and known.player is player and len(known.siege.setup.nights) == last_night:
            return known.siege
    siege = prepare(project, player, last_night, progress=progress)
    if last_night <= _MOST_NIGHTS_KEPT:
        _prepared.append(_Prepared(project, player, siege))
    return siege
