"""The groups of the night in view, or the campaign's rules, each with its timing and its steps."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from spawnwright.edits.nights.nights import insert_night, with_night_written
from spawnwright.edits.nights.rules import add_rule
from spawnwright.edits.nights.steps import contains
from spawnwright.edits.records import insert
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.parts_used import has_several_portals, uses_floors
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import bind
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.pages.nights.by_rule import AddedByRule
from spawnwright.gui.pages.nights.carrying import Carrier
from spawnwright.gui.pages.nights.commands import StepCommands
from spawnwright.gui.pages.nights.fields import StepStatsDialog
from spawnwright.gui.pages.nights.group_card import GroupCard
from spawnwright.gui.pages.nights.leak_marks import LeakMarks
from spawnwright.gui.pages.nights.strip import StepStrip
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import action, heading, tool, tooltip
from spawnwright.gui.widgets.dialogs import run_dialog
from spawnwright.gui.widgets.layouts import column, keep_tab_order, row, scrolled
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import Campaign, Draw, Group, Pause, Repeat, Spawn
from spawnwright.model.project import Project
from spawnwright.model.record import Place


class CampaignBar(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.fields: dict[str, ValueEdit] = {}
        for name in ("nights", "bonus", "hp_factor", "count_factor"):
            binding = bind(Campaign, name, lambda: ("campaign",), lambda: "the campaign")
            editor = ValueEdit(document, binding.styled(blank=0) if name == "nights" else binding)
            editor.setAccessibleName(f"{editor.binding.spec.title} of the campaign")
            self.fields[name] = editor
        nights, bonus, hp_factor, count_factor = self.fields.values()
        nights.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        self.setLayout(
            column(
                row("Nights", nights, "Bonus (gold)", bonus),
                row("Hp factor", hp_factor, "Count factor", count_factor),
            )
        )

    def refresh(self) -> None:
        for editor in self.fields.values():
            editor.refresh()
        self.fields["nights"].setPlaceholderText(f"{len(self._document.project.nights)} written")


def _has_a_main_table(project: Project) -> bool:
    return uses_floors(project) and any(span.weight for spans in roster_of(project).spans for span in spans)


def _has_a_table(project: Project) -> bool:
    return any(table.entries for table in project.tables) or _has_a_main_table(project)


def _first_draw(project: Project) -> Draw:
    """From the first table and floor on which anyone comes."""
    table = None if _has_a_main_table(project) else next(table.id for table in project.tables if table.entries)
    filled = odds_grid(project, Query(table=table)).odds.any(axis=1)
    return Draw(draw=3, floor=int(np.argmax(filled)) + 1).changed(table=table)


class Composer(Panel):
    reflowed = Signal()
    """The height that it needs may be different."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        commands = StepCommands(bench, self)
        self.commands = commands
        carrier = Carrier(bench, commands)
        self.carrier = carrier
        self.cards: list[GroupCard] = []
        self._seen = Seen()
        self._seen_tables = Seen()
        self._title = heading()
        self.campaign = CampaignBar(self.document)
        self.marks = LeakMarks(bench, self)
        self.by_rule = AddedByRule(bench, self.marks)
        self._stack = column(self.by_rule, None)
        self._stack.setSpacing(8)
        self._area = scrolled(self._stack)

        def command(text: str, slot: Callable[[], object], keys: str, icon: str) -> QAction:
            return action(self, text, slot, keys, icon, local=True)

        self._add = command("Add group", self._add_group, "Ctrl+G", "plus")
        self._draw = command("Add a draw from a floor", self._add_draw, "Ctrl+Shift+D", "dice-multiple-outline")
        adders = {
            "Group": self._add,
            "Pause": command(
                "Add pause", lambda: commands.add("Add pause", [Pause(pause=2)]), "Ctrl+Shift+A", "timer-sand"
            ),
            "Repeat": command("Repeat the selected steps", commands.repeat, "Ctrl+R", "repeat"),
            "Draw": self._draw,
        }
        self._on_selection = [
            command("Edit step", lambda: self._strip().edit_current(), "", "pencil-outline"),
            command("Move steps earlier", lambda: commands.shift(-1), "Alt+Left", "arrow-left"),
            command("Move steps later", lambda: commands.shift(1), "Alt+Right", "arrow-right"),
            command("Move steps to the night before", lambda: carrier.steps_to_neighbour(-1), "Alt+PgUp", "arrow-up"),
            command("Move steps to the next night", lambda: carrier.steps_to_neighbour(1), "Alt+PgDown", "arrow-down"),
            command("Duplicate steps", commands.duplicate, "", "content-duplicate"),
            command("Delete steps", commands.delete, "", "delete-outline"),
            command("Cut steps", commands.cut, "", "content-cut"),
        ]
        self._stats = command("Edit the step's stats…", self._edit_stats, "Alt+Return", "star-outline")
        copy = command("Copy as an arrow list", commands.copy, "", "content-copy")
        command("Copy the group with its timing", commands.copy_group, "Ctrl+Shift+C", "content-copy")
        paste = command("Paste an order", commands.paste, "", "content-paste")
        self._unwrap = command("Remove the repeat, keeping its steps", commands.unwrap, "Ctrl+Shift+R", "repeat-off")
        watch = command("Watch this night", lambda: bench.replayed.emit(None), "", "play")
        self._rules = command("Nights by rule", lambda: self.show_rules(not commands.on_rules), "", "function-variant")
        self._rules.setCheckable(True)

        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        buttons = {text: tool(each, text) for text, each in adders.items()}
        self._draw_button = buttons["Draw"]
        tools = [*buttons.values(), *map(tool, (self._stats, copy, paste))]
        top = row(self._title, tool(self._rules, "Rules"), tool(watch, "Watch"), grow=self._title)
        self.setLayout(column(top, row(*tools, None), self.campaign, self._area, grow=self._area))
        self._content = self._area.widget() or self
        self._content.installEventFilter(self)
        self._area.installEventFilter(self)
        self.document.opened.connect(lambda: self.show_rules(False))
        commands.moved.connect(self._follow_selection)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            QTimer.singleShot(0, self, self._reflow)
        return False

    def _reflow(self) -> None:
        for card in self.cards:
            card.fit_width(self.width())
        self.reflowed.emit()

    def needed_height(self) -> int:
        """With a line to spare, to drop steps into and to start a rubber band in."""
        bars = self.height() - self._area.height()
        return bars + self._content.minimumSizeHint().height() + 2 * self.fontMetrics().height()

    def _card(self) -> GroupCard:
        return self.cards[min(self.commands.group, len(self.cards) - 1)]

    def _strip(self) -> StepStrip:
        return self._card().strip

    def refresh(self) -> None:
        project = self.project
        night = self.document.night
        on_rules = self.commands.on_rules
        if self.document.owner is None and self._seen_tables.differs(project):
            has_a_table = _has_a_table(project)
            self._draw.setVisible(has_a_table)
            self._draw_button.setVisible(has_a_table)
        shown = (project.nights, project.campaign, project.archetypes, project.mode, has_several_portals(project))
        if not self._seen.differs(*shown, night, on_rules):
            return
        self.commands.prune()
        self._refresh_bar()
        self.campaign.setVisible(on_rules)
        self.campaign.refresh()
        rules_below = bool(project.campaign.rules) and night is not None and not on_rules
        self.by_rule.setVisible(rules_below)
        if rules_below:
            self.by_rule.show_night((night or 0) + 1)
        self._refresh_cards(fill=not rules_below)
        self._enable()

    def _refresh_bar(self) -> None:
        night = self.document.night
        rules = self.project.campaign.rules
        if self.commands.on_rules:
            self._title.setText("Rules of the campaign")
        elif night is None:
            self._title.setText("No nights")
        else:
            self._title.setText(self.project.night(night + 1).title(night + 1))
        self._rules.setChecked(self.commands.on_rules)
        self._rules.setIconText(f"Rules ({len(rules)})" if rules else "Rules")
        self._add.setText(f"Add {self.commands.noun}")
        keys = self._add.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self._add.setToolTip(tooltip(f"{self._add.text()} ({keys})"))
        self._add.setIconText(self.commands.noun.capitalize())

    def _refresh_cards(self, *, fill: bool) -> None:
        """With `fill`, the last card takes the room left, so that a drop anywhere below lands in it."""
        shown = max(1, len(self.commands.groups()))
        if len(self.cards) < shown:
            for index in range(len(self.cards), shown):
                self.cards.append(GroupCard(self.bench, self.commands, index, self, self.marks))
                self._stack.insertWidget(index, self.cards[-1])
            keep_tab_order(self)
        for index, card in enumerate(self.cards):
            card.setVisible(index < shown)
            card.refresh()
            self._stack.setStretch(index, int(fill and index == shown - 1))
        self._stack.setStretch(self._stack.count() - 1, int(not fill))

    def _enable(self) -> None:
        for each in self._on_selection:
            each.setEnabled(bool(self.commands.selected))
        current = self.commands.current
        step = self.project.at(current) if current else None
        self._unwrap.setEnabled(isinstance(step, Repeat))
        self._stats.setEnabled(isinstance(step, Spawn))

    def _follow_selection(self) -> None:
        self._enable()
        strip = self._strip()
        for card in self.cards:
            card.strip.update()
        if isinstance(QApplication.focusWidget(), StepStrip):
            strip.setFocus()
        self._scroll_to_step()

    def _scroll_to_step(self) -> None:
        strip = self._strip()
        if (chip := strip.chip_of(self.commands.current)) and (content := self._area.widget()):
            centre = strip.mapTo(content, chip.rect.center())
            self._area.ensureVisible(centre.x(), centre.y(), 0, chip.rect.height())

    def add_archetype(self, archetype_id: str) -> None:
        self.commands.add_archetype(archetype_id)

    def _add_draw(self) -> None:
        if self.commands.add("Add draw", [_first_draw(self.project)]):
            self._strip().edit_current()

    def _edit_stats(self) -> None:
        self.document.finish_editing()
        if place := self.commands.current:
            run_dialog(StepStatsDialog(self, self.bench, place))
            self.document.finish_editing()

    def _add_group(self) -> None:
        night = self.document.night
        groups = self.commands.owner
        if self.commands.on_rules:
            added = self.document.edit("Add rule", add_rule)
        elif night is None:
            added = self.document.edit("Add night", lambda project: insert_night(project, 0))
        else:
            added = self.document.edit(
                "Add group", lambda project: insert(with_night_written(project, night), groups, None, Group(delay=1))
            )
        if added:
            self.reveal((*groups, len(self.commands.groups()) - 1))

    def show_rules(self, shown: bool) -> None:
        """Compose the campaign's rules, or else the night in view."""
        if shown != self.commands.on_rules:
            self.document.finish_editing()
            self.commands.on_rules = shown
            self.commands.group = 0
            self.refresh()
            self.commands.select([])

    def reveal(self, place: Place) -> None:
        """Go to a place in the campaign, or in the night in view."""
        self.show_rules("campaign" in place[:1])
        self.refresh()
        groups = self.commands.owner
        if not contains(groups, place):
            return
        self.commands.group = int(place[len(groups)])
        steps = [step for step in self.commands.places() if step == place[: len(step)]]
        self.commands.select(steps[-1:])
        self._strip().setFocus()
        # Cards that have only just been shown are not yet where they will be.
        QTimer.singleShot(0, self, self._scroll_to_group)

    def _scroll_to_group(self) -> None:
        self._area.ensureWidgetVisible(self._card(), 0, 0)
        self._scroll_to_step()
