"""Simulated figures and their changes as cells, alike in every table."""

from spawnwright.analysis.siege.edit_effect import NightChange, mean_hearts_lost
from spawnwright.analysis.siege.measurement import FEWEST_SAMPLES
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.measurements import Reading
from spawnwright.model.siege.rules import Player

MEANING = "Headroom is how many times more hp the enemies could have before half the runs fail to hold the night."
PROVISIONAL = "Still measuring. Figures with ~ may change."
OUTDATED = "Outdated: playing…"
_WHY_PROVISIONAL = "A first estimate from a few runs. It may still use the towers that were built before your edit."


def ratio_text(ratio: float) -> str:
    percent = round(100 * (ratio - 1))
    if ratio >= 10:
        return f"▲{ratio:,.0f}×"
    if not percent:
        return "0"
    arrow = "▲" if percent > 0 else "▼"
    return f"{arrow}{abs(percent)}%"


def waste_text(player: Player) -> str:
    """Why a planner's spending is more than its pieces cost. Empty for a player who wastes nothing."""
    if player.skill is None or player.skill == 1:
        return ""
    when = " once its build list is done" if player.builds else ""
    return f"At skill {player.skill:g} it wastes {1 - player.skill:.0%} of what it earns{when}. That counts as spent."


def marked(reading: Reading, text: str) -> str:
    return text if reading.measurement.is_final else f"~{text}"


def state_text(readings: list[Reading | None]) -> str:
    """Empty once all are final."""
    if not any(readings):
        return "Playing…"
    if all(each.is_outdated for each in readings if each):
        return OUTDATED
    is_final = all(each and each.measurement.is_final and not each.is_outdated for each in readings)
    return "" if is_final else PROVISIONAL


def figure_cell(reading: Reading, text: str, tip: str = "") -> Cell:
    """The `tip` is that of the final figure."""
    if reading.is_outdated:
        return Cell(marked(reading, text), tip="Outdated.", faint=True)
    return Cell(marked(reading, text), tip=tip if reading.measurement.is_final else _WHY_PROVISIONAL)


def wins_cell(reading: Reading, number: int) -> Cell:
    night = reading.measurement.night(number)
    return figure_cell(
        reading, night.text, f"95% interval: {night.interval_text}, on {reading.measurement.batch.basis}."
    )


def mean_text(mean: float) -> str:
    """Of leaks or hearts, for a narrow column. Only none at all reads 0."""
    if 0 < mean < 0.05:
        return "<0.1"
    return f"{mean:,.{1 if 0 < mean < 9.95 else 0}f}"


def hearts_cell(reading: Reading, number: int) -> Cell:
    batch = reading.measurement.batch
    night = reading.measurement.night(number)
    tip = f"The mean of {batch.basis}."
    if batch.plans >= FEWEST_SAMPLES:
        _, (low, high) = mean_hearts_lost(batch, number)
        tip += f" 95% interval: {mean_text(max(0, low))} to {mean_text(high)}."
    tip += "\nEach night is played to its end, so it can cost more hearts than the player has."
    tip += f"\nIt wins {night.text} of them, and enemies get {night.furthest:.0%} of the way."
    return figure_cell(reading, mean_text(night.mean_hearts_lost), tip)


def headroom_cell(reading: Reading, number: int, *, with_margin: bool = True) -> Cell:
    headroom = reading.measurement.headroom[number]
    text = headroom.text
    if with_margin and reading.measurement.is_final:
        text = f"{text} {headroom.margin_text}".strip()
    tip = f"95% interval: {headroom.interval_text}, on {len(headroom.by_run):,} runs.\n{MEANING}"
    return figure_cell(reading, text, tip)


def _change_cell(change: NightChange, difference: float | None, size: str, before: str) -> Cell:
    tip = f"Before the last edit: {before}"
    if not difference and not change.later.is_final:  # new plans may yet show one
        return Cell()
    if difference is None:
        return Cell("≈", tip=f"About the same: the difference may be luck. {tip}", faint=True)
    if not difference:
        return Cell("0", tip=tip, faint=True)
    return Cell(size, tip=tip if change.later.is_final else f"Provisional. {tip}")


def _arrowed(difference: float, decimals: int) -> str:
    return f"{'▲' if difference > 0 else '▼'}{abs(difference):,.{decimals}f}"


def wins_change_cell(change: NightChange | None) -> Cell:
    if change is None:
        return Cell()
    difference = change.win_rate
    points = 100 * (difference or 0)
    before = f"{change.figures[0].text}. The change is in percentage points."
    return _change_cell(change, difference, _arrowed(points, 1 if abs(points) < 1 else 0), before)


def headroom_change_cell(change: NightChange | None) -> Cell:
    if change is None:
        return Cell()
    difference = change.headroom
    return _change_cell(change, difference, ratio_text(1 + (difference or 0)), change.headrooms[0].text)


def hearts_change_cell(change: NightChange | None) -> Cell:
    if change is None:
        return Cell()
    difference = change.hearts_lost
    hearts = abs(difference or 0)
    size = _arrowed(difference or 0, 2 if hearts < 0.1 else 1 if hearts < 10 else 0)
    return _change_cell(change, difference, size, change.earlier.batch.mean_text(change.figures[0].mean_hearts_lost))
