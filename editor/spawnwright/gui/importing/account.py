"""An import's outcome in words: what it changes, and what it leaves out."""

from spawnwright.engine.parts_used import sides_of
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.tiers import span_text, spans_of
from spawnwright.gui import theme
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.importing.columns import field_title
from spawnwright.model.project import Project
from spawnwright.model.text import counted, number_text, stat_text
from spawnwright.storage.sheets.cells.sheet import RawSheet, cell_text
from spawnwright.storage.sheets.plan import ImportPlan

_QUOTED_LETTERS = 70


def summary_of(plan: ImportPlan) -> str:
    if plan.summary:
        return f"{plan.summary}."
    changed = len({change.id for change in plan.changes})
    adds = f"Adds {counted(len(plan.added), 'archetype')}"
    return f"{adds} and changes {changed:,}." if changed else f"{adds}."


def _digest(project: Project, archetype_id: str, *, has_floors: bool) -> str:
    """Enough of a new archetype to see whether the columns went to the right fields."""
    archetype = roster_of(project).require(archetype_id)
    stats = ", ".join(f"{name} {stat_text(stat)}" for name, stat in archetype.stats.items())
    ranges = []
    for span in spans_of(project, archetype):
        _, _, weight, shape = span
        if weight:
            shaped = "" if shape == "flat" else f", {shape}"
            ranges.append(f"floors {span_text(span)} at weight {number_text(weight)}{shaped}")
    cap = "" if archetype.max_per_run is None else f"at most {archetype.max_per_run:,} per run"
    floors = (ranges or ["off the main table"]) if has_floors else []
    parts = (archetype.name, stats, *floors, cap, archetype.role, ", ".join(archetype.tags))
    return "; ".join(filter(None, parts))


def change_rows(plan: ImportPlan) -> list[list[Cell | str]]:
    plus = theme.icon("plus", theme.GREEN)
    rows: list[list[Cell | str]] = [
        [change.id, field_title(plan.kind, change.field), change.before, change.after] for change in plan.changes
    ]
    has_floors = sides_of(plan.project).may_have_floors
    for added in plan.added:
        rows.append([Cell(added, plus), "Archetype", "", _digest(plan.project, added, has_floors=has_floors)])
    return rows


def note_lines(plan: ImportPlan, sheet: RawSheet | None) -> list[str]:
    """The columns that are read, and the questions, have their own places in the dialog."""
    lines = list(plan.remarks)
    if plan.ignored:
        lines.append(f"Ignored {', '.join(plan.ignored)}.")
    rows = dict(sheet.rows) if sheet and plan.skipped else {}
    for skipped in sorted(plan.skipped, key=lambda each: each.number):
        cells = " · ".join(filter(None, map(cell_text, rows.get(skipped.number, ()))))
        quoted = " ".join(cells.split())
        if len(quoted) > _QUOTED_LETTERS:
            quoted = quoted[:_QUOTED_LETTERS] + "…"
        lines.append(f"{skipped.note.removesuffix('.')}: {quoted}" if quoted else skipped.note)
    return lines
