"""The choices that hold for a whole table: its sheet, kind, encoding, level, spawn table, repeated ids and units."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from spawnwright.gui.forms.level_choice import LEVEL_TIP, level_options
from spawnwright.gui.forms.table_choice import table_options
from spawnwright.gui.widgets.controls import Choice, ViewNumber, label
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.model.project import Project
from spawnwright.model.text import slug
from spawnwright.storage.sheets.importing import KINDS, reads_whole
from spawnwright.storage.sheets.plan import Options
from spawnwright.storage.sheets.preview import Preview
from spawnwright.storage.sheets.reading.decoding import ENCODINGS

_REPEATS = [("Ask", None), ("Keep the first", "first"), ("Keep the last", "last"), ("Merge", "merge")]
_HAS_IDS = ("roster", "packs", "towers")
_FILLS_A_TABLE = ("weights", "entries")


class _Titled(QWidget):
    """A drop-down under its title. Alt and the letter after & goes to it."""

    def __init__(self, title: str, chosen: Callable[[Any], object], tip: str) -> None:
        super().__init__()
        self._choice: Choice = Choice(title.replace("&", ""), (), lambda: chosen(self._choice.value), tip, width=16)
        caption = label(title)
        caption.setBuddy(self._choice)
        self.setLayout(column(caption, self._choice))

    def offer(self, options: Sequence[tuple[str, Any]], value: Any, *, applies: bool) -> None:
        self._choice.offer(options)
        self._choice.show_value(value)
        self.setVisible(applies)


class _Unit(QWidget):
    """How many of the file's units make one of ours."""

    def __init__(self, title: str, chosen: Callable[[int | None], object], tip: str) -> None:
        super().__init__()
        name = title.replace("&", "")
        self._number: ViewNumber = ViewNumber(name, 0, 10**6, 0, lambda: chosen(self._number.value() or None), tip)
        self._number.setSpecialValueText("Guess")
        self._number.setKeyboardTracking(False)
        caption = label(title)
        caption.setBuddy(self._number)
        self.setLayout(column(caption, self._number))

    def offer(self, value: int | None, *, applies: bool) -> None:
        self._number.show_value(value or 0)
        self.setVisible(applies)


class TableChoices(QWidget):
    """Shows only the choices that apply."""

    def __init__(
        self, project: Project, choose: Callable[[Options], None], choose_sheet: Callable[[str | None], None]
    ) -> None:
        super().__init__()
        self._project = project
        self._options = Options()
        self.level_id: str | None = project.level.id

        def choose_level(level_id: str | None) -> None:
            self.level_id = level_id
            choose(self._options)

        def change(**changes: Any) -> None:
            choose(replace(self._options, **changes))

        self._sheet = _Titled("&Sheet", choose_sheet, "One sheet is imported at a time.")
        self._kind = _Titled(
            "Read &as", lambda kind: change(kind=kind, mapping=(), table=None), "What the table holds."
        )
        self._table = _Titled("Into &table", lambda table: change(table=table), "The spawn table to fill.")
        self._level = _Titled("Into &level", choose_level, LEVEL_TIP)
        self._repeats = _Titled(
            "&Repeated ids", lambda repeats: change(repeats=repeats), "What to do when several rows have one id."
        )
        self._encoding = _Titled(
            "&Encoding",
            lambda name: change(encoding=name, mapping=()),
            "Choose another encoding if the names look wrong.",
        )
        self._per_second = _Unit(
            "Units per sec&ond", lambda units: change(per_second=units), "1000 for milliseconds, or 60 for frames."
        )
        self._per_tile = _Unit(
            "&Units per tile", lambda units: change(per_tile=units), "A tile's size, if distances are in pixels."
        )
        choices = (self._sheet, self._kind, self._level, self._table, self._repeats, self._encoding)
        layout = row(*choices, self._per_second, self._per_tile, None)
        layout.setSpacing(14)
        self.setLayout(layout)

    def show_preview(self, preview: Preview, file_stem: str, *, has_encoding: bool) -> None:
        options = preview.options
        self._options = options
        self._offer_sheets(preview)
        kinds: list[tuple[str, str | None]] = [(kind.title.capitalize(), name) for name, kind in KINDS.items()]
        is_in_doubt = preview.kind is None and preview.sheet is not None and preview.open_question is not None
        kinds[:0] = [("(choose one)", None)] * is_in_doubt
        self._kind.offer(kinds, preview.kind, applies=preview.kind is not None or is_in_doubt)
        has_a_level = preview.kind == "nights" and bool(self._project.game.levels) and not preview.names_levels
        self._level.offer(level_options(self._project), self.level_id, applies=has_a_level)
        self._offer_tables(preview, file_stem)
        self._repeats.offer(_REPEATS, options.repeats, applies=preview.kind in _HAS_IDS or bool(options.repeats))
        self._per_second.offer(options.per_second, applies=preview.kind in ("nights", "towers"))
        self._per_tile.offer(options.per_tile, applies=preview.kind in ("nights", "towers") or bool(options.per_tile))
        unchosen = "Unicode" if preview.book or options.encoding else "(choose one)"
        encodings = [(unchosen, None), *((title, name) for name, title in ENCODINGS.items())]
        self._encoding.offer(encodings, options.encoding, applies=has_encoding)

    def _offer_sheets(self, preview: Preview) -> None:
        sheets: list[tuple[str, str | None]] = []
        if preview.book:
            sheets += [(sheet.name + " (hidden)" * sheet.is_hidden, sheet.name) for sheet in preview.book.sheets]
            if len(preview.book.tables) > 1:
                is_whole = reads_whole(preview.book, Options())
                sheets.insert(0, ("All: the whole project" if is_whole else "(choose one)", None))
        name = (preview.sheet.name or None) if preview.sheet else None
        if preview.sheet and not preview.sheet.rows:  # a part of a JSON file that holds several lists
            sheets = [("The whole file", None), *([(name, name)] if name else []), *sheets[1:]]
        self._sheet.offer(sheets, name, applies=len(sheets) > 1)

    def _offer_tables(self, preview: Preview, file_stem: str) -> None:
        tables = table_options(self._project)
        if preview.kind == "entries":
            tables[0] = ("The one that each row names", None)
        known = {table_id for _, table_id in tables}
        sheet_name = preview.sheet.name if preview.sheet else ""
        suggested = dict.fromkeys((preview.options.table, slug(file_stem), slug(sheet_name)))
        tables += [(f"New table: {each}", each) for each in suggested if each and each not in known]
        self._table.offer(tables, preview.options.table, applies=preview.kind in _FILLS_A_TABLE)
