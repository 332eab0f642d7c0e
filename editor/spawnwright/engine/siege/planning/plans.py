"""Drawing a plan. An edit leaves the nights that cannot see it as they were, and those are not planned again."""

import hashlib
from typing import NamedTuple

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.compiling import digest_of
from spawnwright.engine.siege.planning import compiled, draft, judging, outlook, shortlist, spending
from spawnwright.engine.siege.planning.draft import Draft
from spawnwright.engine.siege.planning.memory import MEMORY
from spawnwright.engine.siege.planning.outlook import Outlook
from spawnwright.engine.siege.planning.spending import Spender
from spawnwright.engine.siege.records import BUILD, Rows

# No plan outlives the code that drew it.
_CODE = (compiled.DIGEST + digest_of(draft, judging, outlook, shortlist, spending)).encode()


class _Night(NamedTuple):
    orders: Rows
    pay: float

    def packed(self) -> bytes:
        return np.float64(self.pay).tobytes() + self.orders.tobytes()

    @classmethod
    def unpacked(cls, data: bytes) -> "_Night":
        return cls(np.frombuffer(data, BUILD, offset=8), float(np.frombuffer(data, np.float64, 1)[0]))


def _keys(outlook: Outlook, seed: int) -> list[bytes]:
    return [hashlib.sha256(b"%b %b %d" % (_CODE, digest, seed)).digest() for digest in outlook.digests]


def is_remembered(outlook: Outlook, seed: int) -> bool:
    return all(map(MEMORY.recall, reversed(_keys(outlook, seed))))


def _plan_night(draft: Draft) -> _Night:
    earlier = len(draft.orders)
    if draft.has_finished_its_list:
        Spender(draft).spend()
    return _Night(draft.orders[earlier:].copy(), draft.fight_tonight())


def draw(outlook: Outlook, seed: int, progress: Progress) -> Rows:
    """The BUILDs that follow the player's list, up to the outlook's last night."""
    keys = _keys(outlook, seed)
    nights = [_Night.unpacked(data) if (data := MEMORY.recall(key)) else None for key in keys]
    if all(nights):
        return np.concatenate([night.orders for night in nights if night])
    draft = Draft(outlook, seed, progress)
    for number, (key, night) in enumerate(zip(keys, nights, strict=True), 1):
        draft.begin(number)
        if night:
            draft.order_again(night.orders)
        else:
            night = _plan_night(draft)
            MEMORY.remember(key, night.packed())
        draft.earn(night.pay)
    return draft.orders.copy()
