"""Whether a sheet lists packs, towers or table entries. In doubt it is a roster."""

from spawnwright.model.project import Project
from spawnwright.storage.sheets.parts.grid import has_roster_columns, header_key, header_row
from spawnwright.storage.sheets.parts.listed import PACKS, TABLES, TOWERS, Listed
from spawnwright.storage.sheets.reading.layout import header_texts
from spawnwright.storage.sheets.reading.sheet import RawSheet


def _headers(listed: Listed, raw: RawSheet) -> list[str]:
    row = header_row(raw, listed.is_header)
    return header_texts(row.cells) if row else []


def _names_packs(header: str) -> bool:
    return header_key(header).startswith(("pack", "encounter", "squad", "troop", "horde", "formation"))


def packs(_project: Project, raw: RawSheet) -> float:
    headers = _headers(PACKS, raw)
    fields = PACKS.guess(headers)
    if has_roster_columns(headers) or not {"pack", "name"} & set(fields):
        return 0
    if "members" in fields:
        # Numbered columns may also be a roster's: unit_1 and unit_2 could be what a monster summons.
        is_numbered = headers[fields.index("members")][-1].isdigit()
        has_counts = any(PACKS.guess([header.rstrip("0123456789")]) == ["count"] for header in headers)
        if not is_numbered or (any(map(_names_packs, headers)) and not has_counts):
            return 0.75
    if "archetype" not in fields:
        return 0
    if "count" in fields and "pack" in map(header_key, headers):
        return 0.75
    leading = [header_key(header) for header in headers[: fields.index("archetype")]]
    by_name = any(map(_names_packs, leading))
    return 0.75 if by_name or ("count" in fields and any(key.startswith("group") for key in leading)) else 0


def towers(_project: Project, raw: RawSheet) -> float:
    headers = _headers(TOWERS, raw)
    fields = TOWERS.guess(headers)
    naming = [header_key(header) for header, field in zip(headers, fields, strict=True) if field in ("tower", "name")]
    if naming and naming[0].startswith(("tower", "turret")):
        return 0.75
    armed = naming and {"cost", "range", "damage"} <= set(fields)
    return 0.75 if armed and not has_roster_columns(headers) else 0


def entries(_project: Project, raw: RawSheet) -> float:
    headers = _headers(TABLES, raw)
    fields = TABLES.guess(headers)
    if has_roster_columns(headers) or not {"table", "archetype", "weight"} <= set(fields):
        return 0
    # After the names, a biome is more likely a roster's remark on each monster.
    is_named_outright = "table" in header_key(headers[fields.index("table")])
    return 0.8 if is_named_outright or fields.index("table") < fields.index("archetype") else 0
