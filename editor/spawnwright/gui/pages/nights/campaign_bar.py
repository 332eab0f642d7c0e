"""Above the rules: how many nights there are, and the bonus and hp factor that nights follow."""

from PySide6.QtWidgets import QWidget

from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import bind
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.widgets.layouts import row
from spawnwright.model.nights import Campaign


class CampaignBar(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.fields: dict[str, ValueEdit] = {}
        for name in ("nights", "bonus", "hp_factor"):
            binding = bind(Campaign, name, lambda: ("campaign",), lambda: "the campaign")
            editor = ValueEdit(document, binding.styled(blank=0) if name == "nights" else binding)
            editor.setAccessibleName(f"{editor.binding.spec.title} of the campaign")
            self.fields[name] = editor
        nights, bonus, hp_factor = self.fields.values()
        nights.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        self.setLayout(row("Nights", nights, "Bonus (gold)", bonus, "Hp factor", hp_factor))

    def refresh(self) -> None:
        for editor in self.fields.values():
            editor.refresh()
        self.fields["nights"].setPlaceholderText(f"{len(self._document.project.nights)} written")
