"""One group's steps: click, type, drag and drop."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QDialog, QToolTip, QWidget

from spawnwright.edits.steps import contains
from spawnwright.engine.roster import roster_of
from spawnwright.gui import theme
from spawnwright.gui.keys import key_name, modifier_name
from spawnwright.gui.nights.chips import GAP, MARGIN, Chip, chip_height, lay_out, nearest, paint_chip
from spawnwright.gui.nights.commands import StepCommands
from spawnwright.gui.nights.fields import amount_binding
from spawnwright.gui.nights.labels import step_tip
from spawnwright.gui.widgets.controls import describe, tooltip
from spawnwright.gui.widgets.dialogs import framed, pop_up, run_dialog
from spawnwright.gui.widgets.editors import ValueEdit
from spawnwright.gui.widgets.form import Form, bind_all
from spawnwright.gui.widgets.palette import dragged_archetype
from spawnwright.gui.widgets.table_choice import table_options
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import Draw, Group, Rule, Spawn
from spawnwright.model.record import Place
from spawnwright.model.references import tag_names

DRAGGED_STEPS = "application/x-spawnwright-selected-steps"
Key, Modifier = Qt.Key, Qt.KeyboardModifier
_KEYS = (
    "Arrows choose a step and Shift extends; Enter or a digit edits its count, which may be a formula in n; "
    "+ and − nudge it; "
    f"{key_name('Alt+Left')} and {key_name('Alt+Right')} move it. Drag to move, {modifier_name('Ctrl')}-drag to copy."
)


def show_step_tip(event: QHelpEvent, chips: list[Chip], number: int) -> bool:
    """Spell out the formulas of the chip under the pointer. False if there are none."""
    for chip in chips:
        if chip.rect.contains(event.pos()) and (tip := step_tip(chip.step, number)):
            QToolTip.showText(event.globalPos(), tooltip(tip))
            return True
    return False


def _starts_a_count(text: str) -> bool:
    return text.isdecimal() or text in ("n", "(")


class StepStrip(QWidget):
    def __init__(self, bench: Workbench, commands: StepCommands, index: int, menu: QWidget) -> None:
        super().__init__()
        self._bench, self._document, self._commands, self.index, self._menu = (
            bench,
            bench.document,
            commands,
            index,
            menu,
        )
        self.chips: list[Chip] = []
        self.indicator: QRect | None = None
        self._pressed: QPoint | None = None
        self._narrow = False
        self._editor: ValueEdit | None = None
        self._project, self._place = self._document.project, self.place
        self._group: Group | None = None
        self.number = 1
        """The night for which formulas are shown: the one in view, or the first of a rule that misses it."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(True)
        describe(self, f"Steps of group {index + 1}", _KEYS)
        self._document.settling.connect(self._close_editor)
        # The Edit menu looks for these on whatever has the focus.
        self.copy, self.cut, self.paste = commands.copy, commands.cut, commands.paste
        self.delete, self.duplicate = commands.delete, commands.duplicate

    @property
    def place(self) -> Place:
        return (*self._commands.owner, self.index)

    def selectAll(self) -> None:
        self._commands.select([chip.place for chip in self.chips if chip.part != "close"])

    def refresh(self) -> None:
        self._project, self._place = self._document.project, self.place
        groups = self._commands.groups()
        self._group = groups[self.index] if self.index < len(groups) else None
        self.number = (self._document.night or 0) + 1
        if isinstance(self._group, Rule) and not self._group.joins(self.number):
            self.number = self._group.from_night
        self.setAccessibleName(f"Steps of {self._commands.noun} {self.index + 1}")
        self._lay_out()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and show_step_tip(event, self.chips, self.number):
            return True
        return super().event(event)

    def _prompt(self) -> str:
        if not self._project.archetypes:
            return "First add an archetype on the Archetypes page; then drag it here from the palette."
        if self._commands.on_rules:
            return "A rule joins many nights. Drag archetypes here; a count may be a formula, such as 3 + n // 2."
        if self._project.campaign.rules:
            return "Drag archetypes here from the palette to add them to this night alone."
        return "Drag archetypes here from the palette, or paste an order such as 4 normals → 1 tank."

    def _lay_out(self) -> None:
        metrics = self.fontMetrics()
        self.chips = lay_out(self._project, self._place, self.number, metrics, self.width()) if self._group else []
        self.setMinimumHeight((self.chips[-1].rect.bottom() if self.chips else 2 * chip_height(metrics)) + MARGIN + 1)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def chip_of(self, place: Place | None) -> Chip | None:
        return next((chip for chip in self.chips if chip.place == place), None)

    def _chip_at(self, point: QPoint) -> Chip | None:
        return next((chip for chip in self.chips if chip.rect.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        selected = set(self._commands.selected)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.solid(theme.BLUE) if self.hasFocus() else theme.rule())
            painter.setBrush(theme.paper())
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            for chip in self.chips:
                if chip.rect.adjusted(-GAP, -GAP, GAP, GAP).intersects(event.rect()):
                    current = self.hasFocus() and chip.place == self._commands.current
                    paint_chip(painter, self._project, chip, selected=chip.place in selected, current=current)
            if not self.chips:
                painter.setPen(theme.faint())
                text = self._prompt()
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)
            if self.indicator:
                painter.fillRect(self.indicator, theme.solid(theme.BLUE))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self._commands.group != self.index:
            self._commands.group = self.index
            self._commands.select([])
        self.update()

    def _choose(self, chip: Chip | None, modifiers: Qt.KeyboardModifier) -> None:
        self._commands.group = self.index
        if chip is None:
            self._commands.select([])
        elif modifiers & Modifier.ShiftModifier:
            self._commands.extend_to(chip.place)
        elif modifiers & Modifier.ControlModifier:
            self._commands.toggle(chip.place)
        else:
            self._commands.select([chip.place])
            if isinstance(chip.step, Spawn):
                self._document.select([chip.step.spawn])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._document.settle()
        self.setFocus()
        chip = self._chip_at(event.position().toPoint())
        # A press on the selection may start a drag, so only the release narrows it.
        if chip and chip.place in self._commands.selected:
            self._narrow = event.button() == Qt.MouseButton.LeftButton
        else:
            self._narrow = False
            self._choose(chip, event.modifiers())
        self._pressed = event.position().toPoint() if chip and event.button() == Qt.MouseButton.LeftButton else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and self._narrow:
            self._choose(self._chip_at(self._pressed), event.modifiers())
        self._pressed = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._pressed
        if start is None or (event.position().toPoint() - start).manhattanLength() < QApplication.startDragDistance():
            return
        self._pressed = None
        if chip := self._chip_at(start):
            drag, mime = QDrag(self), QMimeData()
            mime.setData(DRAGGED_STEPS, b"selection")
            drag.setMimeData(mime)
            drag.setPixmap(self.grab(chip.rect))
            drag.setHotSpot(QPoint(-10, -10))
            drag.exec(Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, Qt.DropAction.MoveAction)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if chip := self._chip_at(event.position().toPoint()):
            self._commands.select([chip.place])
            self.edit_current()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, event.globalPos(), self._menu.actions())

    def _gap_at(self, point: QPoint) -> tuple[Place, QRect]:
        if not self.chips:
            return (*self.place, "steps", 0), QRect(MARGIN - 2, MARGIN, 4, chip_height(self.fontMetrics()))
        chip = nearest(self.chips, point)
        before = point.x() < chip.rect.center().x()
        if point.y() > self.chips[-1].rect.bottom() + 2 * MARGIN:
            chip, before = self.chips[-1], False
        rect = chip.rect
        x = rect.left() - GAP // 2 if before else rect.right() + 1 + GAP // 2
        return chip.gap_before if before else chip.gap_after, QRect(x - 2, rect.top() - 4, 4, rect.height() + 8)

    def _drop_action(self, event: QDropEvent, gap: Place) -> Qt.DropAction | None:
        mime = event.mimeData()
        if dragged_archetype(mime) in roster_of(self._document.project).index:
            return Qt.DropAction.CopyAction
        if not mime.hasFormat(DRAGGED_STEPS) or not self._commands.selected:
            return None
        if event.modifiers() & Modifier.ControlModifier:
            return Qt.DropAction.CopyAction
        return None if any(contains(place, gap) for place in self._commands.selected) else Qt.DropAction.MoveAction

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(DRAGGED_STEPS) or bool(dragged_archetype(event.mimeData())))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        gap, indicator = self._gap_at(event.position().toPoint())
        drop = self._drop_action(event, gap)
        self.indicator = indicator if drop else None
        event.setDropAction(drop or Qt.DropAction.IgnoreAction)
        event.setAccepted(drop is not None)
        self.update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.indicator = None
        self.update()

    def dropEvent(self, event: QDropEvent) -> None:
        gap, self.indicator = self._gap_at(event.position().toPoint())[0], None
        drop, archetype_id = self._drop_action(event, gap), dragged_archetype(event.mimeData())
        if drop and archetype_id:
            self._commands.add_archetype(archetype_id, gap)
        elif drop:
            self._commands.move_to(gap, copy=drop == Qt.DropAction.CopyAction)
        event.setAccepted(drop is not None)
        self.setFocus()
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, commands = event.key(), self._commands
        if (place := self._step_towards(key)) is not None:
            if event.modifiers() & Modifier.ShiftModifier:
                commands.extend_to(place)
            else:
                commands.select([place])
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_F2):
            self.edit_current()
        elif _starts_a_count(event.text()):
            self.edit_current(event.text())
        elif key in (Key.Key_Plus, Key.Key_Equal, Key.Key_Minus):
            commands.nudge(-1 if key == Key.Key_Minus else 1)
        elif key == Key.Key_Escape:
            commands.select([])
        else:
            super().keyPressEvent(event)

    def _step_towards(self, key: int) -> Place | None:
        chip = self.chip_of(self._commands.current)
        own = [each.place for each in self.chips if each.part != "close"]
        lines, sideways = (
            {Key.Key_Up.value: -1, Key.Key_Down.value: 1},
            {Key.Key_Left.value: -1, Key.Key_Right.value: 1},
        )
        if not own or key not in (*lines, *sideways, Key.Key_Home, Key.Key_End):
            return None
        if chip is None or key in (Key.Key_Home, Key.Key_End):
            return own[-1] if key == Key.Key_End else own[0]
        if key in lines:
            return nearest(self.chips, chip.rect.center() + QPoint(0, lines[key] * (chip.rect.height() + GAP))).place
        places = self._commands.places()
        return places[max(0, min(places.index(chip.place) + sideways[key], len(places) - 1))]

    def edit_current(self, typed: str = "") -> None:
        """Edit the step's count or seconds on its chip. A draw has more to it, and gets a dialog."""
        self._document.settle()
        chip = self.chip_of(self._commands.current)
        if chip is None or self._editor:
            return
        if isinstance(chip.step, Draw) and not typed:
            dialog = QDialog(self)
            table, floor, *tags = bind_all(Draw, "table floor required_tags excluded_tags", chip.place, "draw")
            project = self._document.project
            tables = [table.styled(kind="choice", choices=tuple(table_options(project)))]
            source = [*tables, floor] if project.tables or chip.step.table else [floor]
            count = amount_binding(chip.step, chip.place, "draw")
            form = Form(self._bench, [count, *source, *(field.completing(tag_names) for field in tags)])
            framed(dialog, "Draw from a floor", form, accept=None)
            run_dialog(dialog)
            self._document.settle()
            return
        binding = amount_binding(chip.step, chip.place, chip.text.removesuffix(" ("))
        self._editor = editor = ValueEdit(self._document, binding)
        editor.setParent(self)
        editor.refresh()

        def fit_text() -> None:
            wanted = max(56, chip.rect.width(), self.fontMetrics().horizontalAdvance(editor.text()) + 24)
            width = min(wanted, self.width())
            left = min(chip.rect.left(), self.width() - width)
            editor.setGeometry(left, chip.rect.top() - 1, width, chip.rect.height() + 2)

        fit_text()
        editor.textChanged.connect(fit_text)
        editor.closed.connect(self._close_editor)
        editor.show()
        editor.setFocus()
        editor.selectAll()
        if typed:
            editor.insert(typed)

    def _close_editor(self) -> None:
        editor, self._editor = self._editor, None
        if editor:
            editor.finish()
            if editor.hasFocus():
                self.setFocus()
            editor.hide()
            editor.deleteLater()
