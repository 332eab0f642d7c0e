"""Questions about a whole design: problems, batch runs, targets and tuning. The answers are plain data."""
