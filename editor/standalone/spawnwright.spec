"""PyInstaller's recipe for a folder that runs without Python. See docs/platforms.md."""

import os
import runpy
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from spawnwright.engine.pictures import icon_font_file
from spawnwright.engine.siege import COMPILE_FLAG
from spawnwright.engine.siege.warm_up import PARTS
from spawnwright.storage.bundled import CONTENT, RESOURCES

start = str(Path(SPECPATH) / "start.py")
compiled = str(Path(workpath) / "compiled")
shutil.rmtree(compiled, ignore_errors=True)
runpy.run_path(str(Path(SPECPATH) / "shipped_siege.py"))["folder_in"](compiled).mkdir(parents=True)
for part in PARTS:
    environment = os.environ | {"SPAWNWRIGHT_COMPILED": compiled}
    subprocess.run([sys.executable, start, COMPILE_FLAG, part], env=environment, stdout=subprocess.DEVNULL, check=True)

analysis = Analysis(
    [start],
    pathex=[str(Path(SPECPATH).parent)],
    # Pages and the locator are imported by name.
    hiddenimports=[*collect_submodules("spawnwright"), "shipped_siege"],
    datas=[
        (compiled, "compiled"),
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
