"""PyInstaller's recipe for a folder that runs without Python. See docs/platforms.md."""

import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from spawnwright.engine.pictures import icon_font_file
from spawnwright.storage.bundled import CONTENT, RESOURCES

analysis = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    pathex=[str(Path(SPECPATH).parent)],
    # Pages are imported by name.
    hiddenimports=collect_submodules("spawnwright"),
    datas=[
        (str(CONTENT), "spawnwright/content"),
        (str(RESOURCES), "spawnwright/resources"),
        (str(icon_font_file(".ttf")), "qtawesome/fonts"),
        (str(icon_font_file(".json")), "qtawesome/fonts"),
        # The versions and licences of all that is inside.
        *copy_metadata("spawnwright", recursive=True),
    ],
    # The loop's digest reads its source. And numba files its cache under the path of the source, which in
    # PyInstaller's archive is relative, and so would change with the working folder.
    module_collection_mode={"spawnwright.engine.siege": "py", "spawnwright.engine.rng": "py"},
    # Libraries mention these, but Spawnwright never reaches them.
    excludes=[
        "hypothesis",
        "mypy",
        "numba.testing",
        "numba.tests",
        "pydantic.mypy",
        "pydantic.v1",
        "pyqtgraph.examples",
        "pyqtgraph.opengl",
        "pytest",
        "setuptools",
        "tkinter",
    ],
)
archive = PYZ(analysis.pure)
# On Windows a program either opens a console or cannot print, so there is one of each.
window = EXE(archive, analysis.scripts, exclude_binaries=True, name="Spawnwright", console=False)
commands = EXE(archive, analysis.scripts, exclude_binaries=True, name="spawnwright-cli", console=True)
folder = COLLECT(commands, window, analysis.binaries, analysis.datas, name="Spawnwright")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Spawnwright.app",
        version=version("spawnwright"),
        info_plist={"CFBundleExecutable": "Spawnwright", "LSBackgroundOnly": False, "LSMinimumSystemVersion": "14.0"},
    )
