"""A map's own file, and the tilesets and templates that it names."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from spawnwright.model.errors import FileError, MalformedError
from spawnwright.storage.files import is_file, read_file
from spawnwright.storage.json_text import read_json
from spawnwright.storage.tiled.document import Part, Template, Tileset
from spawnwright.storage.tiled.tmx import read_xml

_XML_ENDINGS = (".tmx", ".tsx", ".tx", ".xml")
_Linked = TypeVar("_Linked", bound=Part)


def read_data(path: Path, tag: str, check_header: Callable[[Any], object] = lambda _: None) -> Any:
    content = read_file(path)
    if path.suffix.lower() in _XML_ENDINGS:
        return read_xml(content, tag, check_header)
    data = read_json(content)
    if not isinstance(data, dict) or data.get("type", tag) != tag:
        raise MalformedError(f"it is not a Tiled {tag}")
    check_header(data)
    return data


class LinkedFiles:
    """Reads each once, when it is needed. One that cannot be read is noted, and done without."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._tilesets: dict[Path, Tileset | None] = {}
        self._templates: dict[Path, Template | None] = {}

    def tileset(self, named: Tileset, folder: Path) -> Tileset:
        if not named.source:
            return named
        path = folder / named.source
        if path not in self._tilesets:
            loss = "Its tiles have no class, and as objects they are anchored at the bottom left."
            self._tilesets[path] = self._read(Tileset, path, loss)
        return self._tilesets[path] or named

    def template(self, path: Path) -> Template | None:
        if path not in self._templates:
            self._templates[path] = self._read(Template, path, "The objects that use it do not get its shape and type.")
        return self._templates[path]

    def _read(self, kind: type[_Linked], path: Path, loss: str) -> _Linked | None:
        tag = kind.__name__.lower()
        if not is_file(path):
            self.notes.append(f"The {tag} {path.name} is missing. {loss}")
            return None
        try:
            return kind.from_data(read_data(path, tag))
        except (FileError, MalformedError) as error:
            self.notes.append(f"The {tag} {path.name} cannot be read: {str(error).rstrip('.')}. {loss}")
            return None
