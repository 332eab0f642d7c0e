"""Odds that the designer has pinned, to compare later edits with."""

from spawnwright.analysis.compare import aligned_odds
from spawnwright.engine.floors import Query, odds_grid
from spawnwright.engine.roster import Floats
from spawnwright.model.project import Project


class Pin:
    def __init__(self) -> None:
        self._project: Project | None = None
        self._asked: tuple[Query, Floats] | None = None

    def set(self, project: Project | None) -> None:
        self._project, self._asked = project, None

    def odds(self, now: Project, query: Query) -> Floats | None:
        """What the pinned project gives for the query, laid out like the odds of `now`."""
        if self._project is None:
            return None
        if self._asked is None or self._asked[0] != query:
            self._asked = query, odds_grid(self._project, query).odds
        return aligned_odds(self._project, self._asked[1], now)
