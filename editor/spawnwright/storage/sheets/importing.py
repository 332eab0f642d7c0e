"""The kinds of table that can be imported, and which of them a sheet is."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.storage.sheets.cells.headers import (
    CREATURE_NOUNS,
    FIELDS,
    TOWER_NOUNS,
    WAVE_NOUNS,
    header_words,
    known_field,
    singular,
)
from spawnwright.storage.sheets.cells.sheet import Book, RawSheet
from spawnwright.storage.sheets.kinds import lists, nights, roster, tower_columns, wave_columns, wave_tree, weights
from spawnwright.storage.sheets.kinds.lists import PACKS, TABLES
from spawnwright.storage.sheets.kinds.towers import TOWERS
from spawnwright.storage.sheets.plan import (
    EVEN,
    SURE,
    Answer,
    ColumnUse,
    ImportPlan,
    OpenQuestionError,
    Options,
    Question,
    asking,
)
from spawnwright.storage.sheets.reading.json_lists import json_part
from spawnwright.storage.sheets.reading.layout import top_of
from spawnwright.storage.sheets.reading.outline import outline_of, part_of
from spawnwright.storage.sheets.workbook import whole as workbook


@dataclass(frozen=True)
class TableKind:
    title: str
    """As it ends the sentence "Read the table as …"."""
    likelihood: Callable[[Project, RawSheet], float]
    """From 0 to 1. A roster gives at most `EVEN`, so a kind that knows its own headers outbids it."""
    columns: Callable[[Project, RawSheet, Options], list[ColumnUse]]
    """What each column would fill, even where a cell stops the import."""
    plan: Callable[[Project, RawSheet, Options], ImportPlan]
    fields: Mapping[str, str]
    """The key and title of each field that a column can fill."""


KINDS: dict[str, TableKind] = {
    "roster": TableKind("a roster", roster.likelihood, roster.columns, roster.plan, FIELDS),
    "nights": TableKind("nights", nights.likelihood, nights.columns, nights.plan, wave_columns.FIELDS),
    "weights": TableKind("weights by floor", weights.likelihood, weights.columns, weights.plan, weights.FIELDS),
    "packs": TableKind("packs", lists.packs_likelihood, PACKS.columns, PACKS.plan, PACKS.fields),
    "towers": TableKind("towers", tower_columns.likelihood, TOWERS.columns, TOWERS.plan, TOWERS.fields),
    "entries": TableKind("table entries", lists.entries_likelihood, TABLES.columns, TABLES.plan, TABLES.fields),
}


_NESTED = ("nights", "towers")
"""The kinds that read a JSON file by its outline, and not as a list of records."""


def _sheets_of(project: Project, book: Book) -> list[RawSheet]:
    """In JSON, the lists that make up the waves or the towers are one sheet, beside which one of points is none."""
    if book.document is None or len(book.tables) == 1:
        return book.tables
    root = outline_of(book.document)
    tops = [node.lists[0] for node in (*wave_tree.wave_lists(root), *tower_columns.tower_lists(root))]
    parts = [json_part(book.document, "" if top is root else top.path) for top in dict.fromkeys(tops)]
    parts = [part for part in parts if any(KINDS[kind].likelihood(project, part) >= EVEN for kind in _NESTED)]
    if not parts:
        return book.tables
    inside = tuple(f"{part.name}.".lstrip(".") for part in parts)
    others = [sheet for sheet in book.tables if not f"{sheet.name}.".startswith(inside)]
    return parts + [sheet for sheet in others if any(kind.likelihood(project, sheet) for kind in KINDS.values())]


def sheets_beside(project: Project, book: Book, sheet: RawSheet) -> list[str]:
    """The names of the other sheets with data. In JSON, a list inside this one or around it is no other."""
    if not sheet.name:
        return []
    names = [other.name for other in _sheets_of(project, book) if other.name and other.name != sheet.name]
    if book.document is None:
        return names
    return [name for name in names if not name.startswith(f"{sheet.name}.") and not sheet.name.startswith(f"{name}.")]


def chosen_sheet(project: Project, book: Book, options: Options) -> RawSheet:
    """Raises `OpenQuestionError` if there are several and the options name none of them."""
    wanted = options.sheet or ""
    is_json = book.document is not None
    if is_json and options.kind in _NESTED and not wanted:
        return json_part(book.document, "")
    tables = _sheets_of(project, book) if options.kind is None and not wanted else book.tables
    if options.sheet is None and len(tables) == 1:
        return tables[0] if tables[0].rows or not is_json else json_part(book.document, "")
    named = [sheet for sheet in book.sheets if sheet.name and sheet.name.casefold() == wanted.casefold()]
    if named:
        return next((sheet for sheet in named if sheet.name == wanted), named[0])
    if wanted and options.kind in (None, *_NESTED) and part_of(book.document, wanted):
        return json_part(book.document, wanted)
    if not any(sheet.name for sheet in book.sheets):
        raise MalformedError(f"There is no sheet '{wanted}': the file is a single table.")
    answers = tuple(Answer(sheet.name, replace(options, sheet=sheet.name)) for sheet in tables)
    listed = ", ".join(f"'{sheet.name}'" for sheet in tables)
    cause = f"There is no sheet '{wanted}'. These" if wanted else "Several sheets"
    raise OpenQuestionError(Question(f"{cause} hold data: {listed}.", answers), "Choose one with --sheet.")


def _kind_called(name: str) -> str | None:
    """What the name of a file or a sheet says. That of a tower defence says nothing."""
    words = {singular(word) for word in header_words(re.sub(r"(?i)tower\W?_?defen[cs]e|\d+", " ", name))}
    nouns = {"nights": WAVE_NOUNS, "towers": TOWER_NOUNS, "roster": CREATURE_NOUNS | {"roster", "bestiary"}}
    return next((kind for kind, its in nouns.items() if words & its), None)


def _guessed_kind(project: Project, sheet: RawSheet, file_name: str, options: Options) -> str | None:
    odds = {name: kind.likelihood(project, sheet) for name, kind in KINDS.items()}
    best = max(odds, key=odds.__getitem__)
    called = _kind_called(sheet.name) or _kind_called(file_name)
    # A file of monsters may hold their weights or their packs, but hardly towers.
    is_at_odds = called not in (None, best) and (called != "roster" or best == "towers")
    if odds[best] > (SURE if is_at_odds else EVEN):
        return best
    if options.table:
        return "entries"
    if called and odds[best] <= EVEN and (odds[called] or called == "roster" or odds["roster"] < EVEN):
        return called
    if not called and odds["roster"] > max(each for name, each in odds.items() if name != "roster"):
        return "roster"
    # The fields that a designer has chosen may belong to one kind alone.
    chosen = {field for _, field in options.mapping if field}
    if chosen and all(map(known_field, chosen)) and not chosen <= {"name", "notes", "archetype"}:
        return "roster"
    fitting = [name for name in _NESTED if chosen and chosen <= KINDS[name].fields.keys()]
    return fitting[0] if len(fitting) == 1 else None


def chosen_kind(project: Project, book: Book, sheet: RawSheet, options: Options) -> str:
    """Raises `OpenQuestionError` where it is in doubt."""
    if options.kind is not None and options.kind not in KINDS:
        raise MalformedError(f"There is no kind of table '{options.kind}'. The kinds are {', '.join(KINDS)}.")
    if kind := options.kind or _guessed_kind(project, sheet, book.name, options):
        return kind
    likeliest = sorted(KINDS, key=lambda name: -KINDS[name].likelihood(project, sheet))
    answers = [Answer(f"Read as {KINDS[name].title}", replace(options, kind=name)) for name in likeliest]
    has_header = sheet.typed or any(top_of(sheet).headers)
    cause = "It is not clear what this file holds." if has_header else "There is no header row to say what this holds."
    raise asking(options, f"{cause} How should it be read?", answers)


def reads_whole(book: Book, options: Options) -> bool:
    """Whether it is a project's own workbook, whose sheets need no guessing."""
    return options.kind is None and workbook.is_whole_project(book) and bool(workbook.parts_asked_for(book, options))


def plan_table(project: Project, book: Book, options: Options) -> ImportPlan:
    """What importing a file would do. Raises `MalformedError`, naming the row and column."""
    if reads_whole(book, options):
        return workbook.plan_whole(project, book, options)
    sheet = chosen_sheet(project, book, options)
    kind = chosen_kind(project, book, sheet, options)
    plan = KINDS[kind].plan(project, sheet, options)
    remarks = [f"Read the table as {KINDS[kind].title}."]
    if sheet.outline and kind in _NESTED:  # its account of the keys says what else was left out
        remarks += [f"The sheet '{name}' was left out." for name in sheets_beside(project, book, sheet)]
        return replace(plan, kind=kind, remarks=[*remarks, *plan.remarks])
    remarks += [*book.notes, *sheet.hidden_notes]
    for other in book.sheets:
        if other is not sheet:
            cause = "is hidden and " if other.is_hidden else "" if other.is_table else "holds no table and "
            remarks.append(f"The sheet '{other.name}' {cause}was left out.")
    return replace(plan, kind=kind, remarks=[*remarks, *plan.remarks])


def fills_one_level(plan: ImportPlan, book: Book) -> bool:
    """Whether it matters in which level the plan was made."""
    if plan.kind == "project":
        return not workbook.holds_all_levels(book)
    return plan.kind == "nights" and not plan.names_levels
