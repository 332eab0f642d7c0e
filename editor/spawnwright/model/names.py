"""When two names are the same."""

import re
import unicodedata
from collections.abc import Iterable

_WORD_BREAK = re.compile(r"(?<=[^\s_'’.,-])[\s_'’.,-]+(?=[^\s_'’.,-])")


def composed(name: str) -> str:
    """One spelling for an accented letter, which may be typed as one character or as two."""
    return unicodedata.normalize("NFC", name)


def folded(text: str) -> str:
    """For searching, whatever the case and however accents are spelled."""
    return composed(composed(text).casefold())


def name_key(name: str) -> str:
    """Equal for Cave Bat, cave-bat and cave_bat. Signs count, so Slime+ is not Slime."""
    return _WORD_BREAK.sub("_", folded(name).strip())


class Spellings:
    """Keeps a name to the spelling of its accents that came first."""

    def __init__(self, known: Iterable[str]) -> None:
        self._exact = dict.fromkeys(known)
        self._first = {composed(name): name for name in reversed(self._exact)}

    def of(self, name: str) -> str:
        return name if name in self._exact else self._first.setdefault(composed(name), name)
