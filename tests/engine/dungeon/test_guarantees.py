"""Guarantees, caps by floor, items, branches and endless floors, worked by hand."""

import json
from collections import Counter
from types import SimpleNamespace

import pytest

import spawnwright as sw
from spawnwright.model.errors import MalformedError
from tests.engine.dungeon.chi_square import assert_fits
from tests.support import project_of

RAT = {"id": "rat"}
BOSS = {"id": "boss", "spawn_weight": 0}
POTION = {"id": "potion", "item": True, "tags": ["small"], "stats": {"heals": "5 * n"}}


def ids(encounters):
    return [head.id for met in encounters for head in met.members]


def on_floor(project, floor, rng, **options):
    return [name for room in sw.fill_floor(project, floor, rng, **options) for name in ids(room)]


def with_guarantee(*archetypes, floors=10, rooms=3, population=None, **guarantee):
    population = {"rooms": rooms, "min": 1, "guaranteed": [guarantee], **(population or {})}
    return project_of(*archetypes, floors=floors, population=population)


def test_a_boss_comes_on_its_floor_first_in_a_room_chosen_evenly_and_besides_the_rest():
    project = with_guarantee(RAT, BOSS, archetype="boss", min_floor=10, max_floor=10)
    rng = sw.Mulberry32(1)
    assert on_floor(project, 9, rng) == ["rat"] * 3
    where = Counter()
    for _ in range(600):
        rooms = list(map(ids, sw.fill_floor(project, 10, rng)))
        assert sorted(rooms) == [["boss", "rat"], ["rat"], ["rat"]]
        where[rooms.index(["boss", "rat"])] += 1
    assert_fits(where, dict.fromkeys(range(3), 1 / 3))


def test_a_floor_without_rooms_gets_one_for_what_it_is_owed():
    project = with_guarantee(RAT, BOSS, rooms=0, archetype="boss", min_floor=2, count=2)
    assert sw.fill_floor(project, 1, sw.Mulberry32(1)) == []
    assert list(map(ids, sw.fill_floor(project, 2, sw.Mulberry32(1)))) == [["boss", "boss"]]


@pytest.mark.parametrize("last", [{"max_floor": 5}, {"max_floor": 99}, {}])
def test_once_is_one_floor_of_those_that_exist_in_any_order_and_through_a_save(last):
    project = with_guarantee(RAT, BOSS, floors=5, archetype="boss", min_floor=3, once=True, **last)
    rng = sw.Mulberry32(1)
    chosen = Counter()
    for _ in range(300):
        run, found = sw.RunState(), []
        for floor in (4, 1, 5, 2, 3):
            run = sw.RunState.from_data(json.loads(json.dumps(run.to_data())))
            found += [floor] * len(sw.guaranteed(project, floor, rng, run=run))
        (floor,) = found
        chosen[floor] += 1
    assert_fits(chosen, dict.fromkeys((3, 4, 5), 1 / 3))


def test_a_guarantee_keeps_to_caps_and_counts_against_them():
    project = with_guarantee(RAT | {"max_per_floor": 2, "max_per_run": 5}, archetype="rat")
    rng, run = sw.Mulberry32(1), sw.RunState()
    assert [len(on_floor(project, floor, rng, run=run)) for floor in range(1, 5)] == [2, 2, 1, 0]


def test_a_max_per_floor_counts_nested_tables_and_starts_afresh_in_each_table():
    tables = [
        {"id": "cave", "entries": [{"table": "rats"}], "population": {"rooms": 5, "guaranteed": [{"table": "rats"}]}},
        {"id": "rats", "entries": [{"archetype": "rat"}], "population": {"rooms": 5}},
    ]
    project = project_of(RAT | {"max_per_floor": 2}, tables=tables, population={"rooms": 5})
    rng, run = sw.Mulberry32(1), sw.RunState()
    counts = [len(on_floor(project, 1, rng, run=run, table=table)) for table in ("cave", "rats", None, "cave")]
    assert counts == [2, 2, 2, 0]


def test_fill_room_rolls_a_count_in_that_room_and_nothing_guaranteed():
    mimic = {"id": "mimic", "spawn_conditions": {"required_room_tag": "vault"}}
    project = with_guarantee(RAT, BOSS, mimic, archetype="boss", population={"min": 0, "max": 2})
    rng = sw.Mulberry32(1)
    rooms = [ids(sw.fill_room(project, 1, rng, room="vault")) for _ in range(600)]
    assert_fits(Counter(map(len, rooms)), dict.fromkeys(range(3), 1 / 3))
    assert_fits(Counter(name for room in rooms for name in room), {"rat": 0.5, "mimic": 0.5})


def test_a_guarantee_must_name_something_that_exists():
    with pytest.raises(MalformedError, match=r"population.guaranteed\[0\]: a guarantee needs an archetype"):
        with_guarantee(RAT, min_floor=2)
    with pytest.raises(sw.SpawnwrightError, match=r"Population, guarantee 1: There is no pack 'horde'"):
        sw.fill_floor(with_guarantee(RAT, pack="horde"), 1, sw.Mulberry32(1))


def test_an_item_is_no_monster():
    project = project_of(
        RAT | {"tags": ["small"], "spawn_max_floor": 2},
        POTION,
        packs=[{"id": "carrier", "min_floor": 1, "members": [{"archetype": "rat"}, {"archetype": "potion"}]}],
        tables=[{"id": "mixed", "entries": [{"archetype": "rat"}, {"archetype": "potion"}, {"pack": "carrier"}]}],
        wanderers={"table": "mixed"},
    )
    assert [sw.encounter_odds(project, floor).heads for floor in (1, 5)] == [{"rat": 1}] * 2  # floor 5 falls back
    assert sw.encounter_odds(project, 1, table="mixed").heads == pytest.approx({"rat": 2 / 3, "potion": 2 / 3})
    assert sw.stats_at(project, project.archetypes[1], 3) == {"heals": 15}
    assert [each.id for each in sw.get_enemies_by_tag(project, "small")] == ["rat"]
    rng = sw.Mulberry32(1)
    assert {sw.spawn_wanderer(project, sw.WandererState(), 0, (0, 0), rng).archetype.id for _ in range(30)} == {"rat"}


def test_a_branchs_depth_is_what_its_stats_and_its_best_of_see():
    grows = {"id": "grows", "stats": {"hp": "n"}}
    steady = {"id": "steady", "stats": {"hp": 3}}
    entries = [{"archetype": "grows"}, {"archetype": "steady", "max_floor": 1}]
    table = {"id": "mines", "depth": "n + 5", "entries": entries, "best_of": {"stat": "hp", "draws": [0, 1]}}
    project = project_of(grows, steady, tables=[table])
    assert sw.stats_at(project, project.archetypes[0], 1, table="mines")["hp"] == 6
    assert sw.encounter_odds(project, 1, table="mines").odds == pytest.approx({"grows": 0.75, "steady": 0.25})


def endless(**sections):
    rat = RAT | {"spawn_max_floor": 3, "stats": {"hp": "10 * n"}, "max_per_floor": 3}
    return project_of(rat, {"id": "demon", "spawn_min_floor": 4}, BOSS, floors=3, endless=True, **sections)


def test_an_endless_floor_is_the_last_one_with_caps_of_its_own_and_without_its_boss():
    guaranteed = [{"archetype": "boss", "min_floor": 3, "max_floor": 3}, {"archetype": "demon", "min_floor": 50}]
    project = endless(population={"rooms": "n", "guaranteed": guaranteed})
    rng, run = sw.Mulberry32(1), sw.RunState()
    met = [sorted(on_floor(project, floor, rng, run=run)) for floor in (3, 4, 50)]
    assert met == [["boss", *["rat"] * 3], ["rat"] * 3, ["demon", *["rat"] * 3]]
    assert sw.floor_odds(project, 9).odds == {"rat": 1}
    assert sw.stats_at(project, project.archetypes[0], 9)["hp"] == 30
    assert sw.floor_odds(project.changed(endless=False), 9).odds == {"demon": 1}


def test_each_endless_floor_has_its_own_bag():
    entries = [{"archetype": "boss", "max_floor": 2}, {"archetype": "demon", "max_floor": 2}]
    project = endless(tables=[{"id": "deck", "floors": 2, "draw": "bag", "entries": entries}])
    rng, run = sw.Mulberry32(1), sw.RunState()
    floors = range(2, 22)
    rounds = [[ids([sw.choose_encounter(project, f, rng, table="deck", run=run)]) for f in floors] for _ in range(2)]
    assert [sorted(first + second) for first, second in zip(*rounds, strict=True)] == [["boss", "demon"]] * 20


def test_a_generator_that_gives_exactly_1_gets_the_largest_count_and_a_certain_pack():
    pack = {"id": "nest", "members": [{"archetype": "rat", "count": 2, "max_count": 4}]}
    population = {"rooms": 2, "min": 0, "max": 1, "guaranteed": [{"archetype": "boss"}]}
    project = project_of(RAT, BOSS, packs=[pack], pack_share=1, population=population)
    rooms = sw.fill_floor(project, 1, SimpleNamespace(random=lambda: 1.0))
    assert list(map(ids, rooms)) == [["rat"] * 4, ["boss", *["rat"] * 4]]


def test_a_game_of_tiers_with_stats_that_grow_by_floor():
    def monster(name, tier, base_hp, hp_per_floor, **floors):
        return {"id": name, "tier": tier, "stats": {"base_hp": base_hp, "hp_per_floor": hp_per_floor}, **floors}

    def pack(name, tier, weight, *members):
        return {"id": name, "tier": tier, "weight": weight, "members": [{"archetype": each} for each in members]}

    project = project_of(
        monster("goblin", 1, 10, 2, spawn_max_floor=4),
        monster("bandit", 2, 20, 3),  # floors 3 to 6
        monster("warden", 2, 30, 4, spawn_max_floor=8),
        monster("knight", 3, 40, 5),  # 5 and up
        monster("dragon", 3, 90, 9, spawn_min_floor=7),
        default_stats={"hp": "base_hp + hp_per_floor * (n - 1)"},
        pack_share=1,
        packs=[
            pack("goblins", 1, 5, "goblin"),
            pack("bandits", 2, 9, "bandit", "warden"),  # in range on floor 5, but not of its tier
            pack("crypt", 3, 3, "knight", "warden"),
            pack("warband", 3, 1, "knight", "bandit"),
            pack("slavers", 3, 7, "knight", "goblin"),  # the goblin has left by floor 5
            pack("lair", 3, 2, "dragon"),  # not yet in range
        ],
    )
    packs = {floor: sw.encounter_odds(project, floor).packs for floor in (2, 3, 5, 7)}
    assert packs[2] == {"goblins": 1}
    assert packs[3] == {"bandits": 1}
    assert packs[5] == pytest.approx({"crypt": 3 / 4, "warband": 1 / 4})
    assert packs[7] == pytest.approx({"crypt": 3 / 5, "lair": 2 / 5})
    assert sw.stats_at(project, project.archetypes[3], 5)["hp"] == 40 + 5 * 4
