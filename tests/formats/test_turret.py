"""The one turret of versions 1 and 2 becomes an ordinary tower."""

import pytest

from spawnwright import Project
from spawnwright.edits.siege.towers import add_tower
from spawnwright.model.errors import MalformedError
from tests.support import export_data

NIGHTS = [{"groups": [{"steps": [{"spawn": "rat"}]}]}]


def opened(**sections):
    return Project.from_data({"format_version": 2, "archetypes": [{"id": "rat"}], **sections})


def ann(**fields):
    return [{"id": "ann", **fields}]


def buying(action, **more):
    return [{"action": action, "x": 1, "y": 1, **more}]


def test_the_turret_keeps_its_numbers_and_the_princess_its_damage():
    numbers = {"cost": 9, "cost_step": 1, "refund": 2, "range": 7, "cooldown": 3, "damage": "1 + n"}
    project = opened(siege={f"turret_{name}": value for name, value in numbers.items()})
    assert [tower.to_data() for tower in project.towers] == [{"id": "turret", **numbers}]
    assert project.siege.to_data() == {"princess_damage": "1 + n"}


@pytest.mark.parametrize(
    "siege",
    [
        {"nights": NIGHTS},
        {"campaign": {"nights": 2}},
        {"siege": {"hearts": 2}},
        {"players": ann(builds=buying("turret"))},
    ],
)
def test_any_sign_of_a_siege_brings_the_turret(siege):
    (turret,) = opened(**siege).towers
    assert (turret.cost, turret.cost_step, turret.refund, turret.range, turret.cooldown) == (15, 5, 5, 3.5, 0.5)
    assert turret.damage == "2 + floor(n/2)"


def test_a_roguelike_gets_no_tower_and_exports_no_siege():
    export = export_data(opened(players=ann(skill=0.5)))
    assert (export["towers"], export["nights"], export.keys() & {"map", "siege"}) == ([], [], set())


def test_a_game_with_its_own_towers_exports_no_turret():
    assert "turret" not in str(export_data(opened(nights=NIGHTS, towers=[{"id": "bow"}], siege={"turret_cost": 3})))


def test_the_action_buys_the_first_kind_for_sale_whatever_it_named():
    towers = [{"id": "ballista", "upgrade_only": True}, {"id": "bow", "upgrade_only": "false"}, {"id": "frost"}]
    (entry,) = opened(towers=towers, players=ann(builds=buying("turret", tower="frost"))).players[0].builds
    assert (entry.action, entry.tower) == ("tower", "bow")


@pytest.mark.parametrize("leftover", ["bow", "ballista", "long gone"])
def test_a_kind_left_on_an_upgrade_does_not_become_a_branch(leftover):
    towers = [{"id": "bow", "upgrades_to": "ballista"}, {"id": "ballista"}]
    (entry,) = opened(towers=towers, players=ann(builds=buying("upgrade", tower=leftover))).players[0].builds
    assert (entry.action, entry.tower) == ("upgrade", None)


def test_version_1_had_no_kinds_so_its_key_is_the_studios():
    (entry,) = opened(format_version=1, players=ann(builds=buying("wall", tower="ours"))).players[0].builds
    assert (entry.tower, entry.unknown_keys) == (None, {"tower": "ours"})


def test_a_studios_keys_for_shots_stay_its_own():
    theirs = {"shot": "arrow.png", "shot_speed": 0, "pierce": True, "chain": 3, "keeps_target": True}
    project = opened(towers=[{"id": "bow", **theirs}], siege={"random_ways": True}, nights=NIGHTS)
    (exported,) = export_data(project)["towers"]
    assert exported["own_keys"] == theirs
    assert (project.towers[0].shot, project.towers[0].chain, project.siege.random_ways) == ("instant", 0, False)


@pytest.mark.parametrize(
    ("ids", "limit"),
    [([], "towers"), (["bow"], "towers"), (["turret", "bow"], "turret")],
    ids=["none", "others", "its"],
)
def test_a_limit_keeps_its_meaning_even_when_a_tower_is_added(ids, limit):
    project = opened(towers=[{"id": each} for each in ids], players=ann(limits={"turret": 3}))
    assert add_tower(project, "turret").players[0].limits == {limit: 3}


def test_a_tower_named_like_a_limit_is_renamed_with_its_uses():
    project = opened(
        towers=[{"id": "wall", "upgrades_to": "towers"}, {"id": "towers", "name": "Twins"}, {"id": "wall_tower"}],
        players=ann(builds=buying("tower", tower="wall"), limits={"wall": 1, "towers": 2, "turret": 3}),
    )
    assert [(each.id, each.name, each.upgrades_to) for each in project.towers[:2]] == [
        ("wall_tower_2", "wall", "towers_tower"),
        ("towers_tower", "Twins", None),
    ]
    assert project.players[0].builds[0].tower == "wall_tower_2"
    assert project.players[0].limits == {"wall": 1, "wall_tower_2": 1, "towers_tower": 2, "towers": 3}


@pytest.mark.parametrize("junk", [7, "text", [7], [[7]], {"id": 7}, [{"id": [7], "builds": 7, "limits": 7}], None])
@pytest.mark.parametrize("key", ["towers", "players", "nights"])
def test_what_is_malformed_is_still_refused_by_name(key, junk):
    if key == "nights" and isinstance(junk, list) and isinstance(junk[0], dict):
        junk = [{"groups": 7}]
    with pytest.raises(MalformedError, match=key):
        opened(**{key: junk, "siege": {"hearts": 2}})
