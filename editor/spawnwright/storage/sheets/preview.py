"""As much as can be said of an import with the present options, even one that cannot go ahead."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from spawnwright.model.errors import SpawnwrightError
from spawnwright.model.project import Project
from spawnwright.storage.sheets.cells.headers import header_key
from spawnwright.storage.sheets.cells.sheet import Book, RawSheet
from spawnwright.storage.sheets.importing import KINDS, chosen_kind, chosen_sheet, plan_table, reads_whole
from spawnwright.storage.sheets.plan import (
    NO_COLUMN,
    Answer,
    ColumnUse,
    ImportPlan,
    OpenQuestionError,
    Options,
    Question,
)
from spawnwright.storage.sheets.reading.decoding import ENCODINGS, NotUnicodeError
from spawnwright.storage.sheets.rows.tree_grid import bare_uses

ReadBook = Callable[[str | None], Book]
"""Reads the table in an encoding, or as Unicode."""


@dataclass
class Preview:
    """Each part is there if the parts before it could be made."""

    options: Options
    book: Book | None = None
    sheet: RawSheet | None = None
    kind: str | None = None
    columns: list[ColumnUse] = field(default_factory=list)
    plan: ImportPlan | None = None
    fault: str = ""
    open_question: Question | None = None

    @property
    def names_levels(self) -> bool:
        return self.kind == "nights" and any("level" in use.fields for use in self.columns)

    def name_of(self, column: ColumnUse) -> str:
        """Its header where that tells it apart, so that a choice follows a column that is moved."""
        namesakes = sum(other.header == column.header for other in self.columns)
        return column.header if column.header and namesakes == 1 else column.letter

    def with_fields(self, column: ColumnUse, fields: Sequence[str]) -> Options:
        """The options, with one column feeding these fields."""
        name = self.name_of(column)
        others = [
            (other, target)
            for other, target in self.lasting_options.mapping
            if other != name and not (other == NO_COLUMN and target in fields)
        ]
        return replace(self.options, mapping=(*others, *((name, target) for target in fields or [""])))

    @property
    def lasting_options(self) -> Options:
        """The options, with each column under its `name_of`."""
        mapping = tuple((self._lasting_name(name), target) for name, target in self.options.mapping)
        return replace(self.options, mapping=mapping)

    def _lasting_name(self, name: str) -> str:
        tests: list[Callable[[ColumnUse], object]] = [
            lambda use: use.header == name,
            lambda use: use.node and use.header.casefold().endswith(f".{name.casefold()}"),
            lambda use: header_key(name) and header_key(use.header) == header_key(name),
            lambda use: use.letter == name.upper(),
        ]
        found = next((use for test in tests for use in self.columns if test(use)), None)
        return name if found is None or name in (found.header, NO_COLUMN) else self.name_of(found)

    @property
    def choices(self) -> dict[str, Any]:
        """To be saved. With any choice goes the kind, which alone gives its fields a meaning."""
        options = self.lasting_options
        return vars(options if options == Options() else replace(options, kind=self.kind))


def preview_of(project: Project, read: ReadBook, options: Options) -> Preview:
    preview = Preview(options)
    try:
        preview.book = read(options.encoding)
        _find_columns(project, preview.book, preview)
        preview.plan = plan_table(project, preview.book, options)
        if preview.columns:
            # A guessed column gives way to one that was chosen for the same field.
            preview.columns = [
                use if planned.fields else planned
                for use, planned in zip(preview.columns, preview.plan.columns, strict=True)
            ]
    except OpenQuestionError as error:
        preview.open_question = error.question
    except SpawnwrightError as error:
        if isinstance(error.__cause__, NotUnicodeError) and error.__cause__.samples:
            preview.open_question = _encoding_question(error.__cause__, options)
        else:
            preview.fault = str(error)
    return preview


def _encoding_question(error: NotUnicodeError, options: Options) -> Question:
    answers = (
        Answer(f"{ENCODINGS[name]}: {sample}", replace(options, encoding=name))
        for name, sample in error.samples.items()
    )
    return Question(f"In this file, {error.cause}. Which of these looks right?", tuple(answers))


def _find_columns(project: Project, book: Book, preview: Preview) -> None:
    if reads_whole(book, preview.options):
        preview.sheet = chosen_sheet(project, book, preview.options) if preview.options.sheet else None
        return
    preview.sheet = chosen_sheet(project, book, preview.options)
    if preview.sheet.outline:  # shown while its kind is in doubt
        preview.columns = bare_uses(preview.sheet.outline())
    preview.kind = chosen_kind(project, book, preview.sheet, preview.options)
    preview.columns = KINDS[preview.kind].columns(project, preview.sheet, preview.options)


def _is_unicode(read: ReadBook) -> bool:
    try:
        read(None)
    except SpawnwrightError:
        return False
    return True


def still_fitting(project: Project, read: ReadBook, options: Options) -> Options:
    """Earlier choices, without those for a sheet, a column or a code page that the file has lost since."""
    if options.encoding and not options.encoding.startswith("utf") and _is_unicode(read):
        options = replace(options, encoding=None)
    bare = Preview(replace(options, mapping=()))
    with suppress(SpawnwrightError):
        bare.book = read(options.encoding)
        _find_columns(project, bare.book, bare)
    if bare.book is None or (options.sheet and bare.sheet is None):
        return Options()
    names = {NO_COLUMN, *map(bare.name_of, bare.columns)}
    if bare.sheet and bare.sheet.outline and any(use.node for use in bare.columns):
        names |= {node.path for node in bare.sheet.outline().walk()}
    return replace(options, mapping=tuple((name, target) for name, target in options.mapping if name in names))


def recalled_for(project: Project, read: ReadBook, given: Options, saved: Sequence[Options]) -> Options:
    """The saved choices, for a command that makes none but the sheet."""
    fitting = [each for each in saved if given.sheet in (None, each.sheet)]
    if given != Options(sheet=given.sheet) or len(fitting) != 1:
        return given
    options = still_fitting(project, read, fitting[0])
    return replace(options, sheet=given.sheet or options.sheet)
