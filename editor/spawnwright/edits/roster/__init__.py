"""Edits of archetypes, their stats and their tags."""
