"""Towers against the enemies of the night in view."""

from collections.abc import Callable

from spawnwright.analysis.siege.matchups import Enemy, Matchup, Matchups, matchups
from spawnwright.gui.grids.grid import Cell, Grid, archetype_cell
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import Choice, ViewNumber, heading, hint
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import number_text, stat_text

_SHOTS = "Shots to kill"
_PER_GOLD = "Damage per second per gold"


def _figure(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:,.0f}" if value >= 1000 else number_text(float(f"{value:.3g}"))


def _shots(matchup: Matchup) -> str:
    if matchup.shots is not None:
        return f"{matchup.shots:,}"
    if matchup.marksmanship and not matchup.marksmanship.landed:
        return "misses"
    return "by poison" if matchup.damage_per_second else "never"


def _landed(matchup: Matchup) -> str:
    return f"{matchup.marksmanship.landed:.0%}" if matchup.marksmanship else "–"


def _wasted(matchup: Matchup) -> str:
    wasted = matchup.marksmanship and matchup.marksmanship.wasted
    return "–" if wasted is None else f"{wasted:.0%}"


_MEASURES: dict[str, Callable[[Matchup], str]] = {
    _SHOTS: _shots,
    _PER_GOLD: lambda matchup: _figure(matchup.damage_per_second_per_gold),
    "Damage per second": lambda matchup: _figure(matchup.damage_per_second),
    "Hp that a hit takes": lambda matchup: _figure(matchup.hit),
    "Shots that land": _landed,
    "Damage wasted": _wasted,
}
_NOTES = {
    _SHOTS: "This counts misses. A * means that poison or regeneration would change the number.",
    _PER_GOLD: "Against one enemy, allowing for poison and misses. An upgrade's gold includes the tower below it.",
    "Damage per second": "Against one enemy, allowing for poison and misses.",
    "Shots that land": (
        "Simulated with one enemy, and the tower on the tile that covers most of its way. Splash counts."
    ),
    "Damage wasted": "Simulated with one enemy: the share of the damage that misses, or is more than it takes to kill.",
}


def _cell(measure: str, tower: Tower, price: float | None, enemy: Enemy, matchup: Matchup | None) -> Cell:
    if matchup is None:
        return Cell("ignores", tip=f"{tower.label} has a factor of 0 for a tag of this enemy.", faint=True)
    regen = enemy.archetype.abilities.regen
    lines = [f"{tower.label} against {enemy.archetype.label}"]
    lines += [f"{title}: {text_of(matchup)}" for title, text_of in _MEASURES.items()]
    lines.append("No player can have this kind." if price is None else f"Gold in all: {_figure(price)}")
    if matchup.marksmanship is None:
        lines.append(
            "Misses are not counted. "
            "The tower cannot be built in range of this enemy's way, or the night cannot be played."
        )
    if regen:
        lines.append(f"It regains {_figure(regen)} hp a second.")
    starred = measure == _SHOTS and (matchup.shots or 0) > 1 and (tower.poisons or regen > 0)
    return Cell(_MEASURES[measure](matchup) + "*" * starred, tip="\n".join(lines), faint=not matchup.damage_per_second)


def _about(enemy: Enemy) -> list[Cell]:
    lines = [f"{name}: {_figure(value)}" for name, value in enemy.stats.items()]
    lines += [f"Its step sets {name} to {stat_text(stat)}." for name, stat in enemy.own_stats]
    count = Cell(f"{enemy.spawned:,}", tip="How many come out of portals") if enemy.spawned else Cell("child")
    return [archetype_cell(enemy.archetype), count, Cell(_figure(enemy.stats["hp"]), tip="\n".join(lines))]


class MatchupGrid(Panel):
    def __init__(self, bench: Workbench, listed: Callable[[], list[Tower]]) -> None:
        super().__init__(bench)
        self._listed = listed
        self._towers: list[Tower] = []
        self._seen = Seen()
        self._answer: Matchups | None = None
        self._question = bench.worker.question(self._take, self._fail, plays=True)
        self._night = ViewNumber("Night", 1, 1, 1, self._turned, "The night whose enemies are shown.")
        self._measure = Choice("Measure", [(title, title) for title in _MEASURES], self._show, width=25)
        self.grid = Grid(self.document, "Matchups", (), wide=-1)
        self._note = hint()
        choices = row(heading("Matchups"), None, "Night", self._night, self._measure)
        self.setLayout(column(choices, self.grid, self._note, grow=self.grid))

    def _turned(self) -> None:
        self.document.select_night(self._night.value() - 1)

    def refresh(self) -> None:
        project = self.project
        night = self.document.night
        self._night.setEnabled(night is not None)
        self._night.show_value((night or 0) + 1, max(1, project.night_count))
        towers = self._listed()
        if not self._seen.differs(project, night) and towers == self._towers:
            return
        self._towers = towers
        if night is None:
            self._question.cancel()
            self._fail("Compose a night on the Nights page, and see here how each tower fares against it.")
        else:
            self.grid.mark_outdated()
            self._question.ask(lambda progress: matchups(project, night + 1, towers, progress))

    def _take(self, answer: Matchups) -> None:
        self._answer = answer
        self.grid.empty = "Nothing spawns on this night."
        self._show()

    def _fail(self, message: str) -> None:
        self._answer = None
        self.grid.empty = message
        self.grid.fill([], ())
        self._note.clear()

    def _show(self) -> None:
        answer = self._answer
        if answer is None:
            return
        measure = self._measure.value
        rows = []
        for enemy, results in answer.rows:
            pairs = zip(answer.towers, results, strict=True)
            cells = [_cell(measure, tower, answer.prices.get(tower.id), enemy, matchup) for tower, matchup in pairs]
            rows.append([*_about(enemy), *cells])
        self.grid.fill(rows, ["Enemy", ">Count", ">Hp", *(f">{tower.id}" for tower in answer.towers)])
        self._note.setText(_NOTES.get(measure, ""))
