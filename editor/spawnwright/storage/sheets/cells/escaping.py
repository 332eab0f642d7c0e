"""Text that must come back from a spreadsheet exactly as it went in.

An apostrophe goes before text that a spreadsheet would run or convert: '=1+1. Text that trimming would alter, or
that a workbook cannot hold, is written as an apostrophe and a JSON string: '"two spaces  ".
"""

import contextlib
import json
import re

MONTH = r"(?:jan|feb|fév|m[aä]r|mrz|a[pv]r|ma[iy]|ju[nli]|aug|aoû|sep|o[ck]t|nov|d[eé][cz])[^\W\d]*\.?"
_CONVERTIBLE = (
    r"[=+\-@].*",
    r"(?![1-9]\d{0,14}$|0$)[\d.][\d.,:/%eE+-]*",
    r"true|false",
    r"\([$€£¥₩₹]? ?[\d.,]+ ?[%$€£]?\)",  # an accountant's negative
    r"[$€£¥₩₹] ?-?[\d.,]+|[\d.,]+ ?[%$€£¥₩₹]",
    rf"(?:\d+[-. /]*)?{MONTH}[-., /]*\d[\d, /:-]*|\d+[-. /]*{MONTH}",
    r"\d[\d:]* ?[ap]m?|\d[\d/.-]* \d+[/:][\d:]+",  # times and fractions
)
_CONVERTED = re.compile(f"'*(?:{'|'.join(_CONVERTIBLE)})", re.DOTALL | re.IGNORECASE)
_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
_WIDE_SPACES = re.compile("[\xa0\u2000-\u200a\u202f]")
_INVISIBLE = "\ufeff\u200b\u2060\u200e\u200f"
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]|_x[0-9a-fA-F]{4}_")


class Verbatim(str):
    """Text that is known to be meant just as it stands."""


class JsonText(Verbatim):
    """A list, object, switch or null from a JSON file, spelled as JSON."""


def is_comment(cell: object) -> bool:
    return type(cell) is str and cell.startswith(("#", "//"))


def cleaned(raw: str) -> str:
    """What a cell means: without stray spaces, and without what `escaped` added."""
    text = raw.strip()
    if not text.isascii():
        text = _WIDE_SPACES.sub(" ", text).strip(_INVISIBLE + " ")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith("'"):
        if text.startswith("'\""):
            with contextlib.suppress(ValueError):
                return Verbatim(json.loads(text[1:]))
        if _CONVERTED.fullmatch(text):
            return text[1:]
    return text


def escaped(text: str, *, typed: bool = False) -> str:
    """The cell that reads back as `text`. A `typed` cell, as in a workbook, is marked as text by other means."""
    like_a_comment = is_comment(text) and not _COLOUR.fullmatch(text)
    if not isinstance(text, Verbatim) and not like_a_comment and not _UNPRINTABLE.search(text):
        plain = text if (typed and not text.startswith("'")) or not _CONVERTED.fullmatch(text) else "'" + text
        if cleaned(plain) == text:
            return plain
    quoted = json.dumps(text, ensure_ascii=False).replace("_x", r"\u005fx")
    return "'" + "".join(letter if letter.isprintable() else json.dumps(letter)[1:-1] for letter in quoted)
