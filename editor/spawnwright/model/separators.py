"""Numbers in which a comma or a point may mark either decimals or thousands."""

import re

from spawnwright.model.errors import MalformedError
from spawnwright.model.text import is_number, parse_number

_EITHER = re.compile(r"[+−-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[+−-]?[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?")
_THOUSANDS_IN_A_FORMULA = re.compile(r"(?<![\w.])[1-9]\d{0,2}(?:,\d{3})*,0\d\d(?!\d)")
_OTHER = {".": ",", ",": "."}


def is_written_number(text: str) -> bool:
    return is_number(text) or _GROUPED.fullmatch(text) is not None


def is_ambiguous(text: str) -> bool:
    return _EITHER.fullmatch(text) is not None


def proven_mark(text: str) -> str | None:
    """The decimal mark that this one number proves."""
    if is_ambiguous(text):
        return None
    if grouped := _GROUPED.fullmatch(text):
        return grouped[2] or _OTHER.get(grouped[1])
    if not is_number(text):
        return None
    return "," if "," in text else "."


def suggests_decimal_point(text: str) -> bool:
    """True of 1.125. A last zero, as in 1.000, suggests thousands."""
    return is_ambiguous(text) and "." in text and not text.endswith("0")


def read_number(text: str, decimal_mark: str | None) -> float:
    """With no known `decimal_mark`, a number that could be read both ways is refused."""
    if either := _EITHER.fullmatch(text):
        whole = text.replace(either[1], "")
        if decimal_mark is None:
            decimal = f"{text}0" if text[-1] != "0" else text.rstrip("0").rstrip(".,")
            raise MalformedError(f"'{text}' could be read in two ways; write {decimal} or {whole}")
        return parse_number(text if either[1] == decimal_mark else whole)
    if grouped := _GROUPED.fullmatch(text):
        return parse_number(text.replace(grouped[1], ""))
    return parse_number(text)


def typed_number(text: str) -> float:
    """A number on its own, with no others around it to settle its decimal mark."""
    text = text.strip()
    return read_number(text, "." if suggests_decimal_point(text) else None)


def typed_stat(text: str) -> float | str:
    """A number or a formula. Project files use `parse_stat`, where a comma always marks decimals."""
    text = text.strip()
    if is_written_number(text):
        return typed_number(text)
    if thousands := _THOUSANDS_IN_A_FORMULA.search(text):
        whole = thousands[0].replace(",", "")
        raise MalformedError(f"In a formula, a comma separates values; write {whole}, not {thousands[0]}")
    return text
