"""Whole figures: plots and panels, schoolbook graphs, and decoys that hold no chart."""
