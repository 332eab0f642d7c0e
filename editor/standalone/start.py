"""Where the built program starts."""

import os
import sys

import platformdirs

from spawnwright.__main__ import main
from spawnwright.engine.siege import COMPILE_FLAG

# Or numba would write inside the program's own folder, which breaks the signature of a Mac's app.
os.environ.setdefault("NUMBA_CACHE_DIR", platformdirs.user_cache_dir("spawnwright", False))

if sys.argv[1:] == [COMPILE_FLAG]:
    from spawnwright.engine.siege.warm_up import compile_loop

    compile_loop()
else:
    main()
