"""Levels and modes in the window."""

import pytest
from PySide6.QtCore import QPoint

from spawnwright import load_project
from spawnwright.analysis.problems import find_problems
from spawnwright.gui.widgets.controls import action_name
from spawnwright.storage.bundled import CONTENT
from tests.gui.designer import press, texts
from tests.rat_nights import RAT, RATS, nights_of, rat_game

MODES = [{"id": "normal"}, {"id": "hard", "name": "Hard", "stats": {"hp": 5}, "siege": {"hearts": 1}}]
BATS = {"groups": [RATS | {"steps": [{"spawn": "bat", "count": 3}]}]}


@pytest.fixture
def game(designer):
    game = rat_game(MODES, meadow=[0.25, 0.1], cave={"nights": [*nights_of(2), BATS], "siege": {"hearts": 2}})
    game = game.changed(archetypes=[RAT, RAT | {"id": "bat"}]).showing("meadow", None)
    designer.window.files.show(game)
    return game


def choose(designer, name, text):
    designer.find(name, designer.window).setCurrentText(text)


def named(name):
    def answer(dialog):
        dialog.focusWidget().setText(name)
        press(dialog, "OK")

    return answer


def commands(designer):
    return [action_name(each) for each in designer.window.actions() if each.isVisible()]


def test_one_level_shows_only_a_way_to_add_a_second(designer, starter):
    sidebar = designer.window.pages.sidebar
    assert (sidebar.chooser.isVisible(), "Overview" in sidebar.shown) == (False, False)
    designer.will_answer(named("The Ford"))
    designer.menu("Add level")
    assert (sidebar.chooser.level.currentText(), sidebar.chooser.mode.isVisible()) == ("The Ford", False)
    assert (designer.project.level.id, designer.project.night_count) == ("the_ford", 0)
    assert {"Nights", "Board", "Overview"} <= set(sidebar.shown)
    designer.keys("Ctrl+Z")
    assert designer.project is starter
    assert not sidebar.chooser.isVisible()


def test_a_roguelike_has_modes_but_no_levels(designer):
    designer.window.files.show(load_project(CONTENT / "roguelike.spawn.json"))
    assert "Add level" not in commands(designer)
    designer.will_answer(named("Hard"))
    designer.menu("Add difficulty mode")
    designer.fill("hp", "1.5")
    assert designer.project.game.to_data()["modes"][1] == {"id": "hard", "name": "Hard", "stats": {"hp": 1.5}}
    assert not designer.window.pages.current.levels.isVisible()


def test_the_overview_shows_every_level_and_mode_and_leads_to_the_hardest_night(designer, game):
    page = designer.page("Overview")
    designer.wait_for_worker()
    meadow, cave = texts(page.levels.grid)
    assert meadow[1:6] + meadow[8:10] == [
        "1. meadow\n2 nights",
        "rat",
        "ann",
        "100%",
        "0.0 a night",
        "100%",
        "0.0 a night",
    ]
    assert cave[1:6] + cave[8:10] == ["2. cave\n2 nights", "bat", "ann", "100%", "0.0 a night", "0%", "1.0 a night"]
    designer.click_cell(page.levels.grid, 1, 10)
    assert (designer.window.pages.name, designer.project.ids, designer.document.night) == (
        "Nights",
        ("cave", "hard"),
        0,
    )
    designer.wait_for_worker()
    assert cave[10] == f"1 ({designer.window.pages.current.nights.difficulty.cell(0).text.removeprefix('▼ ')})"
    designer.page("Overview")
    designer.click(page.plot, page.plot.point_of(1.5, 1))
    assert (designer.window.pages.name, designer.project.level.id, designer.document.night) == ("Nights", "meadow", 1)
    assert not designer.window.isWindowModified()


def test_it_fills_in_from_the_level_in_view_and_can_be_cancelled(designer, game):
    designer.document.edit("Unheard of", lambda project: project.with_value(("siege", "cue_time"), 0.37))
    choose(designer, "Level in view", "cave")
    page = designer.page("Overview")
    figures = designer.window.bench.game_figures
    designer.wait_until(lambda: figures.progress[0] and figures.result(("cave", "normal", "ann")))
    designer.click("Cancel")
    designer.wait_for_worker()
    assert [row[4] for row in texts(page.levels.grid)] == ["…", "100%"]
    designer.click("Measure")
    designer.wait_for_worker()
    assert [row[4] for row in texts(page.levels.grid)] == ["100%", "100%"]


def test_it_says_which_levels_an_edit_moved(designer, game):
    designer.document.edit("Tougher bats", lambda project: project.with_value(("archetypes", 1, "stats", "hp"), 8))
    page = designer.page("Overview")
    designer.wait_for_worker()
    assert page.status.text().startswith("Harder: cave. ")
    assert [row[7] for row in texts(page.levels.grid)] == ["", "▼ harder"]
    designer.fill("Name", "The meadow")
    designer.wait_for_worker()
    assert page.status.text().startswith("Harder: cave. ")


def test_a_level_is_edited_and_undo_shows_the_level_that_it_changed(designer, game):
    page = designer.page("Overview")
    designer.click_cell(page.levels.grid, 1, 1)
    designer.fill("Id", "grotto")
    designer.fill("Starting gold", "70")
    designer.choose("Another rule of the level", "Hearts carry over")
    designer.choose("Hearts carry over", "on")
    designer.click(page.level_form.towers, QPoint(10, 10))
    designer.click("Move level earlier")
    first = designer.project.game.to_data()["levels"][0]
    assert (first["id"], first["towers"]) == ("grotto", ())
    assert first["siege"] == {"starting_gold": 70, "hearts": 2, "hearts_carry": True}
    designer.click("Delete level")
    assert designer.project.level.id == "meadow"
    designer.keys("Ctrl+Z")
    assert designer.project.level.id == "grotto"
    designer.keys("Ctrl+PgDown")
    assert designer.project.level.id == "meadow"
    designer.document.go_to(0)
    assert (designer.project.level.id, designer.project.game) == ("cave", game.game)


def test_an_overridden_rule_is_marked_and_can_be_reset(designer, game):
    designer.page("Towers")
    hearts = designer.find("Hearts")
    choose(designer, "Level in view", "cave")
    choose(designer, "Mode in view", "Hard")
    mark = designer.find("Reset hearts")
    assert (hearts.text(), mark.text()) == ("1", "mode")
    designer.click(mark)
    assert (hearts.text(), mark.text()) == ("2", "level")
    designer.click(mark)
    assert (hearts.text(), mark.isVisible()) == ("3", False)


def test_nights_are_copied_to_another_level(designer, game):
    designer.page("Nights")

    def both_nights(dialog):
        designer.find("Last night", dialog).setValue(2)
        press(dialog, "Copy")

    designer.will_answer(both_nights)
    designer.click("Copy nights to another level")
    assert (designer.project.level.id, designer.document.night) == ("cave", 2)
    assert [night.hp_factor for night in designer.project.nights] == [2, 1, 0.25, 0.1]


def test_problems_of_other_levels_are_listed_kept_and_reached(designer):
    game = rat_game(MODES, one=[10], two={"nights": [*nights_of(1), {}]})
    designer.window.files.show(game)
    designer.wait_for_problems()
    problems = designer.window.problems
    listed = [row[:2] for row in texts(problems)]
    assert listed == [[each.where, each.message] for each in find_problems(game)]
    assert [where for where, _ in listed] == ["level two, night 2", "level two"]
    findings = designer.window.bench.findings
    designer.document.edit("Bonus", lambda project: project.with_value(("nights", 0, "bonus"), 5))
    assert findings.is_current(problems.problems[0])
    designer.click_cell(problems, 0, 1)
    assert (designer.window.pages.name, designer.project.level.id, designer.document.night) == ("Nights", "two", 1)
    designer.click("Delete night")
    designer.wait_for_problems()
    assert [problem.where for problem in findings.problems] == ["level two"]


def test_a_typed_id_reaches_the_other_levels_once_and_is_one_undo_step(designer, game):
    def first_enemies():
        return [level.nights[0].groups[0].steps[0].spawn for level in designer.project.game.levels]

    designer.page("Archetypes")
    designer.document.select(["rat"])
    field = designer.find("Id")
    field.setFocus()
    field.selectAll()
    designer.type("vole")
    assert first_enemies() == ["vole", "rat"]
    assert designer.document.whole.game == game.game
    designer.keys("Return")
    assert (first_enemies(), list(designer.document.selected)) == (["vole", "vole"], ["vole"])
    assert designer.document.committed is designer.project
    designer.keys("Ctrl+Z")
    assert designer.project.game == game.game
