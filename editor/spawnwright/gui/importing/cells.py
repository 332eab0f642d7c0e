"""The first rows of a table, as they stand in the file, under the field that each column fills."""

from spawnwright.gui.document import Document
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.importing.columns import field_title
from spawnwright.storage.sheets.cells.sheet import cell_text, column_letters
from spawnwright.storage.sheets.preview import Preview

_ROWS = 100


class SourceCells(Grid):
    """What is left out is faint. A JSON file that is read by its outline has no cells to show."""

    def __init__(self, document: Document) -> None:
        super().__init__(document, "The table's first rows", ("Row",), wide=-1)
        self.setTabKeyNavigation(False)

    def show_preview(self, preview: Preview) -> None:
        is_tree = any(use.node for use in preview.columns)
        rows = preview.sheet.rows[:_ROWS] if preview.sheet and not is_tree else []
        self.setVisible(bool(rows))
        columns = range(max((len(cells) for _, cells in rows), default=0))
        titles = {at: field_title(preview.kind, use.fields[0]) for at, use in enumerate(preview.columns) if use.fields}
        skipped = {row.number for row in preview.plan.skipped} if preview.plan else set()
        lines = []
        for number, cells in rows:
            texts = [" ".join(cell_text(cell).split())[:80] for cell in cells] + [""] * (len(columns) - len(cells))
            left_out = (number in skipped or (bool(preview.columns) and at not in titles) for at in columns)
            shown = (Cell(text, faint=faint) for text, faint in zip(texts, left_out, strict=True))
            lines.append([Cell(str(number or ""), faint=True), *shown])
        headers = (column_letters(at) + (f": {titles[at]}" if at in titles else "") for at in columns)
        self.fill(lines, ["Row", *headers])
