"""A table with one row for each archetype."""

from spawnwright.model.project import Project
from spawnwright.storage.tables.columns import chosen_mapping
from spawnwright.storage.tables.importing import plan_import
from spawnwright.storage.tables.layout import column_uses, sheet_of
from spawnwright.storage.tables.plan import ColumnUse, ImportPlan, Options
from spawnwright.storage.tables.sheet import RawSheet


def likelihood(project: Project, raw: RawSheet) -> float:
    """Any table may be a roster, so it is what is left when no other kind is likelier."""
    return 0.5


def columns(project: Project, raw: RawSheet, options: Options) -> list[ColumnUse]:
    sheet = sheet_of(raw)
    return column_uses(sheet, chosen_mapping(sheet, options.mapping))


def plan(project: Project, raw: RawSheet, options: Options) -> ImportPlan:
    sheet = sheet_of(raw)
    return plan_import(project, sheet, chosen_mapping(sheet, options.mapping), merge_ranges=options.repeats == "merge")
