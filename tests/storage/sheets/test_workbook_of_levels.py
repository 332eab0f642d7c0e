"""The workbook of a game with levels and modes."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project, empty_project
from spawnwright.storage.sheets.cells.columns import ImportChange
from spawnwright.storage.sheets.importing import plan_table
from spawnwright.storage.sheets.plan import Options
from spawnwright.storage.sheets.reading.files import read_book
from spawnwright.storage.sheets.workbook.exporting import write_spreadsheet
from tests.storage.sheets import test_whole_workbook as any_of
from tests.strategies import record
from tests.support import project_of
from tests.whole_game import GAME, night, whole_game

names = any_of.names | st.just("main")
rules = record(hearts=st.just(4), hearts_carry=st.booleans(), active_portals=any_of.stats, **any_of.own)
level = record(
    {"id": names},
    name=any_of.texts,
    map=st.just(GAME["levels"][1]["map"]),
    nights=st.lists(any_of.night, max_size=2),
    campaign=record(nights=st.just(20), rules=st.lists(any_of.rule, max_size=2), **any_of.own),
    siege=rules,
    towers=st.lists(names, max_size=2, unique=True),
    builds=st.dictionaries(st.sampled_from(["ann", "bob"]), st.lists(any_of.build, min_size=1, max_size=2)),
    targets=st.lists(record({"player": names, "night": st.just(2)}, mode=names), max_size=2),
    **any_of.own,
)
mode = record({"id": names}, stats=st.dictionaries(names, any_of.amounts, max_size=2), siege=rules, **any_of.own)


def by_id(records):
    return st.lists(records, max_size=3, unique_by=lambda each: each["id"])


def assert_comes_back(project, path):
    write_spreadsheet(project, path)
    book = read_book(path)
    again = plan_table(project, book, Options())
    assert again.changes == []
    assert again.project is project
    anew = plan_table(empty_project(), book, Options()).project.game
    assert anew.changed(levels=anew.all_levels) == project.game.changed(levels=project.game.all_levels)


@settings(max_examples=25, suppress_health_check=[HealthCheck.too_slow])
@given(levels=by_id(level), modes=by_id(mode))
def test_any_levels_and_modes_come_back_unchanged(tmp_path_factory, levels, modes):
    project = Project.from_file_data(GAME | {"levels": levels, "modes": modes})
    assert_comes_back(project, tmp_path_factory.mktemp("book") / "game.xlsx")


def test_what_is_in_view_makes_no_difference(tmp_path):
    assert_comes_back(whole_game("pass", "hard"), tmp_path / "game.xlsx")
    plain = {key: GAME["levels"][1][key] for key in ("nights", "builds", "targets")}
    assert_comes_back(whole_game("main", "hard", levels=[{"id": "main"} | plain]), tmp_path / "plain.xlsx")


def test_a_game_of_one_level_has_no_word_of_levels_or_modes(starter, tmp_path):
    write_spreadsheet(starter, tmp_path / "game.xlsx")
    workbook = load_workbook(tmp_path / "game.xlsx")
    assert not {"Levels", "Modes", "Builds"} & set(workbook.sheetnames)
    assert not {"level", "mode"} & {cell.value for sheet in workbook for cell in sheet[1]}


def imported(path, edit, project=None, **options):
    write_spreadsheet(whole_game(), path)
    workbook = load_workbook(path)
    edit(workbook)
    workbook.save(path)
    return plan_table(project or whole_game(), read_book(path), Options(**options))


def setting(sheet, cell, value):
    return lambda workbook: workbook[sheet].__setitem__(cell, value)


def test_one_edited_cell_changes_one_level(tmp_path):
    plan = imported(tmp_path / "game.xlsx", setting("Nights", "D4", "4 rat"), whole_game("pass", "hard"))
    assert plan.changes == [ImportChange("level pass, night 1", "groups", "3 bat", "4 rat")]
    assert plan.project.game == whole_game("pass").with_value(("nights", 0), night("rat", 4)).game
    assert plan.project.ids == ("pass", "hard")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (setting("Nights", "A4", "pas"), r"Sheet 'Nights': Row 4, column A \(level\): there is no level 'pas'"),
        (setting("Builds", "A2", None), "Sheet 'Builds': Row 2, .*names no level"),
        (setting("Targets", "A2", None), "Sheet 'Targets': Row 2, .*names no level"),
        (setting("Nights", "B5", "x"), r"Sheet 'Nights': Row 5, column B \(night\)"),
        (setting("Levels", "A3", "meadow"), "Sheet 'Levels': Row 3, .*an earlier level has the id 'meadow'"),
        (lambda workbook: workbook["Levels"].delete_rows(3), "no level 'pass'. Add it to the sheet Levels"),
        (lambda workbook: workbook["Nights"].delete_cols(1), "No column holds each row's level"),
    ],
)
def test_a_slip_is_refused_with_its_place(tmp_path, edit, message):
    with pytest.raises(MalformedError, match=message):
        imported(tmp_path / "game.xlsx", edit)


def test_a_sheet_of_several_levels_may_be_sorted_and_have_a_title_and_notes(tmp_path):
    def rearrange(workbook):
        header, *rows = workbook["Nights"].values
        del workbook["Nights"]
        sheet = workbook.create_sheet("Nights")
        by_night = sorted(rows, key=lambda row: row[1])
        for row in [["Our waves"], [], ["Night", "Level ", *header[2:]], ["# early"]]:
            sheet.append(row)
        for level_id, number, *rest in by_night:
            sheet.append([number, level_id, *rest])
            sheet.append([])

    project = whole_game()
    assert imported(tmp_path / "game.xlsx", rearrange, project).project is project


def test_sheets_that_are_removed_leave_their_parts_alone(tmp_path):
    def remove(workbook):
        for name in ("Levels", "Modes", "Nights", "Rules", "Pool", "Builds", "Targets"):
            del workbook[name]

    project = whole_game("pass", "hard")
    assert imported(tmp_path / "game.xlsx", remove, project).project is project


def test_the_workbook_of_one_level_goes_into_the_level_in_view(tmp_path):
    write_spreadsheet(project_of(nights=[night("bat", 2)], siege={"starting_gold": 7}), tmp_path / "one.xlsx")
    before = whole_game("pass", "hard")
    after = plan_table(before, read_book(tmp_path / "one.xlsx"), Options()).project
    assert (after.ids, after.night_count, after.siege.starting_gold) == (("pass", "hard"), 1, 7)
    assert after.game.modes == before.game.modes
    assert after.game.levels[0].nights == before.game.levels[0].nights
    assert after.showing("meadow", None).siege.starting_gold == 120
