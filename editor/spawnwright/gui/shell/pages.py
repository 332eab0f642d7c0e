"""The page list and the pages. A page is built when it is first opened, which keeps the start quick."""

from importlib import import_module
from typing import Any, NamedTuple

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtWidgets import QApplication, QFrame, QListWidget, QListWidgetItem, QSplitter, QStackedWidget, QWidget
from shiboken6 import isValid

from spawnwright.analysis.differences import changed_places
from spawnwright.gui import theme
from spawnwright.gui.keys import key_name
from spawnwright.gui.overrides import guard_overrides
from spawnwright.gui.shell.revealing import bring_place_forward
from spawnwright.gui.widgets.controls import tooltip
from spawnwright.gui.widgets.layouts import keep_tab_order, row
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.record import Place


class PageKind(NamedTuple):
    module: str
    icon: str
    tip: str
    sections: str
    """The parts of a project that it shows."""


PAGES = {
    "Archetypes": PageKind("archetypes.page", "skull-outline", "The roster and its floor ranges", "archetypes"),
    "Floors": PageKind(
        "floors.page",
        "stairs-down",
        "Why things spawn where they do",
        "floors packs pack_share preferred_room_bonus room_bonuses tables out_of_depth best_of population",
    ),
    "Nights": PageKind("nights.page", "weather-night", "Spawn orders", "nights campaign"),
    "Wanderers": PageKind("wanderers.page", "walk", "The risk of resting", "wanderers"),
    "Towers": PageKind("towers.page", "tower-fire", "Kinds of tower and the siege's rules", "towers siege"),
    "Board": PageKind("siege.page", "castle", "Watch a night; draw the map and place towers", "map players"),
    "Balance": PageKind(
        "balance.page", "scale-balance", "Win rates, a run's totals, targets and tuning", "targets tuning"
    ),
    "Campaign": PageKind("campaign.page", "chart-line", "Every night at once: see and draw the difficulty curve", ""),
    "Tags": PageKind("project.tags", "tag-multiple-outline", "Colour, rename, merge and delete tags", "tags"),
    "Project": PageKind("project.page", "cog-outline", "Floors, tiers, default stats and export", ""),
}


def _page_of(place: Place) -> str:
    if not place or place == ("floors",):  # how many floors there are, where ("floors", 2) is one of them
        return "Project"
    return next((name for name, kind in PAGES.items() if place[0] in kind.sections.split()), "Project")


class Pages(QWidget):
    def __init__(self, bench: Workbench, settings: QSettings) -> None:
        super().__init__()
        self._bench, self._settings, self._stack = bench, settings, QStackedWidget()
        self._built: dict[str, Panel] = {}
        self.list = QListWidget()
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setIconSize(QSize(20, 20))
        self.list.setAccessibleName("Pages")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for number, (name, kind) in enumerate(PAGES.items(), 1):
            item = QListWidgetItem(theme.icon(kind.icon, theme.BLUE), name, self.list)
            item.setSizeHint(QSize(0, 36))
            keys = key_name(f"Ctrl+{number % 10}")
            item.setToolTip(tooltip(f"{kind.tip} ({keys})"))
        self.list.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, PAGES)) + 40)
        self.list.currentTextChanged.connect(self.open)
        layout = row(self.list, self._stack, grow=self._stack)
        layout.setSpacing(0)
        self.setLayout(layout)
        bench.revealed.connect(self._reveal)
        bench.document.stepped.connect(self._show_change)
        bench.replayed.connect(lambda seed: self.open("Board").replay(seed))

    @property
    def name(self) -> str:
        return self.list.currentItem().text()

    @property
    def current(self) -> Panel:
        return self._built[self.name]

    def open(self, name: str) -> Any:
        self._bench.document.settle()
        if name not in self._built:
            module = import_module(f"spawnwright.gui.{PAGES[name].module}")
            guard_overrides()
            page = getattr(module, f"{name}Page")(self._bench)
            self._built[name] = page
            self._stack.addWidget(page)
            keep_tab_order(page)
            for splitter in page.findChildren(QSplitter):
                if isinstance(sizes := self._settings.value(f"splits/{splitter.objectName()}"), QByteArray):
                    splitter.restoreState(sizes)
        self._stack.setCurrentWidget(self._built[name])
        self.list.setCurrentRow(list(PAGES).index(name))
        return self._built[name]

    def _reveal(self, place: Place) -> None:
        page = self.open(_page_of(place))
        project = self._bench.document.project
        if len(place) != 1 or getattr(project, str(place[0]), None) != ():  # an empty part has no record to choose
            page.reveal(place)
        bring_place_forward(page, project, place)

    def _show_change(self, before: Project) -> None:
        """Go to what an undo or redo changed. Of several places, one on the page in view comes first."""
        project = self._bench.document.project
        focus = QApplication.focusWidget()
        elsewhere = []
        for place in changed_places(before, project):
            if self.current.follow(place):
                bring_place_forward(self.current, project, place)
                break
            if _page_of(place) == self.name:
                self._reveal(place)
                break
            elsewhere.append(place)
        else:
            if elsewhere:
                self._reveal(elsewhere[0])
        # The keys stay where the designer had them, unless they went with the selection to a widget of the same kind.
        if focus and isValid(focus) and focus.isVisible() and type(QApplication.focusWidget()) is not type(focus):
            focus.setFocus()

    def remember_layout(self) -> None:
        self._settings.setValue("page", self.name)
        for splitter in self.findChildren(QSplitter):
            self._settings.setValue(f"splits/{splitter.objectName()}", splitter.saveState())
