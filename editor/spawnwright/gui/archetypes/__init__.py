"""The Archetypes page."""
