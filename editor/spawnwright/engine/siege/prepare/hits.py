"""What one hit of each kind of tower takes from each enemy, worked out ahead so that the loop reads no formula."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.siege.records import IGNORED
from spawnwright.engine.siege.towers import after_the_rule, against_factor, princess_kind, tower_damage
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.towers import Tower

Floats = NDArray[np.float64]


def fading_jumps(tower: Tower) -> range:
    """The jumps of its chain that hit otherwise than the shot itself, so that the hit rule is worked out for each."""
    return range(1, 1 + tower.chain * (tower.chain_factor != 1))


class Hits:
    """Collects a setup's `hits`: a row for each stat block, and a column for each kind and then each fading jump."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._towers = (princess_kind(project), *project.towers_here)
        columns = [(kind, 0) for kind in range(len(self._towers))]
        columns += [(kind, jump) for kind, tower in enumerate(self._towers) for jump in fading_jumps(tower)]
        self._kinds = np.array([kind for kind, _ in columns])
        self._shares = np.array([self._towers[kind].chain_factor ** jump for kind, jump in columns])
        self._damages: dict[int, Floats] = {}
        """By night."""
        self._factors: dict[tuple[str, ...], Floats] = {}
        """By an enemy's tags."""
        self._rows: list[Floats] = []

    def add(self, tags: tuple[str, ...], stats: Mapping[str, float], number: int) -> None:
        self._require_room()
        if number not in self._damages:
            self._damages[number] = np.array([tower_damage(tower, number) for tower in self._towers], np.float64)
        if tags not in self._factors:
            self._factors[tags] = np.array([against_factor(tower, tags) for tower in self._towers], np.float64)
        factors = self._factors[tags][self._kinds]
        row = np.maximum(0.0, self._damages[number][self._kinds] * self._shares) * factors
        by_rule = (row > 0) & ((factors != 1) | (self._project.siege.hit != "damage"))
        if by_rule.any():
            damages, places = np.unique(row[by_rule], return_inverse=True)
            row[by_rule] = np.array(after_the_rule(self._project, damages.tolist(), stats, number))[places]
        row[factors == 0] = IGNORED
        self._rows.append(row)

    def _require_room(self) -> None:
        if (len(self._rows) + 1) * len(self._kinds) > limits.SIMULATED_HITS:
            raise DesignError(
                f"there are more than {limits.SIMULATED_HITS:,} hits to work out by this night. Each kind of tower "
                "needs one for each enemy of each night, and one more for each jump of a chain that has a factor. "
                "Use fewer kinds of tower, or shorter chains."
            )

    @property
    def table(self) -> Floats:
        return np.array(self._rows, np.float64).reshape(len(self._rows), len(self._kinds))
