"""The mark beside a rule that the level or the mode overrides."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from spawnwright.edits.levels import drop_override
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import spec_of
from spawnwright.gui.widgets.controls import describe
from spawnwright.model.game import overridden
from spawnwright.model.siege.rules import SiegeRules


class OverrideMark(QToolButton):
    """Hidden while the rule is the game's. A click takes the override away."""

    def __init__(self, document: Document, name: str) -> None:
        super().__init__(autoRaise=True)
        self._document = document
        self._name = name
        self._spec = spec_of(SiegeRules, name)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIcon(theme.icon("restore", theme.ACCENT))
        self.clicked.connect(self._drop)
        self.hide()

    def refresh(self) -> None:
        project = self._document.project
        name = self._name
        if project.is_whole_game and not project.level.siege:
            self.hide()
            return
        game = project.game
        of_the_level = overridden(game.level(project.level.id).siege)
        is_the_modes = name in overridden(game.mode(project.mode.id).siege)
        self.setVisible(is_the_modes or name in of_the_level)
        noun, owner = ("mode", project.mode.label) if is_the_modes else ("level", project.level.label)
        under = of_the_level[name] if is_the_modes and name in of_the_level else getattr(game.siege, name)
        value = ("on" if under else "off") if isinstance(under, bool) else self._spec.text(under)
        tip = f"The {noun} {owner} sets this rule, so an edit here changes only that {noun}."
        self.setText(noun)
        describe(self, f"Reset {self._spec.title.lower()}", f"{tip} Click to go back to {value}.")

    def _drop(self) -> None:
        self._document.edit(self.accessibleName(), lambda project: drop_override(project, self._name))
