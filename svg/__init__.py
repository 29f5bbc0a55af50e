"""Chart in; GraVVITAS SVG, description and table out. Pure functions."""
