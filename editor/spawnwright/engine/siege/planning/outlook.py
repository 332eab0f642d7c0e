"""What every plan for one player starts from: the nights ahead, the shop, and the limits."""

import hashlib
import math
from collections import deque
from collections.abc import Iterator
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from spawnwright.engine.siege.planning.long_ticks import on_long_ticks, suits_long_ticks
from spawnwright.engine.siege.planning.records import Floats
from spawnwright.engine.siege.prepare.setup import Siege, prepare, probe_for
from spawnwright.engine.siege.records import GROUND, NEVER, NONE, PIT, PLOT, TOWER, WALL, Ground, Ints, Rows, Setup
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.siege.towers import ALL_TOWERS

NIGHTS_SEEN = 4
"""Tonight and the next three."""
_NIGHTS_OF_PAY = 20
"""How far ahead it knows roughly what it will earn."""
_DEARER = 1.6
"""Of the levels of one tower, each that is tried costs at least this many times the one before."""


class Ladder(NamedTuple):
    """Upgrades, one after another."""

    kinds: tuple[int, ...]
    price: float


def _plain(rows: Rows) -> Any:
    """Records whose fields are attributes, as in the compiled loop. Numpy's own take ten times as long to read."""
    names = rows.dtype.names or ()
    return [SimpleNamespace(**dict(zip(names, values, strict=True))) for values in rows.tolist()]


def _as_bytes(*parts: object) -> bytes:
    return b"".join(b"%d:%b" % (part.size, part.tobytes()) for part in map(np.asarray, parts))


def _as_far_as_playable(project: Project, player: Player, siege: Siege) -> Siege:
    """A faulty later night is not looked at, and is no reason to refuse this one."""
    good = len(siege.setup.nights)
    tried = bad = min(project.night_count, good + _NIGHTS_OF_PAY)
    while good < bad:
        try:
            siege = prepare(project, player, tried)
            good = tried
        except DesignError:
            bad = tried - 1
        tried = (good + bad + 1) // 2
    return siege


def _with_heirs(setup: Setup, field: str) -> Floats:
    """By stat block, a field summed over one enemy and all that descend from it. Children are listed before parents."""
    sums = setup.stat_blocks[field].astype(np.float64)
    for index in np.flatnonzero(setup.stat_blocks["end_child"] > setup.stat_blocks["first_child"]).tolist():
        litters = setup.children[setup.stat_blocks["first_child"][index] : setup.stat_blocks["end_child"][index]]
        sums[index] += (sums[litters["stat_block"]] * litters["count"]).sum()
    return sums


def _tile_names(ground: Ground) -> Ints:
    """What a tile's luck is drawn by: its place from the goal, so that rock around the map changes no plan."""
    y, x = np.divmod(np.arange(len(ground.terrain)), ground.stride)
    goal_y, goal_x = divmod(ground.princess, ground.stride)
    return np.asarray((y - goal_y + limits.MAP_SIDE) * 1000 + (x - goal_x + limits.MAP_SIDE))


class Outlook:
    """Only read, so that threads can share it."""

    def __init__(self, project: Project, player: Player, to_plan: Siege) -> None:
        siege = _as_far_as_playable(project, player, to_plan)
        self.setup = setup = siege.setup
        self.probe = probe_for(project, player, siege)
        self.on_long_ticks = on_long_ticks(setup)
        self.suits_long_ticks = cache(partial(suits_long_ticks, setup))
        self.plain = setup._replace(rules=_plain(setup.rules), kinds=_plain(setup.kinds))
        """For `placing` to read uncompiled."""
        self.rules = self.plain.rules[0]
        self.kinds = self.plain.kinds
        self.heirs_cost = _with_heirs(setup, "leak_cost") - setup.stat_blocks["leak_cost"]
        bounties = _with_heirs(setup, "gold")[setup.spawns["stat_block"]]
        self.pay = [
            self.rules.skill * float(bounties[night["first_spawn"] : night["end_spawn"]].sum() + night["bonus"])
            for night in setup.nights
        ]
        """By the index of a night, the most of its pay that is put to use."""
        ids = [tower.id for tower in siege.towers[1:]]
        all_towers = player.limits.get(ALL_TOWERS, NEVER)
        self.most_pieces = {
            WALL: player.limits.get("wall", NEVER),
            PIT: player.limits.get("pit", NEVER),
            TOWER: all_towers,
        }
        self.most_of_kind = [0, *(player.limits.get(name, NEVER) for name in ids)]
        self.for_sale = [kind for kind in range(1, len(self.kinds)) if self.kinds[kind].for_sale]
        self._ladders: dict[int, list[Ladder]] = {}
        self.sites = max(1, int(np.isin(setup.ground.terrain, (GROUND, PLOT)).sum()))
        has_free_walkers = (setup.ground.portals["first_leg"] == NONE).any()
        self.allows_mazes = bool(has_free_walkers and (setup.ground.terrain == GROUND).any())
        self.tile_names: Any = _tile_names(setup.ground)
        self.digests = list(self._digests(len(to_plan.setup.nights)))

    def upgrades(self, kind: int) -> list[int]:
        return [
            int(above) for above in self.setup.upgrades[self.kinds[kind].first_upgrade : self.kinds[kind].end_upgrade]
        ]

    def ladders(self, kind: int) -> list[Ladder]:
        if kind not in self._ladders:
            self._ladders[kind] = self._ladders_from(kind)
        return self._ladders[kind]

    def _ladders_from(self, kind: int) -> list[Ladder]:
        """The upgrades worth trying from a kind: each next one, and then ever dearer ones, to keep them few."""
        ladders = []
        reached = {kind}
        climbs = deque([(Ladder((), 0.0), kind, 0.0)])
        while climbs:
            below, top, last_tried = climbs.popleft()
            for above in self.upgrades(top):
                if above in reached or not self.most_of_kind[above]:
                    continue
                reached.add(above)
                ladder = Ladder((*below.kinds, above), below.price + self.kinds[above].cost)
                is_tried = not below.kinds or ladder.price > _DEARER * last_tried or not self.upgrades(above)
                if is_tried:
                    ladders.append(ladder)
                climbs.append((ladder, above, ladder.price if is_tried else last_tried))
        return ladders

    def nights_seen(self, number: int) -> range:
        """Their indices."""
        return range(number - 1, min(len(self.pay), number - 1 + NIGHTS_SEEN))

    def nights_left(self, number: int) -> int:
        """Tonight among them, as far as it knows."""
        return min(_NIGHTS_OF_PAY, len(self.pay) - number + 1)

    def pay_to_come(self, number: int) -> float:
        """Rounded to a power of √2, so that few edits of late nights reach back to early ones."""
        total = sum(self.pay[number - 1 : number - 2 + self.nights_left(number)])
        return float(2 ** (round(2 * math.log2(total)) / 2)) if total > 0 else 0.0

    def _digests(self, last_night: int) -> Iterator[bytes]:
        """For each night, of all that a plan up to that night depends on, but for its seed."""
        setup = self.setup
        digest = hashlib.sha256(repr((self.most_pieces, self.most_of_kind)).encode())
        digest.update(_as_bytes(*setup.ground, setup.rules, setup.kinds, setup.upgrades, setup.builds))
        seen = 0
        first_child = 0
        for number in range(1, last_night + 1):
            for night in setup.nights[seen : self.nights_seen(number).stop]:
                stat_blocks = slice(night["first_stat_block"], night["end_stat_block"])
                end_child = setup.stat_blocks["end_child"][stat_blocks].max(initial=first_child)
                digest.update(_as_bytes(night, setup.spawns[night["first_spawn"] : night["end_spawn"]]))
                digest.update(_as_bytes(setup.stat_blocks[stat_blocks], setup.children[first_child:end_child]))
                digest.update(_as_bytes(setup.hits[stat_blocks], self.probe.hits[:, stat_blocks]))
                first_child = end_child
            seen = self.nights_seen(number).stop
            digest.update(_as_bytes(self.nights_left(number), self.pay_to_come(number)))
            yield digest.digest()
