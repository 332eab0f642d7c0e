import pytest

from spawnwright.edits.nights.nights import add_night
from spawnwright.edits.roster import archetypes, tags
from spawnwright.edits.siege import towers
from spawnwright.model.errors import MalformedError
from tests.support import export_data, project_of


def at(action, x, **more):
    return {"action": action, "x": x, "y": 0, **more}


@pytest.fixture
def project():
    builds = [
        at("tower", 1, tower="arrow"),
        at("wall", 2),
        at("upgrade", 1),
        at("sell", 1),
        at("pit", 1),
        at("sell", 1),
    ]
    return project_of(
        {"id": "slime", "abilities": {"children": [{"archetype": "drop", "count": 2}]}},
        {"id": "drop", "tags": ["air"]},
        towers=[
            {"id": "arrow", "upgrades_to": "bolt", "against": {"air": 0, "swarm": 2}},
            {"id": "bolt", "upgrades_to": "ballista", "upgrade_only": True},
            {"id": "ballista", "upgrade_only": True},
        ],
        players=[{"id": "ann", "builds": builds, "limits": {"arrow": 3, "wall": 0}}],
        campaign={"nights": 1, "rules": [{"steps": [{"spawn": "drop"}]}]},
    )


def test_deleting_the_last_tower_leaves_none(project):
    for _ in range(3):
        project = towers.delete_tower(project, 0)
    assert project.towers == ()
    export = export_data(project)
    assert (export["towers"], export["nights"][0]["tower_damage"]) == ([], {})


@pytest.mark.parametrize("taken", ["wall", "pit", "towers"])
def test_a_tower_cannot_have_the_name_of_another_limit(project, taken):
    with pytest.raises(MalformedError, match=f"cannot be '{taken}'"):
        towers.rename_tower(project, 0, taken)


def test_only_the_first_night_brings_a_tower(project):
    bare = project_of({"id": "rat"})
    first = towers.with_first_tower(bare, add_night(bare))
    assert [(each.id, each.cost) for each in first.towers] == [("turret", 15)]
    without = towers.delete_tower(first, 0)
    assert towers.with_first_tower(without, add_night(without)).towers == ()
    assert towers.with_first_tower(bare, project) is project


def test_a_rename_is_followed(project):
    renamed = towers.rename_tower(towers.rename_tower(project, 0, "bow"), 1, "crossbow")
    assert renamed.towers[0].upgrades_to == "crossbow"
    assert renamed.players[0].builds[0].tower == "bow"
    assert renamed.players[0].limits == {"bow": 3, "wall": 0}
    with pytest.raises(MalformedError, match="already called 'bolt'"):
        towers.rename_tower(project, 0, "bolt")


def test_an_upgrade_joins_its_chain_and_a_deletion_closes_it(project):
    longer = towers.add_upgrade(project, 0)
    assert [(each.id, each.upgrades_to) for each in longer.towers[:2]] == [("arrow", "arrow_2"), ("arrow_2", "bolt")]
    assert longer.towers[1].upgrade_only
    assert towers.delete_tower(project, 1).towers[0].upgrades_to == "ballista"
    assert [each.id for each in towers.duplicate_tower(project, 0).towers[:2]] == ["arrow", "arrow_2"]


def test_a_deletion_takes_the_entries_that_were_meant_for_the_kind(project):
    (player,) = towers.delete_tower(project, 0).players
    assert [entry.action for entry in player.builds] == ["wall", "pit", "sell"]
    assert player.limits == {"wall": 0}


def test_tags_are_followed_into_against(project):
    assert tags.rename_tag(project, "air", "sky").towers[0].against == {"sky": 0, "swarm": 2}
    assert tags.rename_tag(project, "air", "swarm").towers[0].against == {"swarm": 2}
    assert tags.delete_tag(project, "swarm").towers[0].against == {"air": 0}


def test_archetypes_are_followed_into_children_and_rules(project):
    renamed = archetypes.rename_archetype(project, "drop", "drip")
    assert renamed.archetypes[0].abilities.children[0].archetype == "drip"
    assert renamed.campaign.rules[0].steps[0].spawn == "drip"
    assert archetypes.delete_archetypes(project, ["drop"]).archetypes[0].abilities.children == ()
