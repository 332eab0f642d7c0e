"""Finding a place among a page's forms and lists, so that a page's `reveal` need only choose the record."""

from PySide6.QtWidgets import QWidget

from spawnwright.gui.forms.form import Form
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.widgets.layouts import bring_forward
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Record


def _description(project: Project, place: Place) -> str | None:
    """That of the innermost field on the way to the place. An editor bound to the field carries the same words."""
    description = None
    value: object = project
    for key in place:
        if isinstance(value, Record) and key in type(value).model_fields:
            description = type(value).model_fields[str(key)].description
            value = getattr(value, str(key))
        elif isinstance(value, tuple) and isinstance(key, int) and key < len(value):
            value = value[key]
        else:
            break
    return description


def bring_place_forward(page: QWidget, project: Project, place: Place) -> None:
    for records in page.findChildren(RecordList):
        if records.holds(place):
            records.reveal(place)
    description = _description(project, place)
    editors = [editor for form in page.findChildren(Form) for editor in form.editors]
    matches = [editor for editor in editors if editor.binding.spec.description == description]
    if matches:
        bring_forward(next((editor for editor in matches if editor.isVisible()), matches[0]))
