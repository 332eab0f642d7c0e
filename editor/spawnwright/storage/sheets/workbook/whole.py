"""A workbook with a sheet for each part of the game. Only a game that uses levels or modes gets their sheets."""

from dataclasses import replace

from spawnwright.model.errors import MalformedError
from spawnwright.model.game_parts import has_one_plain_level
from spawnwright.model.project import Project
from spawnwright.model.text import counted
from spawnwright.storage.sheets.cells.escaping import Verbatim
from spawnwright.storage.sheets.cells.fields import is_blank
from spawnwright.storage.sheets.cells.sheet import Book, RawSheet, cell_text
from spawnwright.storage.sheets.kinds import roster
from spawnwright.storage.sheets.plan import ImportPlan, OpenQuestionError, Options
from spawnwright.storage.sheets.reading.comment_rows import why_left_out
from spawnwright.storage.sheets.reading.layout import HEADER_WITHIN
from spawnwright.storage.sheets.rows.grid import header_key
from spawnwright.storage.sheets.workbook.level_parts import (
    BY_LEVEL,
    LEVEL,
    LEVELS_SHEET,
    MODES_SHEET,
    PARTS_OF_ALL_LEVELS,
    PARTS_OF_ONE_LEVEL,
    SETTINGS_OF_A_LEVEL,
)
from spawnwright.storage.sheets.workbook.migration import migrated_sheets
from spawnwright.storage.sheets.workbook.parts import PARTS, SETTINGS_SHEET, Part

ROSTER_SHEET = "Archetypes"


def _is_rare(header: str) -> bool:
    return "." in header or header.endswith("other_keys")


def part_sheets(project: Project) -> dict[str, list[list[str | float]]]:
    """The header and rows of each sheet that follows the roster's. Rare columns are there only where they are used."""
    sheets: dict[str, list[list[str | float]]] = {}
    game = project.game
    for title, part in (PARTS_OF_ONE_LEVEL if has_one_plain_level(game) else PARTS_OF_ALL_LEVELS).items():
        if title == MODES_SHEET and not game.modes:
            continue
        rows = part.rows(project)
        used = {header for row in rows for header, cell in row.items() if not is_blank(cell)}
        unused = {"mode"} if not game.modes else set()
        headers = [header for header in part.headers if header in used or not (_is_rare(header) or header in unused)]
        lines = [[row.get(header, "") for header in headers] for row in rows]
        for line in lines:
            if why_left_out(line):
                first = next(column for column, cell in enumerate(line) if not is_blank(cell))
                line[first] = Verbatim(line[first])
        sheets[title] = [[*headers], *lines]
    return sheets


def is_whole_project(book: Book) -> bool:
    sheets = {sheet.name: sheet for sheet in book.sheets}
    if ROSTER_SHEET not in sheets or SETTINGS_SHEET not in sheets:
        return False
    return any(cells[:4] == PARTS[SETTINGS_SHEET].headers for _, cells in sheets[SETTINGS_SHEET].rows)


def _has_headers(sheet: RawSheet, *headers: str) -> bool:
    rows = sheet.rows[:HEADER_WITHIN]
    return any({header_key(cell_text(cell)) for cell in cells}.issuperset(headers) for _, cells in rows)


def holds_all_levels(book: Book) -> bool:
    """Whether a whole workbook names its levels. If not, it is of one level, whose map is among the settings."""
    sheets = {sheet.name: sheet for sheet in book.sheets}
    settings = (cell_text(cell) for _, cells in sheets[SETTINGS_SHEET].rows for cell in cells[:1])
    if any(name.startswith(SETTINGS_OF_A_LEVEL) for name in settings):
        return False
    return LEVELS_SHEET in sheets or all(_has_headers(sheets[title], LEVEL) for title in BY_LEVEL if title in sheets)


def _parts_in(book: Book) -> dict[str, Part]:
    """In the order of reading. A studio may have added a sheet of its own called Modes."""
    present = {sheet.name for sheet in book.sheets if sheet.name != MODES_SHEET or _has_headers(sheet, "mode", "stats")}
    parts = PARTS_OF_ALL_LEVELS if holds_all_levels(book) else PARTS_OF_ONE_LEVEL
    return {title: part for title, part in parts.items() if title in present}


def _as_written(sheet: RawSheet, part: Part | None) -> RawSheet:
    """Under the header that was written, no row is a second header, whatever words it holds."""
    intact = part and sheet.rows and sheet.rows[0].cells[:1] == part.headers[:1]
    return replace(sheet, has_header=True) if intact else sheet


def parts_asked_for(book: Book, options: Options) -> list[str]:
    """The roster's sheet by itself is an ordinary roster."""
    if options.sheet is None:
        return [ROSTER_SHEET, *_parts_in(book)]
    return [title for title in _parts_in(book) if title.casefold() == options.sheet.casefold()]


def plan_whole(project: Project, book: Book, options: Options) -> ImportPlan:
    """Each sheet replaces its part. The roster's adds and updates, as any roster does, and takes the options."""
    parts = _parts_in(book)
    sheets = migrated_sheets({sheet.name: _as_written(sheet, parts.get(sheet.name)) for sheet in book.sheets})
    plans = {ROSTER_SHEET: roster.plan} | {title: part.plan for title, part in parts.items()}
    read = parts_asked_for(book, options)
    remarks = [f"Read these sheets as parts of a project: {', '.join(read)}.", *book.notes]
    remarks += [
        f"The sheet '{name}' is not part of a project and was left out." for name in sheets if name not in plans
    ]
    whole = ImportPlan(project, [], [], remarks, kind="project")
    for_parts = replace(options, mapping=(), table=None)
    for title in read:
        try:
            plan = plans[title](whole.project, sheets[title], options if title == ROSTER_SHEET else for_parts)
        except OpenQuestionError as error:
            question = replace(error.question, text=f"Sheet '{title}': {error.question.text}")
            raise OpenQuestionError(question, error.advice) from None
        except MalformedError as error:
            raise MalformedError(f"Sheet '{title}': {error}") from None
        unread = replace(plan, columns=[use for use in plan.columns if use.fields != (use.header,)], questions=[])
        remarks += [f"Sheet '{title}': {note}" for note in (*sheets[title].hidden_notes, *unread.notes)]
        whole = replace(
            whole, project=plan.project, added=whole.added + plan.added, changes=whole.changes + plan.changes
        )
    summary = f"Adds {counted(len(whole.added), 'archetype')} and changes {counted(len(whole.changes), 'value')}"
    return replace(whole, summary=summary)
