"""The siege.

`paths`, `building`, `fight` and `campaign` are the loop, in the subset of Python that numba compiles.
Only `compiled` imports numba, so the map's paths can be asked for without it.
"""
