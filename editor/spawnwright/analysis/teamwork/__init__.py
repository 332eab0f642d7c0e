"""Two or three versions of a project: what changed, what that does, and their merge."""
