"""The records of a siege: its map, towers, rules and players."""
