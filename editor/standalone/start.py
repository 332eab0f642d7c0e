"""Where the built program starts."""

import os
import sys
from pathlib import Path

import platformdirs

from spawnwright.__main__ import main
from spawnwright.engine.siege import COMPILE_FLAG

# The build compiles the siege, for any processor of its kind.
os.environ.setdefault("SPAWNWRIGHT_COMPILED", str(Path(__file__).parent / "compiled"))
os.environ["NUMBA_CPU_NAME"] = "generic"
os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "shipped_siege.Locator,UserProvidedCacheLocator,UserWideCacheLocator"

# For a system that must compile it again. Writing inside the program would break the signature of a Mac's app.
# numba stamps the cache with the executable, so the window and the command line would each discard what the other did.
_CACHE = platformdirs.user_cache_path("spawnwright", False) / Path(sys.executable).stem
os.environ.setdefault("NUMBA_CACHE_DIR", str(_CACHE))

if sys.argv[1:-1] == [COMPILE_FLAG]:
    from spawnwright.engine.siege.warm_up import fill_cache

    fill_cache(sys.argv[-1])
else:
    main()
