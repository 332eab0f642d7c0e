"""What each column of a wave table holds, and whether a sheet is one."""

import re

from spawnwright.model.nights import Group, Night
from spawnwright.model.project import Project
from spawnwright.storage.sheets.cells.columns import OTHER_KEYS, Columns
from spawnwright.storage.sheets.cells.headers import header_words, words_for
from spawnwright.storage.sheets.cells.notations import is_numeric, is_placeholder
from spawnwright.storage.sheets.cells.sheet import RawSheet, Sheet, cell_text
from spawnwright.storage.sheets.plan import ColumnUse, OpenQuestionError, Options, Question, column_answers
from spawnwright.storage.sheets.reading.comment_rows import is_sum
from spawnwright.storage.sheets.reading.layout import sheet_of, top_of
from spawnwright.storage.sheets.rows.grid import (
    COUNT_WORDS,
    ENEMY_WORDS,
    Grid,
    has_roster_columns,
    header_key,
    holds_amounts,
    vocabulary,
    without_exponent,
)
from spawnwright.storage.sheets.rows.names import NamedArchetypes

NIGHT = Columns((Night,), without=("groups",))
GROUP = Columns((Group,), without=("steps",), renamed={"name": "group", OTHER_KEYS: "group_other_keys"})
STATS = {"stats.hp": "hp", "stats.speed": "speed", "stats.gold": "gold"}
FIELDS = {
    "night": "Night",
    "archetype": "Enemy",
    "count": "Count",
    "enemy_count": "Count of this enemy",
    "night_count": "Count on this night",
    "order": "Order",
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
        "bonus": "reward, wave bonus, wave reward, gold bonus, bonus gold, gold reward, gold, money, cash",
        "hp_factor": "hp multiplier, hp mult, hp scale, health multiplier, health mult",
        "count_factor": "count multiplier, count mult, count scale",
        "name": "wave name, night name, title",
        "notes": "note, comment, comments, description",
        "stats.hp": "hp, health, enemy hp",
        "stats.speed": "speed",
        "stats.gold": "bounty, gold per kill",
    }
) | {header_key(field): field for field in FIELDS if not field.endswith("_count")}
_WAVE = "|".join(("wave", "night", "round", "w", *words_for("wave")))
_NUMBERED = re.compile(rf"(?:(?:{_WAVE})[ _#.]*|#)?(?P<numbers>\d[\d ,.–+-]*):?", re.IGNORECASE)
_NO_ENEMY = re.compile(
    r".*(total|duration|difficulty|budget|seconds|time|spawnrate)|id|no|index|level|stage|unnamed\d+"
)
_ALSO_ENEMIES = {"speed", "spawner", "gate", "creep", "mob", "monster", "creature"}
"""Headers that mean something here, and that games also call an enemy."""


def night_label(text: str) -> str | None:
    """The numbers in 3, Wave 3 or W3-5."""
    written = _NUMBERED.fullmatch(without_exponent(text))
    return written["numbers"].strip() if written else None


def _field(header: str) -> str | None:
    key = header_key(header)
    if night_label(header):
        return "night_count"
    numbered = _WORDS.get(key.rstrip("0123456789"))
    return _WORDS.get(key) or (numbered if numbered in ("archetype", "count") else None)


def _is_header(headers: list[str]) -> bool:
    fields = list(map(_field, headers))
    if "night" in fields:
        return not any(map(is_numeric, headers))
    return sum(bool(night_label(header)) and header[0].isalpha() for header in headers) > 1


def _guess(project: Project, sheet: Sheet) -> list[str | None]:
    fields = list(map(_field, sheet.headers))
    keys = list(map(header_key, sheet.headers))
    if fields.count("delay") > 1 and "delay" in keys:  # beside an interval, a delay is the wait before the group
        fields[keys.index("delay")] = "pause"
    if "night" not in fields and "night_count" in fields:
        if "archetype" not in fields:
            fields[0] = "archetype"
        return [None if field in NIGHT.titles else field for field in fields]
    fields = [None if field == "night_count" else field for field in fields]
    if "order" in fields and sheet.sample(fields.index("order")) and holds_amounts(sheet, fields.index("order")):
        fields[fields.index("order")] = "count" if "archetype" in fields and "count" not in fields else None
    if "count" in fields and "archetype" not in fields:
        for stand_in in ("order", "name"):
            if stand_in in fields:
                fields[fields.index(stand_in)] = "archetype"
                return fields
    if "order" in fields or ("archetype" in fields and "count" in fields):
        # Beside one enemy, gold may be what it drops or what the wave pays.
        return [None if key == "gold" else field for key, field in zip(keys, fields, strict=True)]
    if "archetype" in fields and not holds_amounts(sheet, fields.index("archetype")):
        unnamed = [column for column, field in enumerate(fields) if not field and holds_amounts(sheet, column)]
        if len(unnamed) < 2:
            return fields
    cast = NamedArchetypes(project)
    for column, header in enumerate(sheet.headers):
        if fields[column] in ("archetype", "count") and not cast.knows(header):
            fields[column] = None
        elif fields[column] != "night" and cast.knows(header):
            fields[column] = "enemy_count"
        elif not fields[column] and keys[column] and not _is_no_enemy(header):
            fields[column] = "enemy_count" if holds_amounts(sheet, column) else None
    return fields


def _is_no_enemy(header: str) -> bool:
    return is_sum(header) or "rate" in header_words(header) or bool(_NO_ENEMY.fullmatch(header_key(header)))


def refuse_doubtful_enemies(grid: Grid, options: Options) -> None:
    """With a column for each enemy, one headed Speed may be an enemy too. Either guess could lose a column unseen."""
    if grid.columns("archetype") or grid.columns("order") or grid.columns("night_count"):
        return
    enemies = grid.columns("enemy_count")
    for column, use in enumerate(grid.uses()):
        if column in grid.chosen or column in enemies or "night" in use.fields:
            continue
        is_among_enemies = bool(use.fields and enemies) and enemies[0] < column < enemies[-1]
        if (is_among_enemies or header_key(use.header) in _ALSO_ENEMIES) and _holds_counts(grid.sheet, column):
            field = use.fields[0] if use.fields else ""
            meaning = {"stats.speed": "The enemies' speed", "": "Leave it out"}.get(field) or FIELDS[field]
            answers = column_answers(options, use.header, {"An enemy": "enemy_count", meaning: field})
            raise OpenQuestionError(
                Question(f"Is {use.title} an enemy, with a count for each wave?", answers),
                f"If so, add --map {use.letter}=enemy_count. If not, add --map {use.letter}={field or 'none'}.",
            )


def _holds_counts(sheet: Sheet, column: int) -> bool:
    cells = [cell_text(row[column]) for _, row in sheet.rows if not is_placeholder(row[column])]
    return bool(cells) and all(re.fullmatch(r"\d+([.,]0+)?", cell) for cell in cells)


def _begins_with_a_wave(sheet: Sheet) -> bool:
    """Rows that begin with a wave, an enemy and a count, as they are copied from the middle of a table."""
    if any(sheet.headers) or len(sheet.headers) < 3 or not sheet.rows:
        return False
    wave, enemy, count, *_ = sheet.rows[0].cells
    return bool(night_label(cell_text(wave))) and enemy != "" and not is_numeric(enemy) and is_numeric(count)


def is_pasted_waves(project: Project, raw: RawSheet) -> bool:
    """Where nights are composed, no header is needed to tell waves from a roster."""
    return _begins_with_a_wave(top_of(raw, _is_header)) or bool(likelihood(project, raw))


def wave_grid(project: Project, raw: RawSheet, options: Options) -> Grid:
    sheet = sheet_of(raw, is_header=_is_header)
    if _begins_with_a_wave(sheet):
        return Grid(sheet, ["night", "archetype", "count", *[None] * len(sheet.headers[3:])], options, FIELDS)
    return Grid(sheet, _guess(project, sheet), options, FIELDS)


def columns(project: Project, raw: RawSheet, options: Options) -> list[ColumnUse]:
    return wave_grid(project, raw, options).uses()


def likelihood(project: Project, raw: RawSheet) -> float:
    """A roster may have a column for the wave in which an enemy first comes, so that alone is not enough."""
    top = top_of(raw, _is_header)
    headers = top.headers
    if not _is_header(headers):
        return 0
    fields = list(map(_field, headers))
    if "night" not in fields:
        return 0 if has_roster_columns(headers) else 0.9
    naming = [column for column, field in enumerate(fields) if field in ("archetype", "name")]
    below = top.rows[0].cells if top.rows else []
    counting = {column for column, cell in enumerate(below) if is_numeric(cell)}
    naming = [column for column in naming if column not in counting or header_key(headers[column]) not in _ALSO_ENEMIES]
    naming += [column for column, header in enumerate(headers) if header_key(header) == "id"]
    leads = not naming or fields.index("night") < min(naming)
    if "count" in fields or "order" in fields:
        return 0.9 if leads or not has_roster_columns(headers) else 0
    return 0.8 if not naming or (leads and any(map(NamedArchetypes(project).knows, headers))) else 0
