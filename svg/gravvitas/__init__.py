"""The chart as GraVVITAS SVG: `drawing` makes the shapes, and `markup` writes them."""
