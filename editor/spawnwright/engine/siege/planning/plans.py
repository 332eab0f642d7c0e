"""A planner's plans for a campaign. Each run follows one of them, chosen by its seed."""

import hashlib
from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import substream
from spawnwright.engine.siege.planning.draft import Caps, Draft, Order
from spawnwright.engine.siege.planning.forecast import Forecast, forecast, income
from spawnwright.engine.siege.planning.options import Mind
from spawnwright.engine.siege.planning.spending import spend
from spawnwright.engine.siege.records import PLANS, Ints, Setup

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


def draw_plans(
    setup: Setup,
    skill: float,
    caps: Caps,
    gates: Ints,
    hp_factors: Sequence[float],
    last_night: int,
    progress: Progress,
) -> list[list[Order]]:
    """The plans for the setup's nights. `last_night` is the campaign's, for which nobody saves."""
    cells = np.arange(len(setup.ground.terrain))
    slips = float(setup.rules[0]["misplace_chance"])
    minds = [Mind(skill, slips, substream(plan, cells) / 2**32) for plan in range(PLANS)]  # type: ignore[arg-type]
    drafts = [Draft(setup, caps) for _ in minds]
    digest = hashlib.sha256(repr((skill, caps)).encode())
    digest.update(_as_bytes(*setup.ground, setup.rules, setup.kinds, setup.builds))
    for number, hp_factor in enumerate(hp_factors, 1):
        progress.check()
        pay = income(setup, number)
        awaited = pay if number < last_night else 0.0
        is_free = [draft.finish_list(number) for draft in drafts]
        coming = forecast(setup, number, hp_factor, gates) if all(is_free) else None
        if coming:
            digest.update(_all_that_is_seen(coming) + _as_bytes(awaited))
            _plan_night(drafts, minds, coming, number, awaited, digest.digest(), progress)
        digest.update(_as_bytes(number, pay))
        for draft in drafts:
            draft.earn(pay)
    return [draft.orders for draft in drafts]


def _plan_night(
    drafts: list[Draft], minds: list[Mind], coming: Forecast, number: int, awaited: float, key: bytes, progress: Progress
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
