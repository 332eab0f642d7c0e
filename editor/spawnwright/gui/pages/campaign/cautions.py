"""What the curve would leave a designer to find out later: nights that nobody wins, and bosses that walk through."""

from spawnwright.analysis.siege.never_won import NeverWon, never_won
from spawnwright.edits.roster.archetypes import set_field
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui import theme
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import button, label
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.text import counted, numbered

_ICON = 16
_MOST_NAMED = 3
_MOST_NIGHTS = 8


def _nights_text(numbers: list[int]) -> str:
    if len(numbers) > _MOST_NIGHTS:
        return f"{counted(len(numbers), 'night')}, from night {numbers[0]:,}"
    return numbered("night", numbers)


class Cautions(Panel):
    def __init__(self, bench: Workbench, figures: Figures) -> None:
        super().__init__(bench)
        self._figures = figures
        self._walkers: list[str] = []
        self.text = label(wrap=True)
        sign = label()
        sign.setPixmap(theme.icon("alert", theme.ORANGE).pixmap(_ICON))
        self._fix = button("Make that leak lose the night", self._make_costly, "Its leak will cost every heart.")
        words = column(self.text, row(self._fix, None))
        self._box = boxed(row(column(sign, None), words, grow=words, margin=4))
        self._box.hide()
        self.setLayout(column(self._box))
        figures.changed.connect(self.invalidate)

    def refresh(self) -> None:
        by_player = self._figures.settled_nights()
        found = never_won(self.project, self._figures.makeup, by_player) if by_player else NeverWon([], {})
        self._walkers = list(found.walkers)[:_MOST_NAMED]
        lines = []
        if found.lost:
            lines.append(
                f"No simulated player ever wins {_nights_text(found.lost)}. "
                "If you did not intend that, enter your game's numbers on Towers, or set targets and press Fit."
            )
        if self._walkers:
            roster = roster_of(self.project)
            named = (f"{roster.require(name).label} on {_nights_text(found.walkers[name])}" for name in self._walkers)
            lines.append(
                f"No simulated player ever kills {' or '.join(named)}. "
                "The night is still won, so its headroom counts only the other enemies."
            )
        self.text.setText("\n".join(lines))
        self._fix.setVisible(bool(self._walkers))
        self._box.setVisible(bool(lines))

    def _make_costly(self) -> None:
        ids = self._walkers
        hearts = self.project.siege.hearts
        self.document.edit(
            f"Make a leak cost {counted(hearts, 'heart')}",
            lambda project: set_field(project, ids, ("abilities", "leak_cost"), hearts),
        )
