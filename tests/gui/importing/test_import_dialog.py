"""The import dialog: its choices, its account, and what it remembers."""

import json

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from spawnwright.gui.importing.questions import Questions
from spawnwright.gui.pages.nights.commands import paste_waves
from tests.gui.designer import press, texts
from tests.gui.shell.test_exchange import drop_file
from tests.support import project_of


@pytest.fixture
def bring(designer, tmp_path):
    """Imports a file of this text, or the workbook of these sheets, into a project with one rat."""
    designer.window.files.show(project_of({"id": "rat"}))

    def run(content, answer="Import", encoding="utf-8"):
        if isinstance(content, str):
            path = tmp_path / "foes.csv"
            path.write_text(content, encoding=encoding)
        else:
            path = tmp_path / "foes.xlsx"
            workbook = openpyxl.Workbook(write_only=True)
            for name, rows in content.items():
                sheet = workbook.create_sheet(name)
                for cells in rows:
                    sheet.append(cells)
            workbook.save(path)
        designer.will_answer(path, answer)
        designer.keys("Ctrl+I")

    return run


def choosing(designer, *choices):
    def answer(dialog):
        for name, text in choices:
            choice = designer.find(name, dialog)
            assert choice.isVisible() and choice.findText(text) >= 0
            choice.setCurrentText(text)
        press(dialog, "Import")

    return answer


def said(dialog):
    return "\n".join(each.text() for each in dialog.findChildren(QLabel) if each.isVisible())


def test_the_account_holds_each_column_each_skipped_row_and_the_defaults(designer, bring):
    def read(dialog):
        designer.find("Field for xp", dialog).setCurrentText("(ignored)")
        assert "3 columns: 2 read, 1 ignored" in said(dialog)
        notes = dialog.notes.toPlainText()
        assert "Ignored column C (xp)" in notes
        assert "Row 3 is a comment and was left out: # bosses" in notes
        assert "no speed" in notes
        assert "hp 900" in texts(dialog.changes)[-1][-1]
        press(dialog, "Cancel")

    bring("id,MaxHP,xp\nbat,3,1\n# bosses\nlich,900,50\n", read)
    assert not designer.document.dirty


def test_one_column_feeds_two_fields(designer, bring):
    def answer(dialog):
        designer.find("Field for Menace", dialog).setCurrentText("Difficulty")
        designer.find("Add a field for Menace", dialog).click()
        choosing(designer, ("Second field for Menace", "Stat: menace"))(dialog)

    bring("id,Menace\nbat,7\n", answer)
    assert (designer.archetype("bat").difficulty_level, designer.archetype("bat").stats) == (7, {"menace": 7})
    assert designer.document.selected == ("bat",)


def test_choices_follow_a_moved_column_and_outlive_a_lost_one(designer, bring):
    bring("id,Bulk,Odd\nbat,7,1\n", choosing(designer, ("Field for Bulk", "Hp"), ("Field for Odd", "(ignored)")))
    bring("id,xp,Bulk\nbat,2,9\n")
    assert designer.archetype("bat").stats == {"hp": 9, "xp": 2}

    def guess_again(dialog):
        assert "from the last import" in said(dialog)
        press(dialog, "Guess again")
        press(dialog, "Import")

    bring("id,Bulk\nimp,4\n", guess_again)
    assert designer.archetype("imp").stats == {"bulk": 4}


def test_the_choices_are_saved_in_the_project_and_undone_with_the_import(designer, bring):
    before = designer.project
    bring("id,Bulk\nbat,7\n", choosing(designer, ("Field for Bulk", "Hp")))
    (saved,) = designer.project.imports
    assert (saved.file, saved.kind, saved.mapping) == ("foes.csv", "roster", (("Bulk", "stats.hp"),))
    designer.document.undo()
    assert designer.project is before


def test_each_sheet_of_a_workbook_keeps_its_own_choices(designer, bring):
    def sheets(bulk):
        return {"Cave": [["id", "Bulk"], ["bat", bulk]], "Crypt": [["id", "Bulk"], ["lich", bulk]]}

    bring(sheets(1), choosing(designer, ("Sheet", "Cave"), ("Field for Bulk", "Hp")))
    bring(sheets(2), choosing(designer, ("Sheet", "Crypt")))
    bring(sheets(3), choosing(designer, ("Sheet", "Cave")))
    assert (designer.archetype("bat").stats, designer.archetype("lich").stats) == ({"hp": 3}, {"bulk": 2})


def test_an_encoding_is_chosen_once(designer, bring):
    bring("id,name,hp\nwolf,늑대,5\n", choosing(designer, ("Encoding", "Korean")), encoding="cp949")
    bring("id,name,hp\nbear,곰,9\n", encoding="cp949")
    assert [each.name for each in designer.project.archetypes[1:]] == ["늑대", "곰"]


@pytest.mark.parametrize(
    ("encoding", "title", "name"), [("cp1251", "Cyrillic", "Крыса"), ("cp1250", "Central European", "Żółw")]
)
def test_each_encoding_is_previewed_on_its_button(designer, bring, encoding, title, name):
    def answer(dialog):
        assert dialog.plan is None
        press(dialog, f"{title}: {name}")
        press(dialog, "Import")

    bring(f"id,name\nfoe,{name}\n", answer, encoding=encoding)
    assert designer.archetype("foe").name == name


def test_an_encoding_lasts_while_a_list_is_chosen(designer, bring, tmp_path):
    def answer(dialog):
        for text in ("Cyrillic: Волк", "forest", "Import"):
            press(dialog, text)

    lists = {"forest": [{"id": "wolf", "name": "Волк"}], "cave": [{"id": "bat"}]}
    (path := tmp_path / "foes.json").write_text(json.dumps(lists, ensure_ascii=False), encoding="cp1251")
    designer.will_answer(path, answer)
    designer.keys("Ctrl+I")
    assert designer.archetype("wolf").name == "Волк"


def test_a_column_that_may_be_an_enemy_is_asked_about(designer, bring):
    def answer(dialog):
        press(dialog, "An enemy")
        press(dialog, "Import")

    bring("wave,newt,speed,crab\n1,3,2,1\n", answer)
    assert [each.id for each in designer.project.archetypes] == ["rat", "newt", "speed", "crab"]


def test_a_code_page_is_forgotten_once_the_file_is_unicode(designer, bring):
    bring("id,name\nwolf,Волк\n", choosing(designer, ("Encoding", "Cyrillic")), encoding="cp1251")
    bring("id,name\nbear,Медведь\n")
    assert [each.name for each in designer.project.archetypes[1:]] == ["Волк", "Медведь"]


def test_repeated_ids_are_all_listed_and_settled_by_keyboard(designer, bring):
    def answer(dialog):
        assert dialog.plan is None
        questions = dialog.findChild(Questions)
        assert "bat" in said(questions) and "imp" in said(questions)
        assert dialog.focusWidget().visibleRegion().boundingRect() == dialog.focusWidget().rect()
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
        assert "last" in dialog.focusWidget().text()
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Space)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    bring("id,hp\nbat,1\nimp,2\nbat,3\nimp,4\n", answer)
    assert [each.stats["hp"] for each in designer.project.archetypes[1:]] == [3, 4]


def test_a_dropped_json_table_is_not_taken_for_a_project(designer, bring, tmp_path):
    path = tmp_path / "foes.json"
    path.write_text(json.dumps({"enemies": {"bat": {"hp": 3}, "imp": {"hp": 5}}}))
    designer.will_answer("Import")
    drop_file(designer, path)
    designer.wait_until(lambda: designer.document.dirty)
    assert [each.id for each in designer.project.archetypes] == ["rat", "bat", "imp"]


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("Wave,Enemy,Count\n1,moth,6\n", "Nights"),
        ("Enemy,Floor 1,Floor 2\nmoth,3,1\n", "Floors"),
        ("Pack,Members\nswarm,3 moth\n", "Floors"),
        ("Biome,Enemy,Weight\nlair,moth,3\n", "Floors"),
        ("Tower,Cost,Range\nbow,20,3\n", "Towers"),
    ],
)
def test_each_kind_is_one_undo_step_and_opens_its_page(designer, bring, text, page):
    before = designer.project
    bring(text)
    assert designer.window.pages.name == page
    assert designer.document.table == ("lair" if "lair" in text else None)
    designer.document.undo()
    assert designer.project is before


def test_the_kind_and_the_table_can_be_chosen(designer, bring):
    choices = {
        "Read as": "Table entries",
        "Into table": "New table: foes",
        "Field for Who": "Archetype",
        "Field for Bulk": "Weight",
    }
    bring("Who,Bulk\nmoth,3\n", choosing(designer, *choices.items()))
    (table,) = designer.project.tables
    assert (table.id, table.entries[0].archetype, table.entries[0].weight) == ("foes", "moth", 3)


def test_a_column_of_rarities_is_offered_as_the_weight(designer, bring):
    def answer(dialog):
        press(dialog, "Read as spawn weight")
        assert "the weights are: Common 1, rare 0.25, very_rare 0.125." in dialog.notes.toPlainText()
        press(dialog, "Import")

    bring("Id,Rarity\nbat,Common\nelf,rare\nimp,very_rare\n", answer)
    assert [designer.archetype(name).spawn_weight for name in ("bat", "elf", "imp")] == [1, 0.25, 0.125]


WAVES = "Wave,Enemy,Count,HP,Gold\n1,bat,3,20,4\n"


def test_the_gold_of_a_wave_table_is_asked_about(designer, bring):
    def answer(dialog):
        press(dialog, "An enemy drops it")
        press(dialog, "Import")

    bring(WAVES, answer)
    assert designer.archetype("bat").stats == {"hp": 20, "gold": 4}


def test_a_column_that_loses_its_field_to_another_shows_as_ignored(designer, bring):
    def answer(dialog):
        designer.find("Field for Gold", dialog).setCurrentText("Enemy's hp")
        assert designer.find("Field for HP", dialog).currentText() == "(ignored)"
        press(dialog, "Import")

    bring(WAVES, answer)
    assert designer.archetype("bat").stats == {"hp": 4}


def test_a_wave_table_that_looks_like_a_roster_can_be_read_as_nights(designer, bring):
    def answer(dialog):
        press(dialog, "Read as nights")
        press(dialog, "Import")

    bring("Enemy,HP,Count,Wave\nbat,20,3,1\nbat,20,5,2\n", answer)
    assert [night.groups[0].steps[0].count for night in designer.project.nights] == [3, 5]


def test_a_table_of_no_clear_kind_is_shown_and_asked_about(designer, bring, tmp_path):
    def answer(dialog):
        assert dialog.plan is None
        assert texts(dialog.cells) == [["1", "Lap", "Who", "Many"], ["2", "1", "bat", "4"]]
        for text in ("Read as nights", "Lap: 1", "The wave's count", "Import"):
            press(dialog, text)

    (path := tmp_path / "data.csv").write_text("Lap,Who,Many\n1,bat,4\n")
    designer.will_answer(path, answer)
    designer.keys("Ctrl+I")
    assert designer.project.nights[0].groups[0].steps[0].to_data() == {"spawn": "bat", "count": 4}


def test_the_keys_of_a_json_tree_are_given_their_fields(designer, bring, tmp_path):
    def answer(dialog):
        press(dialog, "Read as nights")
        fields = {"kor.hullam": "Night", "kor.hullam.csapat.faj": "Enemy", "kor.hullam.csapat.db": "Count"}
        for key, field in fields.items():
            designer.find(f"Field for {key}", dialog).setCurrentText(field)
        assert "Fills 2 nights of 2 levels" in said(dialog)
        press(dialog, "Import")

    levels = [{"hullam": [{"csapat": [{"faj": "bat", "db": count}]}]} for count in (2, 5)]
    (path := tmp_path / "data.json").write_text(json.dumps({"kor": levels}))
    designer.will_answer(path, answer)
    designer.keys("Ctrl+I")
    assert [level.nights[0].groups[0].steps[0].count for level in designer.project.game.levels] == [2, 5]
    assert designer.window.pages.name == "Nights"


def test_pasted_waves_that_raise_a_question_lead_to_the_dialog(designer, bring):
    def answer(dialog):
        press(dialog, "Milliseconds")
        press(dialog, "Import")

    designer.will_answer(answer)
    assert paste_waves(designer.window.bench, designer.window, "Wave\tEnemy\tCount\tInterval\n1\trat\t3\t500")
    assert designer.project.nights[0].groups[0].delay == 0.5


def test_the_waves_and_enemies_of_one_file_come_in_one_after_the_other(designer, tmp_path):
    waves = [{"groups": [{"enemy": enemy, "count": 6}]} for enemy in ("slime", "bat")]
    enemies = {"slime": {"hp": 20, "speed": 32}, "bat": {"hp": 12, "speed": 56}}
    (path := tmp_path / "game.json").write_text(json.dumps({"enemies": enemies, "waves": waves}))

    def take_waves(dialog):
        press(dialog, "waves")
        assert "The sheet 'enemies' was left out." in dialog.notes.toPlainText()
        press(dialog, "Import, and go on to 'enemies'")

    def take_enemies(dialog):
        press(dialog, "Pixels, 16 a tile")
        assert dialog.findChild(Questions).isHidden()
        press(dialog, "Import")

    designer.window.files.show(project_of())
    designer.will_answer(path, take_waves, take_enemies)
    designer.keys("Ctrl+I")
    assert designer.project.night_count == 2
    assert designer.archetype("slime").stats == {"hp": 20, "speed": 2}
    assert designer.archetype("bat").stats == {"hp": 12, "speed": 3.5}


def test_a_roguelikes_speed_is_not_taken_for_pixels(designer, bring):
    def take(dialog):
        assert dialog.findChild(Questions).isHidden()
        press(dialog, "Import")

    bring("id,min floor,speed\nrat,1,100\nbat,3,150\n", take)
    assert designer.archetype("bat").stats == {"speed": 150}
