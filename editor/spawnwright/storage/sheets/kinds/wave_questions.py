"""What must be asked of a wave table before it is read, since a wrong guess would go unseen."""

from collections import Counter
from statistics import median

from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.model.project import Project
from spawnwright.model.text import is_number, parse_number
from spawnwright.storage.sheets.cells.headers import header_words, singular
from spawnwright.storage.sheets.cells.notations import is_numeric
from spawnwright.storage.sheets.cells.sheet import cell_text
from spawnwright.storage.sheets.kinds.wave_columns import (
    ALSO_ENEMIES,
    BETWEEN_WAVES,
    FIELDS,
    SPAWN_RATE,
    TIME_WORDS,
    are_counts,
    enemy_in,
    field_of,
    is_no_enemy,
    levels_repeat_waves,
    night_label,
)
from spawnwright.storage.sheets.plan import Options
from spawnwright.storage.sheets.rows.grid import Grid, header_key, holds_amounts
from spawnwright.storage.sheets.rows.names import NamedArchetypes
from spawnwright.storage.sheets.rows.tree_grid import TreeGrid

_LONGEST_INTERVAL = 3
_AMOUNTS = {"xp", "exp", "experience", "score", "point", "reward", "bounty", "prize", "payout", "income", "loot"}
_AMOUNTS |= {"coin", "gem", "credit", "cash", "money", "cost", "mana", "life", "lives", "heart", "armour", "armor"}
_TIMINGS = {
    "The time between spawns": "delay",
    "Its start, from the wave's start": "start",
    "A wait after the group before": "pause",
    "Leave it out": "",
}


def ask_what_is_unclear(project: Project, grid: Grid, options: Options) -> None:
    """Raises `OpenQuestionError`."""
    if not grid.columns("night_count"):
        free = sorted({*grid.unread(), *grid.columns("enemy_count")} - grid.chosen)
        numbers = [column for column in free if all(night_label(cell_text(c)) for c in grid.written(column))]
        if isinstance(grid, TreeGrid):
            numbers[:0] = [column for column, node in enumerate(grid.nodes) if node.shape == "list"]
        grid.ask_for(options, "night", "the wave's number", numbers, "It is all one wave")
        _ask_about_levels(grid, options)
    if not (grid.columns("archetype") or grid.columns("order") or grid.columns("night_count")):
        _ask_about_enemy_columns(grid, options)
    _ask_about_new_enemies(project, grid, options)
    if not (grid.columns("enemy_count") or grid.columns("order")):
        grid.ask_for(options, "archetype", "the enemy", _texts_first(grid), "There is one kind of enemy")
    if not any(map(grid.columns, ("enemy_count", "night_count", "order", "wave_count"))):
        counts = [column for column in _near_the_enemy(grid) if are_counts(grid.written(column))]
        unknown = [
            column
            for column in counts
            if field_of(grid.name(column)) in (None, "night_count") and grid.name(column) != "id"
        ]
        if unknown:
            grid.ask_for(options, "count", "the number of enemies", unknown, "One of each")
    _ask_about_timing(grid, options)
    if isinstance(grid, TreeGrid):
        _ask_about_a_waves_count(grid, options)


def _texts_first(grid: Grid) -> list[int]:
    columns = grid.unread() + [column for column in grid.columns("name") if column not in grid.chosen]
    if isinstance(grid, TreeGrid):
        columns += [column for column, node in enumerate(grid.nodes) if node.is_keyed and not grid.mapping[column]]
    return sorted(columns, key=lambda column: any(map(is_numeric, grid.written(column))))


def _near_the_enemy(grid: Grid) -> list[int]:
    """The unread columns. In a tree, those of the lists that hold the enemy, from the waves inwards."""
    if not isinstance(grid, TreeGrid):
        return grid.unread()
    read = [grid.nodes[column] for field in ("night", "archetype") for column in grid.columns(field)]
    return [column for column in grid.unread() if any(grid.nodes[column].owner is node.owner for node in read)]


def _ask_about_levels(grid: Grid, options: Options) -> None:
    for column in grid.unread():
        if levels_repeat_waves(grid.sheet, column, grid.name(column), grid.column("night")):
            text = f"Is {grid.sheet.column_title(column)} a level of the game, with waves of its own?"
            grid.ask(options, [column], text, {"A level": "level", "Leave it out": ""})


def _ask_about_enemy_columns(grid: Grid, options: Options) -> None:
    """With a column for each enemy, one headed Speed may be an enemy too. Either guess could lose a column unseen."""
    enemies = grid.columns("enemy_count")
    has_names = any(not holds_amounts(grid.sheet, column) for column in grid.unread())
    for column, fields in enumerate(grid.mapping):
        if column in grid.chosen or {"night", "level"} & {*fields} or not are_counts(grid.written(column)):
            continue
        if column in enemies:
            # What every wave has is more often a setting, or the count of an enemy whose column was not known.
            is_always = all(cell not in ("", 0.0) for other in enemies for cell in grid.cells(other))
            is_unclear = (
                (has_names or isinstance(grid, TreeGrid))
                and is_always
                and enemy_in(grid.name(column)) == grid.name(column)
            )
        else:
            is_between = bool(fields and enemies) and enemies[0] < column < enemies[-1]
            is_also = header_key(grid.name(column)) in ALSO_ENEMIES and not grid.columns("count")
            is_unclear = is_also or (is_between and not isinstance(grid, TreeGrid))
        if is_unclear:
            field = fields[0] if fields and column not in enemies else ""
            meaning = {"stats.speed": "The enemies' speed", "": "Leave it out"}.get(field) or FIELDS[field]
            text = f"Is {grid.sheet.column_title(column)} an enemy, with a count for each wave?"
            counting = {"The wave's count": "count"} if column in enemies else {}
            grid.ask(options, [column], text, {"An enemy": "enemy_count", **counting, meaning: field})


def _ask_about_new_enemies(project: Project, grid: Grid, options: Options) -> None:
    """A column that is no archetype becomes one unasked only where nothing speaks against it."""
    cast = NamedArchetypes(project)

    def is_known(name: str) -> bool:
        return cast.knows(name) or cast.knows(name.removesuffix("s"))

    # A header such as Speed has its own rules and its own question.
    enemies = [column for column in grid.columns("enemy_count") if header_key(grid.name(column)) not in ALSO_ENEMIES]
    new = [column for column in enemies if not is_known(enemy_in(grid.name(column)))]
    guessed = [column for column in new if column not in grid.chosen]
    if not guessed:
        return
    texts = [column for column in grid.unread() if not holds_amounts(grid.sheet, column)]
    has_other_enemies = len(new) < len(enemies) or any(
        field_of(grid.name(column)) == "archetype" or any(map(is_known, grid.sheet.sample(column))) for column in texts
    )
    has_counted = any(enemy_in(grid.name(column)) != grid.name(column) for column in enemies)
    stats = set(map(header_key, stat_names(project)))
    for column in guessed:
        name = grid.name(column)
        if enemy_in(name) != name and enemy_in(name) not in _AMOUNTS:
            continue  # goblin_count says what it is
        last = (header_words(enemy_in(name)) or [""])[-1]
        if has_other_enemies or has_counted or {last, singular(last)} & _AMOUNTS or header_key(name) in stats:
            text = f"Is {grid.sheet.column_title(column)} a new enemy, with a count for each wave?"
            meanings = {"An enemy": "enemy_count", "The gold that the night pays": "bonus", "Leave it out": ""}
            if grid.columns("bonus"):
                meanings = {label: field for label, field in meanings.items() if field != "bonus"}
            grid.ask(options, [column], text, meanings)


def _ask_about_timing(grid: Grid, options: Options) -> None:
    has_interval = grid.columns("delay") or grid.columns(SPAWN_RATE)
    for column in _near_the_enemy(grid):
        words = set(header_words(grid.name(column)))
        title = grid.sheet.column_title(column)
        if words & BETWEEN_WAVES or not all(map(is_numeric, grid.written(column))):
            continue
        if not has_interval and words & {"rate", "frequency"} and words <= {"rate", "frequency", "spawn", "enemy"}:
            meanings = {"Spawns per second": SPAWN_RATE, "The time between spawns": "delay", "Leave it out": ""}
            grid.ask(options, [column], f"Is {title} the spawns per second, or the time between spawns?", meanings)
        is_unnamed = isinstance(grid, TreeGrid) and grid.name(column).isdecimal()
        if is_unnamed or (words & TIME_WORDS and not has_interval):
            grid.ask(options, [column], f"What is {title}?", _TIMINGS)
    unknown = [column for column in _near_the_enemy(grid) if _may_be_an_interval(grid, column)]
    if unknown and not has_interval:
        grid.ask_for(options, "delay", "the time between spawns", unknown, "Nowhere")
    for column, fields in enumerate(grid.mapping):
        if isinstance(grid, TreeGrid) and fields and column not in grid.chosen and _is_unclear_time(grid, column):
            meanings = {label: field for label, field in _TIMINGS.items() if field != "delay" or fields != ("pause",)}
            text = f"Games mean different things by {grid.name(column)}. What is {grid.sheet.column_title(column)}?"
            grid.ask(options, [column], text, meanings)


def _may_be_an_interval(grid: Grid, column: int) -> bool:
    """Under a word that is not known: any number of a group, or a wave's small one with decimals."""
    cells = grid.written(column)
    if not all(is_number(cell_text(cell)) for cell in cells) or is_no_enemy(grid.name(column)):
        return False
    if isinstance(grid, TreeGrid) and not _is_the_waves(grid, column):
        return True
    return not are_counts(cells) and median(parse_number(cell_text(cell)) for cell in cells) <= _LONGEST_INTERVAL


def _is_the_waves(grid: TreeGrid, column: int) -> bool:
    """Whether a key is a wave's own, and not one of its groups'."""
    return any(grid.nodes[column].owner is grid.nodes[night].owner for night in grid.columns("night"))


def _is_unclear_time(grid: TreeGrid, column: int) -> bool:
    field = grid.mapping[column][0]
    words = header_words(grid.name(column))
    numbers = [float(cell) for cell in grid.written(column) if isinstance(cell, float)]
    if field == "start":
        return words == ["spawn", "time"] and not grid.columns("delay") and bool(grid.columns("count"))
    if "delay" not in words or not numbers:
        return False
    if field == "pause":
        return not {"before", "pre"} & {*words} and _has_several_groups(grid)
    is_long = median(numbers) > _LONGEST_INTERVAL
    return field == "delay" and (0 in numbers or (is_long and _is_the_waves(grid, column) and words[0] == "delay"))


def _has_several_groups(grid: Grid) -> bool:
    columns = grid.columns("level") + grid.columns("night")
    return max(Counter(tuple(cells[column] for column in columns) for _, cells in grid.sheet.rows).values()) > 1


def _ask_about_a_waves_count(grid: TreeGrid, options: Options) -> None:
    for count, enemy in zip(grid.columns("count"), grid.columns("archetype"), strict=False):
        number = grid.nodes[count]
        name = grid.nodes[enemy]
        is_outside = len(number.lists) < len(name.lists) or (name.shape, number.shape) == ("series", "value")
        if is_outside and count not in grid.chosen and _has_several_groups(grid):
            text = (
                "A wave lists several enemies. "
                f"Is {grid.sheet.column_title(count)} the count of each enemy, or of all of them together?"
            )
            grid.ask(
                options, [count], text, {"Of each": "count", "Of all, shared evenly": "wave_count", "Leave it out": ""}
            )
