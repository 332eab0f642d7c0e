"""A group or a rule: its timing above its steps."""

from dataclasses import replace

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

from spawnwright.edits.nights.rules import RULES, turn_into_rule
from spawnwright.edits.records import insert, move, remove
from spawnwright.engine.parts_used import has_several_portals
from spawnwright.gui import theme
from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.forms.fold import WhenUsed
from spawnwright.gui.keys import key_name, modifier_name
from spawnwright.gui.pages.nights import dragging
from spawnwright.gui.pages.nights.commands import StepCommands
from spawnwright.gui.pages.nights.fields import portal_binding
from spawnwright.gui.pages.nights.leak_marks import LeakMarks
from spawnwright.gui.pages.nights.strip import StepStrip
from spawnwright.gui.widgets.controls import action, describe, hint, tool, tooltip
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import Rule
from spawnwright.model.text import counted

_ROOM_FOR_NAME_AND_TOOLS = 300


class _Grip(QLabel):
    """Where a whole group is picked up."""

    def __init__(self, commands: StepCommands, strip: StepStrip) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._commands = commands
        self._strip = strip
        self._pressed: QPoint | None = None
        self.setPixmap(theme.icon("drag").pixmap(18, 18))
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        tip = f"Drag the whole group up, down or onto another night. {modifier_name('Ctrl')}-drag copies"
        describe(self, f"Grip of group {strip.index + 1}", f"{tip}, and so does {key_name('Ctrl+Shift+C')}.")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._strip.setFocus()
        self._commands.group = self._strip.index
        self._commands.select([])
        self._pressed = event.position().toPoint() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and dragging.has_left(self._pressed, event):
            self._pressed = None
            first_chips = self._strip.rect().intersected(QRect(0, 0, 240, 36))
            dragging.start_drag(self, dragging.DRAGGED_GROUP, self._strip.grab(first_chips))


class GroupCard(QWidget):
    """Shows whichever group has its index: one of the night in view, or a rule while the rules are in view."""

    def __init__(self, bench: Workbench, commands: StepCommands, index: int, menu: QWidget, marks: LeakMarks) -> None:
        super().__init__()
        self._bench = bench
        self._document = bench.document
        self._commands = commands
        self._index = index
        self.strip = StepStrip(bench, commands, index, menu, marks)
        self.grip = _Grip(commands, self.strip)
        self.fields = {
            "name": self._editor(self._field("name"), 0),
            "delay": self._editor(self._field("delay"), 6),
            "pause": self._editor(self._field("pause"), 6),
            "start": self._editor(replace(self._field("start"), inherited=lambda _: "follows"), 10),
            "portal": self._editor(portal_binding(lambda: self.strip.place, self._subject), 7),
        }
        self._rule_fields = {
            "from_night": self._editor(self._field("from_night"), 6),
            "to_night": self._editor(self._field("to_night").styled(blank_text="the end"), 8),
            "every": self._editor(self._field("every"), 6),
        }
        self._earlier = action(self, "Move group up", lambda: self._move(-1), icon="arrow-up")
        self._later = action(self, "Move group down", lambda: self._move(1), icon="arrow-down")
        copy = action(self, "Duplicate group", self._duplicate, icon="content-duplicate")
        delete = action(self, "Delete group", self._delete, icon="delete-outline")
        self._to_rule = tool(action(self, "Turn into a rule", self._turn_into_rule, icon="function-variant"))
        self._commands_by_words = {
            "Move {} up": self._earlier,
            "Move {} down": self._later,
            "Duplicate {}": copy,
            "Delete {}": delete,
        }
        name, delay, pause, start, portal = self.fields.values()
        tools = map(tool, (self._earlier, self._later, copy, delete))
        self._naming = row(self.grip, name, self._to_rule, *tools, grow=name)
        self._portal = WhenUsed(boxed(row("Portal", portal)))
        self._timing = boxed(row("Delay (s)", delay, "Pause (s)", pause, "Start (s)", start, self._portal, None))
        self._lines = column(self._naming, self._timing)
        self._lines.setSpacing(2)
        self._header = boxed(self._lines)
        first, last, every = self._rule_fields.values()
        self.status = hint()
        self._span = boxed(row("From night", first, "to", last, "every", every, self.status, grow=self.status))
        layout = column(self._header, self._span, self.strip, grow=self.strip)
        layout.setSpacing(2)
        self.setLayout(layout)

    def fit_width(self, width: int) -> None:
        """The timing stands beside the name where there is room, and else under it."""
        is_beside = self._naming.indexOf(self._timing) >= 0
        fits = width >= self._timing.sizeHint().width() + _ROOM_FOR_NAME_AND_TOOLS
        if fits and not is_beside:
            self._lines.removeWidget(self._timing)
            self._naming.insertWidget(self._naming.indexOf(self._to_rule), self._timing)
        elif is_beside and not fits:
            self._naming.removeWidget(self._timing)
            self._lines.addWidget(self._timing)

    def _subject(self) -> str:
        return f"{self._commands.noun} {self._index + 1}"

    def _field(self, name: str) -> Binding:
        return bind(Rule, name, lambda: self.strip.place, self._subject)

    def _editor(self, binding: Binding, digits: int) -> ValueEdit:
        editor = ValueEdit(self._document, binding)
        if digits:
            editor.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * digits))
        return editor

    def refresh(self) -> None:
        """With no such group yet, the card is only somewhere to drop a first step."""
        groups = self._commands.groups()
        group = groups[self._index] if self._index < len(groups) else None
        self._header.setVisible(group is not None)
        self._span.setVisible(isinstance(group, Rule))
        self.strip.refresh()
        if group is None:
            return
        editors = self.fields | self._rule_fields if isinstance(group, Rule) else self.fields
        for editor in editors.values():
            editor.setAccessibleName(f"{editor.binding.spec.title} of {self._subject()}")
            editor.refresh()
        self.fields["name"].setPlaceholderText(self._subject().capitalize())
        self._portal.show_used(has_several_portals(self._document.project) or group.portal is not None)
        self.fields["pause"].setEnabled(group.start is None)
        for words, command in self._commands_by_words.items():
            command.setToolTip(tooltip(words.format(self._commands.noun)))
        self._earlier.setEnabled(self._index > 0)
        self._later.setEnabled(self._index < len(groups) - 1)
        self._to_rule.setVisible(not isinstance(group, Rule))
        if isinstance(group, Rule):
            self.status.setText(self._reach(group))

    def _reach(self, rule: Rule) -> str:
        project = self._document.project
        numbers = range(1, project.night_count + 1)
        joined = sum(rule.joins(number) and not project.night(number).skip_rules for number in numbers)
        return f"Joins {joined:,} of {counted(project.night_count, 'night')}. Values are for night {self.strip.number}."

    def _move(self, by: int) -> None:
        groups = self._commands.owner
        label = f"Move {self._commands.noun}"
        self._document.edit(label, lambda project: move(project, groups, self._index, self._index + by))

    def _duplicate(self) -> None:
        groups = self._commands.owner
        group = self._commands.groups()[self._index]
        label = f"Duplicate {self._commands.noun}"
        self._document.edit(label, lambda project: insert(project, groups, self._index + 1, group))

    def _delete(self) -> None:
        groups = self._commands.owner
        self._document.edit(f"Delete {self._commands.noun}", lambda project: remove(project, groups, [self._index]))

    def _turn_into_rule(self) -> None:
        night = self._document.night or 0
        if self._document.edit("Turn into a rule", lambda project: turn_into_rule(project, night, self._index)):
            self._bench.revealed.emit((*RULES, len(self._document.project.campaign.rules) - 1))
