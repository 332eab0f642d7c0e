"""The Floors page."""
