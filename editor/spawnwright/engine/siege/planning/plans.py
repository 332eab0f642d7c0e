"""A planner's plans for a campaign. Each run follows one of them, chosen by its seed."""

import hashlib
from collections import OrderedDict
from threading import Lock
from typing import Any

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import substream
from spawnwright.engine.roster.stats import night_hp_factor
from spawnwright.engine.siege.planning.draft import Caps, Draft, Order
from spawnwright.engine.siege.planning.forecast import Forecast, forecast, income
from spawnwright.engine.siege.planning.options import Mind
from spawnwright.engine.siege.planning.records import Floats
from spawnwright.engine.siege.planning.spending import spend
from spawnwright.engine.siege.records import BUILD, NEVER, NONE, PLANS, WALL, Ints, Setup
from spawnwright.engine.siege.towers import TURRET, tower_kinds
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

_MOST_REMEMBERED = 20_000
# By a digest of all that led up to a night, each plan's orders for it. Most edits leave most nights as they were.
_remembered: OrderedDict[bytes, list[list[Order]]] = OrderedDict()
_lock = Lock()


def _recall(key: bytes) -> list[list[Order]] | None:
    with _lock:
        if key in _remembered:
            _remembered.move_to_end(key)
        return _remembered.get(key)


def _remember(key: bytes, orders: list[list[Order]]) -> None:
    with _lock:
        _remembered[key] = orders
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.popitem(last=False)


def _as_bytes(*parts: object) -> bytes:
    return b"".join(b"%d:%b" % (part.size, part.tobytes()) for part in map(np.asarray, parts))


def _all_that_is_seen(coming: Forecast) -> bytes:
    scene = coming.scene
    return _as_bytes(coming.ways, scene.rush, scene.threats, scene.matches, scene.arms, coming.poisons)


def _caps(project: Project, player: Player) -> Caps:
    def cap(name: str) -> int:
        return player.limits.get(name, NEVER)

    ids = [tower.id for tower in tower_kinds(project)]
    return Caps(cap("wall"), cap("pit"), NEVER if TURRET in ids else cap(TURRET), (0, *map(cap, ids)))


def with_plans(setup: Setup, project: Project, player: Player, cut_off: list[int], progress: Progress) -> Setup:
    """The setup with the plans of a player who has a skill after the build list."""
    portals = [portal for portal in project.map.walked_portals if portal + 1 not in cut_off]
    plans = _draw(setup, project, player, setup.ground.portals["tile"][portals], progress)
    length = 1 + max(map(len, plans))
    end = Order(WALL, NONE, 0, NEVER)
    orders = [order for plan in plans for order in plan + [end] * (length - len(plan))]
    entries = [(order.action, order.kind, order.tile, order.from_night, 0) for order in orders]
    rules = setup.rules.copy()
    rules["plan_length"] = length
    return setup._replace(rules=rules, builds=np.concatenate([setup.builds, np.array(entries, BUILD)]))


def _plain_hp(setup: Setup, project: Project) -> Floats:
    """By stat block, without its night's hp factor."""
    factors = [night_hp_factor(project, number) for number in range(1, len(setup.nights) + 1)]
    hp = setup.stat_blocks["hp"] / np.repeat(factors, setup.nights["end_stat_block"] - setup.nights["first_stat_block"])
    # Rounded, so that no trace of the factor is left to break a tie.
    return np.asarray(hp.astype(np.float32), np.float64)


def _draw(setup: Setup, project: Project, player: Player, gates: Ints, progress: Progress) -> list[list[Order]]:
    skill = player.skill or 0.0
    caps = _caps(project, player)
    cells: Any = np.arange(len(setup.ground.terrain))
    minds = [Mind(skill, player.misplace_chance, np.divide(substream(plan, cells), 2**32)) for plan in range(PLANS)]
    all_hp = _plain_hp(setup, project)
    drafts = [Draft(setup, caps) for _ in minds]
    digest = hashlib.sha256(repr((skill, caps)).encode())
    digest.update(_as_bytes(*setup.ground, setup.rules, setup.kinds, setup.builds))
    for number in range(1, len(setup.nights) + 1):
        progress.check()
        pay = income(setup, number)
        awaited = pay if number < project.night_count else 0.0
        is_free = [draft.finish_list(number) for draft in drafts]
        coming = forecast(setup, number, all_hp, gates) if all(is_free) else None
        if coming:
            digest.update(_all_that_is_seen(coming) + _as_bytes(awaited))
            _plan_night(drafts, minds, coming, number, awaited, digest.digest(), progress)
        digest.update(_as_bytes(number, pay))
        for draft in drafts:
            draft.earn(pay)
    return [draft.orders for draft in drafts]


def _plan_night(
    drafts: list[Draft],
    minds: list[Mind],
    coming: Forecast,
    number: int,
    awaited: float,
    key: bytes,
    progress: Progress,
) -> None:
    if known := _recall(key):
        for draft, orders in zip(drafts, known, strict=True):
            for order in orders:
                draft.order(order)
        return
    tonight = []
    for draft, mind in zip(drafts, minds, strict=True):
        progress.check()
        earlier = len(draft.orders)
        spend(draft, coming, mind, number, awaited)
        tonight.append(draft.orders[earlier:])
    _remember(key, tonight)
