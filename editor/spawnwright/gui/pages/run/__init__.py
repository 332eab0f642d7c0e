"""The run: the whole dungeon, its danger, its totals and their targets."""
