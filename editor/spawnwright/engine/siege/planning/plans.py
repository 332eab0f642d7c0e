"""Drawing a plan. An edit leaves the nights that cannot see it as they were, and those are not planned again."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.compiling import digest_of
from spawnwright.engine.siege.planning import compiled, draft, judging, long_ticks, outlook, shortlist, spending
from spawnwright.engine.siege.planning.draft import Draft
from spawnwright.engine.siege.planning.memory import MEMORY
from spawnwright.engine.siege.planning.outlook import Outlook
from spawnwright.engine.siege.planning.spending import Spender
from spawnwright.engine.siege.records import BUILD, Rows

# No plan outlives the code that drew it.
_CODE = (compiled.DIGEST + digest_of(draft, judging, long_ticks, outlook, shortlist, spending)).encode()


class PlannedNight(NamedTuple):
    orders: Rows
    pay: float

    def packed(self) -> bytes:
        return np.float64(self.pay).tobytes() + self.orders.tobytes()

    @classmethod
    def unpacked(cls, data: bytes) -> "PlannedNight":
        return cls(np.frombuffer(data, BUILD, offset=8), float(np.frombuffer(data, np.float64, 1)[0]))


def _keys(outlook: Outlook, seed: int) -> list[bytes]:
    return [hashlib.sha256(b"%b %b %d" % (_CODE, digest, seed)).digest() for digest in outlook.digests]


def is_remembered(outlook: Outlook, seed: int) -> bool:
    return all(map(MEMORY.recall, reversed(_keys(outlook, seed))))


def _spend(draft: Draft) -> Rows:
    earlier = len(draft.orders)
    spender = Spender(draft)
    if draft.has_finished_its_list and spender.has_reason_to_look():
        spender.spend()
    return draft.orders[earlier:].copy()


def draw_nights(outlook: Outlook, seed: int, progress: Progress) -> list[PlannedNight]:
    """Up to the outlook's last night."""
    keys = _keys(outlook, seed)
    known = [PlannedNight.unpacked(data) if (data := MEMORY.recall(key)) else None for key in keys]
    if all(known):
        return [night for night in known if night]
    draft = Draft(outlook, seed, progress)
    nights = []
    for number, (key, night) in enumerate(zip(keys, known, strict=True), 1):
        draft.begin(number)
        if night:
            draft.order_again(night.orders)
        else:
            night = PlannedNight(_spend(draft), draft.fight_tonight())
            MEMORY.remember(key, night.packed())
        draft.earn(night.pay)
        nights.append(night)
    return nights


def draw(outlook: Outlook, seed: int, progress: Progress) -> Rows:
    """The BUILDs that follow the player's list, up to the outlook's last night."""
    return np.concatenate([night.orders for night in draw_nights(outlook, seed, progress)])


def draw_next(outlook: Outlook, seed: int, earlier: Sequence[PlannedNight], progress: Progress) -> Rows:
    """The BUILDs for one more night, of a plan that began while the nights ahead were different."""
    draft = Draft(outlook, seed, progress)
    for number, night in enumerate(earlier, 1):
        draft.begin(number)
        draft.order_again(night.orders)
        draft.earn(night.pay)
    draft.begin(len(earlier) + 1)
    return _spend(draft)
