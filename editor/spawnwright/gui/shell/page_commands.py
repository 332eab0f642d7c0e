"""A page's buttons, menu items, tabs, folds and fields, by name, so that they can be reached from anywhere."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QTabBar, QTabWidget, QToolButton, QWidget

from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.forms.form import Form
from spawnwright.gui.widgets.controls import action_name
from spawnwright.gui.widgets.layouts import bring_forward, focus_first


class PageCommand(NamedTuple):
    name: str
    kind: str
    run: Callable[[], object]
    is_enabled: Callable[[], bool]
    home: QWidget
    """What must be in view for it to run."""


def _home_of(command: QAction) -> QWidget | None:
    buttons = [each for each in command.associatedObjects() if isinstance(each, QToolButton)]
    holder = buttons[0] if buttons else command.parent()
    while isinstance(holder, QMenu):
        holder = holder.parent()
    return holder if isinstance(holder, QWidget) else None


def _commands(page: QWidget) -> Iterator[PageCommand]:
    for command in page.findChildren(QAction):
        if command.text() and command.isVisible() and (home := _home_of(command)):
            yield PageCommand(action_name(command), "command", command.trigger, command.isEnabled, home)
    for button in (*page.findChildren(QPushButton), *page.findChildren(QToolButton)):
        has_action = isinstance(button, QToolButton) and button.defaultAction()
        is_a_handle = isinstance(button.parent(), QTabBar | Fold)
        if button.accessibleName() and not (has_action or is_a_handle or button.isHidden()):
            yield PageCommand(button.accessibleName(), "command", button.click, button.isEnabled, button)


def _place(name: str, kind: str, part: QWidget) -> PageCommand:
    return PageCommand(name, kind, partial(focus_first, part), part.isEnabled, part)


def _places(page: QWidget) -> Iterator[PageCommand]:
    for parts in page.findChildren(QTabWidget):
        for index in range(parts.count()):
            if parts.isTabVisible(index) and (part := parts.widget(index)):
                yield _place(parts.tabText(index).replace("&&", "&"), "tab", part)
    for fold in page.findChildren(Fold):
        if not fold.isHidden():
            yield _place(fold.title, "section", fold.content)
    for form in page.findChildren(Form):
        if not form.isHidden() or isinstance(form.parent(), Fold):
            yield from (_place(editor.binding.spec.title, "field", editor) for editor in form.editors)


def page_commands(page: QWidget) -> list[PageCommand]:
    return [*_commands(page), *_places(page)]


def run_page_command(page: QWidget, name: str, kind: str) -> bool:
    """Of several with this name, the one with the focus or else one in view. False if it cannot run as things are."""
    named = [each for each in page_commands(page) if (each.name, each.kind) == (name, kind)]
    named.sort(key=lambda each: (not each.home.hasFocus(), not each.home.isVisible()))
    for command in named:
        bring_forward(command.home)
        if command.home.isVisible() and command.is_enabled():
            command.run()
            return True
    return False
