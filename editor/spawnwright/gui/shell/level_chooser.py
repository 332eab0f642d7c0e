"""The one place where the level and the mode in view are chosen."""

from PySide6.QtWidgets import QWidget

from spawnwright.gui.document import Document
from spawnwright.gui.keys import key_name
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.widgets.controls import Choice, hint
from spawnwright.gui.widgets.layouts import boxed, column

PREVIOUS_LEVEL = "Ctrl+PgUp"
NEXT_LEVEL = "Ctrl+PgDown"


def step_level(document: Document, by: int) -> None:
    document.finish_editing()
    ids = [level.id for level in document.project.game.all_levels]
    document.select_level(ids[(ids.index(document.project.level.id) + by) % len(ids)])


class LevelChooser(QWidget):
    """It takes no room in a game of one level and one mode."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        self._seen = Seen()
        keys = f"{key_name(PREVIOUS_LEVEL)} and {key_name(NEXT_LEVEL)} go to the previous and next level."
        self.level = Choice("Level in view", [], self._chosen, f"Every page shows this level. {keys}", width=4)
        tip = "Every figure is for this mode. The mode's factors are applied on top of the values that you type."
        self.mode = Choice("Mode in view", [], self._chosen, tip, width=4)
        self._level_part = boxed(column(hint("Level"), self.level))
        self._mode_part = boxed(column(hint("Mode"), self.mode))
        self.setLayout(column(self._level_part, self._mode_part, margin=6))
        document.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        project = self._document.project
        is_plain = project.is_whole_game
        if not self._seen.differs(is_plain or project):
            return
        game = project.game
        self.level.offer((level.label, level.id) for level in game.all_levels)
        self.mode.offer((mode.label, mode.id) for mode in game.all_modes)
        self.level.show_value(project.level.id)
        self.mode.show_value(project.mode.id)
        self._level_part.setVisible(len(game.levels) > 1)
        self._mode_part.setVisible(bool(game.modes))
        self.setVisible(len(game.levels) > 1 or bool(game.modes))

    def _chosen(self) -> None:
        self._document.select_level(self.level.value, self.mode.value)
