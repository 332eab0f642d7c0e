"""Above the rules: how many nights there are, and the bonus and hp factor that nights follow."""

from PySide6.QtWidgets import QWidget

from spawnwright.gui.document import Document
from spawnwright.gui.widgets.bindings import bind
from spawnwright.gui.widgets.editors import ValueEdit
from spawnwright.gui.widgets.layouts import row
from spawnwright.model.nights import Campaign


class CampaignBar(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.fields: dict[str, ValueEdit] = {}
        for name in ("nights", "bonus", "hp_factor"):
            editor = ValueEdit(document, bind(Campaign, name, lambda: ("campaign",), lambda: "the campaign"))
            editor.setAccessibleName(f"{editor.binding.spec.title} of the campaign")
            self.fields[name] = editor
        nights, bonus, hp_factor = self.fields.values()
        nights.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 7))
        self.setLayout(row("Nights", nights, "Bonus (gold)", bonus, "Hp factor", hp_factor))

    def refresh(self) -> None:
        for editor in self.fields.values():
            editor.refresh()
