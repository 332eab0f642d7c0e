"""A text file's bytes as text."""

from charset_normalizer import from_bytes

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
WESTERN = "cp1252"


def decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding in which it was read."""
    if encoding is None:
        # Given every code page to choose from, it garbles short Western files.
        match = from_bytes(data, cp_isolation=["utf_8", "utf_16", WESTERN]).best()
        if match is None:
            raise MalformedError(f"it is not Unicode text; {ADVICE}")
        return str(match), match.encoding
    try:
        return data.decode(encoding), encoding
    except LookupError:
        raise MalformedError(
            f"there is no encoding '{encoding}'.{suggestion(encoding, ENCODINGS)}".rstrip(".")
        ) from None
    except ValueError:
        raise MalformedError(f"it is not {encoding} text; {ADVICE}") from None
