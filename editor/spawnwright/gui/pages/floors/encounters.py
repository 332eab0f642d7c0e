"""What players really meet on the floor in view, once packs expand."""

from collections import Counter

from spawnwright.analysis.dungeon.measures import chances_of_meeting
from spawnwright.analysis.dungeon.run.figures import amount_text
from spawnwright.engine.dungeon.encounters import Encounter, roll_encounter
from spawnwright.engine.dungeon.floors import table_for
from spawnwright.engine.dungeon.layout import noun_for
from spawnwright.engine.dungeon.run_state import RunState
from spawnwright.engine.rng import Mulberry32
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.grids.grid import Cell, Grid, archetype_cell
from spawnwright.gui.pages.floors.filters import FilteredPanel, Filters
from spawnwright.gui.widgets.controls import heading, seed_field
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import DesignError
from spawnwright.model.text import percent_text

_ROLLS = 20
_MOST_LISTED = 500


def _encounter_cells(encounter: Encounter) -> tuple[str, str]:
    heads = Counter(archetype.label for archetype in encounter.members)
    met = ", ".join(f"{count} {name}" for name, count in heads.items()) or "nobody"
    if encounter.pack:
        return met, encounter.pack.label
    if encounter.fallback:
        return met, f"'{encounter.fallback}' fallback"
    return met, "alone" if heads else "an empty pick"


class Encounters(FilteredPanel):
    def __init__(self, bench: Workbench, filters: Filters) -> None:
        super().__init__(bench, filters)
        self._title = heading(wrap=True)
        self._seed = seed_field(1, self.invalidate)
        self.heads = Grid(
            self.document,
            "Head counts",
            ("Archetype", ">Met in", ">Number", ">Of all"),
            "Nothing spawns here.",
        )
        self.rolls = Grid(self.document, "Sample encounters", (">#", "Met", "As"), "Nothing spawns here.", wide=1)
        self.setLayout(
            column(self._title, self.heads, row(heading("Sample encounters"), None, "Seed", self._seed), self.rolls)
        )

    def refresh(self) -> None:
        project = self.project
        floor = self.filters.floor
        query = self.filters.query
        table = table_for(project, floor, query)
        heads = table.heads
        met = chances_of_meeting(project, table.grid)
        total = sum(heads.values())
        noun = noun_for(project, table.grid.heads)
        self._title.setText(f"100 encounters on floor {floor} bring {amount_text(100 * total)} {noun}")
        rows: list[list[Cell | str]] = [
            [
                archetype_cell(roster_of(project).get(name)),
                percent_text(met[roster_of(project).index[name]]),
                amount_text(100 * count),
                percent_text(count / total),
            ]
            for name, count in sorted(heads.items(), key=lambda item: -item[1])[:_MOST_LISTED]
        ]
        self.heads.fill(rows)
        rng = Mulberry32(self._seed.value())
        run = RunState()
        try:
            self.rolls.fill(
                [
                    (str(at), *_encounter_cells(roll_encounter(project, floor, rng, query, run)))
                    for at in range(1, _ROLLS + 1)
                    if heads
                ]
            )
        except DesignError:  # Problems has it
            self.rolls.fill([])
