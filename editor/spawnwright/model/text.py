"""Numbers, lists and names as designers type and read them, whatever the locale."""

import difflib
import math
import re
import unicodedata
from collections.abc import Collection, Container, Iterable
from decimal import Decimal

from spawnwright.model.errors import MalformedError
from spawnwright.model.names import folded

UNLIMITED_WORDS = frozenset({"none", "unlimited", "∞"})
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")


def tidy(value: float) -> float:
    """Drop the binary noise that arithmetic leaves, so that 0.1 + 0.2 is 0.3."""
    return float(f"{value:.14g}")


def number_text(value: float) -> str:
    """The shortest text that reads back as `value`, without an exponent at everyday sizes."""
    text = repr(float(value) + 0.0)
    if "e" in text and 1e-12 <= abs(value) < 1:
        return format(Decimal(text), "f")
    return text.removesuffix(".0")


def percent_text(share: float) -> str:
    """A share as a percentage that never rounds a small chance to 0% or a large one to 100%."""
    if 0 < share < 0.001:
        return f"{number_text(float(f'{share * 100:.2g}'))}%"
    if 0.9995 <= share < 1 - 1e-12:
        return ">99.9%"
    return f"{share * 100:.{2 if share < 0.1 else 1}f}".rstrip("0").rstrip(".") + "%"


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip().replace("−", "-")) is not None


def parse_number(text: str) -> float:
    """Read a number with a decimal point or a decimal comma."""
    if not is_number(text):
        raise MalformedError(f"'{text.strip()[:40]}' is not a number")
    value = float(text.strip().replace("−", "-").replace(",", "."))
    if not math.isfinite(value):
        raise MalformedError(f"'{text.strip()[:40]}' is too large")
    return value


def parse_stat(text: str) -> float | str:
    return parse_number(text) if is_number(text) else text.strip()


def stat_text(stat: float | str) -> str:
    return stat if isinstance(stat, str) else number_text(stat)


def parse_list(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (word.strip() for word in re.split(r"[;,|\n]", text)))))


def plural(noun: str) -> str:
    """Of the program's own nouns; a designer's names are never bent."""
    if noun.endswith("child"):
        return f"{noun}ren"
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def counted(count: float, noun: str) -> str:
    number = f"{count:,g}" if isinstance(count, float) else f"{count:,}"
    return f"{number} {noun if number == '1' else plural(noun)}"


def spans_text(numbers: Iterable[int]) -> str:
    """Sorted numbers as runs: 1–3, 7."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)


def numbered(noun: str, numbers: Collection[int]) -> str:
    """Sorted numbers after their noun: night 4, or nights 1–3, 7."""
    return f"{noun}{'s' * (len(numbers) > 1)} {spans_text(numbers)}"


def slug(name: str) -> str:
    """Words in lower case, joined by underscores. Different names may share one."""
    words = [""]
    for character in folded(name):
        # In many scripts vowels are marks on a letter.
        if character.isalnum() or (words[-1] and unicodedata.category(character).startswith("M")):
            words[-1] += character
        else:
            words.append("")
    return "_".join(filter(None, words))


def unused_name(wanted: str, taken: Container[str]) -> str:
    stem = re.sub(r"_\d+$", "", wanted)[:70]
    name = wanted
    number = 1
    while name in taken:
        number += 1
        name = f"{stem}_{number}"
    return name


def closest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known word that `word` is most likely a slip for."""
    by_form = {folded(candidate): candidate for candidate in known}
    matches = difflib.get_close_matches(folded(word[:100]), by_form, n=1, cutoff=cutoff)
    return by_form[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    match = closest(word, known)
    return f" Did you mean '{match}'?" if match else ""


def without_controls(text: str) -> str:
    """With each character that a terminal would obey, or that reverses the text, spelled out. Tabs and lines stay."""
    controls = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
    return re.sub(controls, lambda found: found[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n"))
