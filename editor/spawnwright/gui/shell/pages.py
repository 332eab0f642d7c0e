"""The page list and the pages. A page is built when it is first opened, which keeps the start quick."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import QByteArray, QSettings, Signal
from PySide6.QtWidgets import QApplication, QSplitter, QStackedWidget, QWidget
from shiboken6 import isValid

from spawnwright.analysis.differences import changed_places
from spawnwright.gui.forms.form import Form
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.overrides import guard_overrides
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.shell.page_kinds import PAGES, page_of
from spawnwright.gui.shell.page_list import PageList
from spawnwright.gui.widgets.layouts import bring_forward, drop_hidden_focus, keep_tab_order, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.places import section_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Record


def _description(project: Project, place: Place) -> str | None:
    """That of the innermost field on the way to the place. An editor bound to the field carries the same words."""
    description = None
    value: object = project
    for key in place:
        if isinstance(value, Record) and key in type(value).model_fields:
            description = type(value).model_fields[str(key)].description
            value = getattr(value, str(key))
        elif isinstance(value, tuple) and isinstance(key, int) and key < len(value):
            value = value[key]
        else:
            break
    return description


def bring_place_forward(page: QWidget, project: Project, place: Place) -> None:
    for records in page.findChildren(RecordList):
        if records.holds(place):
            records.reveal(place)
    description = _description(project, place)
    editors = [editor for form in page.findChildren(Form) for editor in form.editors]
    matches = [editor for editor in editors if editor.binding.spec.description == description]
    if matches:
        bring_forward(next((editor for editor in matches if editor.isVisible()), matches[0]))


def _page_of_change(before: Project, after: Project, place: Place) -> str:
    """The neighbour that stands for a deleted target may be on another page than that was."""
    if section_of(place) == "targets" and len(after.targets) < len(before.targets):
        return page_of(before, next(each for each in changed_places(after, before) if section_of(each) == "targets"))
    return page_of(after, place)


class Pages(QWidget):
    turned = Signal()
    """A page was opened."""

    def __init__(self, bench: Workbench, settings: QSettings) -> None:
        super().__init__()
        self._bench = bench
        self._settings = settings
        self._stack = QStackedWidget()
        self._built: dict[str, Panel] = {}
        self.sidebar = PageList(bench.document, settings)
        self.sidebar.chosen.connect(self.open)
        layout = row(self.sidebar, self._stack, grow=self._stack)
        layout.setSpacing(0)
        self.setLayout(layout)
        bench.is_page_wanted = self.sidebar.is_wanted
        bench.revealed.connect(self._reveal)
        bench.document.stepped.connect(self._show_change)
        bench.replayed.connect(lambda seed: self.open("Board").replay(seed))
        bench.leak_wanted.connect(lambda leak: self.open("Board").show_leak(leak))

    @property
    def name(self) -> str:
        return self.sidebar.current

    @property
    def current(self) -> Panel:
        return self.page(self.name)

    def page(self, name: str) -> Panel:
        if name not in self._built:
            module = import_module(f"spawnwright.gui.pages.{PAGES[name].module}")
            guard_overrides()
            page = getattr(module, f"{name.title().replace(' ', '')}Page")(self._bench)
            self._built[name] = page
            self._stack.addWidget(page)
            keep_tab_order(page)
            for splitter in page.findChildren(QSplitter):
                if isinstance(sizes := self._settings.value(f"splits/{splitter.objectName()}"), QByteArray):
                    splitter.restoreState(sizes)
        return self._built[name]

    def open(self, name: str) -> Any:
        self._bench.document.finish_editing()
        page = self.page(name)
        self._stack.setCurrentWidget(page)
        drop_hidden_focus()
        self.sidebar.go_to(name)
        self.turned.emit()
        return page

    def open_if_wanted(self, name: object) -> None:
        """The first page stands in for one that the project does not show."""
        self.open(str(name) if self.sidebar.is_wanted(str(name)) else next(iter(PAGES)))

    def tune(self) -> None:
        """On the page in view if it has targets, and else on that of the first target that is missed."""
        project = self._bench.document.project
        missed = [each.target for each in self._bench.findings.verdicts if not each.met]
        first = next((index for index, target in enumerate(project.targets) if target in missed), 0)
        self.open(self.name if hasattr(self.current, "tune") else page_of(project, ("targets", first))).tune()

    def _reveal(self, place: Place, page_name: str = "") -> None:
        project = self._bench.document.project
        page = self.open(page_name or page_of(project, place))
        if len(place) != 1 or getattr(project, section_of(place), None) != ():  # an empty part has no record to choose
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
            page_name = _page_of_change(before, project, place)
            if page_name == self.name:
                self._reveal(place, page_name)
                break
            elsewhere.append((place, page_name))
        else:
            if elsewhere:
                self._reveal(*elsewhere[0])
        # The keys stay where the designer had them, unless they went with the selection to a widget of the same kind.
        if focus and isValid(focus) and focus.isVisible() and type(QApplication.focusWidget()) is not type(focus):
            focus.setFocus()

    def remember_layout(self) -> None:
        self._settings.setValue("page", self.name)
        for splitter in self.findChildren(QSplitter):
            self._settings.setValue(f"splits/{splitter.objectName()}", splitter.saveState())
