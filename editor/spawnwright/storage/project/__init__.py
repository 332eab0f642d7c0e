"""The project file, and what keeps it safe."""
