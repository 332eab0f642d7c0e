"""Other games' ways of saying how a tower aims and how often it shoots."""

import re
from dataclasses import replace
from unicodedata import normalize

from spawnwright.model.errors import MalformedError
from spawnwright.storage.sheets.parts.cells import read_amount
from spawnwright.storage.sheets.parts.grid import Grid, header_key, vocabulary
from spawnwright.storage.sheets.parts.records import Values
from spawnwright.storage.sheets.plan import Answer, Options, Question
from spawnwright.storage.sheets.reading.sheet import Row
from spawnwright.storage.sheets.values import is_placeholder

SHOT_RATE = "shots_per_second"
_RATES = {"firerate", "rateoffire", "attackspeed", "attackrate", "rof"}
_PER_SECOND = re.compile(r"/ ?s(ec(ond)?)?\b|per sec|\bhz\b", re.IGNORECASE)
_AIMS = vocabulary(
    {
        "first": "front, leading",
        "last": "back, rear",
        "strongest": "strong, most hp, highest hp, most health, highest health",
        "weakest": "weak, least hp, lowest hp, least health, lowest health",
        "nearest": "near, close, closest",
    }
)


def in_our_terms(values: Values, grid: Grid, row: Row) -> Values:
    ours = dict(values)
    if isinstance(aim := values.get("aim"), str):
        ours["aim"] = _AIMS.get(header_key(aim), aim)
    with grid.at(row, grid.column(SHOT_RATE)) as cell:
        if not is_placeholder(cell):
            if grid.columns("cooldown"):
                raise MalformedError("another column gives the cooldown; ignore one of the two")
            rate = read_amount(cell, grid.numbers)
            if rate <= 0:
                raise MalformedError("shots per second must be above 0")
            ours["cooldown"] = 1 / rate
    return ours


def is_shot_rate(header: str) -> bool:
    """Only its unit tells, since many games give the seconds between shots as their fire rate."""
    is_rate = header_key(header) in _RATES or header_key(header).startswith(("shots", "attacks"))
    return is_rate and _PER_SECOND.search(normalize("NFKC", header)) is not None


def rate_questions(grid: Grid, options: Options) -> list[Question]:
    if grid.columns("cooldown") or grid.columns(SHOT_RATE):
        return []
    meanings = {"Shots per second": SHOT_RATE, "Seconds per shot": "cooldown", "Ignore it": ""}
    questions = []
    for column, header in enumerate(grid.sheet.headers):
        if header_key(header) in _RATES and column not in grid.chosen:
            answers = tuple(
                Answer(label, replace(options, mapping=(*options.mapping, (header, field))))
                for label, field in meanings.items()
            )
            text = f"Is {grid.sheet.column_title(column)} shots per second, or seconds per shot? It is ignored."
            questions.append(Question(text, answers, f"Map it to {SHOT_RATE} or cooldown."))
    return questions
