"""A table as a value, and its exact odds. The roster's ranges make one table, and each named table another."""
