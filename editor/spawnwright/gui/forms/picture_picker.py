"""Choosing an icon by name, or an image file."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListView, QWidget

from spawnwright.engine.pictures import icon_codes, icon_of_file
from spawnwright.gui import theme
from spawnwright.gui.widgets.controls import Line, button, describe, hint
from spawnwright.gui.widgets.dialogs import choose_file, framed, run_dialog
from spawnwright.gui.widgets.layouts import row
from spawnwright.model.text import counted

# Not taken from cells.py, which imports the editors that open this dialog.
Index = QModelIndex | QPersistentModelIndex
Data = Qt.ItemDataRole
ROOT = QModelIndex()

IMAGE_FILES = {"Images": ".png .jpg .jpeg .gif .bmp .webp .svg"}

# Offered first, and also found by the words that head them.
_FOR_GAMES = {
    "monster enemy undead": "skull skull-crossbones ghost emoticon-devil emoticon-angry alien space-invaders eye bone "
    "grave-stone coffin halloween tooth",
    "monster enemy slime plant": "liquid-spot bacteria virus mushroom cactus egg",
    "monster enemy beast animal": "spider bat rodent snake bug bee butterfly paw dog-side cat bird owl pig cow horse "
    "unicorn rabbit turtle elephant fish shark jellyfish snail",
    "enemy soldier people": "ninja pirate wizard-hat walk run-fast karate weight-lifter account-group",
    "enemy boss knight": "crown chess-king chess-queen chess-knight chess-bishop chess-pawn",
    "enemy machine": "robot robot-angry tank helicopter airplane ufo",
    "weapon armour armor": "sword sword-cross axe-battle mace spear knife-military hammer pickaxe shield shield-sword "
    "shield-cross shield-crown",
    "tower turret weapon": "bow-arrow bullseye-arrow arrow-projectile-multiple crosshairs bomb nuke rocket-launch "
    "laser-pointer chess-rook castle tower-fire lighthouse",
    "tower magic spell": "fire snowflake lightning-bolt water weather-tornado meteor flare magic-staff crystal-ball",
    "tower poison potion": "bottle-tonic-skull biohazard flask",
    "healer treasure": "heart-plus bottle-tonic-plus treasure-chest diamond-stone",
}


def icons_matching(search: str) -> list[str]:
    """The names that hold every word: an exact match, then those that suit a game, then the rest."""
    words = search.casefold().replace("-", " ").split()
    topics = {name: topic for topic, names in _FOR_GAMES.items() for name in names.split()}
    found = [
        name
        for name in dict.fromkeys([*topics, *icon_codes()])
        if all(word in f"{name} {topics.get(name, '')}" for word in words)
    ]
    return sorted(found, key=lambda name: name != "-".join(words))


class _Icons(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.names: list[str] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.names)

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        name = self.names[index.row()]
        if role == Data.DecorationRole:
            return theme.icon(name, theme.ink().name())
        if role == Data.SizeHintRole:
            return QSize(40, 40)
        return name if role in (Data.ToolTipRole, Data.AccessibleTextRole) else None


class PicturePicker(QDialog):
    """Once it is accepted, `icon` is the value for the field."""

    def __init__(self, parent: QWidget, icon: str, folder: Path | None) -> None:
        super().__init__(parent)
        self.icon = icon
        self._folder = folder
        self._icons = _Icons(self)
        self._status = hint()
        self.search = Line("Find an icon: skull, beast, tower…")
        describe(self.search, "Find an icon")
        self.list = QListView(uniformItemSizes=True)
        describe(self.list, "Icons")
        # Qt's icon mode highlights only an item's text, and these have none.
        self.list.setFlow(QListView.Flow.LeftToRight)
        self.list.setWrapping(True)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setIconSize(QSize(32, 32))
        self.list.setModel(self._icons)
        from_file = button("Image file…", self._choose_file, "Use an image of your own.", "image-outline")
        nothing = button("No picture", lambda: self._accept_with(""), "Show only its colour, with no picture.")
        top = row(self.search, from_file, nothing, grow=self.search)
        buttons = framed(self, "Choose a picture", top, self.list, self._status, accept="Use icon", grow=self.list)
        self._use = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.resize(580, 460)

        self.search.textChanged.connect(self._narrow)
        self.list.selectionModel().currentChanged.connect(self._take_current)
        self.list.doubleClicked.connect(self.accept)
        self._narrow()
        if icon in self._icons.names:
            self.list.setCurrentIndex(self._icons.index(self._icons.names.index(icon)))
        self.search.setFocus()

    def _narrow(self) -> None:
        self._icons.beginResetModel()
        self._icons.names = icons_matching(self.search.text())
        self._icons.endResetModel()
        self._use.setEnabled(bool(self._icons.names))
        self._status.setText("No icon matches. Try another word, or an image file.")
        self.list.setCurrentIndex(self._icons.index(0))

    def _take_current(self, index: Index) -> None:
        if index.isValid():
            self.icon = self._icons.names[index.row()]
            self._status.setText(f"{self.icon}  ·  {counted(len(self._icons.names), 'icon')}")

    def _choose_file(self) -> None:
        if path := choose_file(self, "Choose an image", self._folder or Path.cwd(), IMAGE_FILES):
            self._accept_with(icon_of_file(path, self._folder))

    def _accept_with(self, icon: str) -> None:
        self.icon = icon
        self.accept()


def pick_picture(parent: QWidget, icon: str, folder: Path | None) -> str | None:
    dialog = PicturePicker(parent, icon, folder)
    return dialog.icon if run_dialog(dialog) else None
