"""Git's conflict markers, which show every tool that a file is not merged yet."""

import re
from difflib import SequenceMatcher

_BLOCK = re.compile(
    rb"^<{7}[^\n]*\n(?P<ours>.*?)(?:^\|{7}[^\n]*\n.*?)?^={7,}\r?\n(?P<theirs>.*?)^>{7}[^\n]*(?:\n|\Z)",
    re.MULTILINE | re.DOTALL,
)
_MARKERS = (rb"^<{7}", rb"^={7,}\r?$", rb"^>{7}")


def with_markers(ours: bytes, theirs: bytes, our_name: str, their_name: str) -> bytes:
    """Both texts in one, marked where they differ. Equal texts are marked at their first line."""
    our_lines = ours.splitlines(keepends=True)
    their_lines = theirs.splitlines(keepends=True)

    def block(our_part: list[bytes], their_part: list[bytes]) -> list[bytes]:
        start = f"<<<<<<< {our_name}\n".encode(errors="replace")
        end = f">>>>>>> {their_name}\n".encode(errors="replace")
        return [start, *our_part, b"=======\n", *their_part, end]

    if ours == theirs:
        return b"".join(block(our_lines[:1], their_lines[:1]) + our_lines[1:])
    lines = []
    for kind, start, end, their_start, their_end in SequenceMatcher(None, our_lines, their_lines).get_opcodes():
        part = our_lines[start:end]
        lines += part if kind == "equal" else block(part, their_lines[their_start:their_end])
    return b"".join(lines)


def marked_sides(data: bytes) -> tuple[bytes, bytes] | None:
    """Our text and theirs, or None if there is no conflict in it."""
    # Counted first, since the search for a block that never ends would be slow.
    counts = {len(re.findall(marker, data, re.MULTILINE)) for marker in _MARKERS}
    if len(counts) > 1 or counts == {0} or not _BLOCK.search(data):
        return None
    return _BLOCK.sub(rb"\g<ours>", data), _BLOCK.sub(rb"\g<theirs>", data)
