"""The siege itself, in the subset of Python that numba compiles."""
