"""Steps of weight and of counts, typed as a designer would, and a small roguelike that stays small."""

from PySide6.QtWidgets import QApplication, QWidget

from spawnwright.edits.beginnings import new_roguelike
from spawnwright.engine.dungeon.tables.population import crowd_on
from tests.gui.designer import texts
from tests.support import project_of

STEPS = "15 from 3, 30 from 5, 60 from 7"
WEIGHT = 4


def cave(designer):
    entries = [{"archetype": "troll"}, {"archetype": "orc", "weight": 80}]
    designer.window.files.show(project_of({"id": "troll"}, {"id": "orc"}, tables=[{"id": "cave", "entries": entries}]))
    designer.page("Floors")
    designer.choose("Table", "cave")
    return designer.find("Entries")


def heights(table, row, floors):
    """How many pixels of each floor's column have the row's colour."""
    image = table.viewport().grab().toImage()
    ruler = table.ruler(row)
    colour = table.rows.colour(table.rows.order[row])
    down = range(ruler.cell.top(), ruler.cell.bottom())
    return [sum(image.pixelColor(round(ruler.left_of(at + 0.6)), y).name() == colour for y in down) for at in floors]


def test_steps_are_typed_in_the_roster_and_drawn_at_their_heights(designer):
    designer.window.files.show(project_of({"id": "troll", "colour": "#228833", "stats": {"hp": 16}}))
    table = designer.page("Archetypes").table
    column = table.rows.fields.index("spawn_weight")
    designer.fill_cell(table, 0, column, STEPS)
    assert texts(table)[0][column] == STEPS
    assert designer.find("Weight").text() == STEPS
    none, low, middle, high = heights(table, 0, [1, 3, 5, 7])
    assert 0 == none < low < middle < high
    designer.find("Weight").setFocus()
    designer.keys("Up")
    assert len(designer.document.history) == 2
    assert designer.project is designer.document.committed


def test_steps_typed_in_an_entry_become_rows_in_one_undo_step(designer):
    table = cave(designer)
    designer.fill_cell(table, 0, WEIGHT, STEPS)
    assert [row[2:5] for row in texts(table)] == [
        ["3", "4", "15"],
        ["5", "6", "30"],
        ["7", "∞", "60"],
        ["1", "∞", "80"],
    ]
    assert heights(table, 0, [3]) < heights(table, 1, [5]) < heights(table, 2, [7])
    designer.fill_cell(table, 2, WEIGHT, "5, 9 from 4")
    assert [row[WEIGHT] for row in texts(table)] == ["5", "9", "80"]
    designer.keys("Ctrl+Z", "Ctrl+Z")
    assert [row[WEIGHT] for row in texts(table)] == ["1", "80"]


def test_entries_are_typed_line_after_line_and_only_a_likely_slip_asks_again(designer):
    table = cave(designer)
    designer.click("Add entry")
    designer.will_answer("Create item", "Cancel")
    for line in ("orc 2 from 9", "potion 35", "scroll from 4", "potoin 3"):
        designer.type(line)
        designer.keys("Return")
        QApplication.processEvents()
        designer.activate()
    assert [(row[0], row[2], row[WEIGHT]) for row in texts(table)[2:]] == [
        ("orc", "9", "2"),
        ("potion", "1", "35"),
        ("scroll", "4", "1"),
    ]
    assert [each.id for each in designer.project.archetypes if each.item] == ["potion", "scroll"]
    assert "Did you mean 'potion'?" in designer.read[-1]


def test_a_rooms_count_is_in_sight_and_takes_steps_and_the_main_table_is_duplicated(designer):
    designer.window.files.show(project_of({"id": "orc"}))
    page = designer.page("Floors")
    assert designer.find("Most").isVisible()
    assert page.odds.why.isVisible()  # nothing had to be opened for it
    designer.fill("Fewest", "0", then="Tab")
    designer.type("2, 3 from 4, 5 from 6")
    designer.keys("Return")
    next(each for each in page.table_bar.actions() if each.text() == "Duplicate table").trigger()
    assert designer.document.table == "main_copy"
    assert [crowd_on(designer.project, "main_copy", floor)[1:] for floor in (3, 4, 6)] == [(0, 2), (0, 3), (0, 5)]


def test_a_new_roguelike_has_nothing_of_a_siege_or_of_tiers(designer):
    project = new_roguelike()
    assert project.players == ()
    assert not [stat for stat in project.default_stats.values() if isinstance(stat, str)]
    designer.window.files.show(project)
    designer.document.select(["rat"])
    hidden = {"Archetypes": {"Tier"}, "Floors": {"Difficulty filter"}, "Project": {"Rise per floor", "speed"}}
    for name, fields in hidden.items():
        shown = {each.accessibleName() for each in designer.page(name).findChildren(QWidget) if each.isVisible()}
        assert not fields & shown
    assert "hp" in shown


def test_a_pack_and_a_tag_have_the_same_odds_wherever_they_are_shown(designer):
    roster = [{"id": "ghoul", "tags": ["undead", "beast"]}, {"id": "lich", "tags": ["undead", "caster", "elite"]}]
    packs = [
        {"id": "ghouls", "weight": 3, "members": [{"archetype": "ghoul", "count": 4}]},
        {"id": "court", "members": [{"archetype": "lich"}, {"archetype": "ghoul", "count": 0, "max_count": 1}]},
    ]
    designer.window.files.show(project_of(*roster, packs=packs, pack_share=0.2))
    odds = designer.page("Floors").odds
    designer.choose("Stack by", "tag")
    # Alone, each has 40%. The ghouls have 15%, and the court 5%, half of it with a ghoul.
    assert odds.stack.read_out(1, 50) == "Floor 1\nundead: 100%\nbeast: 57.5%\ncaster: 45%\nelite: 45%"
    cells = {odds.heatmap.read_out(1, row + 0.5) for row in range(4)}
    assert {"◆ ghouls on floor 1: 15%", "ghoul on floor 1: 40% alone"} <= cells
    designer.document.select(["ghoul"])
    assert odds.why.title.text() == "ghoul on floor 1: 57.5% with its packs, 40% alone"
    assert [row[-1] for row in texts(designer.find("Packs"))] == ["15%", "5%"]
