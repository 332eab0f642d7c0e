"""A wave table pasted on the Nights page, and the workbook out and in again."""

import pytest
from PySide6.QtWidgets import QApplication

from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.model.project import empty_project


@pytest.mark.parametrize("header", ["Wave\tEnemy\tCount\n", ""])
def test_a_pasted_table_replaces_its_nights_in_one_step(designer, header):
    designer.page("Nights")
    before = designer.project
    QApplication.clipboard().setText(f"{header}1\tTank\t3\n2\tMoth\t8\n\tTank\t1\n")
    designer.will_answer("OK")
    designer.click("Paste an order")
    totals = [dict(night_schedule(designer.project, number).totals) for number in (1, 2)]
    assert totals == [{"tank": 3}, {"moth": 8, "tank": 1}]
    assert designer.project.nights[2:] == before.nights[2:]
    assert "night-only archetypes, with the default hp and speed: moth" in designer.read[0]
    designer.keys("Ctrl+Z")
    assert designer.project == before


def test_the_workbook_brings_a_project_into_an_empty_one(designer, tmp_path):
    written = designer.project
    designer.will_answer(tmp_path / "game.xlsx")
    designer.menu("Export workbook")
    designer.window.files.show(empty_project())
    designer.will_answer(tmp_path / "game.xlsx", "Import")
    designer.keys("Ctrl+I")
    assert designer.project == written
