"""Answers found by playing the siege."""
