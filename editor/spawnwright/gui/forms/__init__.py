"""Labelled editors of single values."""
