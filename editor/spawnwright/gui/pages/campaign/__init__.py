"""The Campaign page: every night at once."""
