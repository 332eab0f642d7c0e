"""A project and a player, checked and turned into the loop's arrays."""
