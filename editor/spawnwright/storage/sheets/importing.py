"""The kinds of table that can be imported, and which of them a sheet is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.storage.sheets.cells.headers import FIELDS
from spawnwright.storage.sheets.cells.sheet import Book, RawSheet
from spawnwright.storage.sheets.kinds import lists, nights, roster, wave_columns, weights
from spawnwright.storage.sheets.kinds.lists import PACKS, TABLES, TOWERS
from spawnwright.storage.sheets.plan import Answer, ColumnUse, ImportPlan, OpenQuestionError, Options, Question
from spawnwright.storage.sheets.workbook import whole as workbook


@dataclass(frozen=True)
class TableKind:
    title: str
    """As it ends the sentence "Read the table as …"."""
    likelihood: Callable[[Project, RawSheet], float]
    """From 0 to 1. A roster gives at most 0.5, so a kind that knows its own headers outbids it."""
    columns: Callable[[Project, RawSheet, Options], list[ColumnUse]]
    """What each column would fill, even where a cell stops the import."""
    plan: Callable[[Project, RawSheet, Options], ImportPlan]
    fields: Mapping[str, str]
    """The key and title of each field that a column can fill."""


KINDS: dict[str, TableKind] = {
    "roster": TableKind("a roster", roster.likelihood, roster.columns, roster.plan, FIELDS),
    "nights": TableKind("nights", wave_columns.likelihood, wave_columns.columns, nights.plan, wave_columns.FIELDS),
    "weights": TableKind("weights by floor", weights.likelihood, weights.columns, weights.plan, weights.FIELDS),
    "packs": TableKind("packs", lists.packs_likelihood, PACKS.columns, PACKS.plan, PACKS.fields),
    "towers": TableKind("towers", lists.towers_likelihood, TOWERS.columns, TOWERS.plan, TOWERS.fields),
    "entries": TableKind("table entries", lists.entries_likelihood, TABLES.columns, TABLES.plan, TABLES.fields),
}


def chosen_sheet(book: Book, options: Options) -> RawSheet:
    """Raises `OpenQuestionError` if there are several and the options name none of them."""
    if options.sheet is None and len(book.tables) == 1:
        return book.tables[0]
    wanted = options.sheet or ""
    named = [sheet for sheet in book.sheets if sheet.name and sheet.name.casefold() == wanted.casefold()]
    if named:
        return next((sheet for sheet in named if sheet.name == wanted), named[0])
    if not any(sheet.name for sheet in book.sheets):
        raise MalformedError(f"There is no sheet '{wanted}': the file is a single table.")
    answers = tuple(Answer(sheet.name, replace(options, sheet=sheet.name)) for sheet in book.tables)
    listed = ", ".join(f"'{sheet.name}'" for sheet in book.tables)
    cause = f"There is no sheet '{wanted}'. These" if wanted else "Several sheets"
    raise OpenQuestionError(Question(f"{cause} hold data: {listed}.", answers), "Choose one with --sheet.")


def chosen_kind(project: Project, sheet: RawSheet, options: Options) -> str:
    if options.kind is None:
        guess = max(KINDS, key=lambda name: KINDS[name].likelihood(project, sheet))
        return "entries" if guess == "roster" and options.table else guess
    if options.kind not in KINDS:
        raise MalformedError(f"There is no kind of table '{options.kind}'. The kinds are {', '.join(KINDS)}.")
    return options.kind


def reads_whole(book: Book, options: Options) -> bool:
    """Whether it is a project's own workbook, whose sheets need no guessing."""
    return options.kind is None and workbook.is_whole_project(book) and bool(workbook.parts_asked_for(book, options))


def plan_table(project: Project, book: Book, options: Options) -> ImportPlan:
    """What importing a file would do. Raises `MalformedError`, naming the row and column."""
    if reads_whole(book, options):
        return workbook.plan_whole(project, book, options)
    sheet = chosen_sheet(book, options)
    kind = chosen_kind(project, sheet, options)
    plan = KINDS[kind].plan(project, sheet, options)
    remarks = [f"Read the table as {KINDS[kind].title}.", *book.notes, *sheet.hidden_notes]
    for other in book.sheets:
        if other is not sheet:
            cause = "is hidden and " if other.is_hidden else "" if other.is_table else "holds no table and "
            remarks.append(f"The sheet '{other.name}' {cause}was left out.")
    return replace(plan, kind=kind, remarks=[*remarks, *plan.remarks])


def fills_one_level(plan: ImportPlan, book: Book) -> bool:
    """Whether it matters in which level the plan was made."""
    return plan.kind == "nights" or (plan.kind == "project" and not workbook.holds_all_levels(book))
