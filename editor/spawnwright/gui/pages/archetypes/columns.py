"""Which columns the roster shows: the designer's choice for this project file, or those that suit its kind of game."""

import hashlib
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtWidgets import QMenu, QToolButton

from spawnwright.analysis.dungeon.spread import stats_in_use, uses_difficulty
from spawnwright.engine.parts_used import sides_of, uses_tags
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.pages.archetypes.rows import COLUMNS, FIELDS, STATS, column_title
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.widgets.controls import describe, menu_text
from spawnwright.model.project import Project
from spawnwright.storage.files import state_folder

_MOST_STATS = 3
"""As many as fit beside the bars on a small screen."""
_TIER_FIELDS = ("tier", "difficulty_level")
_SIEGE_STATS = (STATS + "speed", STATS + "gold")


def usual_columns(project: Project) -> list[str]:
    sides = sides_of(project)
    stats = [STATS + name for name in stats_in_use(project) if name != "size"]
    tags = ["tags"] if uses_tags(project) else []
    if sides.siege and sides.dungeon:
        return ["id", "name", "floors", "spawn_weight", *stats[:_MOST_STATS]]
    if sides.siege:
        return ["id", "name", *tags, *stats[: 2 * _MOST_STATS]]
    if stats:
        stats.sort(key=lambda field: field in _SIEGE_STATS)
        return ["id", "name", "floors", "spawn_weight", *tags, *stats[:_MOST_STATS]]
    return FIELDS if uses_difficulty(project) else [field for field in FIELDS if field not in _TIER_FIELDS]


def _settings() -> QSettings:
    return QSettings(str(state_folder() / "columns.ini"), QSettings.Format.IniFormat)


def _key(path: Path) -> str:
    """A path's slashes would mean groups to QSettings."""
    return hashlib.sha256(bytes(path.resolve())).hexdigest()


class ColumnChoice(QToolButton):
    chosen = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(autoRaise=True)
        self._document = document
        self._path: Path | None = None
        self._own: list[str] | None = None
        self._seen = Seen()
        self._shown: list[str] = []
        self.setText("Columns")
        self.setIcon(theme.icon("view-column-outline"))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        describe(self, "Columns", "Choose the fields and stats that the table shows.")
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self._fill_menu)
        self.setMenu(self.choices)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._recall()
        document.opened.connect(self._recall)

    def shown(self) -> list[str]:
        """In the order of the table. They stay as they are during a gesture."""
        document = self._document
        if document.path != self._path:  # saved under another name
            self._remember()
        if document.owner is None and self._seen.differs(document.project, self._own):
            wanted = usual_columns(document.project) if self._own is None else self._own
            self._shown = [field for field in self._offered() if field in wanted or field == "id"]
        return self._shown

    def follow_rename(self, old: str, new: str) -> None:
        """The old name stays, for an undo."""
        if self._own is not None and STATS + old in self._own:
            self._choose([*self._own, STATS + new])

    def _offered(self) -> list[str]:
        return [*FIELDS, *(STATS + name for name in stat_names(self._document.project))]

    def _recall(self) -> None:
        self._path = self._document.path
        stored = _settings().value(_key(self._path)) if self._path else None
        self._own = stored.split("\n") if isinstance(stored, str) and stored else None

    def _remember(self) -> None:
        self._path = self._document.path
        if self._path:
            _settings().setValue(_key(self._path), "\n".join(self._own or ()))

    def _choose(self, fields: list[str] | None) -> None:
        self._document.finish_editing()
        self._own = fields
        self._remember()
        self.chosen.emit()

    def _toggle(self, field: str) -> None:
        shown = self.shown()
        self._choose([each for each in shown if each != field] if field in shown else [*shown, field])

    def _fill_menu(self) -> None:
        self.choices.clear()
        shown = self.shown()
        stats = [field for field in self._offered() if field not in COLUMNS]
        for fields in (stats, [field for field in FIELDS if field != "id"]):
            for field in fields:
                choice = self.choices.addAction(menu_text(column_title(field)), partial(self._toggle, field))
                choice.setCheckable(True)
                choice.setChecked(field in shown)
            self.choices.addSeparator()
        self.choices.addAction("Every field", lambda: self._choose([*FIELDS, *shown]))
        self.choices.addAction("The usual columns", partial(self._choose, None)).setEnabled(self._own is not None)
