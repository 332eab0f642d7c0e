"""Plots that several pages share."""
