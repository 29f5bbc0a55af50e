"""From the maps to lines, points and bars, in pixels, with their names and styles."""
