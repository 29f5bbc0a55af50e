"""Finds bars. The map says where they stand, and the picture's own colours say where each ends.

Sideways charts are transposed, so that every bar here is a run of rows that starts at one base.
"""
