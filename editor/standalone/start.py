"""Where the built program starts."""

import os
import sys
from pathlib import Path

import platformdirs

from spawnwright.__main__ import main
from spawnwright.engine.siege import COMPILE_FLAG

# Or numba would write inside the program's own folder, which breaks the signature of a Mac's app.
# It stamps the cache with the executable, so the window and the command line would each discard what the other cached.
_CACHE = platformdirs.user_cache_path("spawnwright", False) / Path(sys.executable).stem
os.environ.setdefault("NUMBA_CACHE_DIR", str(_CACHE))

if sys.argv[1:-1] == [COMPILE_FLAG]:
    from spawnwright.engine.siege.warm_up import PARTS

    PARTS[sys.argv[-1]]()
else:
    main()
