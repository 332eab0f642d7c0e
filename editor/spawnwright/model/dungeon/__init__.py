"""The records of a dungeon: floors, tables, wanderers and danger."""
