"""Works the window through its widgets, as a designer would."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QAction, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QWidget

from spawnwright.gui.application import prepare_application
from spawnwright.gui.keys import shortcuts
from spawnwright.gui.widgets.controls import action_name
from spawnwright.gui.widgets.layouts import bring_forward
from spawnwright.gui.window import Window
from tests.gui.held_questions import Cost, start_cheapest, unanswered

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
PATIENCE_MS = 180_000  # the first siege is compiled
# What Qt says of the offscreen platform, the machine's fonts, and Windows' few precise timers.
ABOUT_THE_PLATFORM = (
    "This plugin does not support",
    "QFontDatabase: Cannot find font directory",
    "Populating font family aliases",
    "QEventDispatcherWin32Private::registerTimer: Failed to create a precise timer",
)


def surface(widget):
    return widget.viewport() if hasattr(widget, "viewport") else widget


def press(dialog, text):
    (button,) = [each for each in dialog.findChildren(QAbstractButton) if each.text().replace("&", "") == text]
    assert button.isEnabled()
    button.click()


def texts(grid):
    model = grid.model()
    return [
        [model.index(row, at).data().rstrip() for at in range(model.columnCount())] for row in range(model.rowCount())
    ]


class Designer:
    def __init__(self, qtbot, project):
        prepare_application()
        self.qtbot, self.surprises, self.read, self._answers = qtbot, [], [], []
        self._handler = qInstallMessageHandler(self._note_warning)
        self._watch = QTimer(interval=5)
        self._watch.timeout.connect(self._answer_dialog)
        self._watch.start()
        self._answering = []
        self.by_default = None
        self.start(project)

    def start(self, project):
        QApplication.instance().setStyleSheet("")  # as at a real start; under the last window's, building is slower
        self.window = Window(project)
        self.document = self.window.bench.document
        self.window.resize(1366, 740)
        self.window.show()
        self.activate()

    def activate(self):
        if not QApplication.activeModalWidget():
            self.window.files.exports.finish()
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def _note_warning(self, kind, context, message):
        if not message.startswith(ABOUT_THE_PLATFORM):
            self.surprises.append(message)

    def close(self):
        if self.window.isVisible():
            self._answers[:] = ["Discard"]
            assert self.window.close()
            self._answers.clear()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def leave(self):
        self.surprises += [f"never asked: {answer}" for answer in self._answers]
        self.close()
        self._watch.stop()
        qInstallMessageHandler(self._handler)

    @property
    def project(self):
        return self.document.project

    def archetype(self, archetype_id):
        return next(each for each in self.project.archetypes if each.id == archetype_id)

    def will_answer(self, *answers):
        """For the next dialogs: a button's text, a path for a file dialog, or a function of the dialog."""
        self._answers += answers

    def _answer_dialog(self):
        dialog = QApplication.activeModalWidget()
        # An answer may open a further dialog, and the first is modal again for a moment once that has closed.
        if dialog is None or dialog in self._answering:
            return
        self._answering.append(dialog)
        self.read.append("\n".join(each.text() for each in dialog.findChildren(QLabel)))
        # From a timer of its own, since the answer may open a further dialog.
        QTimer.singleShot(0, lambda: self._give_answer(dialog))

    def _give_answer(self, dialog):
        try:
            answer = self._answers.pop(0) if self._answers or not self.by_default else self.by_default
            if callable(answer):
                answer(dialog)
            elif isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
                dialog.accept()
            else:
                press(dialog, answer)
        except Exception as error:
            self.surprises.append(f"{error!r} in a dialog that says: {self.read[-1]}")
            dialog.reject()
        self._answering.remove(dialog)

    def page(self, name):
        pages = self.window.pages.sidebar.list
        (item,) = pages.findItems(name, Qt.MatchFlag.MatchExactly)
        if item.isHidden():
            self.menu(f"{name} page")
        self.click(pages, pages.visualItemRect(item).center())
        QApplication.processEvents()
        return self.window.pages.current

    def find(self, name, within=None):
        """The widget of this accessible name on the page in view, brought into sight."""
        named = [
            each
            for each in (within or self.window.pages.current).findChildren(QWidget)
            if each.accessibleName() == name
        ]
        widget = next((each for each in named if each.isVisible()), named[0])
        bring_forward(widget)
        QApplication.processEvents()
        return widget

    def menu(self, name):
        (command,) = [
            each
            for each in self.window.findChildren(QAction, options=Qt.FindChildOption.FindDirectChildrenOnly)
            if action_name(each) == name
        ]
        assert command.isEnabled()
        command.trigger()
        self.activate()

    def click(self, widget, at=None, modifier=PLAIN):
        widget = self.find(widget) if isinstance(widget, str) else widget
        assert widget.isEnabled()
        at = at or (QPoint(8, widget.height() // 2) if isinstance(widget, QAbstractButton) else widget.rect().center())
        QTest.mouseClick(surface(widget), LEFT, modifier, at)
        if self.window.isVisible() and not QApplication.activeModalWidget():
            self.activate()

    def click_cell(self, table, row, column=0, modifier=PLAIN):
        index = table.model().index(row, column)
        table.scrollTo(index)
        self.click(table, table.visualRect(index).center(), modifier)

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, shortcuts(sequence)[0])
            if self.window.isVisible():
                self.activate()

    def type(self, text):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget(), character)

    def fill(self, name, text, then="Return"):
        field = self.find(name) if isinstance(name, str) else name
        if not QApplication.activeModalWidget():
            self.activate()
        field.setFocus()
        field.selectAll()
        self.type(text) if text else QTest.keyClick(field, Qt.Key.Key_Backspace)
        if then:
            self.keys(then)
        return field

    def fill_cell(self, table, row, column, text):
        self.click_cell(table, row, column)
        self.keys("F2")
        self.fill(QApplication.focusWidget(), text)
        QApplication.processEvents()

    def choose(self, name, text):
        choice = self.find(name)
        assert choice.findText(text) >= 0
        choice.setCurrentText(text)

    def hold(self, widget, start, end):
        QTest.mousePress(surface(widget), LEFT, PLAIN, start)
        QTest.mouseMove(surface(widget), (start + end) / 2)
        QTest.mouseMove(surface(widget), end)

    def let_go(self, widget, at):
        QTest.mouseRelease(surface(widget), LEFT, PLAIN, at)

    def drag(self, widget, start, end):
        self.hold(widget, start, end)
        self.let_go(widget, end)

    def hover_with(self, widget, mime, at, modifier=PLAIN):
        """Offscreen a QDrag never drops, so its events are sent by hand."""
        actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for kind in (QDragEnterEvent, QDragMoveEvent):
            QApplication.sendEvent(surface(widget), kind(QPointF(at), actions, mime, LEFT, modifier))

    def drop(self, widget, mime, at, modifier=PLAIN):
        self.hover_with(widget, mime, at, modifier)
        actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        QApplication.sendEvent(surface(widget), QDropEvent(QPointF(at), actions, mime, LEFT, modifier))

    def wait_until(self, condition, up_to=Cost.SIEGES_OF_PROBLEMS):
        """The worker answers only during this wait and the next two."""

        def is_met():
            if condition():
                return True
            start_cheapest(self.window.bench, up_to)
            return False

        self.qtbot.waitUntil(is_met, timeout=PATIENCE_MS)
        if self.window.isVisible():
            self.activate()

    def wait_for_worker(self, up_to=Cost.SIEGES_OF_PAGES):
        """For the pages' figures, and the problems that are found without playing."""
        self.wait_until(lambda: not unanswered(self.window.bench, up_to), up_to)

    def wait_for_problems(self):
        """Also for the problems found in play and the verdicts of night targets, which are dear on a real campaign."""
        self.wait_for_worker(Cost.SIEGES_OF_PROBLEMS)

    def wait_for_layout(self):
        """Until nothing moves any more: a layout may ask for another, through a posted event or a timer of 0 ms."""

        def outlines():
            QApplication.processEvents()
            QApplication.processEvents()
            return [each.geometry() for each in self.window.findChildren(QWidget) if each.isVisible()]

        before, now = None, outlines()
        while now != before:
            before, now = now, outlines()
