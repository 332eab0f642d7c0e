"""Every field of the selected archetypes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from spawnwright.analysis.dungeon.spread import uses_difficulty
from spawnwright.edits.roster.archetypes import add_range, set_field
from spawnwright.engine.parts_used import sides_of, uses_draws
from spawnwright.engine.roster.arrays import remembered, roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.roster.tiers import Position, tier_to_difficulty_level
from spawnwright.gui import theme
from spawnwright.gui.forms.archetype_fields import field_binding, id_binding, other_conditions_binding, subject
from spawnwright.gui.forms.bindings import Binding
from spawnwright.gui.forms.fold import Fold, WhenUsed
from spawnwright.gui.forms.form import Form, line_up
from spawnwright.gui.forms.newcomer import take_back_if_refused
from spawnwright.gui.grids.grid import Cell, archetype_cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.pages.archetypes.guaranteed import guaranteed_binding
from spawnwright.gui.pages.archetypes.stats import StatsPanel
from spawnwright.gui.panels.also_picked import AlsoPicked
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import action, describe, heading, hint, tool
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, scrolled, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.archetype import Abilities, Child
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import guarantees

_MORE_TAB = 2
_SPREADS = ("hp_spread", "speed_spread")


class Children(RecordList):
    noun = "child"
    title = "Children"
    headers = ("Archetype", ">Count")
    most_rows = 5
    empty = "No children. Add an enemy that appears when this one dies."

    def place(self) -> Place | None:
        if len(self.document.selected) != 1:
            return None
        return ("archetypes", roster_of(self.project).index[self.document.selected[0]], "abilities", "children")

    def cells(self, index: int, record: Child) -> Sequence[Cell]:
        roster = roster_of(self.project)
        name = self.field(index, "archetype").completing(lambda project: list(roster_of(project).index))
        shown = archetype_cell(roster.get(record.archetype), record.archetype)
        return replace(shown, binding=name), self.cell(self.field(index, "count"))

    def adders(self) -> list[QWidget]:
        return [tool(action(self.grid, "Add child", self._add, "Ins", "plus", local=True))]

    def _add(self) -> None:
        """It starts as the first archetype that makes no cycle, ready to be typed over."""
        (parent,) = self.document.selected
        ids = (each for each in roster_of(self.project).index if parent not in with_descendants(self.project, [each]))
        listed = self.grid.model().rowCount()
        self.add(Child(archetype=next(ids, "child"), count=2))
        if self.grid.model().rowCount() > listed:
            self.grid.setCurrentIndex(self.grid.model().index(listed, 0))
            self.grid.edit(self.grid.currentIndex())
            take_back_if_refused(self.document)


class FurtherRanges(RecordList):
    noun = "range"
    title = "Further ranges"
    headers = (">Min", ">Max", ">Weight", "Shape")
    wide = 3
    most_rows = 5
    empty = "No further ranges. Add one if it should also appear on other floors."

    def place(self) -> Place | None:
        if len(self.document.selected) != 1:
            return None
        return ("archetypes", roster_of(self.project).index[self.document.selected[0]], "more_ranges")

    def cells(self, index: int, record: Any) -> Sequence[Cell]:
        fields = [self.field(index, name) for name in ("min_floor", "max_floor", "weight", "shape")]
        return [self.cell(field.styled(blank_text="∞")) for field in fields]

    def adders(self) -> list[QWidget]:
        return [tool(action(self.grid, "Add range", self._add, "Ins", "plus", local=True))]

    def _add(self) -> None:
        (archetype_id,) = self.document.selected
        self.document.edit(f"Add a range to {archetype_id}", lambda project: add_range(project, archetype_id))


def _sources_text(project: Project, item_id: str) -> str:
    tables = [table.label for table in project.tables if any(entry.archetype == item_id for entry in table.entries)]
    if not tables and any(each.archetype == item_id for _, _, each in guarantees(project)):
        return "This item appears only where it is guaranteed."
    if not tables:
        return "This item is in no table. Press Add loot on The run, add it to a table on Floors, or guarantee it."
    return f"It comes from {', '.join(tables)}. Set its floors and weight in those tables, on the Floors page."


class Inspector(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._title = heading()
        self._hint = hint("Select an archetype to edit it, or several to edit them together.")

        general = Form(bench, applies=self._any)
        self.id_editor = general.add(id_binding(self.document, self._ids))
        for name in ("name", "role", "colour", "icon", "tags"):
            general.add(field_binding(self._ids, name))
        self._item = Form(bench, [field_binding(self._ids, "item")], self._any)
        self._sources = hint()
        tier = Form(bench, [field_binding(self._ids, "tier")], self._any)
        tier.add(field_binding(self._ids, "difficulty_level"), self._presets())
        self._tier = Fold("Tier and difficulty", tier)
        floors = Form(bench, applies=self._any)
        for name in ("spawn_min_floor", "spawn_max_floor", "spawn_weight", "spawn_shape"):
            floors.add(field_binding(self._ids, name))
        guaranteed = Form(bench, [guaranteed_binding(self._ids)], self._any)
        self._ranges = FurtherRanges(bench)
        self.stats = StatsPanel(bench)
        limits = Form(bench, applies=self._any)
        drops = field_binding(self._ids, "drops").completing(lambda project: [each.id for each in project.tables])
        limits.add(drops.styled(blank_text="nothing, or a table"))
        for name in ("max_per_run", "max_per_floor"):
            limits.add(field_binding(self._ids, name).styled(blank_text="no limit"))
        mark = Form(bench, [field_binding(self._ids, "out_of_depth")], self._any)
        self._limits = Fold("Drops, uniques and the depth roll", boxed(column(limits, mark)))
        line_up([general, floors, guaranteed, tier, limits, mark])
        abilities = Form(bench, self._ability_rows(), self._any)
        conditions = Form(bench, self._condition_rows(), self._any)
        notes = Form(bench, [field_binding(self._ids, "notes")], self._any)
        wanderer = Form(bench, [field_binding(self._ids, "wanderer_only")], self._any)
        on_floors = (floors, self._sources, guaranteed, AlsoPicked(bench, self._guaranteed), self._limits)
        self._on_floors = Fold("On floors", boxed(column(*on_floors, self._ranges, self._tier)))
        self._conditions = Fold("Conditions on floors", boxed(column(conditions, wanderer)))
        spreads = Form(bench, [field_binding(self._ids, "abilities", name) for name in _SPREADS], self._any)
        self._spreads = Fold("Rolled for each enemy", spreads)
        self._abilities = Fold("Abilities in a siege", boxed(column(abilities, self._spreads, Children(bench))))
        self._for_monsters = (floors, self._ranges, self._tier, mark, wanderer, self._abilities)
        self._for_floors = (WhenUsed(self._on_floors), WhenUsed(self._conditions))
        self._for_sieges = WhenUsed(self._abilities)
        on_floors_part, conditions_part = self._for_floors
        self._tabs = tabs(
            "Parts of the archetype",
            {
                "General": scrolled(column(general, self._item, on_floors_part, None, margin=6)),
                "Stats": self.stats,
                "Abilities && more": scrolled(column(self._for_sieges, conditions_part, notes, None, margin=6)),
            },
        )
        self.setLayout(column(self._title, self._hint, self._tabs, margin=4))
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setMinimumWidth(290)

    def _ids(self) -> Sequence[str]:
        return self.document.selected

    def _any(self) -> bool:
        return bool(self.document.selected)

    def _guaranteed(self) -> str | None:
        """The one that is selected, if a main floor is sure to get it."""
        ids = self._ids()
        is_guaranteed = len(ids) == 1 and any(each.archetype in ids for each in self.project.population.guaranteed)
        return ids[0] if is_guaranteed else None

    def _ability_rows(self) -> list[Binding | str]:
        names = [name for name in Abilities.model_fields if name not in ("children", *_SPREADS)]
        return [field_binding(self._ids, "abilities", name) for name in names]

    def _condition_rows(self) -> list[Binding | str]:
        return [
            field_binding(self._ids, "spawn_conditions", "required_room_tag").styled(blank_text="any room"),
            field_binding(self._ids, "spawn_conditions", "min_player_level"),
            other_conditions_binding(self._ids),
        ]

    def _presets(self) -> QToolButton:
        presets = QToolButton(autoRaise=True)
        presets.setIcon(theme.icon("tune-variant"))
        describe(presets, "Difficulty presets", "Presets for the early, mid and late part of each tier.")
        menu = QMenu(presets)

        def fill() -> None:
            menu.clear()
            for tier in (1, 2, 3):
                for position in get_args(Position):
                    level = tier_to_difficulty_level(tier, position, project=self.project)
                    menu.addAction(f"Tier {tier}, {position}: {level}", partial(self._preset, level))

        menu.aboutToShow.connect(fill)
        presets.setMenu(menu)
        presets.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return presets

    def _preset(self, level: int) -> None:
        ids = self._ids()
        label = f"Change difficulty of {subject(ids)}"
        self.document.edit(label, lambda project: set_field(project, ids, ("difficulty_level",), level))

    def refresh(self) -> None:
        ids = self._ids()
        title = subject(ids) if ids else "Inspector"
        if len(ids) == 1:
            title = roster_of(self.project).require(ids[0]).label
        self._title.setText(title)
        self._hint.setVisible(not ids)
        self._tabs.setVisible(bool(ids))
        self.id_editor.setEnabled(len(ids) == 1)
        sides = sides_of(self.project)
        self._on_floors.show_used(sides.dungeon, sides)
        self._tier.show_used(uses_difficulty(self.project), self.document.history[0])
        self._conditions.show_used(sides.dungeon, sides)
        self._abilities.show_used(sides.siege, sides)
        chosen = list(filter(None, map(roster_of(self.project).get, ids)))
        is_rolled = any(getattr(each.abilities, name) for each in chosen for name in _SPREADS)
        self._spreads.show_used(is_rolled, tuple(ids))
        is_limited = any(each.drops or each.is_capped or each.out_of_depth != "allowed" for each in chosen)
        self._limits.show_used(is_limited, ids)
        are_items = bool(chosen) and all(each.item for each in chosen)
        has_floors = sides.may_have_floors or self._wants_floors() or any(each.item for each in chosen)
        self._item.setVisible(has_floors)
        for section in self._for_floors:
            section.show_used(has_floors)
        has_abilities = any(each.abilities.model_fields_set for each in chosen)
        self._for_sieges.show_used(sides.siege or has_abilities or self.bench.is_page_wanted("Nights"))
        self._tabs.setTabText(_MORE_TAB, "More" if self._for_sieges.isHidden() else "Abilities && more")
        for part in self._for_monsters:
            part.setVisible(not are_items)
        self._sources.setVisible(are_items and len(chosen) == 1)
        if are_items:
            self._sources.setText(_sources_text(self.project, ids[0]))

    def _wants_floors(self) -> bool:
        return self.bench.is_page_wanted("Floors") or remembered(self.document.committed, uses_draws)

    def reveal(self, place: Place) -> None:
        if "stats" in place:
            bring_forward(self.stats.values)
        elif "more_ranges" in place:
            bring_forward(self._ranges)
        else:
            bring_forward(self.id_editor)
