"""Brings the sheets of a version 2 workbook up to date, by the step that migrates a project file."""

from dataclasses import replace
from typing import Any

from spawnwright.model.tower_migration import make_the_turret_a_tower
from spawnwright.storage.sheets.cells.fields import Data, is_blank, write_cell
from spawnwright.storage.sheets.cells.notations import Numbers
from spawnwright.storage.sheets.cells.sheet import RawSheet, Row, cell_text
from spawnwright.storage.sheets.kinds.lists import PLAYERS
from spawnwright.storage.sheets.reading.layout import filled, header_texts

_SIEGE = "siege."
_OF_A_SIEGE = (_SIEGE, "map.", "campaign.nights")


def _records(sheet: RawSheet | None) -> list[Data]:
    """Each row's cells that are not blank, by header."""
    if sheet is None or not sheet.rows:
        return []
    headers = header_texts(sheet.rows[0].cells)
    rows = (zip(headers, cells, strict=False) for _, cells in sheet.rows[1:] if filled(cells))
    return [{header: cell for header, cell in row if not is_blank(cell)} for row in rows]


def _with_records(sheet: RawSheet, records: list[Data]) -> RawSheet:
    """The rows keep their numbers, for messages."""
    headers = [*header_texts(sheet.rows[0].cells)]
    headers += dict.fromkeys(key for record in records for key in record if key not in headers)
    last = sheet.rows[-1].number
    numbers = [number for number, cells in sheet.rows[1:] if filled(cells)] + [last + 1]
    rows = [Row(n, [each.get(header, "") for header in headers]) for n, each in zip(numbers, records, strict=False)]
    return replace(sheet, rows=[Row(sheet.rows[0].number, [*headers]), *rows])


def migrated_sheets(sheets: dict[str, RawSheet]) -> dict[str, RawSheet]:
    """A workbook of version 2 is known by the turret among its settings."""
    settings = _records(sheets["Settings"])
    names = [cell_text(row.get("setting", "")) for row in settings]
    if not any(name.startswith(f"{_SIEGE}turret_") for name in names):
        return sheets
    given = {name: row["value"] for name, row in zip(names, settings, strict=True) if "value" in row}
    builds = _records(sheets.get("Players"))
    players: list[Data] = [{"builds": [row] if "action" in row else []} for row in builds]
    for player, row in zip(players, builds, strict=True):
        player["limits"] = PLAYERS.own.read("limits", row.get("limits", ""), Numbers()) if "limits" in row else {}
    data: dict[str, Any] = {
        "siege": {name.removeprefix(_SIEGE): cell for name, cell in given.items() if name.startswith(_SIEGE)},
        "map": [name for name in given if name.startswith(_OF_A_SIEGE)],
        "nights": _records(sheets.get("Nights")) + _records(sheets.get("Rules")),
        "towers": [{"id": row.pop("tower", ""), **row} for row in _records(sheets.get("Towers"))],
        "players": players,
    }
    make_the_turret_a_tower(data)
    for player, row in zip(players, builds, strict=True):
        if "limits" in row:
            row["limits"] = write_cell(PLAYERS.own.field("limits"), player["limits"])
    settings = [{} if name.startswith(f"{_SIEGE}turret_") else row for name, row in zip(names, settings, strict=True)]
    settings.append({"setting": f"{_SIEGE}princess_damage", "value": data["siege"].get("princess_damage", "")})
    towers = [{"tower": row.pop("id")} | {key: _cell(value) for key, value in row.items()} for row in data["towers"]]
    changed = {"Settings": settings, "Players": builds, "Towers": towers}
    return {
        name: _with_records(sheet, changed[name]) if name in changed and sheet.rows else sheet
        for name, sheet in sheets.items()
    }


def _cell(value: Any) -> Any:
    return float(value) if isinstance(value, int) else value
