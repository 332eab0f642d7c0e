"""How a file was imported, so that anyone can import it again in the same way."""

from typing import Literal

from spawnwright.model.record import Count, Id, Record, Tile, about

Repeats = Literal["first", "last", "merge"]
Upgrades = Literal["values", "added"]


class ImportChoices(Record):
    """The choices with which a table or a map was imported. What is left out is guessed."""

    file: str = about(..., "File", "The file's name, without its folder.")
    sheet: str | None = about(None, "Sheet", "A workbook's sheet, or a list in a JSON file.")
    kind: str | None = about(None, "Read as", "The kind of table.")
    encoding: str | None = about(None, "Encoding", "The encoding of text that is not Unicode.")
    mapping: tuple[tuple[str, str], ...] = about(
        (), "Mapping", "Pairs of a column and its field, or of a map's layer and its role. An empty field ignores it."
    )
    repeats: Repeats | None = about(None, "Repeated ids", "What is done with rows that share an id.")
    table: Id | None = about(None, "Table", "The id of the spawn table that it fills.")
    upgrades: Upgrades | None = about(
        None, "Upgrades", "Whether an upgrade's numbers replace the tower's values or are added to them."
    )
    per_second: Count | None = about(None, "Units per second", "How many of the file's units of time make a second.")
    per_tile: Count | None = about(None, "Units per tile", "How many of the file's units of distance make a tile.")
    portals: tuple[Tile, ...] = about((), "Portals", "The tiles that were clicked, where a map has no portals.")
    goal: Tile | None = about(None, "Goal", "The tile that was clicked, where a map has no goal.")
