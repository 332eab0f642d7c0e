"""Pure functions from Project to Project. Each shares every record that it leaves alone."""
