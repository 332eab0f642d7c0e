"""Floors, picks, packs and wanderers."""
