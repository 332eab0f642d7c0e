"""Settings of the whole project."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from spawnwright.edits.archetypes import drop_tiers, write_out_inherited
from spawnwright.edits.records import put
from spawnwright.gui.pages.project.migration import preview_migration
from spawnwright.gui.widgets.archetype_fields import stat_spec
from spawnwright.gui.widgets.bindings import MIXED, Binding, Spec
from spawnwright.gui.widgets.controls import button, hint
from spawnwright.gui.widgets.form import Form, bind_all
from spawnwright.gui.widgets.grid import Cell
from spawnwright.gui.widgets.layouts import column, row, scrolled
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.widgets.record_list import RecordList
from spawnwright.gui.workbench import Workbench
from spawnwright.model.floors import DifficultyScale, Tier
from spawnwright.model.project import CORE_STATS, Project
from spawnwright.model.record import Place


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


class ProjectPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        *general, on_save = bind_all(Project, "name floors seed notes export_on_save", (), "the project")
        stats = [_value_at(replace(stat_spec(name), blank=MIXED), ("default_stats", name)) for name in CORE_STATS]
        left = Form(
            bench,
            [
                "The project",
                *general,
                on_save.styled(blank_text="off; or a path such as ../game/spawns.json"),
                "Default stats",
                *stats,
            ],
        )

        scale = partial(bind_all, DifficultyScale, place=("difficulty_scale",))
        presets = [
            _value_at(
                Spec(f"Tier {tier} preset", "The middle preset of the tier.", "whole"),
                ("difficulty_scale", "tier_presets", tier - 1),
            )
            for tier in (1, 2, 3)
        ]
        ranges = Form(
            bench,
            [
                "Each floor's own difficulty range",
                *scale("first_floor per_floor spread ceiling"),
                "Difficulty presets",
                *presets,
                *scale("preset_step"),
            ],
        )
        steps = {"1. Write out inherited values": write_out_inherited, "2. Drop tiers": drop_tiers}
        buttons = [
            button(
                f"{text}…",
                partial(preview_migration, self, self.document, text[3:], step),
                "Shows what would change first.",
            )
            for text, step in steps.items()
        ]
        advice = hint(
            "To stop using tiers, first give each archetype the values that it inherits, then drop the tiers."
        )
        right = column(Tiers(bench), advice, row(*buttons, None), ranges, None)
        both = row(column(left, None), right, margin=8)
        both.setSpacing(28)
        for index in range(2):
            both.setStretch(index, 1)
        self.setLayout(row(scrolled(both)))
