"""Files as each release shipped or saved them. Never edit them: tests take expected values from them."""

from pathlib import Path

_HERE = Path(__file__).parent

FROZEN_STARTER = _HERE / "samples-1" / "starter.spawn.json"
FROZEN_ROGUELIKE = _HERE / "samples-1" / "roguelike.spawn.json"
FROZEN_LONG_SIEGE = _HERE / "samples-1" / "long-siege.spawn.json"
EVERY_FIELD = _HERE / "version-1.spawn.json"
FROZEN_RUNTIME = _HERE / "runtime-1.mjs"
VERSION_2 = _HERE / "version-2.spawn.json"
VERSION_3 = _HERE / "version-3.spawn.json"
SAMPLES_2 = {path.name.removesuffix(".spawn.json"): path for path in sorted((_HERE / "samples-2").glob("*.json"))}
