from spawnwright.edits.beginnings import new_roguelike, new_tower_defence
from spawnwright.gui.importing.account import change_rows
from tests.storage.sheets.sheets import paste


def test_only_a_game_with_floors_is_told_of_the_main_table(designer):
    def digest(project):
        return change_rows(paste(project, "id\thp\tspawn_weight\nnewt\t4\t0\n"))[-1][-1]

    assert digest(new_roguelike()) == "hp 4; off the main table"
    assert digest(new_tower_defence()) == "hp 4"
