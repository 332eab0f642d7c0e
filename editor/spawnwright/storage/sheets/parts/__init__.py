"""Sheets of everything but the roster: nights, weights, packs, towers, entries, and the whole workbook."""
