"""The list of the pages that a project uses, in groups, and the button that turns on the rest."""

import hashlib
import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QMenu, QToolButton, QWidget

from spawnwright.gui import look, theme
from spawnwright.gui.document import Document
from spawnwright.gui.keys import key_name
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.shell.level_chooser import LevelChooser
from spawnwright.gui.shell.page_kinds import PAGES
from spawnwright.gui.widgets.controls import describe, is_being_clicked, tooltip
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.widgets.pointer import retry_timer

_PAGE_HEIGHT = 32
_HEADING_HEIGHT = 30
_GAP_HEIGHT = 14


def _setting_for(path: Path) -> str:
    return f"pages/{hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:24]}"


class PageList(QWidget):
    """Pages turned on are kept with the settings, by the project's path, so that looking at one changes no file."""

    chosen = Signal(str)

    def __init__(self, document: Document, settings: QSettings) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._document = document
        self._settings = settings
        self._seen = Seen()
        self._seen_pages = Seen()
        self._used: set[str] = set()
        self._turned_on: set[str] = set()
        self._path: Path | None = None
        self._headings: dict[str, QListWidgetItem] = {}
        self._items: dict[str, QListWidgetItem] = {}
        self.current = next(iter(PAGES))

        self._retry = retry_timer(self, self._show)
        self.list = QListWidget()
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setIconSize(QSize(20, 20))
        self.list.setAccessibleName("Pages")
        self.list.setObjectName("pages")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for name, kind in PAGES.items():
            if kind.group not in self._headings:
                self._add_heading(kind.group)
            self._add_page(name)
        self.list.currentTextChanged.connect(self._choose)

        self.more = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.more.setText("More pages ")
        describe(self.more, "More pages", "Turn on a page that this project does not use yet.")
        self._menu = QMenu(self.more)
        self._menu.aboutToShow.connect(self._offer_unused)
        self.more.setMenu(self._menu)

        self.chooser = LevelChooser(document, self)
        self.setLayout(column(self.chooser, self.list, self.more, grow=self.list))
        self.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, PAGES)) + 52)
        document.opened.connect(self._recall)
        document.changed.connect(self._follow)
        self._follow()

    def _add_heading(self, group: str) -> None:
        item = QListWidgetItem(group.upper(), self.list)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setSizeHint(QSize(0, _HEADING_HEIGHT if group else _GAP_HEIGHT))
        item.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
        item.setForeground(theme.solid(theme.GREY))
        item.setFont(theme.sized(self.font(), look.SMALL, bold=True))
        self._headings[group] = item

    def _add_page(self, name: str) -> None:
        kind = PAGES[name]
        item = QListWidgetItem(theme.icon(kind.icon, theme.ACCENT), name, self.list)
        item.setSizeHint(QSize(0, _PAGE_HEIGHT))
        tip = f"{kind.tip} ({key_name(kind.keys)})" if kind.keys else kind.tip
        item.setToolTip(tooltip(tip))
        self._items[name] = item

    def _choose(self, name: str) -> None:
        if name in PAGES:
            self.chosen.emit(name)

    @property
    def shown(self) -> list[str]:
        return [name for name in PAGES if self.is_wanted(name) or name == self.current]

    def is_wanted(self, name: str) -> bool:
        return name in self._used or name in self._turned_on

    def go_to(self, name: str) -> None:
        """Whatever leads to a page turns it on."""
        self.current = name
        if not self.is_wanted(name):
            self._turned_on.add(name)
            self._remember()
        self._show()

    def _offer_unused(self) -> None:
        self._menu.clear()
        for name in PAGES:
            if name not in self._used:
                choice = self._menu.addAction(f"{name}: {PAGES[name].tip.lower()}")
                choice.setCheckable(True)
                choice.setChecked(name in self.shown)
                choice.triggered.connect(partial(self._turn, name))

    def _turn(self, name: str, *_: object) -> None:
        if name not in self.shown:
            self.chosen.emit(name)
            return
        self._turned_on.discard(name)
        self._remember()
        if name == self.current:
            self.chosen.emit(next(iter(PAGES)))
        self._show()

    def _recall(self) -> None:
        self._path = self._document.path
        stored = self._settings.value(_setting_for(self._path)) if self._path else None
        self._turned_on = {name for name in PAGES if f" {name} " in f" {stored} "}
        self._seen.forget()
        self._seen_pages.forget()

    def _remember(self) -> None:
        if self._path and self._turned_on:
            self._settings.setValue(_setting_for(self._path), " ".join(sorted(self._turned_on)))
        elif self._path:
            self._settings.remove(_setting_for(self._path))

    def _follow(self) -> None:
        if self._document.path != self._path:  # saved under another name
            self._path = self._document.path
            self._remember()
        project = self._document.committed  # so that a drag or a keystroke does not search the roster
        if self._seen.differs(project):
            self._used = {name for name, kind in PAGES.items() if kind.is_used(project)}
        if self._seen_pages.differs(*(self.is_wanted(name) for name in PAGES), len(self._used)):
            self._show()

    def _show(self) -> None:
        # A click here ends an edit, which may bring a new page and push another under the pointer.
        if is_being_clicked(self.list):
            self._retry.start()
            return
        shown = self.shown
        groups = {PAGES[name].group for name in shown}
        with QSignalBlocker(self.list):
            for group, item in self._headings.items():
                item.setHidden(group not in groups)
            for name, item in self._items.items():
                item.setHidden(name not in shown)
            self.list.setCurrentItem(self._items[self.current])
        self.more.setVisible(len(self._used) < len(PAGES))
