"""As much as can be said of an import with the present options, even one that cannot go ahead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from spawnwright.model.errors import SpawnwrightError
from spawnwright.model.project import Project
from spawnwright.storage.sheets.cells.sheet import Book, RawSheet
from spawnwright.storage.sheets.importing import KINDS, chosen_kind, chosen_sheet, plan_table, reads_whole
from spawnwright.storage.sheets.plan import Answer, ColumnUse, ImportPlan, OpenQuestionError, Options, Question
from spawnwright.storage.sheets.reading.decoding import ENCODINGS, NotUnicodeError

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

    def name_of(self, column: ColumnUse) -> str:
        """Its header where that tells it apart, so that a choice follows a column that is moved."""
        namesakes = sum(other.header == column.header for other in self.columns)
        return column.header if column.header and namesakes == 1 else column.letter

    def with_fields(self, column: ColumnUse, fields: Sequence[str]) -> Options:
        """The options, with one column feeding these fields."""
        name = self.name_of(column)
        others = [(other, target) for other, target in self.lasting_options.mapping if other != name]
        return replace(self.options, mapping=(*others, *((name, target) for target in fields or [""])))

    @property
    def lasting_options(self) -> Options:
        """The options, with each column under its `name_of`."""
        names = {column.letter: self.name_of(column) for column in self.columns}
        names |= {column.header: column.header for column in self.columns}
        mapping = tuple((names.get(name, name), target) for name, target in self.options.mapping)
        return replace(self.options, mapping=mapping)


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
    return Question(f"In this file, {error.cause}. Which of these reads right?", tuple(answers))


def _find_columns(project: Project, book: Book, preview: Preview) -> None:
    if reads_whole(book, preview.options):
        preview.sheet = chosen_sheet(book, preview.options) if preview.options.sheet else None
        return
    preview.sheet = chosen_sheet(book, preview.options)
    preview.kind = chosen_kind(project, preview.sheet, preview.options)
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
    try:
        _find_columns(project, read(options.encoding), bare)
    except SpawnwrightError:
        return Options()
    names = set(map(bare.name_of, bare.columns))
    return replace(options, mapping=tuple((name, target) for name, target in options.mapping if name in names))
