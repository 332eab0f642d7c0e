"""The outline of a JSON file: each key once, however many entries repeat it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

Shape = Literal["value", "series", "record", "list"]
"""A series holds plain values. A list holds records or lists, in order or each under a key."""
ENTRY = "entry"
VALUE = "value"
"""These stand in for the key of a list, and of a value, that has none."""


@dataclass(eq=False)
class Node:
    key: str
    path: str
    noun: str
    """What it is about, in one word: wave for enemyWaveList."""
    shape: Shape
    parent: "Node | None"
    values: list[Any] = field(default_factory=list)
    """All that the file has here. For a list, the keys or positions of its entries."""
    is_keyed: bool = False
    children: list["Node"] = field(default_factory=list)
    entries: list[tuple[int, dict[str, Any]]] = field(default_factory=list)
    """A list's or a record's, by the keys of its children. Each has the index of the parent's entry that holds it."""

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def way(self) -> list["Node"]:
        """From the top of the file down to it."""
        return [*self.parent.way, self] if self.parent else [self]

    @property
    def lists(self) -> list["Node"]:
        """Those that it lies in, from the outermost. A list is the last of its own."""
        return [node for node in self.way if node.shape == "list"]

    @property
    def owner(self) -> "Node | None":
        """The innermost of its lists."""
        return self if self.shape == "list" else self.parent and self.parent.owner

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent and self.parent.path else 0

    @property
    def is_plain(self) -> bool:
        return self.shape in ("value", "series")

    def child(self, *keys: str) -> "Node | None":
        """The first value that has one of these keys, in their order."""
        values = {child.key.casefold(): child for child in self.children if child.shape == "value"}
        return next((values[key] for key in keys if key in values), None)
