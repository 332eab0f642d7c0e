"""The Wanderers page."""
