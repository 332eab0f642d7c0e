"""Painting tiles, towers and enemies."""
