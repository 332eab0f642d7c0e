"""Every column of a table, or the keys of a JSON file as a tree, with a sample and the fields that it fills."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QWidget

from spawnwright.gui import theme
from spawnwright.gui.widgets.controls import Choice, action, heading, label, tool, tooltip
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.model.text import counted
from spawnwright.storage.sheets.cells.headers import own_field, stat_field
from spawnwright.storage.sheets.importing import KINDS
from spawnwright.storage.sheets.plan import ColumnUse

_TEXT_WIDTH = 215
_INDENT = 14
_DEEPEST = 8
_OPEN_FIELDS = {"stats": "Stat", "own": "Game's own key"}

Refield = Callable[[ColumnUse, Sequence[str]], None]


def field_title(kind: str | None, field: str) -> str:
    if kind in KINDS and field in KINDS[kind].fields:
        return KINDS[kind].fields[field]
    owner, _, name = field.partition(".")
    return f"{_OPEN_FIELDS[owner]}: {name}" if name and owner in _OPEN_FIELDS else field


def _offered(kind: str, use: ColumnUse) -> list[tuple[str, str]]:
    """What is particular to the column comes before the long list."""
    name = use.header or f"column {use.letter}"
    own = [stat_field(name), own_field(name)] if kind == "roster" else []
    particular = [field for field in dict.fromkeys([*use.fields, *own]) if field not in KINDS[kind].fields]
    return [(field_title(kind, field), field) for field in (*particular, *KINDS[kind].fields)]


def _contents(use: ColumnUse) -> str:
    sample = " · ".join(use.sample)
    if use.node is None or use.node.shape == "value":
        return sample or "(blank)"
    if use.node.shape == "record":
        return counted(len(use.node.children), "key")
    entries = counted(len(use.node.values), "entry")
    return f"List, {entries}" + (f": {sample}" if use.node.is_keyed or use.node.shape == "series" else "")


def _show_elided(shown: QLabel, text: str, width: int) -> None:
    shown.setText(shown.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width))
    shown.setToolTip(tooltip(text))


class _ColumnRow(QWidget):
    def __init__(self, use: ColumnUse, refield: Refield) -> None:
        super().__init__()
        self._use = use
        self._refield = refield
        name = use.header or f"column {use.letter}"
        letter = label("" if use.node else use.letter)
        letter.setFixedWidth(0 if use.node else 22)
        depth = min(use.node.depth, _DEEPEST) if use.node else 0
        self._text_width = _TEXT_WIDTH + (_INDENT * (3 - depth) if use.node else 0)
        title = heading()
        title.setFixedWidth(self._text_width)
        _show_elided(title, use.node.key if use.node else use.header or "(no header)", self._text_width)
        self._sample = label()
        self._sample.setForegroundRole(theme.Role.PlaceholderText)
        self._first = Choice(f"Field for {name}", (), self._chosen, width=16)
        self._second = Choice(f"Second field for {name}", (), self._chosen, width=16)
        self._second.hide()
        self._more = action(self, "Fill a second field from this column", self._open_second, icon="plus")
        more = tool(self._more)
        more.setAccessibleName(f"Add a field for {name}")
        texts = column(title, self._sample)
        texts.setSpacing(0)
        fields = column(self._first, self._second)
        self._choosing = boxed(row(fields, more, grow=fields))
        inner = row(letter, texts, self._choosing, None, grow=self._choosing, margin=3)
        guides = [QFrame(frameShape=QFrame.Shape.VLine) for _ in range(depth)]
        for guide in guides:
            guide.setFixedWidth(_INDENT)
            guide.setEnabled(False)  # which makes it faint
        outer = row(*guides, inner, grow=inner)
        outer.setSpacing(0)
        self.setLayout(outer)

    def show_use(self, kind: str | None, use: ColumnUse) -> None:
        self._use = use
        _show_elided(self._sample, _contents(use), self._text_width)
        self._choosing.setVisible(kind is not None)
        if kind is None:
            return
        fields = iter(use.fields)
        first = next(fields, None)
        second = next(fields, None)
        offered = _offered(kind, use)
        self._first.offer([("(ignored)" if use.node is None or use.node.is_plain else "(no field)", None), *offered])
        self._first.show_value(first)
        self._second.offer([("(no second field)", None), *offered])
        self._second.show_value(second)
        self._second.setVisible(second is not None or self._second.hasFocus())
        self._more.setEnabled(first is not None and second is None)

    def _open_second(self) -> None:
        self._second.show()
        self._second.setFocus()

    def _chosen(self) -> None:
        fields = (self._first.value, self._second.value, *self._use.fields[2:])
        self._refield(self._use, list(dict.fromkeys(filter(None, fields))))


class ColumnList(QScrollArea):
    """Its rows last as long as the headers do, so that the keyboard keeps its place."""

    def __init__(self, refield: Refield) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._make_row = partial(_ColumnRow, refield=refield)
        self._headers: list[tuple[str, bool]] = []
        self._rows: list[_ColumnRow] = []

    def show_columns(self, kind: str | None, uses: Sequence[ColumnUse]) -> None:
        headers = [(use.header, use.node is None) for use in uses]
        if headers != self._headers:
            self._headers = headers
            self._rows = list(map(self._make_row, uses))
            if old := self.takeWidget():
                old.deleteLater()  # one of its drop-downs may be what is calling
            rows = column(*self._rows, None, margin=4)
            rows.setSpacing(0)
            self.setWidget(boxed(rows))
        for shown, use in zip(self._rows, uses, strict=True):
            shown.show_use(kind, use)
