"""Turns what was found in pixels into a Chart in the printed units."""
