from spawnwright import Project
from spawnwright.edits.beginnings import as_tower_defence
from spawnwright.model.project import view


def test_every_level_of_imported_waves_gets_the_rules_and_a_road_unless_it_names_a_second_portal():
    def level(name, portal):
        return {"id": name, "nights": [{"groups": [{"portal": portal, "steps": [{"spawn": "rat"}]}]}]}

    levels = [level("cove", 1), level("pass", 1), level("field", 2)]
    project = Project.from_file_data({"format_version": 3, "archetypes": [{"id": "rat"}], "levels": levels})
    game = as_tower_defence(project).game
    shown = [view(game, each["id"]) for each in levels]
    assert [(each.siege.starting_gold, len(each.map.portals)) for each in shown] == [(80, 1), (80, 1), (80, 7)]
