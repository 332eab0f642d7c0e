"""What each column of a wave table holds, and whether a sheet is one."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from spawnwright.model.nights import Group, Night
from spawnwright.model.project import Project
from spawnwright.model.text import is_number, parse_number
from spawnwright.storage.sheets.cells.columns import OTHER_KEYS, Columns
from spawnwright.storage.sheets.cells.headers import (
    CREATURE_NOUNS,
    ENEMY_NOUNS,
    FACTOR_WORDS,
    LEVEL_NOUNS,
    WAVE_NOUNS,
    header_words,
    noun_of,
    plain_words,
    singular,
    words_for,
)
from spawnwright.storage.sheets.cells.notations import is_numeric, is_switch
from spawnwright.storage.sheets.cells.sheet import Cell, RawSheet, Sheet, cell_text
from spawnwright.storage.sheets.plan import EVEN, MAYBE, Options
from spawnwright.storage.sheets.reading.comment_rows import is_sum
from spawnwright.storage.sheets.reading.layout import sheet_of, top_of
from spawnwright.storage.sheets.rows.grid import (
    COUNT_WORDS,
    ENEMY_WORDS,
    Grid,
    chosen_columns,
    has_roster_columns,
    header_key,
    holds_amounts,
    vocabulary,
    without_exponent,
    written_in,
)
from spawnwright.storage.sheets.rows.names import NamedArchetypes

Guesses = list[str | None]
NIGHT = Columns((Night,), without=("groups",))
GROUP = Columns((Group,), without=("steps",), renamed={"name": "group", OTHER_KEYS: "group_other_keys"})
STATS = {"stats.hp": "hp", "stats.speed": "speed", "stats.gold": "gold"}
SPAWN_RATE = "spawns_per_second"
FIELDS = {
    "night": "Night",
    "archetype": "Enemy",
    "count": "Count",
    "enemy_count": "Count of this enemy",
    "night_count": "Count on this night",
    "wave_count": "Count of the whole wave",
    "order": "Order",
    "level": "Level",
    SPAWN_RATE: "Spawns per second",
    **GROUP.titles,
    **NIGHT.titles,
    "group": "Group's name",
    **{field: f"Enemy's {stat}" for field, stat in STATS.items()},
}
_WORDS = vocabulary(
    {
        "night": "wave, round, wave number, wave no, wave num, wave id, wave index, night number",
        "archetype": ENEMY_WORDS,
        "count": COUNT_WORDS,
        "order": "enemies, monsters, spawns, composition, spawn order, steps",
        "delay": "interval, spawn interval, spawn delay, spacing, gap, every, time between, interval ms, delay ms, "
        "spawn interval ms, interval sec",
        "pause": "wait, pause before, delay before, pre delay",
        "start": "start time, start at, time, at, offset, start delay, spawn time, start ms",
        "portal": "lane, path, gate, spawner, spawn point, entrance, route",
        "bonus": "reward, wave bonus, wave reward, gold bonus, bonus gold, gold reward, gold, money, cash, "
        "wave bounty, reward gold, rewards gold",
        "hp_factor": "hp multiplier, hp mult, hp scale, health multiplier, health mult",
        "count_factor": "count multiplier, count mult, count scale",
        "name": "wave name, night name, title",
        "notes": "note, comment, comments, description",
        "stats.hp": "hp, health, enemy hp",
        "stats.speed": "speed",
        "stats.gold": "bounty, gold per kill, kill reward",
    }
) | {header_key(field): field for field in FIELDS if not field.endswith("_count") and field != "level"}
_WAVE = "|".join(("wave", "night", "round", "w", *words_for("wave")))
_NUMBERED = re.compile(rf"(?:(?:{_WAVE})[ _#.]*|#)?(?P<numbers>\d[\d ,.–+-]*):?", re.IGNORECASE)
_LEVEL = re.compile(rf"({'|'.join(sorted(LEVEL_NOUNS))})(id|no|name|index|number)?")
_NO_ENEMY = re.compile(r".*(total|duration|difficulty|budget|seconds|time|spawnrate)|id|no|index|unnamed\d+")
TIME_WORDS = {"delay", "interval", "time", "gap", "spacing", "offset", "wait", "period", "cooldown"}
BETWEEN_WAVES = {"wave", "waves", "round", "next", "prep", "build", "break", "rest", "end", "after", "post", "limit"}
_SETTINGS = {"hp", "health", "speed", "gold", "reward", "bonus", "rate", "chance", "weight", "damage", "size"}
_SETTINGS |= TIME_WORDS | FACTOR_WORDS | LEVEL_NOUNS
_FILLERS = CREATURE_NOUNS | {"unit", "spawn", "base", "of", "to", "total"}
_COUNTING = {"count", "amount", "num", "number", "qty"}
ALSO_ENEMIES = {"speed", "spawner", "gate", "creep", "mob", "monster", "creature"}
"""Headers that mean something here, and that games also call an enemy."""


def night_label(text: str) -> str | None:
    """The numbers in 3, Wave 3 or W3-5."""
    written = _NUMBERED.fullmatch(without_exponent(text))
    return written["numbers"].strip() if written else None


@lru_cache(maxsize=4096)
def field_of(header: str) -> str | None:
    key = header_key(header)
    if night_label(header):
        return "night_count"
    numbered = _WORDS.get(key.rstrip("0123456789"))
    if field := _WORDS.get(key) or (numbered if numbered in ("archetype", "count") else None):
        return field
    words = plain_words(header)
    if TIME_WORDS.intersection(words):
        return _timing(set(words))
    if FACTOR_WORDS.intersection(words) and {"hp", "health"}.intersection(words):
        return "hp_factor"
    core = _WORDS.get("".join(word for word in map(singular, words) if word not in _FILLERS))
    return core if core in ("count", "portal", *STATS) else None


def _timing(words: set[str]) -> str | None:
    if words & BETWEEN_WAVES:
        return None
    if words & {"start", "first", "initial", "offset"}:
        return "start"
    if words & {"before", "pre"}:
        return "pause"
    is_interval = words & {"interval", "spacing", "gap", "period", "between"} or words - {"spawn"} == {"delay"}
    return "delay" if is_interval and words <= TIME_WORDS | _FILLERS | {"between", "spawns", "enemies"} else None


def _is_header(headers: list[str]) -> bool:
    fields = list(map(field_of, headers))
    if "night" in fields:
        return not any(map(is_numeric, headers))
    return sum(bool(night_label(header)) and header[0].isalpha() for header in headers) > 1


def guess_columns(project: Project, sheet: Sheet, known: Mapping[int, str], *, displaces: bool = True) -> Guesses:
    """A `known` column takes its field from any that would be guessed, unless it `displaces` none."""
    keys = list(map(header_key, sheet.headers))
    taken = {field for field in known.values() if displaces and field not in ("enemy_count", "night_count")}
    fields = [field_of(header) if header else None for header in sheet.headers]
    fields = [
        None if field in taken and not key[-1:].isdigit() else field for field, key in zip(fields, keys, strict=True)
    ]
    for column, field in known.items():
        fields[column] = field or None
    _tell_waits_from_intervals(fields, keys, known)
    if "night" not in fields and "night_count" in fields:
        if "archetype" not in fields:
            fields[0] = "archetype"
        return [None if field in NIGHT.titles else field for field in fields]
    fields = [None if field == "night_count" else field for field in fields]
    free = [column for column, key in enumerate(keys) if key and column not in known and sheet.sample(column)]
    for column in free:
        if keys[column] in ("number", "num") and _counts_up(sheet, column):
            fields[column] = None if "night" in fields else "night"
    if "order" in fields and (order := fields.index("order")) in free and holds_amounts(sheet, order):
        fields[order] = "count" if "count" not in fields and len(set(fields) - {None, "night"}) > 1 else None
    if "night" in fields:
        night = fields.index("night")
        for column in free:
            may_be_an_enemys = column > night and keys[column] in ("level", "difficulty")
            if not may_be_an_enemys and levels_repeat_waves(sheet, column, sheet.headers[column], night):
                fields[column] = "level"
    _find_the_enemy(sheet, fields, free)
    if "order" in fields or ("archetype" in fields and ("count" in fields or "archetype" in known.values())):
        # Beside one enemy, gold may be what it drops or what the wave pays.
        return [None if key == "gold" else field for key, field in zip(keys, fields, strict=True)]
    return _with_enemy_columns(project, sheet, fields, known)


def _counts_up(sheet: Sheet, column: int) -> bool:
    """Whether a column headed Number numbers the waves, and is no count."""
    numbers = [text for text, _ in groupby(map(cell_text, written_in(sheet, column)))]
    return len(numbers) > 1 and numbers == [str(number) for number in range(1, len(numbers) + 1)]


def _tell_waits_from_intervals(fields: Guesses, keys: list[str], known: Mapping[int, str]) -> None:
    """Beside an interval, a delay is the wait before the group."""
    delays = [column for column, field in enumerate(fields) if field == "delay"]
    waits = [column for column in delays if "delay" in keys[column] and column not in known]
    if waits == delays:
        waits = [column for column in waits if keys[column] == "delay"][: len(delays) - 1]
    for column in waits:
        fields[column] = "pause"


def levels_repeat_waves(sheet: Sheet, column: int, header: str, night: int | None) -> bool:
    """Whether a column is headed like a level, and one wave's number stands under two of its values."""
    if night is None or not _LEVEL.fullmatch(header_key(header)):
        return False
    pairs: set[tuple[Cell, str]] = set()
    level = ""
    for _, cells in sheet.rows:
        level = cell_text(cells[column]) or level
        if cells[night] != "":
            pairs.add((cells[night], level))
    return len(pairs) > len({wave for wave, _ in pairs})


def _find_the_enemy(sheet: Sheet, fields: Guesses, free: list[int]) -> None:
    """Of Type and Enemy it is the second. Beside a count, it is the only column of names."""
    plain = [column for column in free if fields[column] == "archetype" and not sheet.headers[column][-1].isdigit()]
    if len(plain) > 1 and fields.count("count") < len(plain) and not any(holds_amounts(sheet, each) for each in plain):
        for column in sorted(plain, key=lambda column: noun_of(sheet.headers[column]) not in ENEMY_NOUNS)[1:]:
            fields[column] = None
    if "count" not in fields or "archetype" in fields:
        return
    texts = [column for column in free if fields[column] in (None, "name") and not holds_amounts(sheet, column)]
    texts = [column for column in texts if not all(map(is_switch, written_in(sheet, column)))]
    if "order" in fields and not any(re.search(r"[,;]", each) for each in sheet.sample(fields.index("order"))):
        fields[fields.index("order")] = "archetype"
    elif len(texts) == 1:
        is_named = header_key(sheet.headers[texts[0]]) == "name" and not sheet.typed
        is_the_waves = any(" " in each or noun_of(each) in WAVE_NOUNS | {""} for each in sheet.sample(texts[0]))
        if is_named or not is_the_waves:
            fields[texts[0]] = "archetype"


def _with_enemy_columns(project: Project, sheet: Sheet, fields: Guesses, known: Mapping[int, str]) -> Guesses:
    """Where no column names the enemy, each enemy may have a column."""
    cast = NamedArchetypes(project)
    wide = list(fields)
    for column, header in enumerate(sheet.headers):
        if column in known or not header or fields[column] in ("night", "level"):
            continue
        cells = written_in(sheet, column)
        if cast.knows(enemy_in(header)):
            wide[column] = "enemy_count"
        elif fields[column] in ("archetype", "count"):
            wide[column] = None
        elif not fields[column] and not is_no_enemy(header) and holds_amounts(sheet, column):
            is_fractional = 2 * sum(is_numeric(cell) and not are_counts([cell]) for cell in cells) > len(cells)
            wide[column] = None if is_fractional else "enemy_count"
        elif header_key(header) in ALSO_ENEMIES and are_counts(cells) and len(cells) < len(sheet.rows):
            # A wave cannot do without its speed, as it can without an enemy.
            wide[column] = "enemy_count" if "enemy_count" in wide[:column] and column + 1 < len(wide) else wide[column]
    enemies = [column for column, field in enumerate(wide) if field == "enemy_count"]
    if "archetype" in fields and not holds_amounts(sheet, fields.index("archetype")):
        return wide if len(enemies) > 1 else fields
    if "count" in fields and "enemy_count" not in known.values():
        return wide if enemies and _adds_up(sheet, enemies, fields.index("count")) else fields
    return wide


def _adds_up(sheet: Sheet, parts: list[int], total: int) -> bool:
    def number(cell: Cell) -> float:
        return parse_number(cell_text(cell)) if is_number(cell_text(cell)) else 0

    return all(sum(number(cells[part]) for part in parts) == number(cells[total]) for _, cells in sheet.rows)


def enemy_in(header: str) -> str:
    """Its name, where the header is such as goblin_count."""
    words = header_words(header)
    return "_".join(word for word in words if word not in _COUNTING) or header if _COUNTING & {*words} else header


def is_no_enemy(header: str) -> bool:
    words = plain_words(header) or [""]
    is_setting = words[-1] in _SETTINGS or words[0] in ("min", "max", "is", "has") or "rate" in words
    return not words[0] or is_setting or is_sum(header) or bool(_NO_ENEMY.fullmatch(header_key(header)))


def are_counts(cells: Sequence[Cell]) -> bool:
    return bool(cells) and all(re.fullmatch(r"\d+([.,]0+)?", cell_text(cell)) for cell in cells)


def _begins_with_a_wave(sheet: Sheet) -> bool:
    """Rows that begin with a wave, an enemy and a count, as they are copied from the middle of a table."""
    if any(sheet.headers) or len(sheet.headers) < 3 or not sheet.rows:
        return False
    wave, enemy, count, *_ = sheet.rows[0].cells
    return bool(night_label(cell_text(wave))) and enemy != "" and not is_numeric(enemy) and is_numeric(count)


def is_pasted_waves(project: Project, raw: RawSheet) -> bool:
    """Where nights are composed, no header is needed to tell waves from a roster."""
    return _begins_with_a_wave(top_of(raw, _is_header)) or likelihood(project, raw) > EVEN


def table_grid(project: Project, raw: RawSheet, options: Options) -> Grid:
    sheet = sheet_of(raw, is_header=_is_header)
    known = dict(enumerate(("night", "archetype", "count"))) if _begins_with_a_wave(sheet) else {}
    chosen = {column: next(iter(fields), "") for column, fields in chosen_columns(sheet, options).items()}
    known = {column: field for column, field in known.items() if field not in chosen.values()} | chosen
    return Grid(sheet, guess_columns(project, sheet, known), options, FIELDS)


def likelihood(project: Project, raw: RawSheet) -> float:
    """A roster may have a column for the wave in which an enemy first comes, so that alone is not enough."""
    top = top_of(raw, _is_header)
    headers = top.headers
    fields = list(map(field_of, headers))
    counting = {column for column, cell in enumerate(top.rows[0].cells if top.rows else ()) if is_numeric(cell)}
    least = MAYBE if {"count", "night"} & {*fields} else 0
    if "count" in fields and ("archetype" in fields or "delay" in fields or len(counting) == len(headers)):
        least = EVEN
    if not _is_header(headers):
        return least
    if "night" not in fields:
        return least if has_roster_columns(headers) else 0.9
    naming = [column for column, field in enumerate(fields) if field in ("archetype", "name")]
    naming = [column for column in naming if column not in counting or header_key(headers[column]) not in ALSO_ENEMIES]
    naming += [column for column, header in enumerate(headers) if header_key(header) == "id"]
    leads = not naming or fields.index("night") < min(naming)
    if "count" in fields or "order" in fields:
        return 0.9 if leads or not has_roster_columns(headers) else least
    return 0.8 if not naming or (leads and any(map(NamedArchetypes(project).knows, headers))) else least
