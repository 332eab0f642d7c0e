"""Entries to and from a spreadsheet, through the clipboard."""

import csv
import io
from collections.abc import Sequence

from spawnwright.edits.tables import with_steps
from spawnwright.gui.forms.bindings import spec_of
from spawnwright.gui.forms.yields import parse_yield, with_yield, yield_text
from spawnwright.model import limits
from spawnwright.model.dungeon.floor_steps import has_steps, parse_steps
from spawnwright.model.dungeon.tables import NAMING_KINDS, Entry, Yield
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.text import slug
from spawnwright.storage.sheets.cells.escaping import escaped
from spawnwright.storage.sheets.cells.sheet import cell_text
from spawnwright.storage.sheets.reading.delimited import split_rows

_VALUES = ("min_floor", "max_floor", "weight", "shape", "out_of_depth")
_HEADERS = {name: name for name in ("yields", *NAMING_KINDS, *_VALUES)} | {"min": "min_floor", "max": "max_floor"}


def entries_text(entries: Sequence[Entry]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerow(("yields", *_VALUES))
    for entry in entries:
        values = [spec_of(Entry, name).text(getattr(entry, name)) for name in _VALUES]
        writer.writerow([escaped(yield_text(entry.yields)), *values])
    return text.getvalue()


def _with_cell(project: Project, entry: Entry, field: str, text: str) -> Entry:
    """An empty cell changes nothing, but as a max floor it means no limit."""
    if not text and field != "max_floor":
        return entry
    if not field:
        raise MalformedError(f"'{text}' stands under no header.")
    if field == "yields":
        return with_yield(entry, parse_yield(project, text))
    for kind in NAMING_KINDS:
        if field == kind:
            return with_yield(entry, parse_yield(project, yield_text(Yield(kind, text))))
    spec = spec_of(Entry, field)
    return entry.changed(**{field: spec.parse(slug(text) if spec.choices else text)})


def _with_row(project: Project, entry: Entry, fields: Sequence[str], line: int, cells: Sequence[str]) -> list[Entry]:
    """Several, where the weight is steps."""
    if any(cells[len(fields) :]):
        raise MalformedError(f"Row {line} has more cells than there are columns.")
    entries = [entry]
    for field, text in sorted(zip(fields, cells, strict=False), key=lambda cell: cell[0] == "weight"):
        try:
            if field == "weight" and has_steps(text):
                entries = with_steps(entries[0], parse_steps(text))
            else:
                entries = [_with_cell(project, entries[0], field, text)]
        except MalformedError as error:
            raise MalformedError(f"Row {line}, {field.replace('_', ' ') or 'a cell'}: {error}") from None
    return entries


def _header(cells: Sequence[str]) -> list[str] | None:
    names = [slug(cell) if cell else "" for cell in cells]
    if not any(name in ("yields", *NAMING_KINDS) for name in names):
        return None
    for cell in filter(None, cells):
        if slug(cell) not in _HEADERS:
            raise MalformedError(f"An entry has no '{cell}'. The columns are: yields, {', '.join(_VALUES)}.")
    return [_HEADERS.get(name, "") for name in names]


def pasted_entries(
    project: Project, old: Sequence[Entry], text: str, columns: Sequence[str], targets: Sequence[int], selected: int
) -> tuple[tuple[Entry, ...], list[int]]:
    """All entries after a paste, and the indices of those that it reached.

    Rows under a header are added. Bare cells go into `columns` of `targets`, and one cell to all the `selected` rows.
    """
    rows = [(line, list(map(cell_text, cells))) for line, cells in split_rows(text, "\t")]
    while rows and not any(rows[-1][1]):
        rows.pop()
    if not rows:
        raise MalformedError("The clipboard holds no cells.")
    if len(rows) > limits.ENTRIES + 1:
        raise MalformedError(f"The clipboard holds {len(rows):,} rows; a table's limit is {limits.ENTRIES:,} entries.")
    fields = [name for name in columns if name in _HEADERS]
    _, first_cells = rows[0]
    if len(rows) > 1 and (header := _header(first_cells)):
        fields = header
        rows = rows[1:]
        targets = ()
    elif len(rows) == len(first_cells) == 1 and selected > 1:
        rows *= selected
    adds = any(name in fields for name in ("yields", *NAMING_KINDS))
    if len(rows) > len(targets) and not adds:
        raise MalformedError(f"The clipboard holds {len(rows):,} rows, and only {len(targets):,} can be pasted over.")
    pasted = {
        at: _with_row(project, old[at], fields, line, cells) for at, (line, cells) in zip(targets, rows, strict=False)
    }
    added = [_with_row(project, Entry(), fields, line, cells) for line, cells in rows[len(targets) :] if any(cells)]
    pasted |= dict(enumerate(added, len(old)))
    entries: list[Entry] = []
    touched: list[int] = []
    for at in range(len(old) + len(added)):
        touched += range(len(entries), len(entries) + len(pasted.get(at, ())))
        entries += pasted.get(at) or [old[at]]
    return tuple(entries), touched
