"""What an import asks, with a button for each answer."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QWidget

from spawnwright.gui import theme
from spawnwright.gui.widgets.controls import button, label, menu_text
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.storage.sheets.plan import Options, Question

_ANSWERS_IN_A_ROW = 4
_ROW_WIDTH = 600  # shared by the answers in a row
_TALLEST = 240


class Questions(QScrollArea):
    """Takes no room while there is nothing to ask."""

    def __init__(self, answered: Callable[[Options], None]) -> None:
        super().__init__(widgetResizable=True)
        self._answered = answered
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def ask(self, questions: Sequence[Question]) -> None:
        if old := self.takeWidget():
            old.deleteLater()  # one of its buttons may be what is calling
        self.setWidget(boxed(column(*map(self._card, questions), None, margin=6)))
        self.setVisible(bool(questions))
        self._fit()

    def focus_first_answer(self) -> bool:
        answer = self.findChild(QPushButton)
        if answer:
            answer.setFocus()
        return answer is not None

    def _card(self, question: Question) -> QWidget:
        answers = QGridLayout()
        widest = max((self.fontMetrics().horizontalAdvance(answer.label) for answer in question.answers), default=1)
        in_a_row = max(2, min(_ANSWERS_IN_A_ROW, len(question.answers), _ROW_WIDTH // max(1, widest)))
        width = _ROW_WIDTH // in_a_row
        for index, answer in enumerate(question.answers):
            text = self.fontMetrics().elidedText(answer.label, Qt.TextElideMode.ElideRight, width)
            line, place = divmod(index, in_a_row)
            answering = button(menu_text(text), partial(self._answered, answer.options), answer.label)
            answering.setAutoDefault(True)  # so that Enter on it answers, and does not import
            answers.addWidget(answering, line, place)
        mark = label()
        mark.setPixmap(theme.icon("help-circle", theme.ORANGE).pixmap(20, 20))
        asked = label(wrap=True)
        asked.setText(question.text)  # only text set afterwards makes its height follow its width
        body = column(asked, row(answers, None))
        return boxed(row(column(mark, None), body, grow=body))

    def _fit(self) -> None:
        if content := self.widget():
            frame = 2 * self.frameWidth()
            # As if there were a scroll bar: once it showed, it would wrap the text and so never leave.
            edges = frame + self.verticalScrollBar().sizeHint().width()
            self.setMinimumWidth(content.minimumSizeHint().width() + edges)
            needed = content.heightForWidth(self.width() - edges) + frame
            self.setFixedHeight(max(0, min(_TALLEST, needed)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
