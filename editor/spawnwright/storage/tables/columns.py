"""Which field of an archetype each column of a table fills."""

import re
from collections.abc import Sequence

from spawnwright.model.archetype import Abilities, Archetype, Conditions
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import CORE_STATS
from spawnwright.model.record import Record
from spawnwright.model.text import slug, suggestion
from spawnwright.storage.tables.escaping import Verbatim
from spawnwright.storage.tables.numbers import DATE_CAUSE, is_numeric
from spawnwright.storage.tables.sheet import Sheet, Unreadable, column_letters
from spawnwright.storage.tables.values import NESTED, OTHER_KEYS, STATS, is_formula, is_placeholder

DISPLAY_ONLY = "floors"


def _titles(record: type[Record], prefix: str = "") -> dict[str, str]:
    titles: dict[str, str] = {}
    for name, field in record.model_fields.items():
        if name == "stats":
            titles |= {STATS + stat: stat.capitalize() for stat in CORE_STATS}
        elif name in NESTED:
            titles |= _titles(Abilities if name == "abilities" else Conditions, f"{name}.")
        else:
            titles[prefix + name] = field.title or name
    return titles


FIELDS: dict[str, str] = _titles(Archetype) | {OTHER_KEYS: "Other keys"}

_SYNONYMS = {
    "id": "key, identifier, archetype id, monster id, enemy id",
    "name": "display name, label, archetype, monster, enemy, creature, monster name, enemy name",
    "difficulty_level": "diff",
    "spawn_min_floor": "min, first floor, from floor, floor min, minimum floor, min depth, start floor",
    "spawn_max_floor": "max, last floor, to floor, floor max, maximum floor, max depth, end floor",
    "spawn_weight": "frequency",
    "spawn_shape": "distribution",
    "tags": "tag",
    "spawn_conditions.required_room_tag": "room, room tag, required room",
    "spawn_conditions.min_player_level": "player level",
    "colour": "color",
    "stats.hp": "health, hit points",
    "abilities.flies": "flying",
    "notes": "note, description, comment, comments",
}


def _folded(header: str) -> str:
    return slug(header).replace("_", "")


_NAMES = {_folded(name): key for key, title in FIELDS.items() for name in (key, key.rpartition(".")[2], title)}
_OTHER_NAMES = {_folded(name): key for key, names in _SYNONYMS.items() for name in names.split(",")}


def stat_field(header: str) -> str:
    """The key of the stat that a column would become."""
    if header.startswith(STATS) and header[len(STATS) :].strip():
        return header
    return STATS + (slug(re.sub(r"(?i)^stats\.", "", header))[:80] or "stat")


def named_field(header: str) -> str | None:
    """The field that a header names outright, by its key or its title."""
    return stat_field(header) if header.casefold().startswith(STATS) else _NAMES.get(_folded(header))


def known_field(header: str) -> str | None:
    """The field that a header names or suggests, whatever remark follows it in brackets."""
    bare = re.sub(r"[(\[][^()\[\]]*[)\]]$", "", header)
    return named_field(header) or named_field(bare) or _OTHER_NAMES.get(_folded(bare))


def _holds_stats(sheet: Sheet, column: int) -> bool:
    """Mostly numbers is enough: a slip in one cell should be reported, not make the column vanish."""
    cells = [row[column] for _, row in sheet.rows if not is_placeholder(row[column])]
    cells = [cell for cell in cells if not (isinstance(cell, Unreadable) and cell.cause == DATE_CAUSE)]
    numbers = sum(not isinstance(cell, str) or is_numeric(cell) or (is_formula(cell) and cell != "n") for cell in cells)
    return numbers > 0 and 2 * numbers >= len(cells)


def _is_namesake(sheet: Sheet, column: int, field: str | None) -> bool:
    """Whether a column is a game's own stat that shares a field's name, such as a number of children."""
    if field in ("icon", "abilities.children"):
        cells = [row[column] for _, row in sheet.rows]
        return _holds_stats(sheet, column) and any(is_numeric(cell) and type(cell) is not Verbatim for cell in cells)
    if field in ("abilities.regen", "abilities.leak_cost"):
        return any(isinstance(row[column], str) and is_formula(str(row[column])) for _, row in sheet.rows)
    return False


def guess_mapping(sheet: Sheet) -> list[str | None]:
    """The likely field of each column; None for one to ignore."""
    named = set(map(named_field, sheet.headers))
    mapping: list[str | None] = []
    for column, header in enumerate(sheet.headers):
        field = known_field(header)
        if field in named and not named_field(header):
            field = None
        if not header.startswith("abilities.") and _is_namesake(sheet, column, field):
            field = None
        wanted = slug(header) not in ("", DISPLAY_ONLY) and not re.fullmatch(r"Unnamed: \d+", header)
        mapping.append(field or (stat_field(header) if wanted and _holds_stats(sheet, column) else None))
    return mapping


def chosen_mapping(sheet: Sheet, choices: Sequence[tuple[str, str]]) -> list[str | None]:
    """The guess, corrected by pairs of a column's header or letter and its field. An empty field ignores it."""
    chosen: dict[int, str | None] = {}
    for name, target in choices:
        columns = range(len(sheet.headers))
        found = (
            [column for column in columns if sheet.headers[column] == name]
            or [column for column in columns if _folded(name) and _folded(sheet.headers[column]) == _folded(name)]
            or [column for column in columns if column_letters(column) == name.upper()]
        )
        if not found:
            raise MalformedError(f"There is no column '{name}'. The table has: {', '.join(sheet.headers)}.")
        field = known_field(target)
        if target and not field:
            hint = suggestion(target, FIELDS) or f" For a stat, write {stat_field(target)}."
            raise MalformedError(f"There is no field '{target}'.{hint}")
        chosen |= dict.fromkeys(found, field)
    guesses = (None if field in chosen.values() else field for field in guess_mapping(sheet))
    return [chosen.get(column, guess) for column, guess in enumerate(guesses)]
