"""Spawnwright's engine, for games written in Python.

The names in `__all__` are the public API and are kept across releases. Submodules are internal.
Importing this loads neither Qt nor numba.
"""

# The command passes through this file before it can catch Ctrl-C, so nothing is imported here, not even `typing`.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from spawnwright._api import *  # noqa: F403
    from spawnwright._api import __all__ as __all__
else:

    def _load() -> None:
        import spawnwright._api as api

        globals().update({name: getattr(api, name) for name in api.__all__}, __all__=api.__all__)

    def __getattr__(name: str) -> object:
        _load()
        if name not in globals():
            raise AttributeError(f"module 'spawnwright' has no attribute '{name}'")
        return globals()[name]

    def __dir__() -> list[str]:
        _load()
        return sorted(globals())
