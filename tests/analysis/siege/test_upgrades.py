from spawnwright.analysis.problems.siege.towers import tower_problems
from spawnwright.analysis.siege.upgrades import full_prices, tower_lines
from spawnwright.analysis.teamwork.changes import changes_between
from spawnwright.analysis.teamwork.merge import merge_projects
from spawnwright.edits.fixes import apply_fix
from spawnwright.edits.roster.colours import colour_the_uncoloured
from spawnwright.edits.siege import towers as edits
from spawnwright.model.project import Project


def kinds(*towers):
    return Project.from_data({"format_version": 3, "archetypes": [], "towers": list(towers)})


def upgrade(name, *above, **fields):
    return {"id": name, "upgrade_only": True, "upgrades_to": list(above), **fields}


def test_a_line_holds_levels_and_branches_in_one_colour():
    lines = tower_lines(
        kinds(
            upgrade("sniper"),
            {"id": "arrow", "upgrades_to": ["bolt", "rapid"], "colour": "#112233", "icon": "bow-arrow"},
            upgrade("rapid", colour="#445566"),
            upgrade("bolt", "sniper", "gone"),
        )
    )
    assert [(name, each.first.id, each.level, each.colour) for name, each in lines.items()] == [
        ("arrow", "arrow", 1, "#112233"),
        ("bolt", "arrow", 2, "#112233"),
        ("sniper", "arrow", 3, "#112233"),
        ("rapid", "arrow", 2, "#445566"),
    ]
    assert [each.mark for each in lines.values()] == ["", "2a", "3a", "2b"]
    assert (lines["sniper"].shown.shown_colour, lines["sniper"].shown.icon) == ("#112233", "bow-arrow")


def test_kinds_in_a_cycle_have_a_line_too():
    lines = tower_lines(kinds(upgrade("a", "b"), upgrade("b", "a")))
    assert [(each.first.id, each.level) for each in lines.values()] == [("a", 1), ("a", 2)]


FORK = kinds(
    {"id": "arrow", "cost": 10, "upgrades_to": ["bolt", "rapid"], "colour": "#112233"},
    upgrade("bolt", "sniper", cost=50),
    upgrade("rapid", "sniper", cost=20),
    upgrade("sniper", cost=100),
)


def upgrades(project):
    return {tower.id: " ".join(tower.upgrades) for tower in project.towers if tower.upgrades}


def test_a_full_price_takes_the_cheapest_branch():
    assert full_prices(FORK.towers) == {"arrow": 10, "bolt": 60, "rapid": 30, "sniper": 130}


def test_renaming_and_deleting_follow_branches():
    builds = [
        {"action": "tower", "tower": "arrow", "x": 1, "y": 1},
        {"action": "upgrade", "tower": "rapid", "x": 1, "y": 1},
    ]
    project = FORK.changed(players=[{"id": "p", "builds": builds}])
    renamed = edits.rename_tower(project, 2, "quick")
    assert (renamed.towers[0].upgrades, renamed.players[0].builds[1].tower) == (("bolt", "quick"), "quick")
    deleted = edits.delete_tower(project, 2)
    assert upgrades(deleted) == {"arrow": "bolt sniper", "bolt": "sniper"}
    assert len(deleted.players[0].builds) == 1
    assert edits.delete_line(project, 0).towers == ()
    assert {step.colour for step in tower_lines(edits.delete_tower(project, 0)).values()} == {"#112233"}


def test_a_duplicate_has_upgrades_of_its_own():
    assert upgrades(edits.duplicate_tower(FORK, 0)) == upgrades(FORK) | {
        "arrow_2": "bolt_2 rapid_2",
        "bolt_2": "sniper_2",
        "rapid_2": "sniper_2",
    }
    assert edits.duplicate_tower(FORK, 1).towers[0].upgrades == ("bolt", "bolt_2", "rapid")


def test_no_upgrade_is_given_a_colour():
    for project in (edits.add_upgrade(FORK, 0), edits.add_branch(FORK, 0), colour_the_uncoloured(FORK)):
        assert {step.colour for step in tower_lines(project).values()} == {"#112233"}


def test_the_fix_of_a_cycle_cuts_one_branch():
    project = kinds({"id": "a", "upgrades_to": "b"}, upgrade("b", "c", "a"), upgrade("c"))
    (problem,) = tower_problems(project)
    assert upgrades(apply_fix(project, problem.fix.edit, problem.fix.arguments)) == {"a": "b", "b": "c"}


def with_branch(project, index, name):
    return edits.rename_tower(edits.add_branch(project, index), index + 1, name)


def test_two_sides_add_a_branch_each():
    for index, had in ((0, ("bolt", "rapid")), (1, ("sniper",)), (3, ())):
        merged = merge_projects(FORK, with_branch(FORK, index, "fire"), with_branch(FORK, index, "ice"))
        assert merged.conflicts == []
        assert sorted(merged.project.towers[index].upgrades) == sorted([*had, "fire", "ice"])


def test_a_rename_is_followed_into_the_other_sides_list():
    theirs = edits.set_tower_field(FORK, 1, "upgrades_to", ("sniper", "rapid"))
    merged = merge_projects(FORK, with_branch(edits.rename_tower(FORK, 2, "quick"), 3, "fire"), theirs)
    assert (merged.conflicts, merged.project.towers[1].upgrades) == ([], ("sniper", "quick"))


def test_two_sides_that_replace_one_upgrade_are_in_conflict():
    project = FORK.changed(towers=[*FORK.towers, upgrade("fire")])
    ours, theirs = (edits.set_tower_field(project, 1, "upgrades_to", name) for name in ("rapid", "fire"))
    assert len(merge_projects(project, ours, theirs).conflicts) == 1


def test_a_diff_shows_the_branches_before_and_after():
    (change,) = changes_between(FORK, edits.set_tower_field(FORK, 1, "upgrades_to", ("sniper", "rapid")))
    assert (change.before, change.after) == ("sniper", ("sniper", "rapid"))
