"""The likely fields of a roster's columns, and questions about those that may mean something else."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from spawnwright.engine.roster.stat_links import stats_read
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import MalformedError
from spawnwright.model.names import name_key
from spawnwright.model.project import Project
from spawnwright.model.text import slug, suggestion, unused_name
from spawnwright.storage.sheets.cells.columns import OWN
from spawnwright.storage.sheets.cells.escaping import Verbatim
from spawnwright.storage.sheets.cells.headers import (
    ARCHETYPE,
    FIELDS,
    FLOOR_WORDS,
    FLOORS,
    STATS,
    asks_if_unique,
    bare_field,
    columns_named,
    header_key,
    header_words,
    known_field,
    named_field,
    own_field,
    stat_field,
    variable_field,
)
from spawnwright.storage.sheets.cells.notations import (
    DATE_CAUSE,
    Numbers,
    is_date,
    is_formula,
    is_numeric,
    is_placeholder,
    is_spans,
    is_switch,
    rarity_weight,
)
from spawnwright.storage.sheets.cells.sheet import Cell, Sheet, Unreadable, cell_text
from spawnwright.storage.sheets.plan import Answer, ColumnUse, Options, Question
from spawnwright.storage.sheets.reading.comment_rows import is_quantity

Fields = tuple[str, ...]
_FLOOR_ENDS = {"spawn_min_floor", "spawn_max_floor"}
_SAMPLED = 200
_ONE_MEANING = {
    "id",
    "name",
    "role",
    "notes",
    "tags",
    "colour",
    "tier",
    "difficulty_level",
    "more_ranges",
    "wanderer_only",
}
_OF_A_BODY = {"height", "length", "width"}


def chosen_fields(project: Project, sheet: Sheet, choices: Sequence[tuple[str, str]] = ()) -> list[Fields]:
    """The fields of each column: those chosen for its header or letter, else the likely ones."""
    chosen: defaultdict[int, Fields] = defaultdict(tuple)
    for name, target in choices:
        columns = columns_named(sheet, name)
        field = known_field(target)
        if target and not field:
            hint = suggestion(target, FIELDS) or f" For a stat, write {stat_field(target)}."
            raise MalformedError(f"There is no field '{target}'.{hint}")
        for column in columns:
            chosen[column] += (field,) if field and field not in chosen[column] else ()
    return _Guess(project, sheet, chosen).fields()


def _is_value(cell: Cell) -> bool:
    return not isinstance(cell, str) or is_numeric(cell) or (is_formula(cell) and cell != "n")


def _holds_stats(cells: Sequence[Cell]) -> bool:
    """Mostly numbers is enough: a slip in one cell should be reported, not turn the column into text."""
    cells = [cell for cell in cells if not (isinstance(cell, Unreadable) and cell.cause == DATE_CAUSE)]
    numbers = sum(map(_is_value, cells))
    return bool(cells) and (2 * numbers >= len(cells) or all(_is_value(cell) or is_quantity(cell) for cell in cells))


def _holds_spans(cells: Sequence[Cell]) -> bool:
    """Dates count, because a spreadsheet makes them of ranges and that should be reported."""
    spans = sum(isinstance(cell, Unreadable) or is_spans(text := cell_text(cell)) or is_date(text) for cell in cells)
    return 2 * spans >= len(cells) > 0


def _fits(field: str, cells: Sequence[Cell]) -> bool:
    if field == FLOORS:
        return _holds_spans(cells)
    if field.startswith(STATS):
        return _holds_stats(cells)
    numbers = Numbers(cells, comma_separated=True)
    sample = list(dict.fromkeys(cells))[:_SAMPLED]
    if field in _FLOOR_ENDS or field == "spawn_weight":
        return _holds_stats(sample)
    try:
        for cell in sample:
            Archetype.from_data(ARCHETYPE.data({"id": "any", field: ARCHETYPE.read(field, cell, numbers)}))
    except MalformedError:
        return False
    return bool(sample)


class _Guess:
    """Surer guesses go first, and a field that is taken is not guessed again."""

    def __init__(self, project: Project, sheet: Sheet, chosen: dict[int, Fields]) -> None:
        self._sheet = sheet
        self._fields = dict(chosen)
        self._chosen = {field for fields in chosen.values() for field in fields}
        self._roster = project.archetypes
        self._tables = {table.id for table in project.tables}
        self._stats = stat_names(project)
        # Such as Speed %, which is not the speed.
        self._odd_stats = {name_key(stat) for stat in self._stats if "%" in stat}
        self._own_keys = {slug(key): key for archetype in project.archetypes for key in archetype.unknown_keys}
        self._cells = [
            [row[column] for _, row in sheet.rows if not is_placeholder(row[column])]
            for column in range(len(sheet.headers))
        ]

    def fields(self) -> list[Fields]:
        guesses = (self._as_own_loot, self._by_name, self._by_synonym, self._by_variable, self._as_floors)
        for guess in (*guesses, self._as_it_is):
            # Crit keeps its name, and Crit % takes another.
            for column, header in sorted(enumerate(self._sheet.headers), key=lambda each: "%" in each[1]):
                if column not in self._fields and (field := guess(header, self._cells[column])):
                    self._fields[column] = self._with_own_key(field, column)
        self._find_names()
        return [self._fields.get(column, ()) for column in range(len(self._sheet.headers))]

    def _taken(self) -> set[str]:
        return {field for fields in self._fields.values() for field in fields}

    def _with_own_key(self, field: str, column: int) -> Fields:
        """A game's JSON gets its text back under its own key, even where that text also fills a field."""
        header = self._sheet.headers[column]
        is_text = any(isinstance(cell, str) for cell in self._cells[column])
        if self._sheet.typed and is_text and not named_field(header) and not field.startswith(OWN):
            return field, own_field(header, exact=True)
        if field == "max_per_run" and asks_if_unique(header) and slug(header) in self._own_keys:
            return field, own_field(self._own_keys[slug(header)], exact=True)
        # A game scales a base value by rules of its own, so it needs that back too.
        if header_key(header).startswith("base") and field.startswith(STATS) and field in FIELDS:
            return field, stat_field(header)
        return (field,)

    def _is_body_weight(self, header: str) -> bool:
        """A plain Weight is the creature's own beside its height, or where another column says how often it spawns."""
        if header_words(header) != ["weight"] or "%" in header:
            return False
        for other, cells in zip(self._sheet.headers, self._cells, strict=True):
            words = header_words(other)
            says_how_often = words[0] in ("spawn", "frequency") and known_field(other) == "spawn_weight"
            if (says_how_often or words[0] in _OF_A_BODY) and _holds_stats(cells):
                return True
        return False

    def _as_own_loot(self, header: str, cells: list[Cell]) -> str | None:
        """A Drops column that names no table, or an Item column that is no yes or no, is the game's own."""
        field = known_field(header)
        if field not in ("drops", "item") or "max_per_floor" in self._sheet.headers:  # as in a sheet of ours
            return None
        is_ours = self._tables.issuperset(map(cell_text, cells)) if field == "drops" else all(map(is_switch, cells))
        return None if is_ours else self._as_it_is(header, cells)

    def _holds_formulas(self, cells: list[Cell]) -> bool:
        """Whether it is worked out from other columns, as hp * attack is. A bare word is text."""
        texts = {cell_text(cell) for cell in cells if not _is_value(cell)}
        if not texts or not all(stats_read(text) and not text.isidentifier() for text in texts):
            return False
        columns = zip(self._sheet.headers, self._cells, strict=True)
        stats = frozenset([*self._stats, *(slug(header) for header, each in columns if _holds_stats(each))])
        return all(is_formula(text, stats) for text in texts)

    def _by_name(self, header: str, cells: list[Cell]) -> str | None:
        field = named_field(header)
        if field and not header.startswith((STATS, OWN)) and header != field and name_key(header) in self._odd_stats:
            return None
        if self._is_body_weight(header):
            return None
        if field is None or field == FLOORS or field in self._chosen or _is_namesake(header, field, cells):
            return None
        return None if "%" in header and field in self._taken() else field

    def _by_synonym(self, header: str, cells: list[Cell]) -> str | None:
        field = None if self._is_body_weight(header) else known_field(header, variables=False)
        if field is None or field == FLOORS or field in self._taken() or _is_namesake(header, field, cells):
            return None
        return None if self._sheet.typed and not _fits(field, cells) else field

    def _by_variable(self, header: str, cells: list[Cell]) -> str | None:
        field = None if self._is_body_weight(header) else variable_field(header)
        if asks_if_unique(header):
            return field if field not in self._taken() and 2 * sum(map(is_switch, cells)) > len(cells) else None
        if field is None or field == FLOORS or field in self._taken() or _is_namesake(header, field, cells):
            return None
        key = header_key(header)
        is_stat = any(header_key(stat) == key for stat in self._stats)
        has_twin = "max" in key and key.replace("max", "min") in map(header_key, self._sheet.headers)
        if (is_stat and not key.startswith("base")) or (has_twin and field.startswith(STATS)):
            return None
        if field in ("name", "notes", "tags") and _holds_stats(cells):
            return None
        if field == "id" and self._is_known_by_name(header, cells):
            return None
        return field if _fits(field, cells) else None

    def _is_known_by_name(self, header: str, ids: list[Cell]) -> bool:
        """Whether the names serve better than these ids, under which a project would get its archetypes twice."""
        names = [cell for column, fields in self._fields.items() if "name" in fields for cell in self._cells[column]]
        if names and (_holds_stats(ids) or header_key(header) in ("code", "uid")):
            return True
        has_names = not {each.name for each in self._roster}.isdisjoint(names)
        return has_names and {each.id for each in self._roster}.isdisjoint(ids)

    def _as_floors(self, header: str, cells: list[Cell]) -> str | None:
        if self._taken() & {FLOORS, *_FLOOR_ENDS} or not _holds_spans(cells):
            return None
        if known_field(header) == FLOORS or (header_key(header) in FLOOR_WORDS and not all(map(is_numeric, cells))):
            return FLOORS
        return None

    def _as_it_is(self, header: str, cells: list[Cell]) -> str | None:
        if not slug(header) or re.fullmatch(r"Unnamed: \d+", header) or not cells:
            return None
        field = known_field(header, variables=False)
        if field in self._chosen or (field == FLOORS and _holds_spans(cells)):
            return None
        is_json_text = self._sheet.typed and any(isinstance(cell, Verbatim) for cell in cells)
        if (_holds_stats(cells) or self._holds_formulas(cells)) and not is_json_text:
            return self._free(self._stat(header), header)
        if any(isinstance(cell, Unreadable) for cell in cells):
            return None
        if self._sheet.typed:
            return self._free(own_field(header, exact=True), header)
        return self._free(
            own_field(self._own_keys.get(slug(header), header), exact=slug(header) in self._own_keys), header
        )

    def _stat(self, header: str) -> str:
        same = [stat for stat in self._stats if name_key(stat) == name_key(header)]
        if same:
            return STATS + (header if header in same else same[0])
        if "%" in header and f"{slug(header)}_percent" in self._stats:
            return f"{stat_field(header)}_percent"
        return stat_field(header)

    def _free(self, field: str, header: str) -> str:
        taken = self._taken()
        if "%" in header and (field in taken or named_field(header) in taken):
            field += "_percent"
        return unused_name(field, taken)

    def _find_names(self) -> None:
        """Where no header says so, the first column of text names the rows."""
        if self._taken() & {"id", "name"}:
            return
        for column, cells in enumerate(self._cells):
            fields = self._fields.get(column, ())
            is_free = len(fields) == 1 and fields[0].startswith(OWN) and fields[0] not in self._chosen
            if is_free and len(cells) == len(self._sheet.rows):
                field = "id" if all(slug(text) == text for text in map(cell_text, cells)) else "name"
                self._fields[column] = (field, *fields) if self._sheet.typed else (field,)
                return


def _is_namesake(header: str, field: str, cells: list[Cell]) -> bool:
    """Whether a column is a game's own stat that shares a field's name, such as a number of children."""
    if header.startswith("abilities."):
        return False
    if field in ("abilities.regen", "abilities.leak_cost"):
        return True  # games count these in units of their own
    if not may_be_a_namesake(field):
        return False
    if ARCHETYPE.field(field).is_text or tuple in ARCHETYPE.field(field).types:
        return _holds_stats(cells) and any(is_numeric(cell) and type(cell) is not Verbatim for cell in cells)
    return bool(cells) and not any(_fits(field, [cell]) for cell in cells[:_SAMPLED])


def may_be_a_namesake(field: str) -> bool:
    """Whether a game's sheet may use this field's name for something else."""
    return field in ARCHETYPE.fields and field not in _ONE_MEANING and not field.startswith((STATS, "spawn_"))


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
