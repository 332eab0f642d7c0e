"""What each column of a table of towers holds, or each key of a JSON file, and whether it is about towers at all."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from unicodedata import normalize

from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import slug
from spawnwright.storage.sheets.cells.columns import Columns
from spawnwright.storage.sheets.cells.headers import (
    ENEMY_NOUNS,
    FACTOR_WORDS,
    STAT_GROUPS,
    TOWER_NOUNS,
    UPGRADE_NOUNS,
    known_field,
    plain_words,
)
from spawnwright.storage.sheets.cells.notations import Numbers
from spawnwright.storage.sheets.cells.sheet import Cell, RawSheet, Sheet, cell_text
from spawnwright.storage.sheets.cells.tree import ENTRY, Node
from spawnwright.storage.sheets.plan import EVEN, MAYBE, STATED, SURE, Options, asking, column_answers
from spawnwright.storage.sheets.reading.layout import sheet_of, top_of
from spawnwright.storage.sheets.rows.grid import Grid, header_key, vocabulary
from spawnwright.storage.sheets.rows.tree_grid import (
    Fields,
    TreeGrid,
    cell_of,
    chosen_nodes,
    holds_numbers,
    holds_text,
    unrolled,
)

COLUMNS = Columns((Tower,), renamed={"id": "tower"})
SHOT_RATE = "shots_per_second"
SHORTHANDS = (SHOT_RATE, "slows_by", "level", "branch", "upgrade_cost")
RATE = "rate"
"""No field: only its unit would tell, since many games give the seconds between shots as their fire rate."""
ADDING_WORDS = {"bonus", "add", "added", "delta", "increase", "plus", "extra", "inc", "boost"}
_STATS = {"cost", "range", "damage", "cooldown", SHOT_RATE, RATE}
_FILLERS = {"base", "initial", "starting", "tower", "build", "attack", "fire", "firing", "shoot", "shot", "gold"}
_PER_SECOND = re.compile(r"/ ?s(ec(ond)?)?\b|per[ _]?sec|\bhz\b", re.IGNORECASE)
_A_RATE = re.compile(r"(base)?(fire|firing|attack|atk|shoot|shot)(rate|speed)(per(second)?)?")
_WORDS = vocabulary(
    {
        "tower": "id, key, tower id, tower type, turret",
        "name": "tower name, display name",
        "cost": "price, gold, build cost",
        "refund": "sell, sell value, sell price",
        "range": "radius",
        "cooldown": "reload, reload time, interval, delay, period, cd, time between shots",
        RATE: "rate, speed, rate of fire, rof",
        "damage": "dmg, attack, atk",
        "aim": "targeting, target, priority",
        "splash": "splash radius, aoe, aoe radius, explosion radius, blast radius",
        "slow_time": "slow duration, slow dur",
        "poison_time": "poison duration",
        "upgrades_to": "upgrade, upgrades, next",
        "upgrade_cost": "upgrade costs, upgrade price",
        "level": "lvl, tier, rank",
        "colour": "color",
        "notes": "note, description, comment",
    }
) | {header_key(name): name for name in (*COLUMNS.titles, *SHORTHANDS)}
_AIMS = vocabulary(
    {
        "first": "front, leading",
        "last": "back, rear",
        "strongest": "strong, most hp, highest hp, most health, highest health",
        "weakest": "weak, least hp, lowest hp, least health, lowest health",
        "nearest": "near, close, closest",
    }
)


def aim_of(word: str) -> str:
    return _AIMS.get(header_key(word), word)


@lru_cache(maxsize=4096)
def field_of(header: str) -> str | None:
    words = plain_words(header)
    field = _WORDS.get(header_key(header)) or _WORDS.get("".join(words))
    if not field and words[-2:] != ["shot", "speed"]:
        core = _WORDS.get("".join(word for word in words if word not in _FILLERS))
        field = core if core in _STATS else None
    if not field and _A_RATE.fullmatch("".join(words)):
        field = RATE
    is_rate = field == RATE or header_key(header).startswith(("shots", "attacks"))
    return SHOT_RATE if is_rate and _PER_SECOND.search(normalize("NFKC", header)) else field


def _fits(field: str, cells: Sequence[Cell]) -> bool:
    numbers = Numbers(cells, comma_separated=True)
    try:
        for cell in cells[:200]:
            value = COLUMNS.read(field, aim_of(cell) if field == "aim" and isinstance(cell, str) else cell, numbers)
            Tower.from_data(COLUMNS.data({"tower": "any", field: value}))
    except MalformedError:
        return False
    return True


def _guess(headers: Sequence[str]) -> list[str | None]:
    """A field's own name goes before any other word for it."""
    fields = [None if field == RATE else field for field in map(field_of, headers)]
    keys = list(map(header_key, headers))
    fields = [
        None if field and header_key(field) in keys and header_key(field) != key else field
        for field, key in zip(fields, keys, strict=True)
    ]
    return [None if field == SHOT_RATE and "cooldown" in fields else field for field in fields]


def _is_header(headers: list[str]) -> bool:
    return len(set(_guess(headers)) - {None}) > 1


def _guess_columns(sheet: Sheet) -> list[str | None]:
    fields = _guess(sheet.headers)
    naming = next((fields.index(field) for field in ("tower", "name") if field in fields), None)
    names = [slug(cell_text(cells[naming])) for _, cells in sheet.rows] if naming is not None else []
    has_levels = "level" in fields and (len(set(names)) < len(names) or "" in names)
    return [None if field in ("level", "branch", "upgrade_cost") and not has_levels else field for field in fields]


def _stats_under(node: Node) -> set[str | None]:
    return {field_of(each.key) for each in node.walk() if holds_numbers(each)} & _STATS


def tower_lists(root: Node) -> list[Node]:
    """Those whose entries may be the towers. There is none where the file is one tower."""
    lists = [node for node in root.walk() if node.shape == "list" and _stats_under(node)]
    named = [node for node in lists if node.noun in TOWER_NOUNS]
    outer = [node for node in lists if len(node.lists) == 1 and node.noun not in ENEMY_NOUNS]
    best = next(iter(named), None) or max(outer, key=lambda node: len(_stats_under(node)), default=None)
    if best is None or best.noun in UPGRADE_NOUNS:
        return [] if _stats_under(root) else [node for node in root.walk() if node.shape == "list"][:1]
    inner = next((child for child in best.children if child.key == ENTRY and child.shape == "list"), None)
    has_names = inner and (name := inner.child("id", "name")) and holds_text(name)
    return [best, inner] if inner and has_names and not inner.child("level", "lvl", "tier") else [best]


def _naming(towers: Node) -> Fields:
    texts = [child for child in towers.children if child.shape == "value" and len(child.values) == len(towers.entries)]
    ids = [child for child in texts if field_of(child.key) == "tower"]
    has_name = any(field_of(child.key) == "name" for child in texts)
    has_links = any(field_of(child.key) == "upgrades_to" and child.is_plain for child in towers.children)
    found = [child for child in ids if holds_text(child) or has_links]
    if towers.is_keyed and not (has_name and all(str(key).isdecimal() for key in towers.values)):
        found.append(towers)
    if not has_name:
        found += [child for child in texts if child.key.casefold() in ("type", "kind") and holds_text(child)] + ids
    return {found[0]: "tower"} if found else {}


def _values_of(holder: Node, *, is_upgrade: bool) -> Fields:
    """The fields of a list's entries. A record within gives only what they lack, and only the main stats."""
    fields: Fields = {}
    records = [holder]
    for record in records:
        records += [child for child in record.children if child.shape == "record" and child.noun != "upgrade"]
        is_own = record is holder or header_key(record.key) in STAT_GROUPS | {"base", "attack", "weapon"}
        plain = [child for child in record.children if child.is_plain]
        keys = [_without_change(child.key) if is_upgrade else child.key for child in plain]
        keys = [f"{record.key} {key}" if not is_own and field_of(f"{record.key} {key}") else key for key in keys]
        for child, field in zip(plain, _guess(keys), strict=True):
            is_free = field not in (*fields.values(), "tower", "level", "branch")
            if (
                field
                and is_free
                and (is_own or field in ("cost", "damage", "range", "splash"))
                and _suits(child, field)
            ):
                fields[child] = field
    return fields


def _without_change(key: str) -> str:
    """Damage, for an upgrade's damage_bonus or damageMult."""
    words = plain_words(key)
    kept = [word for word in words if word not in ADDING_WORDS | FACTOR_WORDS]
    return key if kept == words else " ".join(kept)


def _suits(node: Node, field: str) -> bool:
    """A game's own words for a shot, its pictures and its way of stating a slow are seldom ours."""
    if field in (*_STATS, "upgrade_cost"):
        return holds_numbers(node) or (field == "damage" and node.shape == "value" and _fits(field, node.values))
    if node.parent is None or field == "icon" or (field == "slow" and not node.parent.child("slow_time")):
        return False
    cells = [cell_of(entry[node.key]) for _, entry in node.parent.entries if node.key in entry]
    return (field not in ("name", "notes") or holds_text(node)) and _fits(field, cells)


def _the_towers(root: Node, chosen: Fields, options: Options) -> Node:
    if named := [node.owner for node, field in chosen.items() if field == "tower"]:
        return named[0] or root
    found = tower_lists(root)
    if len(found) > 1:
        names = [next(iter(_naming(node)), None) or node.child("name") or node for node in found]
        answers = [column_answers(options, node.path, {f"{node.path}: {node.values[0]}": "tower"})[0] for node in names]
        raise asking(
            options, "Which of these names a tower? The entries inside a tower are read as its upgrade levels.", answers
        )
    return found[0] if found else root


def _guess_keys(towers: Node, chosen: Fields) -> Fields:
    fields = ({} if "tower" in chosen.values() else _naming(towers)) | _values_of(towers, is_upgrade=False)
    for levels in (node for node in towers.walk() if node.shape == "list" and node is not towers):
        inner = levels.lists[len(towers.lists) :]
        values = _values_of(levels, is_upgrade=True)
        values |= {node: field for node, field in chosen.items() if field and node.owner is levels}
        has_rate = any(field_of(child.key) == RATE for child in levels.children)
        is_named = inner[0].key == ENTRY or inner[0].noun in UPGRADE_NOUNS | {"stat", "path", "branch"}
        if (is_named or chosen.keys() & values) and (has_rate or {*values.values()} & _STATS - {"cost"}):
            is_choice = levels.is_keyed and not all(re.search(r"\d", str(key)) for key in levels.values)
            fields |= values | dict.fromkeys(inner[:-1], "branch") | {levels: "branch" if is_choice else "level"}
    name = next(iter(fields), None)
    if (level := towers.child("level", "lvl", "tier")) and name and len(set(name.values)) < len(name.values):
        fields[level] = "level"
    has_levels = "level" in fields.values() or any(
        node.shape != "value" and field in {*_STATS, "branch", "upgrade_cost"} for node, field in fields.items()
    )
    taken = {(field, node.owner) for node, field in chosen.items()}
    return {
        node: field
        for node, field in fields.items()
        if (field, node.owner) not in taken and (has_levels or field != "upgrade_cost")
    }


def tower_grid(raw: RawSheet, options: Options, fields: Collection[str]) -> Grid:
    if raw.outline is None:
        sheet = sheet_of(raw, is_header=_is_header)
        return Grid(
            sheet,
            _guess_columns(sheet),
            options,
            fields,
            lambda field: field in SHORTHANDS or COLUMNS.field(field).holds_numbers,
        )
    root = raw.outline()
    chosen = chosen_nodes(root, options)
    towers = _the_towers(root, chosen, options)
    used = _guess_keys(towers, chosen) | chosen
    naming = "tower" if "tower" in used.values() else "name"
    shared = [
        node for node, field in used.items() if field == "branch" or (field == naming and node.owner is towers.owner)
    ]
    return TreeGrid(root, unrolled(root, {towers: "tower"} | used, [towers, *shared]), used, options, fields)


def likelihood(_project: Project, raw: RawSheet) -> float:
    """An enemy may have a range and a damage too, and a unit a cost. They also have hp, and move."""
    if raw.outline:
        root = raw.outline()
        top = next(iter(tower_lists(root)), root)
        if top.noun in TOWER_NOUNS:
            return SURE
        headers = [node.key for node in top.walk() if node.is_plain]
    else:
        headers = top_of(raw, _is_header).headers
    fields = list(map(field_of, headers))
    naming = [header_key(header) for header, field in zip(headers, fields, strict=True) if field in ("tower", "name")]
    if naming and naming[0].startswith(tuple(TOWER_NOUNS)):
        return STATED
    stats = {"cooldown" if field in (RATE, SHOT_RATE) else field for field in fields if field in _STATS}
    theirs = {known_field(header) for header in headers if header} & {"stats.hp", "stats.speed"}
    if len(stats) < 3:
        return MAYBE if len(stats - {"cooldown"} if "stats.speed" in theirs else stats) == 2 else 0
    if not theirs:
        return SURE
    return EVEN if len(theirs) == 1 and ("stats.hp" not in theirs or len(stats) == 4) else MAYBE
