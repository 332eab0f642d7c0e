"""Each kind of table: how it is known, and what it does to a project."""
