"""Finds lines: thins the line map to strokes, traces a path for each style, and finishes the paths."""
