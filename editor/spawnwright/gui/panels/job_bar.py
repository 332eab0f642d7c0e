"""The progress of a long job, with a way to stop it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from spawnwright.gui.widgets.controls import button, hint
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.worker import Question


class JobBar(QWidget):
    running = Signal(bool)

    def __init__(self, question: Question) -> None:
        super().__init__()
        self._question = question
        self.text = hint()
        self.bar = QProgressBar(maximum=1000)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(130)
        self.stop = button("Cancel", self._cancel, "Stop, and keep things as they are.")
        self.setLayout(row(self.text, self.bar, self.stop, grow=self.text))
        # Room for whatever it shows, so that what is under it holds still.
        self.setMinimumHeight(max(self.stop.sizeHint().height(), 2 * self.fontMetrics().lineSpacing()))
        question.progressed.connect(self._show_progress)
        self.rest("")

    def start(self) -> None:
        self._show_progress(0, "Starting")
        self.running.emit(True)

    def rest(self, text: str) -> None:
        self.text.setText(text)
        self.bar.hide()
        self.stop.hide()
        self.running.emit(False)

    def _show_progress(self, done: float, doing: str) -> None:
        self.text.setText(f"{doing}…")
        self.bar.setValue(round(done * 1000))
        self.bar.show()
        self.stop.show()

    def _cancel(self) -> None:
        self._question.cancel()
        self.rest("Cancelled.")
