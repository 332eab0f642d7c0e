"""How the roster's columns share the table's width."""

from collections.abc import Iterator
from contextlib import contextmanager

from spawnwright.gui.grids.range_table import RangeTable
from spawnwright.gui.pages.archetypes.rows import FIELDS, STATS

_NUMBER_DIGITS = 7
_FORMULA_DIGITS = 18
_MOST_DIGITS = 40
_PADDING_DIGITS = 2
_ROWS_MEASURED = 50
_WORDS = ("id", "name", "spawn_weight", "role", "tags")
_ELASTIC = ("floors", "tags")


class ColumnWidths:
    """Spare room goes first to cut texts, then to the bars and tags. A column sized by hand keeps its width."""

    def __init__(self, table: RangeTable) -> None:
        self._table = table
        self._digits = table.digits_wide
        self._least: dict[str, int] = {}
        self._whole: dict[str, int] = {}
        self._by_hand: dict[str, int] = {}
        self._is_arranging = False
        table.horizontalHeader().sectionResized.connect(self._keep)

    @contextmanager
    def arranging(self) -> Iterator[None]:
        """Columns come, go and change size, but not by the designer's hand."""
        self._is_arranging = True
        try:
            yield
        finally:
            self._is_arranging = False

    def _keep(self, column: int, _old_width: int, width: int) -> None:
        if not self._is_arranging:
            self._by_hand[self._table.rows.fields[column]] = width

    def measure(self, shown: list[str]) -> None:
        self._least = {}
        self._whole = {}
        for field in shown:
            column = self._table.rows.fields.index(field)
            if field.startswith(STATS):
                whole = self._longest_text(field)
                title = self._table.horizontalHeader().sectionSizeHint(column)
                least = max(title, self._digits(_NUMBER_DIGITS), min(whole, self._digits(_FORMULA_DIGITS)))
            else:
                whole = self._longest_text(field) if field in _WORDS else 0
                least = self._digits(self._table.widths_in_digits[FIELDS.index(field)])
            self._least[field] = least
            self._whole[field] = max(least, whole)
        self.share()

    def _longest_text(self, field: str) -> int:
        rows = self._table.rows
        texts = {rows.text(at, field) for at in range(min(_ROWS_MEASURED, len(rows.records)))}
        width = max(map(self._table.fontMetrics().horizontalAdvance, texts), default=0)
        icon = self._table.iconSize().width() + self._digits(1) if field == "id" else 0
        return icon + min(width + self._digits(_PADDING_DIGITS), self._digits(_MOST_DIGITS))

    def share(self) -> None:
        if self._is_arranging or not self._least:
            return
        widths = {field: self._by_hand.get(field, least) for field, least in self._least.items()}
        spare = max(0, self._table.viewport().width() - sum(widths.values()))
        free = [field for field in widths if field not in self._by_hand]
        # The nearly whole come first, so that little room completes as many columns as it can.
        for field in sorted(free, key=lambda field: self._whole[field] - widths[field]):
            more = min(spare, self._whole[field] - widths[field])
            widths[field] += more
            spare -= more
        elastic = [field for field in free if field in _ELASTIC] or (["name"] if "name" in free else free[-1:])
        for field in elastic:
            widths[field] += spare // len(elastic)
        with self.arranging():
            for field, width in widths.items():
                self._table.setColumnWidth(self._table.rows.fields.index(field), width)
