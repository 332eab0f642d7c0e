"""A page's buttons and menu items, by name, so that they can be run from anywhere."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QMenu, QPushButton, QTabBar, QToolButton, QWidget

from spawnwright.gui.widgets.controls import action_name
from spawnwright.gui.widgets.layouts import bring_forward


class PageCommand(NamedTuple):
    name: str
    control: QAction | QAbstractButton
    home: QWidget
    """What must be in view for it to run."""


def _home_of(command: QAction) -> QWidget | None:
    buttons = [each for each in command.associatedObjects() if isinstance(each, QToolButton)]
    holder = buttons[0] if buttons else command.parent()
    while isinstance(holder, QMenu):
        holder = holder.parent()
    return holder if isinstance(holder, QWidget) else None


def page_commands(page: QWidget) -> Iterator[PageCommand]:
    for command in page.findChildren(QAction):
        if command.text() and command.isVisible() and (home := _home_of(command)):
            yield PageCommand(action_name(command), command, home)
    buttons = (*page.findChildren(QPushButton), *page.findChildren(QToolButton))
    for button in buttons:
        has_action = isinstance(button, QToolButton) and button.defaultAction()
        if button.accessibleName() and not (has_action or button.isHidden() or isinstance(button.parent(), QTabBar)):
            yield PageCommand(button.accessibleName(), button, button)


def run_page_command(page: QWidget, name: str) -> bool:
    """Of several with this name, the one with the focus or else one in view. False if it cannot run as things are."""
    named = [each for each in page_commands(page) if each.name == name]
    named.sort(key=lambda each: (not each.home.hasFocus(), not each.home.isVisible()))
    for command in named:
        bring_forward(command.home)
        if command.home.isVisible() and command.control.isEnabled():
            if isinstance(command.control, QAction):
                command.control.trigger()
            else:
                command.control.click()
            return True
    return False
