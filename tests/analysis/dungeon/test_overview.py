"""A whole dungeon's figures, by hand: the run, the summary, `populate` and the export."""

import json

import jsonschema
import pytest

from spawnwright import Project
from spawnwright.analysis.dungeon.overview import dungeon_summary
from spawnwright.analysis.dungeon.run import run_figures
from spawnwright.analysis.problems import design_problems
from spawnwright.cli.app import run
from spawnwright.storage.bundled import RESOURCES
from tests.support import export_data
from tests.whole_dungeon import whole_dungeon


def test_it_has_no_problems():
    assert design_problems(whole_dungeon()) == []


def test_a_guaranteed_unique_leaves_the_figures_exact():
    figures = run_figures(whole_dungeon(), with_drops=True)
    assert (figures.runs, figures.drops.runs) == (0, 0)
    xp = figures.totals("xp")
    assert xp.on_floor.mean.tolist() == [20, 20 + 50, 20 + 50]
    assert xp.on_floor.deviation.tolist() == [0, 50, 50]
    assert xp.so_far.deviation.tolist() == [0, 50, 0]  # by the end, the dragon has come
    assert figures.all_heads.on_floor.mean.tolist() == [2, 2.5, 2.5]  # the bread is no head
    assert figures.met_by[:, 1].tolist() == [0, 0.5, 1]


def test_a_cap_on_a_drop_has_only_the_drops_sampled():
    project = whole_dungeon().with_value(("archetypes", 2, "max_per_run"), 1)
    figures = run_figures(project, with_drops=True)
    assert (figures.runs, figures.drops.runs) == (0, 1000)
    assert figures.drops.mean[:, 2].sum() == pytest.approx(1 - 0.75**6, abs=0.04)


def test_the_summary_has_branches_guarantees_monsters_and_loot():
    main, (mines,), (litter,) = dungeon_summary(whole_dungeon())
    assert (litter.id, mines.table.id, mines.entrance, main.runs) == ("litter", "mines", range(2, 4), 0)
    assert [floor.entrances for floor in main.floors] == [[], ["mines"], ["mines"]]
    second = main.floors[1]
    assert [(each.yields.id, each.chance) for each in second.guaranteed] == [("bread", 1), ("dragon", 0.5)]
    assert second.monsters == {"orc": 2, "dragon": 0.5}
    assert second.items == {"potion": 1.5, "bread": 1}
    assert second.drops == {"potion": 0.5, "crown": 0.5}
    assert [(floor.depth, floor.monsters, floor.items) for floor in mines.floors] == [
        (n, {"orc": 1}, {}) for n in (6, 7)
    ]


def test_a_fault_in_a_branch_leaves_the_main_floors():
    main, (mines,), _ = dungeon_summary(whole_dungeon().with_value(("tables", 0, "depth"), "1 / (n - 2)"))
    assert (len(main.floors), mines.floors) == (3, [])
    assert "the depth of mines" in mines.trouble


def test_populate_gives_the_drops(tmp_path, capsys):
    path = tmp_path / "game.spawn.json"
    path.write_text(json.dumps(whole_dungeon().to_data()))
    assert run(["populate", str(path), "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["exact"]
    assert [floor["drops"] for floor in data["floors"]] == [{"potion": 0.5}, *[{"potion": 0.5, "crown": 0.5}] * 2]
    assert run(["populate", str(path)]) == 0
    assert capsys.readouterr().out.splitlines()[-1].split() == ["crown", "2–3", "1"]


def test_the_export_has_no_formula_and_no_monster_stats_for_an_item():
    export = json.loads(json.dumps(export_data(whole_dungeon())))
    jsonschema.validate(export, json.loads((RESOURCES / "export.schema.json").read_bytes()))
    assert "abilities" not in export["archetypes"][2]
    assert export["floors"][1]["stats"]["bread"] == {}
    assert export["floors"][1]["stats"]["dragon"]["threat"] == 500
    tables = {table["id"]: table for table in export["tables"]}
    assert (tables["mines"]["entrance"], "depth" in tables["mines"]) == ({"min_floor": 2, "max_floor": 3}, False)
    assert tables["pockets"]["floors"] == 3  # orcs drop from it on every floor
    first = next(floor for floor in export["table_floors"] if floor["table"] == "mines")
    assert (first["depth"], first["stats"]["orc"]["hp"]) == (6, 10 + 2 * 5)


def test_an_older_files_own_keys_stay_its_own():
    orc = {"id": "orc", "item": "sword", "drops": ["gold"], "max_per_floor": 0}
    data = {"format_version": 2, "archetypes": [orc], "endless": "yes", "danger": 3}
    data |= {"packs": [{"id": "band", "tier": "gold"}], "tables": [{"id": "cave", "depth": [1], "entrance": "north"}]}
    project = Project.from_data(data | {"population": {"guaranteed": "boss"}})
    assert project.own_keys == {"endless": "yes", "danger": 3}
    assert project.archetypes[0].own_keys == {"item": "sword", "drops": ["gold"], "max_per_floor": 0}
    assert project.tables[0].own_keys == {"depth": [1], "entrance": "north"}
    assert (project.packs[0].own_keys, project.population.own_keys) == ({"tier": "gold"}, {"guaranteed": "boss"})
