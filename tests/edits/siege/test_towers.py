import pytest

from spawnwright.edits.roster import archetypes, tags
from spawnwright.edits.siege import towers
from spawnwright.engine.siege.towers import tower_kinds
from spawnwright.model.errors import MalformedError
from tests.support import project_of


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


def test_adding_a_kind_keeps_the_turrets_numbers():
    turret, added = towers.add_tower(project_of(siege={"turret_cost": 22, "turret_range": 2})).towers
    assert (turret.id, turret.cost, turret.cost_step, turret.range) == ("turret", 22, 5, 2)
    assert turret.damage == "2 + floor(n/2)"
    assert added.id == "new_tower"


def test_the_one_turret_stays_in_the_rules_until_they_cannot_hold_an_edit():
    priced = towers.set_tower_field(project_of(), 0, "cost", 40)
    assert (priced.towers, priced.siege.turret_cost) == ((), 40)
    assert towers.set_tower_field(priced, 0, "splash", 0) is priced
    (turret,) = towers.set_tower_field(priced, 0, "splash", 1).towers
    assert (turret.cost, turret.splash) == (40, 1)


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
    assert [each.id for each in tower_kinds(towers.duplicate_tower(project_of(), 0))] == ["turret", "turret_2"]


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
