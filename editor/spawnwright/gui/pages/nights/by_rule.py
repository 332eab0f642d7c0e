"""Under a night's own groups: what the rules add to it. An edit of a rule changes many nights, so none is made here."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from spawnwright.edits.nights.rules import write_out
from spawnwright.gui.forms.editors import FlagEdit
from spawnwright.gui.forms.night_fields import night_binding
from spawnwright.gui.pages.nights.leak_marks import LeakMarks
from spawnwright.gui.pages.nights.strip import show_step_tip
from spawnwright.gui.panels.chips import MARGIN, Chip, lay_out, paint_chip
from spawnwright.gui.panels.step_labels import rule_span
from spawnwright.gui.widgets.controls import action, button, heading, label, tool
from spawnwright.gui.widgets.layouts import column, keep_tab_order, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import Rule
from spawnwright.model.places import position_of
from spawnwright.model.record import Place

_CAPTION_WIDTH = 230


class _RuleSteps(QWidget):
    """A rule's chips, to be read. A click goes to the step in its rule."""

    def __init__(self, bench: Workbench, marks: LeakMarks) -> None:
        super().__init__()
        self._bench = bench
        self._marks = marks
        self._project = bench.document.project
        self._number = 1
        self.place: Place = ()
        self.chips: list[Chip] = []
        marks.serve(self, lambda: self.chips)

    def show_rule(self, place: Place, number: int) -> None:
        self._project = self._bench.document.project
        self._number = number
        self.place = place
        self._lay_out()

    def _lay_out(self) -> None:
        self.chips = lay_out(self._project, self.place, self._number, self.fontMetrics(), self.width())
        self.setMinimumHeight(self.chips[-1].rect.bottom() + MARGIN if self.chips else 0)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.place and event.size().width() != event.oldSize().width():
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for chip in self.chips:
                paint_chip(painter, self._project, chip, selected=False, current=False)
            self._marks.paint(painter, self.chips)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for chip in self.chips:
            if chip.rect.contains(event.position().toPoint()):
                self._bench.revealed.emit(chip.place)
                return

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and show_step_tip(event, self._project, self.chips, self._number):
            return True
        return super().event(event)


class JoinedRule(QWidget):
    def __init__(self, bench: Workbench, marks: LeakMarks) -> None:
        super().__init__()
        self.steps = _RuleSteps(bench, marks)
        self.caption = label(wrap=True)
        self.caption.setFixedWidth(_CAPTION_WIDTH)
        self.caption.setSizePolicy(self.sizePolicy())
        edit = action(self, "Edit rule", lambda: bench.revealed.emit(self.steps.place), icon="function-variant")
        self.setLayout(row(tool(edit, "Edit rule"), self.caption, self.steps, grow=self.steps))

    def show_rule(self, place: Place, rule: Rule, number: int) -> None:
        self.caption.setText(f"{rule.title(position_of(place) + 1)}: {rule_span(rule)}")
        self.steps.show_rule(place, number)


class AddedByRule(QWidget):
    def __init__(self, bench: Workbench, marks: LeakMarks) -> None:
        super().__init__()
        self._bench = bench
        self._marks = marks
        self._document = bench.document
        self.rows: list[JoinedRule] = []
        self._title = heading()
        self._skip = FlagEdit(self._document, night_binding("skip_rules", lambda: self._document.night or 0))
        tip = "Make these the night's own groups, to edit by hand. The rules then skip this night."
        self._write = button("Write out", self._write_out, tip, "pencil-outline")
        self._stack = column(row(self._title, None, self._skip, self._write))
        self._stack.setSpacing(0)
        self.setLayout(self._stack)

    def show_night(self, number: int) -> None:
        groups = self._document.project.night_groups(number)
        rules = [(place, group) for place, group in groups if isinstance(group, Rule)]
        self._title.setText("Added by rule" if rules else "No rule joins this night")
        self._skip.refresh()
        self._write.setEnabled(bool(rules))
        while len(self.rows) < len(rules):
            self.rows.append(JoinedRule(self._bench, self._marks))
            self._stack.addWidget(self.rows[-1])
            keep_tab_order(self)
        for shown, (place, rule) in zip(self.rows, rules, strict=False):
            shown.show_rule(place, rule, number)
            shown.show()
        for spare in self.rows[len(rules) :]:
            spare.hide()

    def _write_out(self) -> None:
        night = self._document.night or 0
        self._document.edit(f"Write out night {night + 1}", lambda project: write_out(project, night))
