"""The siege.

`compiled.LOOP` lists the modules of the loop, which are in the subset of Python that numba compiles.
Only `compiled` imports numba, so the map's paths can be asked for without it.
"""

COMPILE_FLAG = "--compile-siege"
"""Makes the built program fill numba's cache and leave."""
