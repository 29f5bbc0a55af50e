"""Figures, and where they are: in lists, in collections, on tablets, or in the bin."""
