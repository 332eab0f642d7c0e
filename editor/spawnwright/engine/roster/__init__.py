"""The archetypes, and their numbers."""
