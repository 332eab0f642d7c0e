"""Importing a table, for whichever page it fills."""
