"""Waves in a JSON file, found by its structure: levels that hold waves, and waves that hold groups or names."""

from spawnwright.model.project import Project
from spawnwright.storage.sheets.cells.headers import ENEMY_NOUNS, LEVEL_NOUNS, STAT_GROUPS, WAVE_NOUNS, noun_of
from spawnwright.storage.sheets.cells.sheet import Row, Sheet, cell_text
from spawnwright.storage.sheets.cells.tree import ENTRY, VALUE, Node
from spawnwright.storage.sheets.kinds.wave_columns import FIELDS, NIGHT, field_of, guess_columns, night_label
from spawnwright.storage.sheets.plan import EVEN, MAYBE, NO_COLUMN, SURE, Options, asking, column_answers
from spawnwright.storage.sheets.rows.grid import header_key
from spawnwright.storage.sheets.rows.tree_grid import (
    Fields,
    TreeGrid,
    cells_of,
    chosen_nodes,
    holds_numbers,
    holds_text,
    unrolled,
)

_NAMES = ("id", "name", "key", "kind", "class", VALUE, "1", "2")
_ORDERS = ENEMY_NOUNS | WAVE_NOUNS | {"", "type", "sequence", "order", "queue"}
_NEVER_ENEMIES = {"reward", "loot", "drop", "modifier", "tower", "effect", "item"}


def _keys_are(node: Node, nouns: set[str]) -> bool:
    return node.is_keyed and all(noun_of(str(key)) in nouns for key in node.values[:20])


def _holds_levels(node: Node) -> bool:
    return (node.noun in LEVEL_NOUNS and node.key != ENTRY) or _keys_are(node, LEVEL_NOUNS)


def _count_in(node: Node | None) -> Node | None:
    children = node.children if node else []
    return next((child for child in children if field_of(child.key) == "count" and holds_numbers(child)), None)


def _enemy_in(holder: Node) -> Node | None:
    """What names the enemies of a list's entries, or of a record."""
    is_group = (holder.noun in ENEMY_NOUNS | {"count"} and holder.parent is not None) or _count_in(holder) is not None
    values = [child for child in holder.children if child.shape == "value" and child.values]
    worded = sorted(
        (child for child in values if field_of(child.key) == "archetype"),
        key=lambda child: (not holds_text(child), child.noun not in ENEMY_NOUNS),
    )
    if worded and (is_group or holds_text(worded[0])):
        return worded[0]
    if holder.is_keyed and is_group and not all(night_label(str(key)) for key in holder.values):
        return holder
    named = [child for key in _NAMES if (child := holder.child(key)) and holds_text(child)]
    if not named and _count_in(holder):  # the only word that every group has
        named = [child for child in values if holds_text(child) and len(child.values) == len(holder.entries)]
        named = named if len(named) == 1 else []
    return named[0] if named and (is_group or named[0].key.isdecimal()) else None


def _enemies_under(top: Node) -> list[Node]:
    """What names enemies deeper than the entries of this list. Those that are called enemies go before any others."""
    found = []
    for node in top.walk():
        if node.shape == "series" and holds_text(node) and node.noun in _ORDERS:
            found.append(node)
        elif node is not top and not node.is_plain and node.noun not in _NEVER_ENEMIES and (enemy := _enemy_in(node)):
            found.append(enemy)
    called = list(filter(_is_called_enemy, found))
    return called or [node for node in found if _count_in(node.parent)] or found


def _number_in(waves: Node) -> Node | None:
    for child in waves.children:
        if child.shape == "value" and field_of(child.key) == "night" and len(child.values) == len(waves.entries):
            return child if all(night_label(cell_text(cell)) for cell in cells_of(child)) else None
    return None


def _named_lists(root: Node) -> list[Node]:
    """The lists that are called waves, or whose entries are."""
    lists = [node for node in root.walk() if node.shape == "list" and not _holds_levels(node)]
    named = [node for node in lists if node.noun in WAVE_NOUNS or _keys_are(node, WAVE_NOUNS)]
    found = []
    for node in (node for node in named if not any(outer in named for outer in node.lists[:-1])):
        inner = next((child for child in node.children if child.key == ENTRY and child.shape == "list"), None)
        is_numbered = node.is_keyed and all(night_label(str(key)) for key in node.values)
        if inner and _number_in(inner):
            found.append(inner)
        elif inner and not _keys_are(node, WAVE_NOUNS) and (_enemies_under(inner) or node.is_keyed != is_numbered):
            found += [node, inner]  # levels of waves, or waves of parts
        else:
            found.append(node)
    return [node for node in found if _enemies_under(node) or _enemy_in(node) or _count_in(node)] or found


def wave_lists(root: Node) -> list[Node]:
    """Those whose entries may be the waves."""
    lists = [node for node in root.walk() if node.shape == "list"]
    if found := _named_lists(root) or [node for node in lists if _number_in(node)]:
        return found
    if enemies := _enemies_under(root):
        around = enemies[0].lists
        plain = [node for node in around if not _holds_levels(node) and node.noun not in ENEMY_NOUNS]
        if len(plain) > 1 and enemies[0].shape != "series" and plain[-1] is enemies[0].owner:
            plain.pop()
        return plain or [node for node in around if _holds_levels(node)][-1:]
    is_timeline = any(field_of(node.key) == "start" for node in root.walk())
    return [] if is_timeline else ([node for node in lists if _count_in(node)] or lists)[:1]


def likelihood(root: Node) -> float:
    """An enemy may list what it spawns too, and a pack its members. They have ids, which waves seldom have."""
    for waves in _named_lists(root):
        is_an_enemys = any(outer.child("hp", "health") and not _holds_levels(outer) for outer in waves.lists[:-1])
        return EVEN if is_an_enemys else SURE
    for waves in wave_lists(root):
        enemies = _enemies_under(waves)
        if any(
            _count_in(node.parent) or _count_in(node) or _is_called_enemy(node) or node.is_keyed for node in enemies
        ):
            names = filter(None, (waves if waves.is_keyed else None, waves.child("id"), waves.child("name")))
            has_ids = any(not night_label(str(name)) for node in names for name in node.values[:1])
            return MAYBE if has_ids and not _number_in(waves) else SURE
    return MAYBE if any(map(_count_in, root.walk())) else 0


def _the_waves(root: Node, chosen: Fields, options: Options) -> Node | None:
    if (NO_COLUMN, "night") in options.mapping:
        return None
    found = [node.owner for node, field in chosen.items() if field == "night"] or [
        node for node in wave_lists(root) if node not in chosen
    ]
    if len(found) > 1 and "night" not in chosen.values():
        answers = [column_answers(options, node.path, {node.path: "night"})[0] for node in found if node]
        raise asking(options, "Which of these lists has an entry for each wave?", answers)
    return found[0] if found else None


def _is_called_enemy(node: Node) -> bool:
    return node.noun in ENEMY_NOUNS or (node.parent is not None and node.parent.noun in ENEMY_NOUNS)


def _by_structure(root: Node, waves: Node | None, chosen: Fields) -> Fields:
    """The waves, the levels around them and the enemies within them. What is chosen takes the place of a guess."""
    fields: Fields = {}
    if waves and "night" not in chosen.values():
        fields[_number_in(waves) or waves] = "night"
    for levels in waves.lists[:-1] if waves and "level" not in chosen.values() else ():
        names = (levels.child(key) for key in ("name", "title", "id"))
        name = next((each for each in names if each and len(set(each.values)) == len(levels.entries)), levels)
        if len(levels.entries) > 1:
            fields[name] = "level"
    top = waves or root
    named = [node for node, field in chosen.items() if field == "archetype"]
    guessed = [node for node in _enemies_under(top) if node not in chosen and (not named or _is_called_enemy(node))]
    enemies = named + [node for node in guessed if all(node.owner is not other.owner for other in named)]
    for node in enemies:
        fields[node] = "archetype"
        if count := _unnamed_count(node):
            fields[count] = "count"
    if enemies and (boss := top.child("boss")) and holds_text(boss):
        fields[boss] = "archetype"
    return fields | chosen


def _unnamed_count(enemy: Node) -> Node | None:
    """The 5 of {"orc": 5} or of ["orc", 5]."""
    holder = enemy if enemy.shape == "list" else enemy.parent
    numbers = [child for child in holder.children if holds_numbers(child) and child is not enemy] if holder else []
    if len(numbers) != 1 or not (numbers[0].key == VALUE or numbers[0].key.isdecimal()):
        return None
    return numbers[0] if all(type(value) is int for value in numbers[0].values) else None


def _is_inner(node: Node, waves: Node | None) -> bool:
    return node.shape == "series" or node.owner is not waves


def _header(node: Node, fields: Fields, waves: Node | None) -> str:
    """The words by which a key is guessed, as a column's header would be. Most keys are out of the question."""
    enemies = [each for each, field in fields.items() if field == "archetype"]
    holder = node.parent
    if not node.is_plain or holder is None or node.key.isdecimal():
        return ""
    if waves and waves not in node.lists:  # a level or the file may give the interval for all its waves
        is_around = node.owner is None or node.owner in waves.lists
        is_interval = field_of(node.key) == "delay" and header_key(node.key) != "delay"
        return node.key if is_around and is_interval and node.shape == "value" and node.depth < waves.depth + 1 else ""
    if node.owner is not waves and not any(node.owner in each.lists for each in enemies):
        return ""
    if node.shape == "series" and not any(each.shape == "series" and each.parent is holder for each in enemies):
        return ""
    is_own = holder.shape == "list" or not holder.path or header_key(holder.key) in STAT_GROUPS
    return node.key if is_own or any(each.parent is holder for each in enemies) else f"{holder.key} {node.key}"


def _by_words(project: Project, root: Node, waves: Node | None, known: Fields, *, has_groups: bool) -> Fields:
    """What a table's columns would be, with these keys for headers."""
    sheet = unrolled(root, known, known)
    order = sorted(range(len(sheet.nodes)), key=lambda column: len(sheet.nodes[column].lists))
    nodes = [sheet.nodes[column] for column in order]
    rows = [Row(number, [cells[column] for column in order]) for number, cells in sheet.rows]
    table = Sheet([_header(node, known, waves) for node in nodes], rows, typed=True)
    fixed = {column: known[node] for column, node in enumerate(nodes) if node in known}
    guessed = zip(nodes, guess_columns(project, table, fixed, displaces=not has_groups), strict=True)
    return {node: field for node, field in guessed if field and node not in known and _fits(node, field)}


def _at_its_depth(node: Node, field: str, waves: Node | None) -> str | None:
    """Where waves hold groups, a wave's type is no enemy and its delay no group's, and a group's reward is a bounty."""
    if not _is_inner(node, waves) or (waves and waves not in node.lists):
        return None if field in ("archetype", "order", "start", "pause", "group") else field
    return {"bonus": "stats.gold", "hp_factor": field}.get(field, None if field in NIGHT.titles else field)


def _guess(project: Project, root: Node, options: Options) -> Fields:
    chosen = chosen_nodes(root, options)
    waves = _the_waves(root, chosen, options)
    fields = _by_structure(root, waves, chosen)
    has_groups = any(field == "archetype" and _is_inner(node, waves) for node, field in fields.items())
    worded = _by_words(project, root, waves, fields, has_groups=has_groups)
    groups_count = any(field == "count" and _is_inner(node, waves) for node, field in (fields | worded).items())
    for node, word in worded.items():
        field = _at_its_depth(node, word, waves) if has_groups else word
        is_second = any(its == field and other.parent is node.parent for other, its in fields.items())
        is_a_sum = field == "count" and groups_count and not _is_inner(node, waves) and node.parent is (waves or root)
        if field and not is_a_sum and (not is_second or field == "enemy_count" or node.key[-1].isdigit()):
            fields[node] = field
    return fields


def _fits(node: Node, field: str) -> bool:
    if field in ("name", "notes", "group", "order"):
        return holds_text(node)
    is_switch = field in ("locked", "skip_rules")
    return field in ("archetype", "night", "level") or (holds_numbers(node) and not is_switch)


def tree_grid(project: Project, root: Node, options: Options) -> TreeGrid:
    fields = _guess(project, root, options)
    enemies = [node for node, field in fields.items() if field == "archetype"]
    shared = set(fields)
    # Beside other groups, a wave's boss is one more group, and takes a row of its own with its own values.
    for boss in enemies if len({(node.parent, node.shape) for node in enemies}) > 1 else ():
        if boss.shape == "value":
            has_a_record = boss.parent is not None and boss.parent.shape == "record"
            shared -= {node for node in fields if node is boss or (has_a_record and node.parent is boss.parent)}
    return TreeGrid(root, unrolled(root, fields, shared, inner_first=True), fields, options, FIELDS)
