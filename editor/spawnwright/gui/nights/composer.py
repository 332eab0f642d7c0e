"""The groups of the night in view, each with its timing and its steps."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from spawnwright.edits.nights import insert_night
from spawnwright.edits.records import insert, move, remove
from spawnwright.gui.nights.commands import StepCommands
from spawnwright.gui.nights.strip import StepStrip
from spawnwright.gui.widgets.bindings import Binding, bind
from spawnwright.gui.widgets.controls import action, heading, tool
from spawnwright.gui.widgets.editors import ValueEdit
from spawnwright.gui.widgets.layouts import boxed, column, keep_tab_order, row, scrolled
from spawnwright.gui.widgets.panel import Panel, Seen
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import Draw, Group, Pause, Repeat, Spawn
from spawnwright.model.record import Place


class GroupCard(QWidget):
    def __init__(self, bench: Workbench, commands: StepCommands, index: int, menu: QWidget) -> None:
        super().__init__()
        self._document, self._index = bench.document, index
        self.strip = StepStrip(bench, commands, index, menu)
        self.fields = {
            "name": self._editor(self._field("name").styled(blank_text=f"Group {index + 1}"), 0),
            "delay": self._editor(self._field("delay"), 6),
            "pause": self._editor(self._field("pause"), 6),
            "start": self._editor(replace(self._field("start"), inherited=lambda _: "follows"), 10),
            "portal": self._editor(self._field("portal").styled(blank_text="rotate"), 7),
        }
        self._earlier = action(self, "Move group up", lambda: self._move(-1), icon="arrow-up")
        self._later = action(self, "Move group down", lambda: self._move(1), icon="arrow-down")
        copy = action(self, "Duplicate group", self._duplicate, icon="content-duplicate")
        delete = action(self, "Delete group", self._delete, icon="delete-outline")
        name, delay, pause, start, portal = self.fields.values()
        self._header = boxed(
            row(name, "Delay (s)", delay, "Pause (s)", pause, "Start (s)", start, "Portal", portal,
                *map(tool, (self._earlier, self._later, copy, delete)), grow=name)
        )  # fmt: skip
        layout = column(self._header, self.strip, grow=self.strip)
        layout.setSpacing(2)
        self.setLayout(layout)

    def _field(self, name: str) -> Binding:
        return bind(Group, name, lambda: self.strip.place, lambda: f"group {self._index + 1}")

    def _editor(self, binding: Binding, digits: int) -> ValueEdit:
        editor = ValueEdit(self._document, binding)
        editor.setAccessibleName(f"{binding.spec.title} of group {self._index + 1}")
        if digits:
            editor.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * digits))
        return editor

    def refresh(self, groups: tuple[Group, ...]) -> None:
        """With no such group yet, the card is only somewhere to drop a first step."""
        self._header.setVisible(self._index < len(groups))
        self.strip.refresh()
        if self._index < len(groups):
            for editor in self.fields.values():
                editor.refresh()
            self.fields["pause"].setEnabled(groups[self._index].start is None)
            self._earlier.setEnabled(self._index > 0)
            self._later.setEnabled(self._index < len(groups) - 1)

    def _move(self, by: int) -> None:
        groups = self.strip.place[:-1]
        self._document.edit("Move group", lambda project: move(project, groups, self._index, self._index + by))

    def _duplicate(self) -> None:
        place = self.strip.place
        self._document.edit(
            "Duplicate group", lambda project: insert(project, place[:-1], self._index + 1, project.at(place))
        )

    def _delete(self) -> None:
        groups = self.strip.place[:-1]
        self._document.edit("Delete group", lambda project: remove(project, groups, [self._index]))


class Composer(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.commands = commands = StepCommands(bench, self)
        self.cards: list[GroupCard] = []
        self._seen, self._title, self._stack = Seen(), heading(), column()
        self._stack.setSpacing(8)
        self._area = scrolled(self._stack)

        def command(text: str, slot: Callable[[], object], keys: str, icon: str) -> QAction:
            return action(self, text, slot, keys, icon, local=True)

        adders = {
            "Group": command("Add group", self._add_group, "Ctrl+G", "plus"),
            "Pause": command(
                "Add pause", lambda: commands.add("Add pause", [Pause(pause=2)]), "Ctrl+Shift+A", "timer-sand"
            ),
            "Repeat": command("Repeat the selected steps", commands.repeat, "Ctrl+R", "repeat"),
            "Draw": command("Add a draw from a floor", self._add_draw, "Ctrl+Shift+D", "dice-multiple-outline"),
        }
        self._on_selection = [
            command("Edit step", lambda: self._strip().edit_current(), "", "pencil-outline"),
            command("Move steps earlier", lambda: commands.shift(-1), "Alt+Left", "arrow-left"),
            command("Move steps later", lambda: commands.shift(1), "Alt+Right", "arrow-right"),
            command("Duplicate steps", commands.duplicate, "", "content-duplicate"),
            command("Delete steps", commands.delete, "", "delete-outline"),
            command("Cut steps", commands.cut, "", "content-cut"),
        ]
        copy = command("Copy as an arrow list", commands.copy, "", "content-copy")
        paste = command("Paste an order", commands.paste, "", "content-paste")
        self._unwrap = command("Remove the repeat, keeping its steps", commands.unwrap, "Ctrl+Shift+R", "repeat-off")
        watch = command("Watch this night", lambda: bench.replayed.emit(None), "", "play")

        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tools = [tool(each, text) for text, each in adders.items()]
        bar = row(self._title, *tools, *map(tool, (copy, paste)), tool(watch, "Watch"), grow=self._title)
        self.setLayout(column(bar, self._area, grow=self._area))
        commands.moved.connect(self._follow_selection)

    def _strip(self) -> StepStrip:
        return self.cards[min(self.commands.group, len(self.cards) - 1)].strip

    def refresh(self) -> None:
        project, night = self.project, self.document.night
        if not self._seen.differs(project.nights, project.archetypes, night):
            return
        groups = () if night is None else project.nights[night].groups
        self._title.setText("No nights" if night is None else project.nights[night].title(night + 1))
        self.commands.prune()
        while len(self.cards) < max(1, len(groups)):
            self.cards.append(GroupCard(self.bench, self.commands, len(self.cards), self))
            self._stack.addWidget(self.cards[-1])
            keep_tab_order(self)
        for index, card in enumerate(self.cards):
            card.setVisible(index < max(1, len(groups)))
            card.refresh(groups)
            # The last group takes the room left, so that a drop anywhere below lands in it.
            self._stack.setStretch(index, int(index >= len(groups) - 1))
        self._enable()

    def _enable(self) -> None:
        for each in self._on_selection:
            each.setEnabled(bool(self.commands.selected))
        current = self.commands.current
        self._unwrap.setEnabled(current is not None and isinstance(self.project.at(current), Repeat))

    def _follow_selection(self) -> None:
        self._enable()
        strip = self._strip()
        for card in self.cards:
            card.strip.update()
        if isinstance(QApplication.focusWidget(), StepStrip):
            strip.setFocus()
        if (chip := strip.chip_of(self.commands.current)) and (content := self._area.widget()):
            centre = strip.mapTo(content, chip.rect.center())
            self._area.ensureVisible(centre.x(), centre.y(), 0, chip.rect.height())

    def add_archetype(self, archetype_id: str) -> None:
        label = f"Add {archetype_id} to night {(self.document.night or 0) + 1}"
        self.commands.add(label, [Spawn(spawn=archetype_id, count=1)])

    def _add_draw(self) -> None:
        if self.commands.add("Add draw", [Draw(draw=3, floor=1)]):
            self._strip().edit_current()

    def _add_group(self) -> None:
        night = self.document.night
        if night is None:
            self.document.edit("Add night", lambda project: insert_night(project, 0))
        elif self.document.edit(
            "Add group", lambda project: insert(project, ("nights", night, "groups"), None, Group(delay=1))
        ):
            self.reveal(("nights", night, "groups", len(self.project.nights[night].groups) - 1))

    def reveal(self, place: Place) -> None:
        self.commands.group = int(place[3])
        steps = [step for step in self.commands.places() if step == place[: len(step)]]
        self.commands.select(steps[-1:])
        self._strip().setFocus()
        self._area.ensureWidgetVisible(self._strip())
