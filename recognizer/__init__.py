"""Picture in, Chart out. No web and no SVG."""
