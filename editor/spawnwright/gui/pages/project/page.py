"""Settings of the whole project."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QLayout, QWidget

from spawnwright.analysis.dungeon.compare import moved_floors
from spawnwright.analysis.dungeon.spread import stats_in_use, uses_difficulty
from spawnwright.edits.records import put, remove
from spawnwright.edits.roster.archetypes import drop_tiers, write_out_inherited
from spawnwright.engine.parts_used import sides_of, span_of_n
from spawnwright.engine.roster.tiers import inherits, resolved
from spawnwright.gui.document import Document
from spawnwright.gui.forms.archetype_fields import stat_spec
from spawnwright.gui.forms.bindings import MIXED, Binding, Spec, spec_of
from spawnwright.gui.forms.fold import Fold, WhenUsed
from spawnwright.gui.forms.form import Form, bind_all, line_up
from spawnwright.gui.forms.new_stat import ask_for_stat
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.pages.project.plots import DefaultStatPlot, DifficultyPlot
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import Choice, button, heading, hint, label, row_tool
from spawnwright.gui.widgets.dialogs import framed, run_dialog
from spawnwright.gui.widgets.layouts import boxed, column, keep_tab_order, row, scrolled
from spawnwright.gui.workbench import Workbench
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.floors import DifficultyScale, Tier
from spawnwright.model.game import CORE_STATS
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import counted, numbered
from spawnwright.storage.export.folder import needs_folder


def _shown(project: Project, archetype: Archetype) -> dict[str, str]:
    values = {
        name: ("∞" if value is None else str(value)) + " (inherited)" * inherits(archetype, name)
        for name, value in resolved(project, archetype).items()
    }
    return {"tier": "none" if archetype.tier is None else str(archetype.tier), **values}


def preview_migration(parent: QWidget, document: Document, title: str, migrate: Callable[[Project], Project]) -> None:
    document.finish_editing()
    before = document.project
    after = migrate(before)
    rows = []
    for old, new in zip(before.archetypes, after.archetypes, strict=True):
        was = _shown(before, old)
        now = _shown(after, new)
        rows += [
            (old.id, spec_of(Archetype, name).title, was[name], now[name]) for name in was if was[name] != now[name]
        ]
    moved = moved_floors(before, after)
    verdict = f"The odds would move on {numbered('floor', moved)}." if moved else "No floor's odds would move."
    dialog = QDialog(parent)
    grid = Grid(document, "Changes", ("Archetype", "Field", "Before", "After"), "Nothing would change.")
    grid.fill(rows)
    buttons = framed(
        dialog, title, label(f"{counted(len(rows), 'change')}. {verdict}", wrap=True), grid, accept="Apply", grow=grid
    )
    buttons.button(buttons.StandardButton.Ok).setEnabled(bool(rows))
    dialog.resize(620, 440)
    if run_dialog(dialog):
        document.edit(title, migrate)


class Tiers(RecordList):
    noun = "tier"
    title = "Tiers"
    most_rows = 8
    headers = ("Tier", ">Difficulty", ">Min floor", ">Max floor", ">Fallback from floor")

    def place(self) -> Place:
        return ("tiers",)

    def cells(self, index: int, record: Any) -> Sequence[Cell]:
        blanks = {"tier": "none or other", "spawn_max_floor": "∞"}
        return [
            self.cell(self.field(index, name).styled(blank_text=blanks.get(name, "–"))) for name in Tier.model_fields
        ]

    def new_record(self) -> Tier:
        return Tier(tier=1 + max((tier.tier or 0 for tier in self.project.tiers), default=0))


def _value_at(spec: Spec, place: Place) -> Binding:
    return Binding(spec, lambda project: project.at(place), lambda project, value: put(project, place, value))


def _export_example(project: Project) -> str:
    if needs_folder(project.game):
        return "off; or a folder such as ../game/spawns/"
    return "off; or a path such as ../game/spawns.json"


def _settings(bench: Workbench) -> list[Form]:
    name, floors, *others, on_save = bind_all(Project, "name floors seed notes export_on_save", (), "the project")
    on_save = replace(on_save.styled(blank=""), inherited=_export_example)
    return [Form(bench, ["The project", name]), Form(bench, [floors]), Form(bench, [*others, on_save])]


def _default_stats_shown(project: Project) -> list[str]:
    """Those in use, and any that changes by itself from floor to floor."""
    in_use = stats_in_use(project)
    return [name for name, stat in project.default_stats.items() if name in in_use or isinstance(stat, str)]


def _scale_forms(bench: Workbench) -> QLayout:
    scale = partial(bind_all, DifficultyScale, place=("difficulty_scale",))
    presets = [
        _value_at(
            Spec(f"Tier {tier} preset", "The middle preset of the tier.", "whole"),
            ("difficulty_scale", "tier_presets", tier - 1),
        )
        for tier in (1, 2, 3)
    ]
    ranges = Form(bench, ["Each floor's own difficulty range", *scale("first_floor per_floor spread ceiling")])
    return row(ranges, Form(bench, ["Difficulty presets", *presets, *scale("preset_step")]))


class ProjectPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._stat_names: list[str] = []
        self._settings = _settings(bench)
        name, floors, others = self._settings
        self._floors = WhenUsed(floors)
        self._defaults = Form(bench, applies=lambda: set(self._stat_names) <= self.project.default_stats.keys())
        self._stat = Choice("Default stat to plot", [], self.invalidate, "The default stat that the plot follows.")
        self.default_stat = DefaultStatPlot()
        self.difficulty = DifficultyPlot(self.project)
        about = hint("An archetype uses these wherever it has no value of its own.")
        self._plot = boxed(column(row("Plot", self._stat, None), self.default_stat, grow=self.default_stat))
        add = button("Add stat…", partial(ask_for_stat, self, self.document), "Give every archetype a stat.", "plus")
        stats = (row(heading("Default stats"), None, add), about, self._defaults)
        rest = boxed(column(self._plot))  # takes the spare height, with or without the plot
        general = column(name, self._floors, others, *stats, rest, grow=rest)
        use = hint("The range is only a guide. Monsters outside it still appear, unless your game filters by it.")
        tiers = column(Tiers(bench), self._migration(), _scale_forms(bench), self.difficulty, use, grow=self.difficulty)
        self._dungeon = Fold("Tiers and difficulty", boxed(tiers))
        self._tiers = WhenUsed(self._dungeon)
        both = row(boxed(general), boxed(column(self._tiers)), margin=8)
        both.setSpacing(28)
        both.setStretch(0, 1)  # folded too, so that the heading stays under the pointer
        both.setStretch(1, 1)
        self.setLayout(row(scrolled(both)))

    def _migration(self) -> QLayout:
        steps = {"1. Write out inherited values": write_out_inherited, "2. Drop tiers": drop_tiers}
        buttons = [
            button(
                f"{text}…",
                partial(preview_migration, self, self.document, text[3:], step),
                "Shows what would change first.",
            )
            for text, step in steps.items()
        ]
        return row(label("To stop using tiers:"), *buttons, None)

    def _deleter(self, name: str) -> QWidget:
        def delete() -> None:
            self.document.edit(f"Delete default stat {name}", lambda old: remove(old, ("default_stats",), [name]))

        return row_tool(self, f"Delete the default stat {name}", delete, "delete-outline")

    def _offer_stats(self, names: list[str]) -> None:
        if names == self._stat_names:
            return
        self._stat_names = names
        self._defaults.clear()
        for name in names:
            binding = _value_at(replace(stat_spec(name), blank=MIXED), ("default_stats", name))
            self._defaults.add(binding, None if name in CORE_STATS else self._deleter(name))
        line_up([*self._settings, self._defaults])
        self._defaults.refresh()
        keep_tab_order(self)

    def refresh(self) -> None:
        project = self.project
        if self.document.owner is None:
            self._offer_stats(_default_stats_shown(project))
            # A plain number would be a flat line.
            formulas = [name for name, stat in project.default_stats.items() if isinstance(stat, str)]
            self._stat.offer([(name, name) for name in formulas])
            self._plot.setVisible(bool(formulas))
        if not self._seen.differs(project, self._stat.value):
            return
        sides = sides_of(project)
        self._floors.show_used(sides.may_have_floors)
        self._tiers.show_used(sides.may_have_floors or uses_difficulty(project))
        self._dungeon.show_used(uses_difficulty(project), self.document.history[0])
        if self._stat.value in project.default_stats:
            self.default_stat.show_stat(project, self._stat.value, *span_of_n(project))
        self.difficulty.show_scale(project)
