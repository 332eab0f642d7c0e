"""Questions and messages that wait for the designer."""

import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLineEdit, QMenu, QMessageBox, QWidget

from spawnwright.gui.widgets.controls import describe, label
from spawnwright.gui.widgets.layouts import Part, column

CANCEL = "Cancel"
_USES_SHOWN = 10


def run_dialog(dialog: QDialog) -> bool:
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def ask(parent: QWidget, question: str, more: str, answers: Sequence[str], *, details: str = "") -> str:
    """The answer chosen. The first is the default, and Esc gives the last."""
    # A message box guesses at markup in its informative text, so all of it goes into the main text.
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText, text=f"{question}\n\n{more}".strip())
    box.setWindowTitle("Spawnwright")
    box.setIcon(QMessageBox.Icon.Question if len(answers) > 1 else QMessageBox.Icon.Warning)
    box.setDetailedText(details)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers[:-1]]
    buttons.append(box.addButton(answers[-1], QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    run_dialog(box)
    clicked = box.clickedButton()
    return next((answer for answer, each in zip(answers, buttons, strict=True) if each is clicked), answers[-1])


def tell(parent: QWidget, message: str, more: str = "", *, details: str = "") -> None:
    ask(parent, message, more, ["OK"], details=details)


def may_delete(parent: QWidget, what: str, uses: Sequence[str]) -> bool:
    """Asks only if something uses it."""
    if not uses:
        return True
    listed = "\n".join(uses[:_USES_SHOWN]) + ("\n…" if len(uses) > _USES_SHOWN else "")
    these = "This use" if len(uses) == 1 else f"These {len(uses):,} uses"
    question = f"Delete {what}? {these} would be deleted too:"
    details = "\n".join(uses) if len(uses) > _USES_SHOWN else ""
    return ask(parent, question, listed, ["Delete", CANCEL], details=details) != CANCEL


def framed(dialog: QDialog, title: str, *parts: Part, accept: str | None, grow: Part = None) -> QDialogButtonBox:
    """Lay a dialog out above its buttons. With no `accept`, it only closes."""
    standard = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(standard.Ok | standard.Cancel if accept else standard.Close)
    if accept:
        buttons.button(standard.Ok).setText(accept)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(380)
    dialog.setLayout(column(*parts, buttons, grow=grow, margin=12))
    return buttons


def ask_text(parent: QWidget, title: str, question: str, text: str = "") -> str | None:
    dialog = QDialog(parent)
    line = QLineEdit(text)
    describe(line, title)
    line.selectAll()
    framed(dialog, title, label(question, wrap=True), line, accept="OK")
    return line.text().strip() or None if run_dialog(dialog) else None


def choose_file(parent: QWidget, title: str, start: Path, kinds: dict[str, str], *, save: bool = False) -> Path | None:
    """`kinds` maps a name to its endings, such as ".csv .tsv". A name saved with no ending gets one."""
    dialog = QFileDialog(parent, title, str(start.parent if save else start))
    filters = {
        f"{name} ({endings.replace('.', '*.', 1).replace(' .', ' *.')})": endings for name, endings in kinds.items()
    }
    dialog.setNameFilters([*filters] if save else [*filters, "All files (*)"])
    if save:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(filters.values())).split()[0])
        dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name].split()[0]))
        dialog.selectFile(start.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    if not run_dialog(dialog):
        return None
    chosen = Path(dialog.selectedFiles()[0])
    return _with_whole_ending(parent, chosen, f".{dialog.defaultSuffix()}") if save else chosen


def choose_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    dialog = QFileDialog(parent, title, str(start))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return Path(dialog.selectedFiles()[0]) if run_dialog(dialog) else None


def _with_whole_ending(parent: QWidget, chosen: Path, ending: str) -> Path | None:
    """A Mac's dialog knows only the last part of an ending. It makes `game` into `game.json`, which Open would hide."""
    first, _, last = ending.rpartition(".")
    # A file that is there was picked, and its replacing agreed to.
    if not first or chosen.name.lower().endswith(ending) or os.path.lexists(chosen):
        return chosen
    whole = chosen.with_name(chosen.name.removesuffix(f".{last}").removesuffix(first) + ending)
    # The dialog has not seen this name, so it has not asked.
    if os.path.lexists(whole) and ask(parent, f"{whole.name} already exists.", "", ["Replace", CANCEL]) == CANCEL:
        return None
    return whole


def pop_up(parent: QWidget, at: QPoint, actions: Sequence[QAction | None]) -> None:
    """A context menu at a point of the screen. None is a separator."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for each in actions:
        if each is None:
            menu.addSeparator()
        else:
            menu.addAction(each)
    menu.popup(at)
