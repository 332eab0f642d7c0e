"""The choices with which a file was last imported. They are kept with the settings, not in the designer's folder."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from spawnwright.model.errors import FileError
from spawnwright.storage.files import read_file, state_folder, write_file

Choices = TypeVar("Choices")


def _record_of(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:24]
    return state_folder() / "imports" / f"{name}.json"


def recall(path: Path, shape: type[Choices]) -> Choices | None:
    try:
        return TypeAdapter(shape).validate_json(read_file(_record_of(path)))
    except (FileError, ValidationError):
        return None


def remember(path: Path, shape: type[Choices], choices: Choices) -> None:
    record = _record_of(path)
    with suppress(OSError, FileError):  # the import itself has succeeded
        record.parent.mkdir(parents=True, exist_ok=True)
        write_file(record, TypeAdapter(shape).dump_json(choices))
