"""Packing a workbook in memory.

openpyxl builds each sheet in a temporary file. If the disk is full, its half-closed writer prints a traceback later.
"""

import io
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter


class _MemoryWriter(ExcelWriter):
    """For sheets of cells alone, with no charts or pictures."""

    def write_worksheet(self, sheet: Any) -> None:
        writer = WorksheetWriter(sheet, io.BytesIO())
        writer.write()
        self._archive.writestr(sheet.path.removeprefix("/"), writer.read())
        self.manifest.append(sheet)


def workbook_bytes(workbook: Any) -> bytes:
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        _MemoryWriter(workbook, archive).write_data()
    return output.getvalue()
