"""Follows the manual's two tutorials, a paragraph for each of their steps."""

import json

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from spawnwright import load_project
from spawnwright.gui.pages.archetypes.rows import FIELDS
from spawnwright.gui.pages.run.floor_list import GUARANTEED
from tests.gui.designer import texts
from tests.gui.pages.archetypes.test_archetypes import on_bar
from tests.gui.pages.floors.test_floors import click_cell


def begin(designer, card):
    designer.keys("Ctrl+Shift+O")
    designer.click(designer.find(card, designer.window.start))


def save_and_export(designer, folder):
    designer.will_answer(folder / "game", folder / "spawns.json")
    designer.keys("Ctrl+S", "Ctrl+E")
    assert load_project(folder / "game.spawn.json").name == designer.project.name
    return json.loads((folder / "spawns.json").read_text("utf-8"))


def test_a_tower_defence(designer, tmp_path):
    designer.will_answer("Start")
    begin(designer, "New tower defence")

    nights = designer.page("Nights")
    designer.click_cell(nights.nights.grid, 1)
    designer.fill("Search the palette", "brute")
    strip = designer.find("Steps of group 1")
    designer.click(strip, strip.chips[-1].rect.center())
    designer.type("4")
    designer.keys("Return")
    assert [chip.text for chip in strip.chips] == ["10 Grunt", "6 Runner", "4 Brute"]

    designer.keys("F5")
    board = designer.window.pages.current
    designer.wait_until(lambda: board.transport.playing)

    towers = designer.page("Towers")
    designer.wait_until(lambda: ["Brute", "4", "70", "18", "5"] in texts(towers.matchups.grid))
    designer.click_cell(towers.kinds.grid, 0)
    designer.fill("Damage", "5")
    designer.wait_until(lambda: ["Brute", "4", "70", "14", "5"] in texts(towers.matchups.grid))

    campaign = designer.page("Campaign")
    designer.wait_for_worker()
    designer.choose("Shape", "Ramp")
    designer.fill("Headroom at first", "2", then="Tab")
    designer.fill("Headroom at last", "1.2", then="Tab")
    designer.click("Set targets")
    designer.click("Fit")
    designer.wait_until(lambda: campaign.fitting.proposal)
    assert campaign.fitting.job.text.text().startswith("5 of 5 targets met")
    designer.click("Apply")
    designer.wait_for_problems()
    assert len(designer.project.targets) == 5
    assert texts(designer.window.problems) == []

    export = save_and_export(designer, tmp_path)
    assert "brute" in {entry["type"] for entry in export["nights"][1]["queue"]}


def test_a_roguelike(designer, tmp_path):
    begin(designer, "New roguelike")

    roster = designer.window.pages.current
    inside_the_end = QPoint(2, 0)
    designer.drag(
        roster.table, on_bar(roster.table, 1, 5) - inside_the_end, on_bar(roster.table, 1, 4) - inside_the_end
    )
    assert designer.archetype("bat").spawn_max_floor == 3

    designer.click("Add archetype")
    designer.fill(QApplication.focusWidget(), "wraith")
    designer.fill("Weight", "1 from 4, 3 from 6")
    hp_column = len(FIELDS)
    designer.fill_cell(roster.table, 5, hp_column, "18")
    designer.fill_cell(roster.table, 5, hp_column + 1, "25")
    assert designer.archetype("wraith").stats == {"hp": 18, "xp": 25}

    floors = designer.page("Floors")
    click_cell(designer, floors, 6, 4)
    assert ["Probability", "56.2%"] in texts(floors.odds.why.steps)  # 3 of 3 + 1/3 + 1 + 1
    designer.fill("Wanted share", "20")
    assert ["Probability", "20%"] in texts(floors.odds.why.steps)
    designer.fill("Most", "2")

    designer.page("The run")
    designer.click("Add loot to the main floors")
    designer.will_answer("Create item")
    for line in ("potion 3", "sword 1 from 4"):
        QApplication.processEvents()
        designer.activate()
        designer.type(line)
        designer.keys("Return")
    QApplication.processEvents()
    designer.keys("Esc")
    assert [each.id for each in designer.project.archetypes if each.item] == ["potion", "sword"]

    run = designer.page("The run")
    designer.wait_for_worker()
    assert [(row[3], row[5]) for row in texts(run.dungeon.floors)] == [("7.5", "2.5")] * 6
    designer.click_cell(run.dungeon.floors, 5, GUARANTEED)
    designer.type("troll")
    designer.keys("Return")
    QApplication.processEvents()
    designer.click("Only there")
    assert designer.archetype("troll").spawn_weight == 0

    designer.click("Turn on danger")
    designer.wait_for_worker()
    fitted = designer.project.danger
    assert fitted.stat == "hp"
    designer.fill("Can handle", "40")
    designer.wait_for_worker()
    assert run.danger.headline.text() == "Danger outruns the player on floor 6."
    assert "Troll" in run.danger.reason.text()
    designer.keys("Ctrl+Z")
    assert designer.project.danger == fitted

    export = save_and_export(designer, tmp_path)
    last_floor = export["floors"][5]
    assert [each["id"] for each in last_floor["population"]["guaranteed"]] == ["troll"]
    assert [each["id"] for each in last_floor["table"]["archetypes"]] == ["goblin", "skeleton", "wraith"]
