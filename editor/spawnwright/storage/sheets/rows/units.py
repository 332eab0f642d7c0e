"""Times and distances that a game counts in milliseconds, frames or pixels."""

from collections.abc import Mapping
from dataclasses import replace
from statistics import median

from spawnwright.model.errors import MalformedError
from spawnwright.model.text import is_number, number_text, parse_number, tidy
from spawnwright.storage.sheets.cells.headers import FRAMES, MILLISECONDS, OUR_UNITS, PIXELS, header_words, remark_words
from spawnwright.storage.sheets.cells.sheet import Row, cell_text
from spawnwright.storage.sheets.plan import Answer, Options, asking
from spawnwright.storage.sheets.rows.grid import Grid

_MINUTES = {"mins", "minutes"}
_KNOWN = OUR_UNITS | MILLISECONDS | _MINUTES
_TIMES = {"Milliseconds": 1000, "Frames, 60 a second": 60, "Frames, 30 a second": 30, "Seconds": 1}
_TILES = {f"Pixels, {size} a tile": size for size in (16, 32, 64)} | {"Tiles": 1}
_FEWEST_MILLISECONDS = 20
_DECIMALS = 6

Limits = Mapping[str, float]
"""By field, the usual value from which its column is unlikely to be in seconds or tiles."""
SPEEDS = {"stats.speed": 20}


def settle_units(grid: Grid, options: Options, times: Limits, distances: Limits) -> list[str]:
    """Sets the grid's divisors, and says which. Raises `OpenQuestionError` where a unit is in doubt."""
    remarks = []
    if options.per_second is None:
        answers = [Answer(label, replace(options, per_second=size)) for label, size in _TIMES.items()]
        _ask(grid, options, times, FRAMES, answers)
    else:
        for column, numbers in _numbers(grid, times).items():
            # One file may count some times in seconds and others not.
            is_small = options.per_second == 1000 and max(numbers) < _FEWEST_MILLISECONDS
            if not is_small and 2 * sum(number.is_integer() for number in numbers) > len(numbers):
                remarks += _divide(grid, column, options.per_second, "seconds")
    if options.per_tile is None:
        answers = [Answer(label, replace(options, per_tile=size)) for label, size in _TILES.items()]
        _ask(grid, options, distances, PIXELS, answers)
    else:
        for column in _numbers(grid, distances):
            remarks += _divide(grid, column, options.per_tile, "tiles")
    return remarks


def _divide(grid: Grid, column: int, divisor: int, unit: str) -> list[str]:
    grid.divisors[column] = divisor
    title = grid.sheet.column_title(column)
    return [f"The numbers of {title} were divided by {divisor:,}, to give {unit}."] if divisor != 1 else []


def _words(grid: Grid, column: int) -> set[str]:
    return {*header_words(grid.name(column)), *remark_words(grid.name(column))}


def _numbers(grid: Grid, limits: Limits) -> dict[int, list[float]]:
    """Those above 0, in each column whose header names no unit that is known."""
    found = {}
    for column, fields in enumerate(grid.mapping):
        if limits.keys() & fields and not _words(grid, column) & _KNOWN:
            texts = filter(is_number, map(cell_text, grid.written(column)))
            found[column] = [number for number in map(parse_number, texts) if number > 0]
    return {column: numbers for column, numbers in found.items() if numbers}


def _ask(grid: Grid, options: Options, limits: Limits, units: set[str], answers: list[Answer]) -> None:
    for column, numbers in _numbers(grid, limits).items():
        limit = min(limits[field] for field in grid.mapping[column] if field in limits)
        if median(numbers) >= limit or _words(grid, column) & units:
            text = f"In which unit is {grid.sheet.column_title(column)}? It goes up to {number_text(max(numbers))}."
            raise asking(options, text, answers)


def in_our_unit(grid: Grid, column: int, value: float, unit: str) -> float:
    """A number under a header that may name a unit of its own."""
    if column in grid.divisors:
        return round(value / grid.divisors[column], _DECIMALS)
    if unit == "s" and _words(grid, column) & MILLISECONDS:
        return tidy(value / 1000)
    if unit == "s" and _words(grid, column) & _MINUTES:
        return tidy(value * 60)
    if value and (unknown := remark_words(grid.name(column)) & {"s": FRAMES, "tiles": PIXELS}.get(unit, set())):
        wanted = "seconds" if unit == "s" else unit
        raise MalformedError(f"it is in {min(unknown)}, whose size only your game knows; give the column in {wanted}")
    return value


def time_between(grid: Grid, row: Row, rate: float, rate_field: str, time_field: str) -> float:
    """Given how many there are in a second."""
    with grid.at(row, grid.column(rate_field)):
        if grid.columns(time_field):
            raise MalformedError(f"another column gives the {time_field}; ignore one of the two")
        if rate <= 0:
            raise MalformedError(f"{rate_field.replace('_', ' ')} must be above 0")
    return round(1 / rate, _DECIMALS)
