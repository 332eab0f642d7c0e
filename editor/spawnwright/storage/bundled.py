"""The samples and resources that ship with Spawnwright, in a checkout or installed."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "content").is_dir() else _PACKAGE.parents[1]

CONTENT = _ROOT / "content"
RESOURCES = _ROOT / "resources"
STARTER = CONTENT / "starter.spawn.json"


def samples() -> list[Path]:
    return sorted(CONTENT.glob("*.spawn.json"), key=lambda path: (path != STARTER, path.name))
