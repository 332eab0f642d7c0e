"""Answers about a dungeon's odds and runs."""
