"""Building by hand between two nights. The prices and the placing rules are the loop's own, run uncompiled."""

from collections.abc import Sequence

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.loop import placing
from spawnwright.engine.siege.prepare.board import PIECES, Board
from spawnwright.engine.siege.prepare.setup import Siege
from spawnwright.engine.siege.records import NONE, PIECE
from spawnwright.engine.siege.runs import new_field
from spawnwright.engine.siege.towers import tower_bought
from spawnwright.model.errors import MalformedError
from spawnwright.model.limits import BUILDS_PER_PLAYER
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Build
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import number_text


def gold_text(gold: float) -> str:
    return f"{number_text(round(gold, 2))} gold"


class BuildingSite:
    """The board and the purse before a night. `earlier` is what was carried out before the nights already fought."""

    def __init__(self, project: Project, siege: Siege, earlier: Sequence[Build], gold: float) -> None:
        self.board = Board.of(project.map)
        self.builds: list[Build] = []
        self._kinds = project.towers_here
        self._towers = siege.towers
        self._numbers = {tower.id: number for number, tower in enumerate(self._kinds, 1)}
        # The loop reads the fields of a row as attributes.
        setup = siege.setup
        self._setup = setup._replace(rules=setup.rules.view(np.recarray), kinds=setup.kinds.view(np.recarray))
        field = new_field(setup, Progress())
        pieces = np.zeros(BUILDS_PER_PLAYER, PIECE)
        self._field = field._replace(keep=field.keep.view(np.recarray), pieces=pieces.view(np.recarray))
        for entry in earlier:
            self._do(entry)
        self._field.keep["gold"] = gold

    @property
    def gold(self) -> float:
        return float(self._field.keep[0].gold)

    def affords(self, price: float) -> bool:
        return placing.affords(self._field, price)

    def price(self, entry: Build) -> float:
        """Of an entry that has no obstacle. A sale's is negative."""
        if entry.action == "upgrade":
            return self._towers[self._upgrade(entry)].cost
        if entry.action == "sell":
            return -placing.refund(self._setup, self._field, self._piece(entry))
        return placing.price(self._setup, self._field, PIECES[entry.action], self._kind(entry))

    def wording(self, entry: Build) -> str:
        """What an entry that has no obstacle does, for what."""
        standing = self.board.towers.get(entry.tile)
        price = gold_text(abs(self.price(entry)))
        if entry.action == "upgrade":
            return f"Upgrade to {self._towers[self._upgrade(entry)].label} for {price}"
        if entry.action == "sell":
            return f"Sell {standing.label if standing else self.board.piece_at(entry.tile)} for {price}"
        tower = tower_bought(self._kinds, entry)
        return f"Build {tower.label if tower else entry.action} for {price}"

    def tower_after(self, entry: Build) -> Tower | None:
        """The kind that an entry that has no obstacle would leave on its tile."""
        return self._towers[self._upgrade(entry)] if entry.action == "upgrade" else tower_bought(self._kinds, entry)

    def obstacle(self, entry: Build) -> str | None:
        """Why an entry cannot be carried out at any price, short of cutting a portal off."""
        if entry.action == "tower" and self._kind(entry) == NONE:
            return f"No tower '{entry.tower}' is for sale."
        if not self.board.map.holds(entry.tile):
            return f"{entry.tile} is outside the map."
        return self.board.obstacle(entry.action, entry.tile, entry.tower)

    def carry_out(self, entry: Build) -> None:
        """Do it, or say why not."""
        if len(self.builds) >= BUILDS_PER_PLAYER:
            raise MalformedError(f"A player builds, upgrades and sells at most {BUILDS_PER_PLAYER:,} times.")
        if obstacle := self.obstacle(entry):
            raise MalformedError(obstacle)
        if not self.affords(self.price(entry)):
            raise MalformedError(f"That costs {gold_text(self.price(entry))}, and you have {gold_text(self.gold)}.")
        tile = self.board.index(entry.tile)
        if entry.action in PIECES and not placing.fits(self._setup, self._field, PIECES[entry.action], tile):
            raise MalformedError(f"A {entry.action} at {entry.tile} would cut a portal off from the goal.")
        self._do(entry)

    def _do(self, entry: Build) -> None:
        tile = self.board.index(entry.tile)
        if entry.action == "sell":
            placing.sell(self._setup, self._field, self._piece(entry))
        elif entry.action == "upgrade":
            placing.upgrade(self._setup, self._field, self._piece(entry), self._upgrade(entry))
        else:
            placing.buy(self._setup, self._field, PIECES[entry.action], self._kind(entry), tile, tile)
        self.board.carry_out(entry, self._kinds)
        self.builds.append(entry)

    def _piece(self, entry: Build) -> int:
        return placing.piece_meant_for(self._field, self.board.index(entry.tile))

    def _upgrade(self, entry: Build) -> int:
        wanted = self._numbers.get(entry.tower or "", NONE)
        return placing.upgrade_of(self._setup, self._field, self._piece(entry), wanted)

    def _kind(self, entry: Build) -> int:
        number = self._numbers.get(entry.tower or "", NONE)
        return number if number != NONE and tower_bought([self._towers[number]], entry) else NONE
