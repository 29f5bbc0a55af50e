"""Decides whether a result is a chart, and what in it is in doubt."""
