from collections import Counter

import pytest

from spawnwright import Mulberry32, choose_pack_for_floor, encounter_odds
from spawnwright.engine.dungeon.encounters import roll_encounter
from spawnwright.engine.dungeon.packs import pack_odds
from spawnwright.engine.dungeon.tables.query import Query
from tests.engine.dungeon.chi_square import assert_fits
from tests.support import project_of

PROJECT = project_of(
    {"id": "rat", "spawn_max_floor": 4},
    {"id": "orc", "spawn_min_floor": 3, "spawn_weight": 3},
    pack_share=0.5,
    packs=[
        {"id": "nest", "preferred_room": "lair", "members": [{"archetype": "rat", "count": 2, "max_count": 4}]},
        {"id": "band", "weight": 3, "members": [{"archetype": "rat"}, {"archetype": "orc", "count": 2}]},
        {"id": "strays", "min_floor": 7, "max_floor": 8, "members": [{"archetype": "rat"}]},
        {"id": "unfinished", "members": [{"archetype": "nobody"}]},
    ],
)


@pytest.mark.parametrize(
    ("floor", "room", "expected"),
    [
        (1, None, {"nest": 1}),
        (3, None, {"nest": 0.25, "band": 0.75}),
        (3, "lair", {"nest": 0.4, "band": 0.6}),
        (5, "lair", {}),
        (7, None, {"strays": 1}),
        (9, None, {}),
    ],
)
def test_pack_odds(floor, room, expected):
    assert {pack.id: p for pack, p in pack_odds(PROJECT, floor, Query(room))} == pytest.approx(expected)


def test_head_counts_are_after_packs_expand():
    # Singles bring ¼ rat and ¾ orc; packs bring ¼ × 3 + ¾ rats and ¾ × 2 orcs.
    assert encounter_odds(PROJECT, 3).heads == pytest.approx({"rat": (0.25 + 1.5) / 2, "orc": (0.75 + 1.5) / 2})
    assert encounter_odds(PROJECT, 5).heads == {"orc": 1}


def test_encounters_come_as_often_as_their_odds():
    rng = Mulberry32(3)
    met = Counter("".join(each.id[0] for each in roll_encounter(PROJECT, 3, rng).members) for _ in range(10_000))
    assert_fits(met, {"r": 1 / 8, "o": 3 / 8, "roo": 3 / 8, "rr": 1 / 24, "rrr": 1 / 24, "rrrr": 1 / 24})


def test_where_no_pack_fits_none_is_chosen():
    assert choose_pack_for_floor(PROJECT, 5, Mulberry32(1)) is None
