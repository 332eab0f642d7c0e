"""The Siege page."""
