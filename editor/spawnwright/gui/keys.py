"""Keys on each system. The code names them as on Windows, and Qt makes Ctrl a Mac's Command key."""

import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

ON_A_MAC = sys.platform == "darwin"
_INSTEAD_ON_A_MAC = {
    "Ctrl+H": "Ctrl+Shift+H",  # the system hides the program
    "Ins": "Ctrl+Shift+N",  # there is no such key
    "Del": "Ctrl+Backspace Backspace Del",  # the key marked "delete" sends Backspace
}


def shortcuts(keys: str) -> list[QKeySequence]:
    """`keys` holds any number of shortcuts, with spaces between them."""
    names = keys.split()
    if ON_A_MAC:
        names = [each for name in names for each in _INSTEAD_ON_A_MAC.get(name, name).split()]
    return [QKeySequence(name) for name in names]


def key_name(keys: str) -> str:
    """For a message: "Ctrl+Z" reads ⌘Z on a Mac."""
    return shortcuts(keys)[0].toString(QKeySequence.SequenceFormat.NativeText)


def modifier_name(modifier: str) -> str:
    """Qt names a modifier only together with a key."""
    return key_name(f"{modifier}+X").removesuffix("X").removesuffix("+")


def undo_hint() -> str:
    return f"{key_name('Ctrl+Z')} undoes it."


def offers_backspace(event: QEvent) -> bool:
    """Whether Qt is asking who wants Backspace. A widget that accepts keeps it from a Mac's Delete command."""
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    return event.key() == Qt.Key.Key_Backspace and event.modifiers() == Qt.KeyboardModifier.NoModifier
