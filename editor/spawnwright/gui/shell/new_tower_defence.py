"""Beginning a tower defence: with five nights to change, or with as many as are wanted, written by Fit."""

from functools import partial

from PySide6.QtWidgets import QDialog, QRadioButton, QWidget

from spawnwright.edits.beginnings import new_tower_defence, tower_defence_to_write
from spawnwright.gui.shell.files.project_file import Files
from spawnwright.gui.shell.pages import Pages
from spawnwright.gui.widgets.controls import ViewNumber, describe, hint
from spawnwright.gui.widgets.dialogs import framed, run_dialog
from spawnwright.gui.widgets.layouts import row

_FEWEST_NIGHTS = 10
_USUAL_NIGHTS = 20
_MOST_NIGHTS = 30


def _option(text: str) -> QRadioButton:
    made = QRadioButton(text)
    describe(made, text)
    return made


def begin_tower_defence(parent: QWidget, files: Files, pages: Pages) -> None:
    dialog = QDialog(parent)
    by_hand = _option("Start with five nights")
    written = _option("Write the nights for me")
    by_hand.setChecked(True)
    nights = ViewNumber(
        "Nights to write", _FEWEST_NIGHTS, _MOST_NIGHTS, _USUAL_NIGHTS, partial(written.setChecked, True)
    )
    nights.setSuffix(" nights")
    framed(
        dialog,
        "New tower defence",
        by_hand,
        hint("One road, two towers and three enemies: the smallest game that works."),
        row(written, nights, None),
        hint("More enemies, a boss, towers with upgrades and a difficulty curve to fill."),
        accept="Start",
    )
    dialog.resize(520, dialog.sizeHint().height())
    if not run_dialog(dialog):
        return
    if by_hand.isChecked():
        files.begin(new_tower_defence)
    elif files.begin(partial(tower_defence_to_write, nights.value())):
        pages.open("Campaign").tune()
