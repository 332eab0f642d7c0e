"""A JSON file's outline as a table: a column for each key, and a row for each entry of the lists that are read."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, zip_longest
from typing import Any

from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.storage.sheets.cells.escaping import JsonText
from spawnwright.storage.sheets.cells.notations import is_numeric, is_placeholder
from spawnwright.storage.sheets.cells.sheet import Cell, Row, Sheet, Unreadable, cell_text
from spawnwright.storage.sheets.cells.tree import Node
from spawnwright.storage.sheets.plan import NO_COLUMN, ColumnUse, Options
from spawnwright.storage.sheets.reading.layout import column_uses, require_within_limits
from spawnwright.storage.sheets.rows.grid import Grid

Fields = dict[Node, str]
_Values = dict[Node, Any]
HOLD_A_LIST = ("colour", "upgrades_to", "against", "plan")
_SIDE_BY_SIDE = ("level", "branch", "enemy_count")
"""Fields whose columns are all read. Of any other field's, a row uses the innermost that it fills."""


def cell_of(value: Any) -> Cell:
    if type(value) in (int, float):
        return float(value) if abs(value) <= limits.NUMBER else Unreadable(str(value), "is too large, or not finite")
    return value.strip() if isinstance(value, str) else JsonText(json.dumps(value, ensure_ascii=False))


def cells_of(node: Node) -> list[Cell]:
    return [cell for cell in map(cell_of, node.values) if not is_placeholder(cell)]


def holds_text(node: Node) -> bool:
    """Half is not enough: a slip among numbers should be reported."""
    values = [value for value in node.values[:200] if not is_placeholder(value)]
    return 2 * sum(isinstance(value, str) and not is_numeric(value) for value in values) > len(values)


def holds_numbers(node: Node) -> bool:
    return node.is_plain and not holds_text(node) and any(map(is_numeric, map(cell_of, node.values[:200])))


@dataclass(frozen=True)
class TreeSheet(Sheet):
    nodes: tuple[Node, ...] = ()
    places: tuple[str, ...] = ()
    """Where in the file each row comes from."""

    def sample(self, column: int) -> list[str]:
        return [cell_text(cell_of(value)) for value in self.nodes[column].values[:4]]

    def column_title(self, column: int) -> str:
        return f"the key {self.headers[column][:80]}"

    def row_title(self, row: int) -> str:
        return f"In {self.places[row - 1]}" if self.places[row - 1] else "At the top"

    def place(self, row: int, column: int) -> str:
        return f"{self.row_title(row)}, key {self.nodes[column].key[:40]}"


def tree_uses(sheet: TreeSheet, mapping: list[tuple[str, ...]]) -> list[ColumnUse]:
    return [replace(use, node=node) for use, node in zip(column_uses(sheet, mapping), sheet.nodes, strict=True)]


def bare_uses(root: Node) -> list[ColumnUse]:
    """The tree, before any key has a field."""
    nodes = _shown(root, ())
    return tree_uses(TreeSheet([node.path for node in nodes], [], nodes=nodes), [()] * len(nodes))


def _shown(root: Node, used: Collection[Node]) -> tuple[Node, ...]:
    """Of a file with very many keys, those that are read and the nearest to the top."""
    nodes = [node for node in root.walk() if node.path]
    ways = {step for node in used for step in node.way}
    kept = set(sorted(nodes, key=lambda node: (node not in ways, node.depth))[: max(limits.TABLE_COLUMNS, len(ways))])
    return tuple(node for node in nodes if node in kept)


def node_named(root: Node, name: str) -> Node:
    """By its path, or by the end of it where that is enough."""
    nodes = [node for node in root.walk() if node.path]
    found = [node for node in nodes if node.path == name] or [
        node for node in nodes if f".{node.path}".casefold().endswith(f".{name}".casefold())
    ]
    if len(found) != 1:
        listed = ", ".join(node.path for node in islice(found or nodes, 40))
        cause = f"Several keys are called '{name}'" if found else f"There is no key '{name}'. The file has"
        raise MalformedError(f"{cause}: {listed}.")
    return found[0]


def chosen_nodes(root: Node, options: Options) -> Fields:
    return {node_named(root, name): field for name, field in options.mapping if name != NO_COLUMN}


def unrolled(root: Node, fields: Fields, shared: Collection[Node], *, inner_first: bool = False) -> TreeSheet:
    """An entry hands its `shared` values down to the entries within it. The rest take a row of their own."""
    used = {node for node, field in fields.items() if field}
    ways = {step for node in used for step in node.way}

    @cache
    def by_holder(node: Node) -> dict[int, list[int]]:
        indices = defaultdict(list)
        for index, (holder, _) in enumerate(node.entries):
            indices[holder].append(index)
        return indices

    def parts(node: Node, index: int) -> Iterator[tuple[Node, Any]]:
        """An entry's values, those of the records within it too. A list gives the indices of its entries."""
        _, entry = node.entries[index]
        for child in (child for child in node.children if child.key in entry):
            if child.is_plain or fields.get(child) in HOLD_A_LIST:
                yield child, entry[child.key]
            elif child.shape == "list":
                yield child, by_holder(child).get(index, []) if child in ways else []
            else:
                for inner in by_holder(child).get(index, []):
                    yield from parts(child, inner)

    def rows(node: Node, index: int, outer_place: str, above: _Values) -> list[tuple[str, _Values]]:
        own: _Values = {node: node.values[index]} if node.shape == "list" else {}
        place = f"{outer_place}, {node.key} {own[node]}".removeprefix(", ") if own else ""
        series: dict[Node, list[Any]] = {}
        lists: list[tuple[Node, int]] = []
        for child, value in parts(node, index):
            if child.shape == "value" or fields.get(child) in HOLD_A_LIST:
                own[child] = value
            elif child.shape == "list":
                lists += [(child, inner) for inner in value]
            elif child in used:
                series[child] = value if isinstance(value, list) else [value]
        handed = above | {each: value for each, value in own.items() if each in shared or each not in used}
        inner = [(place, handed | dict(zip(series, items, strict=True))) for items in zip_longest(*series.values())]
        inner += [row for child, at in lists for row in rows(child, at, place, handed)]
        require_within_limits(len(inner), 0)
        mine = [(place, above | own)] if not inner or not handed.keys() >= own.keys() else []
        return inner + mine if inner_first else mine + inner

    nodes = _shown(root, used)
    found = [row for index in range(len(root.entries)) for row in rows(root, index, "", {})]
    require_within_limits(len(found), min(len(nodes), limits.TABLE_COLUMNS))
    lines = [
        Row(number, ["" if values.get(node) is None else cell_of(values[node]) for node in nodes])
        for number, (_, values) in enumerate(found, 1)
    ]
    return TreeSheet([node.path for node in nodes], lines, nodes=nodes, places=tuple(place for place, _ in found))


class TreeGrid(Grid):
    def __init__(
        self, root: Node, sheet: TreeSheet, guessed: Fields, options: Options, fields: Collection[str]
    ) -> None:
        self.nodes = sheet.nodes
        self._tree = sheet
        by_path = tuple(
            (name if name == NO_COLUMN else node_named(root, name).path, field) for name, field in options.mapping
        )
        super().__init__(sheet, list(map(guessed.get, self.nodes)), replace(options, mapping=by_path), fields)
        self._stand_ins: dict[int, list[int]] = {}
        self._firsts: dict[str, int] = {}
        for field in {field for each in self.mapping for field in each}.difference(_SIDE_BY_SIDE):
            columns = Grid.columns(self, field)
            if len({(self.nodes[column].parent, self.nodes[column].shape) for column in columns}) > 1:
                inner_first = sorted(columns, key=lambda column: -len(self.nodes[column].lists))
                self._firsts[field] = inner_first[0]
                self._stand_ins[inner_first[0]] = inner_first

    def columns(self, field: str) -> list[int]:
        return [self._firsts[field]] if field in self._firsts else super().columns(field)

    def source(self, row: Row, column: int) -> int:
        return next((each for each in self._stand_ins.get(column, ()) if row.cells[each] != ""), column)

    def written(self, column: int) -> list[Cell]:
        return cells_of(self.nodes[column]) if self.nodes[column].is_plain else []

    def name(self, column: int) -> str:
        return self.nodes[column].key

    def uses(self) -> list[ColumnUse]:
        return tree_uses(self._tree, self.mapping)

    def skip(self, row: Row, cause: str) -> None:
        """A file has no rows to name."""
