"""A text file's bytes as text."""

import codecs
import json
import re
from contextlib import suppress
from itertools import islice

from spawnwright.model.errors import MalformedError
from spawnwright.model.text import suggestion

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
}
"""Those in which spreadsheets commonly save. Any other that Python knows may be named."""
ADVICE = (
    "save it as CSV UTF-8, or choose its encoding, such as cp1251, cp932, cp949, gb18030 or utf-16-le "
    "(on the command line, with --encoding)"
)
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SAMPLED_CELLS = 3
_SAMPLE_LETTERS = 24


class NotUnicodeError(MalformedError):
    """Only a person can tell which code page a short text is in."""

    def __init__(self, line: int, samples: dict[str, str]) -> None:
        self.cause = f"line {line} is not Unicode text"
        self.samples = samples
        """How it reads in each encoding that fits."""
        readings = "".join(f"\n  --encoding {name:<8} {sample}" for name, sample in samples.items())
        choose = f"save it as UTF-8, or add the option whose text looks right:{readings}"
        super().__init__(f"{self.cause}; {choose if samples else ADVICE}")


def decoded(data: bytes, encoding: str | None) -> str:
    """A byte-order mark says more than a choice does."""
    chosen = None if data.startswith(_MARKS) else encoding
    used = chosen or json.detect_encoding(data)  # which of UTF-8, -16 and -32, by the first bytes alone
    try:
        return data.decode(used)
    except LookupError:
        raise MalformedError(f"there is no encoding '{used}'.{suggestion(used, ENCODINGS)}".rstrip(".")) from None
    except ValueError as error:
        if chosen or data.startswith(_MARKS) or not isinstance(error, UnicodeDecodeError):
            raise MalformedError(f"it is not {used} text; {ADVICE}") from None
        raise NotUnicodeError(data.count(b"\n", 0, error.start) + 1, _samples(data)) from None


def _samples(data: bytes) -> dict[str, str]:
    samples = {}
    for name in ENCODINGS:
        if not name.startswith("utf"):
            with suppress(UnicodeDecodeError):
                samples[name] = _sample(data.decode(name))
    return samples


def _sample(text: str) -> str:
    """The first words that differ from one encoding to another."""
    words = (match[0] for match in re.finditer(r"[A-Za-z]{0,8}[^\0-\x7f][^\0-@]*", text))
    sample = ", ".join(dict.fromkeys(islice(words, _SAMPLED_CELLS)))[:_SAMPLE_LETTERS]
    return "".join(letter if letter.isprintable() else "·" for letter in sample)
