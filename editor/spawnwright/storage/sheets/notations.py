"""Dice, percentages, rarities and colours, as designers write them in a cell."""

import re

from spawnwright.model.separators import is_written_number
from spawnwright.storage.sheets.escaping import Verbatim
from spawnwright.storage.sheets.reading.sheet import Cell

_ROLL = r"\d{0,4}d[1-9]\d{0,5}"
_DICE = re.compile(rf"(?:\d{{1,9}} ?\+ ?)?{_ROLL}(?: ?[+-] ?(?:{_ROLL}|\d{{1,9}}))*", re.IGNORECASE)
_TERM = re.compile(r"([+-]?)(?:(\d*)d(\d+)|(\d+))")
_RARITIES = {
    "very common": 2.0,
    "common": 1.0,
    "uncommon": 0.5,
    "rare": 0.25,
    "very rare": 0.125,
    "epic": 0.125,
    "legendary": 0.0625,
}


def is_dice(cell: Cell) -> bool:
    return type(cell) is str and _DICE.fullmatch(cell) is not None


def dice_mean(text: str) -> float:
    total = 0.0
    for sign, rolls, sides, bonus in _TERM.findall(text.casefold().replace(" ", "")):
        mean = int(bonus) if bonus else int(rolls or 1) * (int(sides) + 1) / 2
        total += -mean if sign == "-" else mean
    return total


def rarity_weight(cell: Cell) -> float | None:
    """Each step of rarity halves the weight."""
    return _RARITIES.get(re.sub(r"[ _-]+", " ", cell.casefold())) if isinstance(cell, str) else None


def without_percent(text: str) -> str:
    return text.removesuffix("%").rstrip()


def is_percentage(cell: Cell) -> bool:
    if not isinstance(cell, str) or isinstance(cell, Verbatim):
        return False
    return cell.endswith("%") and is_written_number(without_percent(cell))


def colour_code(text: str) -> str:
    """A colour as the model writes it. Text that names none is left as it is."""
    if digits := re.fullmatch(r"(?:0x)?([0-9a-fA-F]{6})", text):
        return "#" + digits[1]
    if channels := re.fullmatch(r"[(\[]?(\d{1,3})[,; ]+(\d{1,3})[,; ]+(\d{1,3})[)\]]?", text):
        return f"rgb({','.join(channels.groups())})"
    if is_colour_word(text):
        from PIL import ImageColor

        name = re.sub(r"[ _-]", "", text.casefold())
        if name in ImageColor.colormap:
            return "#" + bytes(ImageColor.getrgb(name)).hex()
    return str(text)


def is_colour_word(text: str) -> bool:
    return re.fullmatch(r"[^\W\d](?:[^\W\d]|[ -])*", text) is not None
