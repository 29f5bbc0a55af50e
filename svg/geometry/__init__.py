"""Arithmetic on arrays of points. It knows no chart and has no words."""
