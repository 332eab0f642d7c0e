"""A table with one row for each archetype."""

from dataclasses import replace

from spawnwright.model.project import Project
from spawnwright.model.text import counted, stat_text
from spawnwright.storage.sheets.column_questions import column_questions
from spawnwright.storage.sheets.columns import known_field
from spawnwright.storage.sheets.guessing import chosen_fields
from spawnwright.storage.sheets.importing import plan_import
from spawnwright.storage.sheets.plan import ColumnUse, ImportPlan, Options
from spawnwright.storage.sheets.reading.layout import column_uses, sheet_of
from spawnwright.storage.sheets.reading.sheet import RawSheet, Sheet

_LONGEST_LETTERS = 2
_MOST_NAMED = 5


def likelihood(project: Project, raw: RawSheet) -> float:
    """Any table may be a roster, so it is what is left when no other kind is likelier."""
    return 0.5


def columns(project: Project, raw: RawSheet, options: Options) -> list[ColumnUse]:
    sheet = _sheet(raw, options)
    return column_uses(sheet, chosen_fields(project, sheet, options.mapping))


def plan(project: Project, raw: RawSheet, options: Options) -> ImportPlan:
    sheet = _sheet(raw, options)
    planned = plan_import(project, sheet, chosen_fields(project, sheet, options.mapping), options=options)
    remarks = [*planned.remarks, *_defaults(planned)]
    if not any(sheet.headers):
        remarks.insert(0, f"There is no header, so row {sheet.rows[0].number} was read as data.")
    if options.table is not None:
        remarks.append(f"A roster's floors and weights are the main table's, so '{options.table}' is left as it is.")
    return replace(planned, remarks=remarks, questions=column_questions(sheet, planned.columns, options))


def _sheet(raw: RawSheet, options: Options) -> Sheet:
    # A header that the designer maps shows which row the header is.
    mapped = {name.casefold() for name, _ in options.mapping if len(name) > _LONGEST_LETTERS or not name.isascii()}
    return sheet_of(raw, lambda header: known_field(header) or (header if header.casefold() in mapped else None))


def _defaults(planned: ImportPlan) -> list[str]:
    added = set(planned.added)
    remarks = []
    for stat in ("hp", "speed"):
        ids = [each.id for each in planned.project.archetypes if each.id in added and stat not in each.stats]
        if ids:
            default = planned.project.default_stats.get(stat)
            value = "" if default is None else f" ({stat_text(default)})"
            who = ", ".join(ids) if len(ids) <= _MOST_NAMED else counted(len(ids), "archetype")
            remarks.append(f"The table gives no {stat} for {who}, so it is left to the default{value}.")
    return remarks
