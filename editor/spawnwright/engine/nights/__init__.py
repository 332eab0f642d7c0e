"""Who comes on each night, and when."""
