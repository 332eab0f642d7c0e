"""Turning the rows under a header into records."""
