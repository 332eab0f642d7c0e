"""A plan in the making: one campaign of the player's, bought and fought by the loop's own rules."""

from typing import NamedTuple

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.engine.siege.loop import placing
from spawnwright.engine.siege.loop.paths import neighbour
from spawnwright.engine.siege.planning import compiled
from spawnwright.engine.siege.planning.outlook import Outlook
from spawnwright.engine.siege.planning.records import TRIAL, Floats
from spawnwright.engine.siege.prepare.setup import TooManyShotsError
from spawnwright.engine.siege.records import (
    BUILD,
    KILLED,
    NEAR,
    NEVER,
    NO_TRACE,
    NONE,
    PIT,
    SELL,
    TOWER,
    UPGRADE,
    WALL,
    Rows,
)
from spawnwright.engine.siege.runs import has_flooded, new_field

MOST_ORDERS = 1_500
"""In one plan."""
_NIGHTS_OF_EVERY_LOOK = 30
_MUCH_RICHER = 1.08
_LIKING = 0.3
"""How far a plan's liking for a tile may outweigh what the tile covers. It is what makes plans differ."""


class Piece(NamedTuple):
    number: int
    """Its index among the field's pieces."""
    piece: int
    kind: int
    tile: int
    paid: float
    """Upgrades included."""


class Draft:
    def __init__(self, outlook: Outlook, seed: int, progress: Progress) -> None:
        self.outlook = outlook
        self.seed = seed
        self.number = 0
        """Of the night that is being prepared for."""
        self._progress = progress
        setup = outlook.setup
        rules = setup.rules.copy()
        rules["misplace_chance"] = 0  # where a piece of the list slips differs from run to run
        blanks = np.zeros(MOST_ORDERS + 1, BUILD)
        blanks["from_night"] = NEVER
        # Trials scale the stat blocks and hits in place.
        self.setup = setup._replace(
            rules=rules,
            builds=np.concatenate([setup.builds, blanks]),
            stat_blocks=setup.stat_blocks.copy(),
            hits=setup.hits.copy(),
        )
        quick = outlook.on_long_ticks
        self._quick = quick._replace(stat_blocks=quick.stat_blocks.copy(), hits=self.setup.hits.copy())
        self.field = new_field(self.setup, progress)
        self.field.keep["gold"] = outlook.rules.starting_gold
        self.standing: dict[int, Piece] = {}
        """By tile."""
        self.is_due_to_look = True
        """Late in a long campaign one night's pay changes little, so a look is due only once it is much richer."""
        self._earned = self._earned_then = float(outlook.rules.starting_gold)
        self._paid = 0.0
        self._next_build = 0
        self._pieces_bought = {WALL: 0, PIT: 0, TOWER: 0}
        self._kinds_bought = [0] * len(setup.kinds)
        self._rng = Mulberry32(0)
        self.likings: Floats = 1 - _LIKING * np.divide(substream(seed, outlook.tile_names), 2**32)
        """By tile."""

    @property
    def gold(self) -> float:
        return float(self.field.keep["gold"][0])

    @property
    def means(self) -> float:
        """Its gold, and what it has paid for all that stands."""
        return self.gold + self._paid

    def affords(self, price: float) -> bool:
        return price <= self.gold + NEAR

    @property
    def orders(self) -> Rows:
        """The plan so far."""
        return self.field.builds[self.outlook.rules.list_length : self._next_build]

    @property
    def has_finished_its_list(self) -> bool:
        return bool(self._next_build >= self.outlook.rules.list_length)

    def luck_at(self, tile: int) -> float:
        """A number from 0 to 1 that changes with each night and each purchase, and with nothing else."""
        moment = substream(substream(self.seed, self.number), self._next_build)
        return substream(moment, int(self.outlook.tile_names[tile])) / 2**32

    def begin(self, number: int) -> None:
        """Go on to a night, and with the build list."""
        self.number = number
        self._rng = Mulberry32(substream(self.seed, 2 * number))
        if not self.has_finished_its_list:
            self._follow()

    def _follow(self) -> None:
        """Carry out the entries that wait, and take note of what they did."""
        compiled.follow_list(self.setup, self.field, self.number)
        done = self.field.builds[self._next_build : int(self.field.keep["next_build"][0])]
        self._next_build += len(done)
        for action, kind, tile in done[done["night"] > 0][["action", "kind", "tile"]].tolist():
            self._note(action, kind, tile)
        self._paid = sum(piece.paid for piece in self.standing.values())

    def _note(self, action: int, kind: int, tile: int) -> None:
        kinds = self.outlook.kinds
        if action == SELL:
            del self.standing[tile]
            return
        if action == UPGRADE:
            old = self.standing[tile]
            kind = self.outlook.upgrades(old.kind)[0] if kind == NONE else kind
            self.standing[tile] = old._replace(kind=kind, paid=old.paid + kinds[kind].cost)
        else:
            paid = kinds[kind].cost if action == TOWER else self.price(action)
            self.standing[tile] = Piece(sum(self._pieces_bought.values()), action, kind, tile, paid)
            self._pieces_bought[action] += 1
        if kind != NONE:
            self._kinds_bought[kind] += 1

    def price(self, piece: int, kind: int = NONE) -> float:
        return placing.price(self.outlook.plain, self.field, piece, kind)

    def refund(self, piece: Piece) -> float:
        return placing.refund_of(self.outlook.plain, piece.piece, piece.kind)

    def allowance(self, piece: int) -> int:
        """How many more walls, pits or towers may be bought."""
        return min(self.outlook.most_pieces[piece] - self._pieces_bought[piece], MOST_ORDERS - len(self.orders))

    def allows(self, kinds: tuple[int, ...]) -> bool:
        """Whether all of these may be bought, after a sale if need be."""
        has_room = len(self.orders) + len(kinds) < MOST_ORDERS
        most = self.outlook.most_of_kind
        return has_room and all(self._kinds_bought[kind] + kinds.count(kind) <= most[kind] for kind in kinds)

    def fits(self, piece: int, tile: int) -> bool:
        return bool(compiled.fits(self.setup, self.field, piece, tile))

    def landing(self, piece: int, tile: int) -> int:
        """Where a piece that is meant for a tile lands, given that the player's hand may slip."""
        slips = self._rng.random() < self.outlook.rules.misplace_chance
        beside = neighbour(tile, self.setup.ground.stride, int(self._rng.random() * 4))
        return beside if slips and self.fits(piece, beside) else tile

    def order(self, action: int, kind: int, tile: int, saves_for: float = 0.0) -> None:
        """Add something affordable to the plan."""
        self.field.builds[self._next_build] = action, kind, tile, self.number, saves_for, 0
        self._follow()

    def order_again(self, orders: Rows) -> None:
        """Add what an earlier drawing of this plan ordered tonight."""
        self.field.builds[self._next_build : self._next_build + len(orders)] = orders
        self._follow()

    def trial(self, night: int, hp_step: int, within: int = 0) -> Rows:
        """Of the defence as it stands. All trials of a night have the same luck, so that only the change tells."""
        luck = substream(self.seed, 2 * night + 3)
        return np.array([(night, luck, hp_step, within, 0.0, NONE, NONE, NONE, 0, 0)], TRIAL)

    def fight(self, trials: Rows, *, exactly: bool = False) -> Rows:
        """Trials of one night."""
        is_quick = not exactly and self.outlook.suits_long_ticks(int(trials["night"][0]))
        setup = self._quick if is_quick else self.setup
        compiled.run_trials(setup, self.field, self.outlook.probe, self.outlook.heirs_cost, NO_TRACE, trials)
        self._progress.check()
        if has_flooded(self.field):
            raise TooManyShotsError(int(trials["night"][0]) + 1)
        return trials

    def fight_tonight(self) -> float:
        """Returns what the night pays."""
        self.fight(self.trial(self.number - 1, 0), exactly=True)
        enemies = self.field.enemies[: self.field.battle["appeared"][0]]
        bounties = self.setup.stat_blocks["gold"][enemies["stat_block"][enemies["fate"] == KILLED]]
        return float(bounties.sum() + self.setup.nights["bonus"][self.number - 1])

    def earn(self, pay: float) -> None:
        self.field.keep["gold"] += pay * (self.outlook.rules.skill if self.has_finished_its_list else 1)
        self._earned += pay
        is_early = self.number < _NIGHTS_OF_EVERY_LOOK or not self.has_finished_its_list
        self.is_due_to_look = is_early or self._earned >= _MUCH_RICHER * self._earned_then
        if self.is_due_to_look:
            self._earned_then = self._earned
