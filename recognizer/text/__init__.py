"""Finds the text on a chart and reads it."""
