"""Edits of nights and their rules."""
