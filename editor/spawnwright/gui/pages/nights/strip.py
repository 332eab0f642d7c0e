"""One group's steps: click, type, drag and drop."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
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
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QDialog, QToolTip, QWidget

from spawnwright.edits.nights.steps import contains
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui import theme
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.forms.form import Form, bind_all
from spawnwright.gui.forms.table_choice import table_options
from spawnwright.gui.keys import key_name, modifier_name
from spawnwright.gui.pages.nights import dragging
from spawnwright.gui.pages.nights.carrying import Carrier
from spawnwright.gui.pages.nights.commands import StepCommands
from spawnwright.gui.pages.nights.dragging import DRAGGED_GROUP, DRAGGED_STEPS, Landing, gap_at, group_edge_at, swap_at
from spawnwright.gui.pages.nights.fields import amount_binding
from spawnwright.gui.pages.nights.leak_marks import LeakMarks
from spawnwright.gui.panels.chips import (
    GAP,
    MARGIN,
    Chip,
    SelectionBand,
    chip_height,
    lay_out,
    nearest,
    paint_chip,
)
from spawnwright.gui.panels.palette import dragged_archetype
from spawnwright.gui.panels.step_labels import step_tip
from spawnwright.gui.widgets.controls import describe, tooltip
from spawnwright.gui.widgets.dialogs import framed, pop_up, run_dialog
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import Draw, Group, Rule, Spawn
from spawnwright.model.places import position_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import tag_names

Key = Qt.Key
Modifier = Qt.KeyboardModifier
_KEYS = (
    "Arrows choose a step and Shift extends; Enter or a digit edits its count, which may be a formula in n; "
    "+ and − nudge it; "
    f"{key_name('Alt+Left')} and {key_name('Alt+Right')} move it. Drag to move, {modifier_name('Ctrl')}-drag to copy."
)


def show_step_tip(event: QHelpEvent, project: Project, chips: list[Chip], number: int) -> bool:
    """Spell out the formulas of the chip under the pointer. False if there are none."""
    for chip in chips:
        if chip.rect.contains(event.pos()) and (tip := step_tip(project, chip.step, number)):
            QToolTip.showText(event.globalPos(), tooltip(tip))
            return True
    return False


def _starts_a_count(text: str) -> bool:
    return text.isdecimal() or text in ("n", "(")


class StepStrip(QWidget):
    def __init__(self, bench: Workbench, commands: StepCommands, index: int, menu: QWidget, marks: LeakMarks) -> None:
        super().__init__()
        self._marks = marks
        self._bench = bench
        self._document = bench.document
        self._commands = commands
        self.index = index
        self._menu = menu
        self.chips: list[Chip] = []
        self.indicator: QRect | None = None
        self._swapping = False
        self._band: SelectionBand | None = None
        self._pressed: QPoint | None = None
        self._narrow = False
        self._editor: ValueEdit | None = None
        self._project = self._document.project
        self._place = self.place
        self._group: Group | None = None
        self.number = 1
        """The night for which formulas are shown: the one in view, or the first of a rule that misses it."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(True)
        marks.serve(self, lambda: self.chips)
        describe(self, f"Steps of group {index + 1}", _KEYS)
        self._document.editing_must_end.connect(self._close_editor)
        # The Edit menu looks for these on whatever has the focus.
        self.copy = commands.copy
        self.cut = commands.cut
        self.paste = commands.paste
        self.delete = commands.delete
        self.duplicate = commands.duplicate

    @property
    def place(self) -> Place:
        return (*self._commands.owner, self.index)

    def selectAll(self) -> None:
        """The group's steps, and the second time those of every group."""
        own = [chip.place for chip in self.chips if chip.part != "close"]
        self._commands.select(self._commands.places() if set(own) <= set(self._commands.selected) else own)

    def refresh(self) -> None:
        self._project = self._document.project
        self._place = self.place
        groups = self._commands.groups()
        self._group = groups[self.index] if self.index < len(groups) else None
        self.number = (self._document.night or 0) + 1
        if isinstance(self._group, Rule) and not self._group.joins(self.number):
            self.number = self._group.from_night
        self.setAccessibleName(f"Steps of {self._commands.noun} {self.index + 1}")
        self._lay_out()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and show_step_tip(event, self._project, self.chips, self.number):
            return True
        return super().event(event)

    def _prompt(self) -> str:
        if not self._project.archetypes:
            return "First add an archetype on the Archetypes page; then drag it here from the palette."
        if self._commands.on_rules:
            return "A rule joins many nights. Drag archetypes here; a count may be a formula, such as 3 + n // 2."
        if self._project.campaign.rules:
            return "Drag archetypes here from the palette to add them to this night alone."
        first, last = self._project.archetypes[0].id, self._project.archetypes[-1].id
        return f"Drag archetypes here from the palette, or paste an order such as 4 {first} → 1 {last}."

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
            painter.setPen(theme.accent() if self.hasFocus() else theme.rule())
            painter.setBrush(theme.paper())
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            for chip in self.chips:
                if chip.rect.adjusted(-GAP, -GAP, GAP, GAP).intersects(event.rect()):
                    current = self.hasFocus() and chip.place == self._commands.current
                    paint_chip(painter, self._project, chip, selected=chip.place in selected, current=current)
            self._marks.paint(painter, self.chips)
            if not self.chips:
                painter.setPen(theme.faint())
                text = self._prompt()
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)
            if self.indicator and self._swapping:
                painter.setPen(QPen(theme.accent(), 3))
                painter.setBrush(theme.faded(theme.paper(), 0.85))
                painter.drawRoundedRect(self.indicator, 7, 7)
                painter.setPen(theme.ink())
                painter.drawText(self.indicator, Qt.AlignmentFlag.AlignCenter, "Swap")
            elif self.indicator:
                painter.fillRect(self.indicator, theme.accent())

    def focusInEvent(self, event: QFocusEvent) -> None:
        # A click may be about to extend the selection from another group.
        if self._commands.group != self.index and event.reason() != Qt.FocusReason.MouseFocusReason:
            self._commands.group = self.index
            self._commands.select([])
        self.update()

    def _choose(self, chip: Chip | None, modifiers: Qt.KeyboardModifier) -> None:
        self._commands.group = self.index
        if chip is None:
            adding = modifiers & (Modifier.ShiftModifier | Modifier.ControlModifier)
            self._commands.select(self._commands.selected if adding else [])
        elif modifiers & Modifier.ShiftModifier:
            self._commands.extend_to(chip.place)
        elif modifiers & Modifier.ControlModifier:
            self._commands.toggle(chip.place)
        else:
            self._commands.select([chip.place])
            if isinstance(chip.step, Spawn):
                self._document.select([chip.step.spawn])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._document.finish_editing()
        self.setFocus(Qt.FocusReason.MouseFocusReason)
        chip = self._chip_at(event.position().toPoint())
        # A press on the selection may start a drag, so only the release narrows it.
        if chip and chip.place in self._commands.selected:
            self._narrow = event.button() == Qt.MouseButton.LeftButton
        else:
            self._narrow = False
            self._choose(chip, event.modifiers())
        self._pressed = event.position().toPoint() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and self._narrow:
            self._choose(self._chip_at(self._pressed), event.modifiers())
        self._pressed = None
        if self._band:
            self._band.hide()
            self._band.deleteLater()
            self._band = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._pressed
        if start is not None and dragging.has_left(start, event):
            self._pressed = None
            if chip := self._chip_at(start):
                dragging.start_drag(self, DRAGGED_STEPS, self.grab(chip.rect))
            else:
                self._band = SelectionBand(self._menu, self.mapToGlobal(start), self._commands.selected)
        if self._band:
            strips = filter(StepStrip.isVisible, self._menu.findChildren(StepStrip))
            end = self.mapToGlobal(event.position().toPoint())
            self._commands.select(self._band.stretch(end, {strip: strip.chips for strip in strips}))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if chip := self._chip_at(event.position().toPoint()):
            self._commands.select([chip.place])
            self.edit_current()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, event.globalPos(), self._menu.actions())

    def _gap_at(self, point: QPoint) -> Landing:
        if self.chips:
            return gap_at(self.chips, point)
        return Landing((*self.place, "steps", 0), QRect(MARGIN - 2, MARGIN, 4, chip_height(self.fontMetrics())))

    def _landing(self, event: QDropEvent) -> Landing | None:
        mime = event.mimeData()
        point = event.position().toPoint()
        selected = self._commands.selected
        if dragged_archetype(mime) in roster_of(self._document.project).index:
            return swap_at(self.chips, point) or self._gap_at(point)
        if mime.hasFormat(DRAGGED_GROUP) and self._group:
            return group_edge_at(self.place, self.rect(), point)
        if not mime.hasFormat(DRAGGED_STEPS) or not selected:
            return None
        gap = self._gap_at(point)
        into_itself = any(contains(place, gap.place) for place in selected)
        return None if into_itself and not dragging.asks_for_a_copy(event) else gap

    def _answer(self, event: QDropEvent) -> Landing | None:
        landing = self._landing(event)
        copy = dragging.asks_for_a_copy(event) or bool(dragged_archetype(event.mimeData()))
        dragging.answer(event, lands=landing is not None, copy=copy)
        return landing

    def _mark(self, landing: Landing | None) -> None:
        self.indicator = landing.mark if landing else None
        self._swapping = landing is not None and landing.swaps
        self.update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        mime = event.mimeData()
        event.setAccepted(any(map(mime.hasFormat, (DRAGGED_STEPS, DRAGGED_GROUP))) or bool(dragged_archetype(mime)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._mark(self._answer(event))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._mark(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._mark(None)
        landing = self._answer(event)
        if landing is None:
            return
        archetype_id = dragged_archetype(event.mimeData())
        copy = dragging.asks_for_a_copy(event)
        if archetype_id and landing.swaps:
            self._commands.swap(archetype_id, landing.place)
        elif archetype_id:
            self._commands.add_archetype(archetype_id, landing.place)
        elif event.mimeData().hasFormat(DRAGGED_GROUP):
            Carrier(self._bench, self._commands).group_before(position_of(landing.place), copy=copy)
            return
        else:
            self._commands.move_to(landing.place, copy=copy)
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        commands = self._commands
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
        lines = {Key.Key_Up.value: -1, Key.Key_Down.value: 1}
        sideways = {Key.Key_Left.value: -1, Key.Key_Right.value: 1}
        if not own or key not in (*lines, *sideways, Key.Key_Home, Key.Key_End):
            return None
        if chip is None or key in (Key.Key_Home, Key.Key_End):
            return own[-1] if key == Key.Key_End else own[0]
        places = self._commands.places()
        if key in lines:
            beside = nearest(self.chips, chip.rect.center() + QPoint(0, lines[key] * (chip.rect.height() + GAP)))
            if beside.rect.top() != chip.rect.top():
                return beside.place
            next_group = places.index(own[-1]) + 1 if lines[key] > 0 else places.index(own[0]) - 1
            return places[next_group] if 0 <= next_group < len(places) else chip.place
        return places[max(0, min(places.index(chip.place) + sideways[key], len(places) - 1))]

    def edit_current(self, typed: str = "") -> None:
        """Edit the step's count or seconds on its chip. A draw has more to it, and gets a dialog."""
        self._document.finish_editing()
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
            self._document.finish_editing()
            return
        binding = amount_binding(chip.step, chip.place, chip.text.removesuffix(" ("))
        editor = ValueEdit(self._document, binding)
        self._editor = editor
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
        editor = self._editor
        self._editor = None
        if editor:
            editor.finish()
            if editor.hasFocus():
                self.setFocus()
            editor.hide()
            editor.deleteLater()
