"""A plan in the making: the board of a player who kills every enemy and whose hand never slips."""

from typing import Any, NamedTuple

import numpy as np

from spawnwright.engine.siege import placing
from spawnwright.engine.siege.build_list import follow_list
from spawnwright.engine.siege.planning.records import POST
from spawnwright.engine.siege.records import (
    BATTLE,
    KEEP,
    NONE,
    PIECE,
    PIT,
    PRINCESS,
    TOWER,
    UPGRADE,
    WALL,
    Field,
    Rows,
    Setup,
)

MOST_ORDERS = 1_500
"""In one plan."""
FIRST_TOWERS = 2
"""Everybody buys so many before spending on whims."""


class Order(NamedTuple):
    action: int
    kind: int
    tile: int
    from_night: int
    is_a_whim: bool = False


class Caps(NamedTuple):
    """The most that may be bought."""

    walls: int
    pits: int
    towers: int
    kinds: tuple[int, ...]


def _by_attribute(rows: Rows) -> Rows:
    """Records that plain Python can read as the compiled loop does."""
    return rows.view(np.dtype((np.record, rows.dtype)))


class Draft:
    """What has been ordered so far, carried out by the loop's own rules of buying."""

    def __init__(self, setup: Setup, caps: Caps) -> None:
        rules = _by_attribute(setup.rules.copy())
        rules[0].misplace_chance = 0
        self.setup = setup._replace(rules=rules, kinds=_by_attribute(setup.kinds))
        self.caps = caps
        self.orders: list[Order] = []
        self.spent = 0.0
        """Since the first towers."""
        self.spent_on_whims = 0.0
        terrain = setup.ground.terrain
        unused: dict[str, Any] = dict.fromkeys(Field._fields)
        self.field = Field(**unused)._replace(
            keep=_by_attribute(np.zeros(1, KEEP)),
            tiles=terrain.copy(),
            builds=_by_attribute(setup.builds.copy()),
            pieces=_by_attribute(np.zeros(len(setup.builds) + MOST_ORDERS, PIECE)),
            standing=np.zeros(len(setup.kinds), np.int64),
            ways=np.empty_like(terrain),
            queue=np.empty_like(terrain),
            battle=_by_attribute(np.zeros(1, BATTLE)),
        )
        self._keep = self.field.keep[0]
        self._keep.gold = rules[0].starting_gold
        self._bought = {WALL: 0, PIT: 0, TOWER: 0}
        self._kinds_bought = [0] * len(setup.kinds)

    @property
    def gold(self) -> float:
        return float(self._keep.gold)

    def earn(self, gold: float) -> None:
        self._keep.gold += gold

    def finish_list(self, number: int) -> bool:
        """Go on with the build list, and say whether it is at its end."""
        if self._keep.next_build == len(self.field.builds):
            return True
        with np.errstate(over="ignore"):  # the random numbers wrap round, as they do when compiled
            follow_list(self.setup, self.field, number)
        if self._keep.next_build < len(self.field.builds):
            return False
        done = self.field.builds[self.field.builds["night"] > 0]
        bought = done[done["action"] >= 0]
        for entry, piece in zip(bought, self.field.pieces[: len(bought)], strict=True):
            self._bought[int(piece.piece)] += 1
            kind = int(entry.kind)
            while piece.piece == TOWER:
                self._kinds_bought[kind] += 1
                if kind == piece.kind:
                    break
                kind = int(self.setup.kinds[kind].upgrade)
        return True

    def allowance(self, piece: int) -> int:
        """How many more walls, pits or towers may be bought."""
        cap = {WALL: self.caps.walls, PIT: self.caps.pits, TOWER: self.caps.towers}[piece]
        return min(cap - self._bought[piece], MOST_ORDERS - len(self.orders))

    def allows(self, kinds: tuple[int, ...]) -> bool:
        """Whether one more of each of these kinds may be bought."""
        has_room = len(self.orders) + len(kinds) <= MOST_ORDERS
        return has_room and all(self._kinds_bought[kind] < self.caps.kinds[kind] for kind in kinds)

    def price(self, piece: int, kind: int = NONE) -> float:
        return placing.price(self.setup, self.field, piece, kind)

    def posts(self) -> Rows:
        """Those who shoot, and then room for one more."""
        pieces = self.field.pieces[: self._keep.piece_count]
        towers = pieces[(pieces["stands"] != 0) & (pieces["piece"] == TOWER)]
        posts = np.zeros(len(towers) + 1 + self.setup.rules[0].princess_shoots, POST)
        posts[:] = PRINCESS, self.setup.ground.princess
        posts["kind"][: len(towers)] = towers["kind"]
        posts["tile"][: len(towers)] = towers["tile"]
        return posts

    def order(self, order: Order) -> None:
        self.orders.append(order)
        gold = self.gold
        if order.action == UPGRADE:
            pieces = self.field.pieces[: self._keep.piece_count]
            index = np.argmax((pieces["stands"] != 0) & (pieces["tile"] == order.tile))
            placing.upgrade(self.setup, self.field, int(index))
        else:
            placing.buy(self.setup, self.field, order.action, order.kind, order.tile, order.tile)
            self._bought[order.action] += 1
        self.spent += (gold - self.gold) * (self._bought[TOWER] > FIRST_TOWERS)
        self.spent_on_whims += (gold - self.gold) * order.is_a_whim
        if order.kind != NONE:
            self._kinds_bought[order.kind] += 1
