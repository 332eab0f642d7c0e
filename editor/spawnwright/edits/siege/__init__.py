"""Edits of the map, the towers and the players."""
