"""Tables for the tests to import."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from spawnwright.storage.sheets.importing import plan_table
from spawnwright.storage.sheets.kinds.roster import plan_import
from spawnwright.storage.sheets.kinds.roster_columns import chosen_fields
from spawnwright.storage.sheets.plan import Options
from spawnwright.storage.sheets.reading.files import read_book, read_pasted
from tests.support import project_of


def import_file(path, project=None, **options):
    options = Options(**options)
    return plan_table(project or project_of(), read_book(path, options.encoding), options)


def paste(project, text, headers=(), row_ids=()):
    sheet = read_pasted(text, headers)
    return plan_import(project, sheet, chosen_fields(project, sheet), row_ids=row_ids)


def archetypes(plan):
    return [archetype.to_data() for archetype in plan.project.archetypes]


def xlsx(*sheets, **cells):
    workbook, output = Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        sheet = workbook.create_sheet(f"More {index}") if index else workbook.active
        for row in rows:
            sheet.append(row)
    for place, value in cells.items():
        workbook.active[place] = value
    workbook.save(output)
    return output.getvalue()


def zipped(members):
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def ods(rows, tail=""):
    """A cell that starts with < is taken as XML, and `tail` is XML that follows the rows."""

    def cell(value):
        if not isinstance(value, str):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return value if value.startswith("<") else text

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Roster">{body}{tail}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
