"""Hard filters in a game: tags under a roll or a fallback, and the members of packs."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

import spawnwright as sw
from resources.spawnwright_runtime import Mulberry32, Spawns, SpawnwrightError, run_state
from spawnwright.model import limits
from spawnwright.storage.export.contents import export_bytes
from tests.engine.dungeon.random_tables import random_tables

CASES = Path(__file__).parents[1] / "cases"


class Sweep:
    """Numbers spread evenly over [0, 1), so that 100 picks give exact percentages."""

    def __init__(self):
        self.numbers = iter(range(100))

    def random(self):
        return (next(self.numbers) + 0.5) / 100


def case(name):
    return sw.load_project(CASES / f"{name}.spawn.json")


def spawns_of(project):
    return Spawns(json.loads(export_bytes(project)))


def test_a_filter_leaves_the_depth_roll_its_chance():
    spawns = spawns_of(case("filter-under-a-roll"))
    rng = Sweep()
    picked = Counter(spawns.pick_archetype(1, rng, required_tags=["undead"]).archetype["id"] for _ in range(100))
    assert picked == {"skeleton": 90, "lich": 10}


def test_a_floor_that_a_filter_empties_falls_back_and_has_the_stats():
    spawns = spawns_of(case("filter-and-fallback").changed(default_stats={"hp": "3 * n"}))
    pick = spawns.pick_archetype(2, Mulberry32(1), required_tags=["undead"])
    assert (pick.archetype["id"], pick.fallback) == ("skeleton", "unlocked")
    assert spawns.stats("skeleton", 2)["hp"] == 6


def test_an_export_too_large_for_its_rules_refuses_only_a_filter(monkeypatch):
    formulas = {f"stat_{number}": "n" for number in range(50)}
    monkeypatch.setattr(limits, "EXPORTED_ODDS", 100)
    spawns = spawns_of(case("filter-and-fallback").changed(default_stats=formulas))
    assert spawns.pick_archetype(2, Mulberry32(1)).archetype["id"] == "rat"
    with pytest.raises(SpawnwrightError, match="put those archetypes in a named table"):
        spawns.pick_archetype(2, Mulberry32(1), required_tags=["undead"])


@pytest.mark.parametrize("seed", range(20, 32))
def test_filtered_picks_are_the_editors(seed):
    dice = random.Random(seed)
    project = sw.Project.from_data(random_tables(dice))
    spawns = spawns_of(project)
    editor = {"rng": sw.Mulberry32(seed), "run": sw.RunState()}
    game = {"rng": Mulberry32(seed), "run": run_state()}
    for _ in range(40):
        asked = {
            "floor": dice.randint(1, project.floors),
            "table": dice.choice([None, "t1", "t2", "t3"]),
            "room": dice.choice([None, "den"]),
            "player_level": dice.choice([None, 2]),
            dice.choice(["required_tags", "excluded_tags"]): [dice.choice(["beast", "cold"])],
        }
        for _ in range(10):
            expected = sw.choose_encounter(project, **editor, **asked)
            met = spawns.roll_encounter(**game, **asked)
            assert [each["id"] for each in met.members] == [each.id for each in expected.members]
            assert met.fallback == expected.fallback


def test_the_lich_in_a_pack_stays_away():
    odds = sw.encounter_odds(case("lich-in-a-pack"), 1, player_level=1)
    assert (odds.packs, odds.heads) == ({}, {"rat": 1})


@pytest.mark.parametrize("table", [None, "vault"])
@pytest.mark.parametrize(
    ("lich", "shut_out", "let_in"),
    [
        ({"spawn_conditions": {"min_player_level": 9}}, {"player_level": 8}, {"player_level": 9}),
        ({"spawn_conditions": {"required_room_tag": "crypt"}}, {"room": "lair"}, {"room": "crypt"}),
        ({"tags": ["undead"]}, {"excluded_tags": ["undead"]}, {"excluded_tags": ["beast"]}),
        ({"tags": ["undead"]}, {"required_tags": ["small"]}, {}),
        ({"wanderer_only": True}, {}, None),
    ],
)
def test_a_pack_obeys_each_hard_filter_of_each_member(table, lich, shut_out, let_in):
    project = sw.Project.from_data(
        {
            "format_version": 2,
            "floors": 1,
            "archetypes": [{"id": "rat", "tags": ["small"]}, {"id": "lich", "spawn_weight": 0, **lich}],
            "pack_share": 0.5,
            "packs": [{"id": "p", "min_floor": 1, "members": [{"archetype": "rat"}, {"archetype": "lich"}]}],
            "tables": [{"id": "vault", "entries": [{"archetype": "rat"}, {"pack": "p"}]}],
        }
    )
    spawns = spawns_of(project)

    def packs_met(filters):
        rng = Mulberry32(1)
        return sum(bool(spawns.roll_encounter(1, rng, table=table, **filters).pack) for _ in range(20))

    assert sw.encounter_odds(project, 1, table=table, **shut_out).heads == {"rat": 1}
    assert not packs_met(shut_out)
    if let_in is not None:
        assert sw.encounter_odds(project, 1, table=table, **let_in).packs == {"p": 0.5}
        assert packs_met(let_in)
        assert spawns.stats("lich", 1, table)
