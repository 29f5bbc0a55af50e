"""Finds markers, and gives each to a line or a scatter series."""
