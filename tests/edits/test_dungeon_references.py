"""Guarantees and drops follow renames and deletions, in edits, in a diff and through a merge."""

from spawnwright.analysis.problems import design_problems
from spawnwright.analysis.teamwork.changes import changes_between
from spawnwright.analysis.teamwork.merge import merge_projects
from spawnwright.edits.records import insert, put
from spawnwright.edits.roster.archetypes import delete_archetypes, rename_archetype
from spawnwright.edits.roster.stats import rename_stat
from spawnwright.edits.tables import delete_packs, delete_tables, rename_pack, rename_table
from tests.whole_dungeon import whole_dungeon

GUARANTEED = ("population", "guaranteed")


def dungeon():
    project = whole_dungeon().changed(packs=[{"id": "band", "weight": 0, "members": [{"archetype": "orc"}]}])
    return insert(project, ("tables", 0, *GUARANTEED), None, {"pack": "band"}, {"table": "pockets"})


def owed(project):
    return [each.yields.id for each in (*project.at(GUARANTEED), *project.at(("tables", 0, *GUARANTEED)))]


def test_renames():
    project = rename_table(rename_pack(rename_archetype(dungeon(), "dragon", "wyrm"), "band", "gang"), "pockets", "bag")
    assert (owed(project), project.archetypes[0].drops) == (["bread", "wyrm", "gang", "bag"], "bag")


def test_deletions():
    project = delete_tables(delete_packs(delete_archetypes(dungeon(), ["dragon"]), ["band"]), ["pockets"])
    assert (owed(project), [each.id for each in project.archetypes]) == (["bread"], ["orc", "potion", "bread", "crown"])
    assert "drops" not in project.archetypes[0].to_data()


def test_a_diff_names_the_guarantee():
    (change,) = changes_between(dungeon(), put(dungeon(), (*GUARANTEED, 1, "min_floor"), 3))
    assert change.spot.text == "population, guarantee 2 (dragon), min floor"


def test_a_merge_gives_one_sides_renames_to_the_others_new_uses():
    base = dungeon()
    ours = rename_stat(rename_table(rename_archetype(base, "bread", "loaf"), "pockets", "bag"), "attack", "power")
    imp = {"id": "imp", "drops": "pockets", "stats": {"attack": 1, "xp": "2 * attack"}}
    theirs = insert(insert(base, ("archetypes",), None, imp), GUARANTEED, None, {"archetype": "bread", "min_floor": 3})
    merged = merge_projects(base, ours, theirs)
    assert merged.conflicts == []
    assert owed(merged.project) == ["loaf", "dragon", "loaf", "band", "bag"]
    assert merged.project.archetypes[-1].to_data() == {
        "id": "imp",
        "drops": "bag",
        "stats": {"power": 1, "xp": "2 * power"},
    }
    assert [each for each in design_problems(merged.project) if each.severity == "error"] == []


def test_a_merge_takes_a_new_guarantee_from_each_side():
    base = dungeon()
    sides = (insert(base, GUARANTEED, None, {"archetype": name}) for name in ("orc", "potion"))
    merged = merge_projects(base, *sides)
    assert (merged.conflicts, sorted(owed(merged.project)[2:4])) == ([], ["orc", "potion"])


def test_deleting_a_table_that_the_other_side_starts_to_drop_is_a_conflict():
    base = dungeon()
    merged = merge_projects(base, delete_tables(base, ["litter"]), put(base, ("archetypes", 0, "drops"), "litter"))
    assert [each.spot.text for each in merged.conflicts] == ["table litter"]
