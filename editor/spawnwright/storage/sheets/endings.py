"""Telling a table from the other files that can be opened."""

import re
from pathlib import Path

from spawnwright.model.errors import FileError
from spawnwright.storage.files import read_file
from spawnwright.storage.project.project_file import EXPORT_KIND, SUFFIX

WORKBOOK_ENDINGS = (".xlsx", ".ods")
TABLE_ENDINGS = (".csv", ".tsv", ".txt", *WORKBOOK_ENDINGS)
_OURS = re.compile(rf'"format_version"\s*:|"kind"\s*:\s*"{EXPORT_KIND}"'.encode())


def is_table(path: Path) -> bool:
    """JSON is a table unless it is a project or an export."""
    ending = path.suffix.lower()
    if ending != ".json":
        return ending in (*TABLE_ENDINGS, ".xls")  # the reader says what to do with an old workbook
    try:
        content = read_file(path).replace(b"\0", b"")  # so that UTF-16 is searched too
    except FileError:  # whoever opens it says why
        return False
    if content.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"["):
        return True
    return not path.name.lower().endswith(SUFFIX) and not _OURS.search(content)
