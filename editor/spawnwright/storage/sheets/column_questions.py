"""Columns of a roster that may mean something else than was guessed."""

from collections.abc import Sequence
from dataclasses import replace

from spawnwright.storage.sheets.columns import (
    FIELDS,
    FLOOR_WORDS,
    bare_field,
    columns_named,
    header_key,
    header_words,
    known_field,
)
from spawnwright.storage.sheets.notations import rarity_weight
from spawnwright.storage.sheets.plan import Answer, ColumnUse, Options, Question
from spawnwright.storage.sheets.reading.sheet import Sheet
from spawnwright.storage.sheets.values import FLOORS, OWN, STATS, is_placeholder

_WORDS = {
    "spawn_weight": {"rarity", "rate", "freq", "commonness"},
    "stats.hp": {"hp", "health", "life"},
    "stats.speed": {"speed", "spd"},
}
_OF_SOMETHING_ELSE = {"attack", "atk", "fire", "crit", "drop", "heal", "regen", "projectile", "hit", "bullet"}


def column_questions(sheet: Sheet, uses: Sequence[ColumnUse], options: Options) -> list[Question]:
    taken = {field for use in uses for field in use.fields}
    settled = {column for name, _ in options.mapping for column in columns_named(sheet, name)}
    questions = []
    for column, use in enumerate(uses):
        if column in settled or not use.fields:
            continue
        field = use.fields[0]
        if field in ("id", "name") and known_field(use.header) != field:
            others = ["name" if field == "id" else "id"]
        elif field == FLOORS and known_field(use.header) != FLOORS:
            others = [OWN + header_key(use.header)]
        elif field.startswith(OWN) and field != use.header and _holds_rarities(sheet, column):
            others = [] if "spawn_weight" in taken else ["spawn_weight"]
        elif field.startswith((STATS, OWN)) and field not in FIELDS and field != use.header:
            others = _other_meanings(use, taken)
        else:
            continue
        if others:
            questions.append(_question(use, others, options))
    return questions


def _holds_rarities(sheet: Sheet, column: int) -> bool:
    """Most cells will do: reading it as weights then names the word that is not known."""
    cells = [row[column] for _, row in sheet.rows if not is_placeholder(row[column])]
    return 2 * sum(rarity_weight(cell) is not None for cell in cells) > len(cells)


def _other_meanings(use: ColumnUse, taken: set[str]) -> list[str]:
    words = set(header_words(use.header))
    if words & FLOOR_WORDS:
        if "max" in words:
            return [] if taken & {FLOORS, "spawn_max_floor"} else ["spawn_max_floor"]
        if taken & {FLOORS, "spawn_min_floor"}:
            return []
        return ["spawn_min_floor"] if "min" in words or "spawn_max_floor" in taken else ["spawn_min_floor", FLOORS]
    if use.fields[0].startswith(OWN):
        return []
    likely = [field for field, own in _WORDS.items() if words & own and not words & _OF_SOMETHING_ELSE]
    if (named := known_field(use.header)) in ("abilities.regen", "abilities.leak_cost"):
        likely.append(str(named))
    if bare_field(use.header) == "spawn_weight" and "spawn_weight" not in likely:
        likely.append("spawn_weight")
    return [field for field in likely if field not in taken]


def _in_words(field: str) -> str:
    if field == "spawn_weight":
        return "spawn weight"  # asked whether Weight (kg) is the weight, anyone would say yes
    if field in FIELDS:
        return FIELDS[field].lower()
    return "a stat" if field.startswith(STATS) else "a key of your own"


def _question(use: ColumnUse, others: list[str], options: Options) -> Question:
    def answer(label: str, *fields: str) -> Answer:
        name = use.header or use.letter
        return Answer(label, replace(options, mapping=(*options.mapping, *((name, field) for field in fields))))

    guess = use.fields[0]
    titles = list(map(_in_words, others))
    answers = [answer(f"Read as {title}", field) for title, field in zip(titles, others, strict=True)]
    if guess.startswith(STATS):
        answers.append(answer(f"{titles[0].capitalize()} and a stat", others[0], guess))
    answers.append(answer("Keep as it is", *use.fields))
    title = use.title[0].upper() + use.title[1:]
    text = f"{title} was read as {_in_words(guess)}. Is it {' or '.join(titles)}?"
    return Question(text, tuple(answers), f"If so, map it to {' or '.join(others)}.")
