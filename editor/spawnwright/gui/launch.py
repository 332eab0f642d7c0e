"""Starting the window, or saying what keeps it from starting."""

import builtins
import ctypes
import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from spawnwright.model.errors import FileError
from spawnwright.model.text import without_controls
from spawnwright.storage.project.project_file import read_project

# Qt aborts on some of these and blames the wrong one, so they are tried first. Values are Debian's packages.
_QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_XCB_PARTS = "cursor0 icccm4 keysyms1 image0 randr0 render-util0 shape0 shm0 sync1 util1 xfixes0 xkb1"
_X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    **{f"libxcb-{part[:-1]}.so.{part[-1]}": f"libxcb-{part}" for part in _XCB_PARTS.split()},
}
_WITHOUT_A_WINDOW = (
    "These commands need no window: new, check, odds, wanderers, simulate, tune, export, import and schema.\n"
    "See 'spawnwright --help'."
)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(*, x11: bool) -> list[str]:
    """The system packages that Qt needs and this Linux lacks."""
    if sys.platform != "linux":
        return []
    needed = _QT_LIBRARIES | (_X11_LIBRARIES if x11 else {})
    return [package for library, package in needed.items() if not _loads(library)]


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed


def obstacles() -> list[str]:
    """What would keep a window from opening."""
    if sys.platform != "linux":
        return []
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    x11 = platform.startswith("xcb")
    display = os.environ.get("DISPLAY")
    found = []
    if missing := missing_packages(x11=x11):
        found.append(f"System libraries are missing. On Debian or Ubuntu: sudo apt install {' '.join(missing)}")
    if x11 and not display:
        found.append("There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.")
    elif x11 and not missing and not _display_answers():
        found.append(f"The display '{display}' does not answer.")
    return found


def load_pyside() -> None:
    """Load PySide without two kinds of work that only slow the start."""
    # PySide hooks into `import`, and reads the source of every later module for the sake of a feature we never use.
    plain_import = builtins.__import__
    modules = {name: import_module(f"PySide6.{name}") for name in ("QtCore", "QtGui", "QtWidgets")}
    builtins.__import__ = plain_import

    # PySide builds a class when it is first named, and pyqtgraph names them all to fill its own copy of each module.
    for name, module in modules.items():
        sys.modules[f"pyqtgraph.Qt.{name}"] = module
        vars(module)["__dir__"] = vars(module).keys


def launch(path: Path | None) -> int:
    """Open the window on a project, or on the start screen. Returns the exit status."""
    if found := obstacles():
        try:
            if path:
                read_project(path)
        except FileError as error:
            found.append(without_controls(str(error)))
        print("Spawnwright cannot open its window.", *found, _WITHOUT_A_WINDOW, sep="\n", file=sys.stderr)
        return 2

    gc.disable()  # loading makes no garbage, and from then on the window's `Collector` decides when to look
    load_pyside()
    from spawnwright.gui.application import run

    return run(path)
