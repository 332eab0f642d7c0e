"""The import dialog: correct the guesses on the left, and see on the right what would change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from spawnwright.gui.document import Document
from spawnwright.gui.forms.level_choice import in_chosen_level
from spawnwright.gui.grids.grid import Grid
from spawnwright.gui.importing.account import change_rows, note_lines, summary_of
from spawnwright.gui.importing.cells import SourceCells
from spawnwright.gui.importing.choices import TableChoices
from spawnwright.gui.importing.columns import ColumnList
from spawnwright.gui.importing.questions import Questions
from spawnwright.gui.widgets.controls import button, describe, heading, label, menu_text
from spawnwright.gui.widgets.dialogs import framed
from spawnwright.gui.widgets.layouts import boxed, column, keep_tab_order, row, split
from spawnwright.model.errors import MalformedError
from spawnwright.model.text import counted
from spawnwright.storage.sheets.importing import sheets_beside
from spawnwright.storage.sheets.plan import ColumnUse, ImportPlan, Options
from spawnwright.storage.sheets.preview import Preview, ReadBook, preview_of, still_fitting

_SIZE = QSize(1240, 680)
_FAULT_LETTERS = 600
_NAME_LETTERS = 30


@dataclass(frozen=True)
class ImportSource:
    """A file or the clipboard."""

    title: str
    read: ReadBook
    stem: str = ""
    has_encoding: bool = False
    earlier: Sequence[Options] = ()
    """The choices of earlier imports, one for each sheet."""
    kind: str | None = None
    """Where the place of pasting tells it."""
    sheet: str | None = None
    """The one to begin with."""


def _columns_text(preview: Preview) -> str:
    uses = [use for use in preview.columns if use.fields or use.node is None or use.node.is_plain]
    total = counted(len(uses), "key" if any(use.node for use in preview.columns) else "column")
    read = sum(bool(use.fields) for use in uses)
    return f"{total}: {read:,} read, {len(uses) - read:,} ignored" if preview.kind else total


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, source: ImportSource) -> None:
        super().__init__(parent)
        self._project = document.project
        self._source = source
        self.preview = Preview(Options())
        self.next_sheet: str | None = None
        """The sheet that the designer has chosen to import after this one."""
        self._waiting: str | None = None

        self._choices = TableChoices(self._project, self._show, self._open_sheet)
        self.cells = SourceCells(document)
        self._columns_title = heading()
        self._columns = ColumnList(self._refield)
        self._recalled = label("Your choices from the last import are filled in.")
        self._guess = button("&Guess again", self._guess_again, "Forget all choices except the sheet and the encoding.")
        self.summary = heading(wrap=True)
        self._questions = Questions(self._answer)
        self.changes = Grid(document, "What the import changes", ("What", "Field", "Before", "After"), wide=3)
        self.changes.setTabKeyNavigation(False)
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        describe(self.notes, "Notes")

        notes = boxed(column(heading("Notes: defaults, and what is left out"), self.notes))
        account = split("import account", (self.changes, 330), (notes, 170), down=True)
        footer = row(self._guess, self._recalled, None)
        self._mapping = boxed(column(self._columns_title, self._columns, grow=self._columns))
        file = split("import source", (self.cells, 190), (self._mapping, 320), down=True, grow=(1,))
        self._left = boxed(column(file, footer, grow=file))
        right = boxed(column(self.summary, self._questions, account, grow=account))
        parts = split("import", (self._left, 520), (right, 690), grow=(1,))
        parts.setHandleWidth(12)
        buttons = framed(self, source.title, self._choices, parts, accept="Import", grow=parts)
        parts.setContentsMargins(0, 8, 0, 0)
        self._accept = buttons.button(buttons.StandardButton.Ok)
        self._go_on = button("Import and go on", self._accept_and_go_on, "Import this sheet, and open the next one.")
        buttons.addButton(self._go_on, buttons.ButtonRole.ActionRole)
        self.resize(_SIZE.boundedTo(self.screen().availableSize()))
        self._open_sheet(source.sheet or (source.earlier[0].sheet if source.earlier else None))
        self._focus_on_what_is_next()

    @property
    def plan(self) -> ImportPlan | None:
        return self.preview.plan

    def _open_sheet(self, name: str | None) -> None:
        earlier = next((options for options in self._source.earlier if options.sheet == name), None)
        options = Options(kind=self._source.kind, sheet=name, encoding=self.preview.options.encoding)
        if earlier:
            options = still_fitting(self._project, self._source.read, earlier)
        self._show(options)
        self._recalled.setVisible(self._guess.isEnabled())

    def _guess_again(self) -> None:
        self._show(self._unchosen())
        self._focus_on_what_is_next()

    def _unchosen(self) -> Options:
        return Options(kind=self._source.kind, sheet=self.preview.options.sheet, encoding=self.preview.options.encoding)

    def _refield(self, use: ColumnUse, fields: Sequence[str]) -> None:
        self._show(self.preview.with_fields(use, fields))

    def _answer(self, options: Options) -> None:
        if options.sheet == self.preview.options.sheet:
            self._show(options)
        else:
            self._open_sheet(options.sheet)
        if not self._questions.focus_first_answer():
            self._focus_on_what_is_next()

    def _focus_on_what_is_next(self) -> None:
        if self._accept.isEnabled():
            self._accept.setFocus()
        else:
            self._questions.focus_first_answer()

    def _show(self, options: Options) -> None:
        preview = preview_of(self._project, self._source.read, options)
        if preview.kind == "nights" and self._choices.level_id != self._project.level.id and not preview.names_levels:
            preview = self._in_another_level(preview)
        if preview.fault and not preview.columns and options.mapping:
            # A choice that is refused outright must not take away the columns, where it is put right.
            preview = replace(preview, columns=self.preview.columns)
        self.preview = preview
        self._choices.show_preview(preview, self._source.stem, has_encoding=self._source.has_encoding)
        self._columns.show_columns(preview.kind, preview.columns)
        self._columns_title.setText(_columns_text(preview))
        self.cells.show_preview(preview)
        self._mapping.setVisible(bool(preview.columns))
        self._left.setVisible(bool(preview.columns or options.mapping or preview.sheet))
        self._recalled.hide()
        self._guess.setEnabled(options != self._unchosen())
        if preview.plan:
            self._show_plan(preview.plan)
        else:
            self._show_obstacle()
        self._accept.setEnabled(preview.plan is not None and preview.plan.project != self._project)
        self._offer_next_sheet()
        keep_tab_order(self)

    def _offer_next_sheet(self) -> None:
        """The first that has not been imported yet."""
        book = self.preview.book
        sheet = self.preview.sheet
        others = sheets_beside(self._project, book, sheet) if book and sheet and self.preview.kind else []
        imported = {options.sheet for options in self._source.earlier}
        self._waiting = next((name for name in others if name not in imported), None)
        self._go_on.setVisible(self._waiting is not None)
        self._go_on.setEnabled(self._accept.isEnabled())
        if self._waiting:
            self._go_on.setText(menu_text(f"Import, and go on to '{self._waiting[:_NAME_LETTERS]}'"))

    def _accept_and_go_on(self) -> None:
        self.next_sheet = self._waiting
        self.accept()

    def _in_another_level(self, preview: Preview) -> Preview:
        try:
            project = in_chosen_level(self._project, self._choices.level_id, self._source.stem)
        except MalformedError as error:  # past the limit of levels
            return replace(preview, plan=None, open_question=None, fault=str(error))
        return preview_of(project, self._source.read, preview.options)

    def _show_plan(self, plan: ImportPlan) -> None:
        self.summary.setText(summary_of(plan))
        self._questions.ask(plan.questions)
        self.changes.empty = "The project already holds all of this." if plan.project == self._project else ""
        self.changes.fill(change_rows(plan))
        self.notes.setPlainText("\n".join(f"• {line}" for line in note_lines(plan, self.preview.sheet)))

    def _show_obstacle(self) -> None:
        question = self.preview.open_question
        self.summary.setText("Answer the question to go on." if question else self.preview.fault[:_FAULT_LETTERS])
        self._questions.ask([question] if question else [])
        self.changes.empty = "Nothing can be imported until the question or problem above is settled."
        self.changes.fill([])
        self.notes.clear()
