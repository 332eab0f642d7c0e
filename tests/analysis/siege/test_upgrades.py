from spawnwright.analysis.siege.upgrades import tower_lines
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
    assert (lines["sniper"].shown.shown_colour, lines["sniper"].shown.icon) == ("#112233", "bow-arrow")


def test_kinds_in_a_cycle_have_a_line_too():
    lines = tower_lines(kinds(upgrade("a", "b"), upgrade("b", "a")))
    assert [(each.first.id, each.level) for each in lines.values()] == [("a", 1), ("a", 2)]
