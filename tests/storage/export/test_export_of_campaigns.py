"""Towers, children, routes and nights by rule, as a game reads them from the export."""

import csv
import json
from collections import Counter

import pytest

from spawnwright import FileError, load_project
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.storage.export.contents import export_bytes, export_pieces
from tests.support import export_data, project_of

MAP = {"terrain": ["....."] * 2, "portals": [[0, 0], [0, 1], [4, 1]], "princess": [4, 0]}
RAT = {"id": "rat", "stats": {"hp": 10}}


def exported(*rules, nights=1, archetypes=(RAT,), campaign=None, **sections):
    campaign = {"nights": nights, "rules": rules, **(campaign or {})}
    return json.loads(export_bytes(project_of(*archetypes, campaign=campaign, **{"map": MAP, **sections})))


def rats(count=1, **step):
    return {"steps": [{"spawn": "rat", "count": count, **step}]}


def sizes(export):
    return [len(night["queue"]) for night in export["nights"]]


def test_a_rule_joins_every_so_many_nights_within_its_span():
    assert sizes(exported(rats() | {"from_night": 2, "to_night": 7, "every": 3}, nights=9)) == [
        0,
        1,
        0,
        0,
        1,
        0,
        0,
        0,
        0,
    ]


@pytest.mark.parametrize(
    "step",
    [
        {"spawn": "rat", "count": "(n - 2) / 1.5"},
        {"draw": "(n - 2) / 1.5"},
        {"repeat": "(n - 2) / 1.5", "steps": [{"spawn": "rat"}]},
    ],
)
def test_a_formula_count_is_rounded_down_and_never_below_nothing(step):
    assert sizes(exported({"steps": [step]}, nights=5)) == [0, 0, 0, 1, 2]


def test_rules_follow_a_nights_own_groups_and_an_unwritten_night_takes_the_campaigns_numbers():
    campaign = {"nights": 2, "bonus": "20 + n", "hp_factor": "1.5 * n", "rules": [rats() | {"pause": 3}]}
    project = project_of(RAT, nights=[{"bonus": 7, "groups": [rats(2)]}], campaign=campaign)
    written, unwritten = export_data(project)["nights"]
    assert [entry["time"] for entry in written["queue"]] == [0, 1, 5]
    assert (written["bonus"], written["stats"]["rat"]["hp"]) == (7, 10)
    assert (unwritten["bonus"], unwritten["stats"]["rat"]["hp"]) == (22, 30)


def test_portal_all_sends_each_spawn_from_every_active_portal():
    (night,) = exported(rats(2) | {"portal": "all"}, siege={"active_portals": 2})["nights"]
    assert [(entry["time"], entry["y"]) for entry in night["queue"]] == [(0, 0), (0, 1), (1, 0), (1, 1)]


def test_a_steps_stats_go_onto_its_entries_with_the_hp_factor():
    rules = (rats(stats={"hp": "40 * n", "shield": "n + 1"}), rats())
    night = exported(*rules, nights=2, campaign={"hp_factor": 1.5})["nights"][1]
    assert [entry.get("stats") for entry in night["queue"]] == [{"hp": 120, "shield": 3}, None]
    assert night["stats"]["rat"]["hp"] == 15


def test_a_night_has_each_towers_damage_and_what_a_hit_takes_from_each_enemy():
    archetypes = [
        {"id": "rat", "stats": {"armour": "n"}, "abilities": {"children": [{"archetype": "flea", "count": 2}]}},
        {"id": "flea", "tags": ["air"], "stats": {"hp": "2 * n"}},
    ]
    towers = [
        {"id": "arrow", "damage": 4, "against": {"air": 2}},
        {"id": "mortar", "damage": "6 + n", "against": {"air": 0}},
    ]
    rules = (rats(stats={"gold": 9}), rats(stats={"armour": 5}))
    export = exported(*rules, nights=2, archetypes=archetypes, towers=towers, siege={"hit": "damage - armour"})
    night = export["nights"][1]
    assert [(tower["name"], "damage" in tower) for tower in export["towers"]] == [("arrow", False), ("mortar", False)]
    assert "hit" not in export["siege"]
    assert night["stats"]["flea"]["hp"] == 4
    assert night["tower_damage"] == {"arrow": 4, "mortar": 8}
    assert night["hits"] == {
        "rat": {"towers": {"arrow": 2, "mortar": 6}, "princess": 1},
        "flea": {"towers": {"arrow": 8, "mortar": None}, "princess": 3},
    }
    own_hits = [entry.get("hits") for entry in night["queue"]]
    assert own_hits == [None, {"towers": {"arrow": 0, "mortar": 3}, "princess": 0}]


def test_at_range_0_the_princess_has_no_hits():
    export = exported(rats(), siege={"princess_range": 0, "hearts": 9, "hearts_carry": True})
    assert export["nights"][0]["hits"] == {"rat": {"towers": {"turret": 2}, "princess": None}}
    assert (export["siege"]["hearts"], export["siege"]["hearts_carry"]) == (9, True)


def test_an_entry_names_its_route_because_portals_may_share_a_tile():
    routes = [[[-1, 0], [4, 0]], [[0, 0], [2.5, 1], [4, 0]]]
    export = exported(rats(3), map=MAP | {"portals": [[0, 0], [0, 0], [0, 1]], "routes": routes})
    assert export["map"]["routes"] == [*routes, None]
    assert [entry.get("route") for entry in export["nights"][0]["queue"]] == [0, 1, None]


@pytest.mark.parametrize(
    ("count", "children", "cause"),
    [
        ("10000 * n", 0, "Night 3: The night has 30,000 spawns"),
        ("1000", 20, "Night 1: The night has 21,000 enemies, counting children"),
        ("20000", 0, "Nights 1 to 26 have 520,000 enemies"),
    ],
)
def test_too_many_enemies_are_refused_before_anything_is_written(count, children, cause):
    rat = RAT | {"abilities": {"children": [{"archetype": "flea", "count": children}]}}
    project = project_of(rat, {"id": "flea"}, campaign={"nights": 1000, "rules": [rats(count)]})
    with pytest.raises(DesignError, match=cause):
        export_pieces(project)


def test_too_many_hits_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "EXPORTED_HITS", 30)
    towers = [{"id": "arrow"}, {"id": "mortar"}]
    assert len(exported(rats(), nights=10, towers=towers)["nights"]) == 10
    with pytest.raises(FileError, match="hits"):
        exported(rats(), nights=11, towers=towers)


def test_mindustrys_rules_give_the_counts_and_shields_of_its_own_code(shared_data):
    with shared_data("mindustry-waves.csv").open(newline="", encoding="utf-8") as file:
        rows = {(int(row["wave"]), row["unit"]): row for row in csv.DictReader(file)}
    counts = Counter()
    shields = Counter()
    for night in json.loads(export_bytes(load_project(shared_data("mindustry.spawn.json"))))["nights"]:
        for entry in night["queue"]:
            counts[night["number"], entry["type"]] += 1
            shields[night["number"], entry["type"]] += entry.get("stats", {}).get("shield", 0)
    assert len(rows) == 1024
    assert counts == {key: int(row["count"]) for key, row in rows.items()}
    assert shields == pytest.approx({key: float(row["total_shield"]) for key, row in rows.items()})
