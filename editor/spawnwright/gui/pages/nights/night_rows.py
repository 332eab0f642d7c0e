"""The rows of the night list. A thousand are slow to make, so each is made when it is first looked at."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from spawnwright.engine.nights.tally import tally
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.forms.night_fields import night_binding
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.pages.nights.difficulty import Difficulty
from spawnwright.gui.pages.nights.night_grid import Shares
from spawnwright.model.errors import DesignError


class NightRows(Sequence[Sequence[Cell | str]]):
    def __init__(self, document: Document, difficulty: Difficulty) -> None:
        self._project = document.project
        self._difficulty = difficulty
        self._rows: dict[int, list[Cell | str]] = {}
        self._counts: dict[int, Counter[str]] = {}

    def __len__(self) -> int:
        return self._project.night_count

    def __getitem__(self, index: Any) -> Any:
        if not 0 <= index < len(self):
            raise IndexError(index)
        if index not in self._rows:
            self._rows[index] = self._row(index)
        return self._rows[index]

    def shares(self, index: int) -> Shares:
        """In the roster's order, so that a colour keeps its place from night to night."""
        if index not in self._rows:
            self._rows[index] = self._row(index)
        roster = roster_of(self._project)
        counts = self._counts[index]
        shares = []
        for name in sorted(counts, key=lambda each: roster.index.get(each, -1)):
            archetype = roster.get(name)
            shares.append((archetype.shown_colour if archetype else theme.RED, counts[name]))
        return shares

    def _label(self, archetype_id: str) -> str:
        archetype = roster_of(self._project).get(archetype_id)
        return archetype.label if archetype else archetype_id

    def _size(self, index: int) -> Cell:
        counts: Counter[str] = Counter()
        self._counts[index] = counts
        try:
            for (name, _), count in tally(self._project, index + 1).items():
                counts[name] += count
        except DesignError as error:
            return Cell("?", tip=str(error))
        listed = ", ".join(f"{count:,} {self._label(name)}" for name, count in counts.most_common())
        return Cell(f"{counts.total():,}", tip=listed or "Nothing spawns.")

    def _row(self, index: int) -> list[Cell | str]:
        night = self._project.night(index + 1)
        by_rule = self._project.campaign.rules and not night.groups and not night.skip_rules
        unnamed = "By rule" if by_rule else f"Night {index + 1}"
        binding = night_binding("name", lambda: index).styled(blank_text=unnamed)
        size = self._size(index)
        tip = f"{night.title(index + 1)}\n{size.tip}"
        name = Cell(night.name or unnamed, tip=tip, faint=not night.name, binding=binding)
        return [str(index + 1), name, size, self._difficulty.cell(index)]
