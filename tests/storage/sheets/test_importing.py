"""What an import or a paste adds and changes."""

import pytest

from spawnwright.model.errors import MalformedError
from spawnwright.storage.sheets.cells.columns import ImportChange
from spawnwright.storage.sheets.kinds.roster import with_floors_to_fit
from tests.storage.sheets.sheets import archetypes, paste
from tests.support import project_of

GAME = project_of(
    {"id": "rat", "name": "Sewer Rat", "tier": 1, "spawn_max_floor": 9, "stats": {"Max MP": 2}, "sprite": "r.png"},
    {"id": "orc", "spawn_weight": 2},
    {"id": "imp", "spawn_weight": 3},
)


def test_only_the_given_columns_change_and_other_records_are_shared(imported):
    plan = imported("id,max floor,max mp,Author\nrat,,5,Ann\norc,,,Bo\nbat,2,,Bo\n", GAME, mapping=(("Author", ""),))
    assert plan.added == ["bat"]
    assert plan.changes == [
        ImportChange("rat", "spawn_max_floor", "9", "from tier"),
        ImportChange("rat", "stats.Max MP", "2", "5"),
    ]
    assert archetypes(plan)[0] == {
        "id": "rat",
        "name": "Sewer Rat",
        "tier": 1,
        "stats": {"Max MP": 5},
        "sprite": "r.png",
    }
    assert plan.project.archetypes[1] is GAME.archetypes[1]
    assert "Ignored column D (Author)." in plan.notes


def test_names_find_their_archetype_or_make_an_id(imported):
    plan = imported("Monster,Color\nSewer Rat,ff0000\nGoblin Skirmisher,\n", GAME)
    assert (plan.added, plan.changes) == (["goblin_skirmisher"], [ImportChange("rat", "colour", "", "#ff0000")])


def test_repeated_ids_merge_into_ranges_once(imported):
    table = "id,tier,min,max,weight,shape\nrat,2,1,2,4,FLAT\nrat,,5,,1.5,Fall\n"
    plan = imported(table, repeats="merge")
    assert archetypes(plan)[0]["more_ranges"] == ({"min_floor": 5, "max_floor": 6, "weight": 1.5, "shape": "fall"},)
    assert imported(table, plan.project, repeats="merge").project is plan.project


def test_merged_rows_must_agree_on_the_rest(imported):
    with pytest.raises(MalformedError, match=r"Row 3, column C \(hp\): it differs from row 2"):
        imported("id,min,hp\nrat,1,2\nrat,5,3\n", repeats="merge")


@pytest.mark.parametrize(("ranges", "floors"), [("1,4", 4), ("3,27", 27), ("2,none", 10), ("14,999", 14)])
def test_a_new_project_plots_the_floors_that_its_ranges_name(imported, ranges, floors):
    assert with_floors_to_fit(imported(f"id,min,max\nrat,{ranges}\n").project).floors == floors


def test_pasted_cells_land_on_the_rows_beneath_blank_ones_too():
    plan = paste(GAME, "1–3\t0,5\r\n\t\r\n2+\t7\r\n", ["floors", "spawn_weight", "tags"], ["rat", "orc", "imp"])
    assert [each.spawn_weight for each in plan.project.archetypes] == [0.5, 1, 7]
    assert (plan.project.archetypes[0].spawn_max_floor, plan.project.archetypes[2].spawn_min_floor) == (3, 2)


def test_pasted_names_rename_the_rows_beneath_and_add_the_rest():
    plan = paste(GAME, 'Monster\n"Big" Bob\n', ["name"], ["imp"])
    assert (plan.changes, plan.added) == ([ImportChange("imp", "name", "", "Monster")], ["big_bob"])


def test_a_pasted_header_names_the_columns():
    plan = paste(GAME, "Weight\tID\n5\timp\n", ["name", "role"], ["rat"])
    assert plan.changes == [ImportChange("imp", "spawn_weight", "3", "5")]


@pytest.mark.parametrize(("text", "words"), [("1\t2", "row 1, column B"), ("5\n6", "Row 2: there is no id")])
def test_cells_past_the_tables_edge_are_refused(text, words):
    with pytest.raises(MalformedError, match=words):
        paste(GAME, text, ["spawn_weight"], ["imp"])
