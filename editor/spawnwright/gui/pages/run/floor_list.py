"""Every floor of the dungeon as a row, with each branch under the first floor from which it is entered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtGui import QIcon

from spawnwright.analysis.dungeon.danger import TableDanger
from spawnwright.analysis.dungeon.overview import DungeonSummary, FloorSummary, Guaranteed, TableSummary
from spawnwright.analysis.dungeon.run.figures import mean_text
from spawnwright.edits.dungeon import add_guarantee
from spawnwright.edits.roster.archetypes import add_unlisted_archetype
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.gui.forms.yields import (
    could_be_created,
    is_likely_slip,
    known_yield,
    look_of,
    parse_yield,
    yield_words,
)
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.model import limits
from spawnwright.model.dungeon.tables import Guarantee, Yield
from spawnwright.model.names import folded
from spawnwright.model.project import Project
from spawnwright.model.text import number_text

_HEADERS = ("Floor", "Entrance to", "Guaranteed", ">Monsters", "Commonest", ">Items", "Commonest")
_ENTRANCES, GUARANTEED, _MONSTER_NAMES, _ITEMS, _ITEM_NAMES = 1, 2, 4, 5, 6
_NEW_GUARANTEE = Spec(
    "Guarantees",
    "Type an archetype, 'pack wolves' or 'table food' to guarantee it on this floor. A new name makes a new monster.",
)
_MOST_NAMED = 12
_MOST_LETTERS = 18


class Row(NamedTuple):
    table: TableSummary
    floor: FloorSummary | None
    """None where the table has no floors to show."""

    @property
    def table_id(self) -> str | None:
        return self.table.table.id if self.table.table else None

    @property
    def key(self) -> tuple[str | None, int]:
        return self.table_id, self.floor.number if self.floor else 1


def _loot_of(floor: FloorSummary) -> dict[str, float]:
    """What lies there and what is dropped, the commonest first."""
    loot = {name: floor.items.get(name, 0) + floor.drops.get(name, 0) for name in floor.items | floor.drops}
    return dict(sorted(loot.items(), key=lambda each: -each[1]))


def _in_order(summary: DungeonSummary) -> Iterator[Row]:
    def rows(table: TableSummary) -> list[Row]:
        return [Row(table, floor) for floor in table.floors] or [Row(table, None)]

    waiting = list(summary.branches)
    for row in rows(summary.main):
        yield row
        while waiting and row.floor and (entrance := waiting[0].entrance) and entrance.start <= row.floor.number:
            yield from rows(waiting.pop(0))
    for branch in waiting:
        yield from rows(branch)


def _short(text: str) -> str:
    return text if len(text) <= _MOST_LETTERS else f"{text[: _MOST_LETTERS - 1]}…"


def _is_new(project: Project, name: str) -> bool:
    """Not a known name, nor a slip for one or the start of one."""
    if not could_be_created(name.strip()) or known_yield(project, name.strip()) or is_likely_slip(project, name):
        return False
    return not any(folded(word).startswith(folded(name)) for word in yield_words(project))


def _first_of(names: Sequence[str]) -> str:
    return "".join(names[:1]) + (f" +{len(names) - 1}" if len(names) > 1 else "")


class FloorList(Grid):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "Floors of the dungeon", _HEADERS, "Working it out…", wide=_MONSTER_NAMES)
        self.listed: list[Row] = []
        self.shown = document.project
        """The project that the rows are of."""

    @property
    def chosen(self) -> Row | None:
        return self.listed[self.row] if self.row is not None and self.row < len(self.listed) else None

    def show_dungeon(self, project: Project, summary: DungeonSummary, dangers: Sequence[TableDanger]) -> None:
        self.shown = project
        self.listed = list(_in_order(summary))
        outrun = {(each.table, one.number) for each in dangers for one in each.floors if one.outruns(one.typical)}
        floors = [row.floor for row in self.listed if row.floor]
        self.fill([self._cells(row, is_outrun=row.key in outrun) for row in self.listed])
        self.set_column_shown(_ENTRANCES, any(floor.entrances for floor in floors))
        for column in (_ITEMS, _ITEM_NAMES):
            self.set_column_shown(column, any(floor.items or floor.drops for floor in floors))

    def _cells(self, row: Row, *, is_outrun: bool) -> list[Cell | str]:
        floor = row.floor
        if floor is None:
            trouble = Cell(row.table.trouble, theme.icon("alert-circle", theme.RED))
            return [_short(row.table.table.label) if row.table.table else "All", "", "", "", trouble, "", ""]
        runs = row.table.runs
        branches = [look_of(self.shown, Yield("table", each)).label for each in floor.entrances]
        return [
            self._name_cell(row, floor, is_outrun=is_outrun),
            Cell(_first_of(list(map(_short, branches))), tip="\n".join(branches)),
            self._guaranteed_cell(row, floor),
            mean_text(sum(floor.monsters.values()), runs),
            self._names_cell(floor.monsters, runs, "nobody", is_wide=True),
            mean_text(sum(_loot_of(floor).values()), runs),
            self._names_cell(_loot_of(floor), runs, "nothing", is_wide=False),
        ]

    def _name_cell(self, row: Row, floor: FloorSummary, *, is_outrun: bool) -> Cell:
        branch = row.table.table
        tips = ["Double-click to see its odds on Floors."]
        text = str(floor.number)
        if branch:
            text = f"{'↳ ' * bool(row.table.entrance)}{_short(branch.label)} {floor.number}"
            tips.append(f"Its stats are those of depth {number_text(floor.depth)}.")
        icon: QIcon | None = None
        if is_outrun:
            icon = theme.icon("alert", theme.RED)
            tips.insert(0, "Danger outruns the player here.")
        return Cell(text, icon, "\n".join(tips))

    def _guarantee_text(self, each: Guaranteed) -> str:
        count = f"{each.encounters} × " if each.encounters > 1 else ""
        chance = f" ({each.chance:.0%})" if each.chance < 1 else ""
        return f"{count}{_short(look_of(self.shown, each.yields).label)}{chance}"

    def _guaranteed_cell(self, row: Row, floor: FloorSummary) -> Cell:
        """What the fewest floors get comes first, since a boss matters more than a meal."""

        def floors_covered(each: Guaranteed) -> int:
            guarantee: Guarantee = self.shown.at(each.place)
            return 0 if guarantee.once else (guarantee.max_floor or limits.DEEPEST_FLOOR) - guarantee.min_floor

        def add(project: Project, text: str) -> Project:
            if _is_new(project, text):
                project = add_unlisted_archetype(project, text)
                text = project.archetypes[-1].id
            return add_guarantee(project, row.table_id, parse_yield(project, text), floor.number) if text else project

        guaranteed = sorted(floor.guaranteed, key=floors_covered)
        names = list(map(self._guarantee_text, guaranteed))
        return Cell(
            _first_of(names),
            look_of(self.shown, guaranteed[0].yields).icon if guaranteed else None,
            "\n".join([*names, _NEW_GUARANTEE.description]),
            binding=Binding(_NEW_GUARANTEE, lambda _: "", add, lambda: f"floor {floor.number}", words=yield_words),
        )

    def _names_cell(self, amounts: dict[str, float], runs: int | None, empty: str, *, is_wide: bool) -> Cell:
        looks = [look_of(self.shown, Yield("archetype", name)) for name in list(amounts)[:_MOST_NAMED]]
        if not looks:
            return Cell(empty, faint=True)
        text = ", ".join(look.label for look in looks) if is_wide else _short(looks[0].label)
        tip = "\n".join(f"{mean_text(amounts[at.what.id], runs)} {at.label}" for at in looks)
        return Cell(text, looks[0].icon, tip)
