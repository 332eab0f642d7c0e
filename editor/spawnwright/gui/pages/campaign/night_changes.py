"""A fit's changes by night, the largest first, each as chips before and after."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from spawnwright.analysis.siege.makeup import night_makeup
from spawnwright.analysis.tuning.changes import ProposedChange
from spawnwright.analysis.tuning.proposal import Proposal
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui import theme
from spawnwright.gui.panels.chips import GAP, Chip, chip_height, chip_width, paint_chip
from spawnwright.gui.panels.proposal import TICKS
from spawnwright.gui.widgets.controls import describe, tooltip
from spawnwright.model.nights import Pause, Spawn, Step
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget

Index = QModelIndex | QPersistentModelIndex
_SIDES = ("Before", "After")
_PADDING = 4
_INDENT = 26


class _Row(NamedTuple):
    number: int
    changes: list[ProposedChange]
    sides: dict[str, list[tuple[Step, str]]]
    """Before and after, a step to draw each chip like, and its text."""


def _enemies(project: Project, number: int) -> Iterator[tuple[Step, str]]:
    for archetype_id, count in night_makeup(project, number).counts.items():
        yield Spawn(spawn=archetype_id), f"{count} {roster_of(project).require(archetype_id).label}"


def _row(proposal: Proposal, number: int, changes: list[ProposedChange]) -> _Row:
    settings = {change.setting: change for change in reversed(changes) if change.setting}
    before = list(_enemies(proposal.base, number))
    after = list(_enemies(proposal.project, number))
    for name, change in reversed(settings.items()):
        before.append((Pause(pause=0), f"{name} {change.before}"))
        after.append((Pause(pause=0), f"{name} {change.after}"))
    return _Row(number, changes, {side: chips for side, chips in zip(_SIDES, (before, after), strict=True) if chips})


def _title(proposal: Proposal, number: int) -> str:
    goals = [each for each in proposal.outcomes if isinstance(each.goal.target, HeadroomTarget) and not each.goal.mode]
    outcome = next((each for each in goals if getattr(each.goal.target, "night", None) == number), None)
    title = proposal.project.night(number).title(number)[:50]
    if outcome is None:
        return title
    was = f"{outcome.before.shown} → " if night_makeup(proposal.base, number).heads else ""
    return f"{title}    {was}{outcome.after.shown}" + (", missed" if outcome.reason else "")


class _RowPainter(QStyledItemDelegate):
    """The item's own tick and text are the first line, and the chips flow under them."""

    def __init__(self, nights: "NightChangeList") -> None:
        super().__init__(nights)
        self._nights = nights

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.font.setBold(True)

    def _first_line(self, option: QStyleOptionViewItem) -> QStyleOptionViewItem:
        line = QStyleOptionViewItem(option)
        line.rect = QRect(option.rect.topLeft(), QSize(option.rect.width(), chip_height(option.fontMetrics) + _PADDING))
        return line

    def _laid_out(self, index: Index) -> tuple[dict[str, int], list[Chip], int]:
        """The top of each side, the chips, and the height of it all."""
        metrics = self._nights.fontMetrics()
        height = chip_height(metrics)
        sides = self._nights.rows[index.row()].sides
        left = _INDENT + (metrics.horizontalAdvance(_SIDES[0]) + GAP if len(sides) > 1 else 0)
        tops = {}
        chips = []
        y = height + _PADDING
        for side, parts in sides.items():
            tops[side] = y
            x = left
            for step, text in parts:
                width = chip_width(self._nights.project, step, text, metrics)
                if x > left and x + width > self._nights.viewport().width() - _PADDING:
                    x = left
                    y += height + _PADDING
                chips.append(Chip((), step, "whole", text, 0, QRect(x, y, width, height)))
                x += width + _PADDING
            y += height + _PADDING
        return tops, chips, y + _PADDING

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._laid_out(index)[2])

    def editorEvent(self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index) -> bool:
        return super().editorEvent(event, model, self._first_line(option), index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, self._first_line(option), index)
        tops, chips, _ = self._laid_out(index)
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_live = option.state & QStyle.StateFlag.State_Enabled
        is_ticked = self._nights.item(index.row()).checkState() == TICKS[True]
        painter.setOpacity(1 if is_live and is_ticked else 0.45)
        painter.setPen(theme.faint())
        for side, top in tops.items():
            box = QRect(_INDENT, top, option.rect.width(), chip_height(option.fontMetrics))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, side if len(tops) > 1 else "")
        for chip in chips:
            paint_chip(painter, self._nights.project, chip, selected=False, current=False)
        painter.restore()


class NightChangeList(QListWidget):
    noun = "night"
    ticked = Signal()
    chosen = Signal(int)
    """The number of a night."""

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project = project
        self.rows: list[_Row] = []
        describe(self, "Proposed changes")
        self.setItemDelegate(_RowPainter(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # so that the chips flow only once
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(lambda _: self.ticked.emit())
        self.itemClicked.connect(lambda item: self.chosen.emit(self.rows[self.row(item)].number))

    def fill(self, proposal: Proposal) -> None:
        """All are accepted at first."""
        by_night: dict[int, list[ProposedChange]] = {}
        for change in proposal.changes:
            by_night.setdefault(change.night or 0, []).append(change)
        self.clear()
        self.project = proposal.project
        self.rows = [_row(proposal, number, changes) for number, changes in by_night.items()]
        self.rows.sort(key=lambda row: -max(change.size for change in row.changes))
        for row in self.rows:
            item = QListWidgetItem(_title(proposal, row.number))
            item.setCheckState(TICKS[True])
            lines = "\n".join(f"{each.what}: {each.before} → {each.after}" for each in row.changes)
            item.setToolTip(tooltip(lines))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, lines)
            self.addItem(item)

    @property
    def ticks(self) -> list[bool]:
        return [self.item(index).checkState() == TICKS[True] for index in range(self.count())]

    @property
    def accepted(self) -> list[ProposedChange]:
        rows = (row for row, is_ticked in zip(self.rows, self.ticks, strict=True) if is_ticked)
        return [change for row in sorted(rows, key=lambda row: row.number) for change in row.changes]

    def tick_all(self, accepted: bool) -> None:
        with QSignalBlocker(self):
            for index in range(self.count()):
                self.item(index).setCheckState(TICKS[accepted])
        self.ticked.emit()
