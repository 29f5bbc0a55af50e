"""Shows a figure to the chart network: the right way up, flat, and at the size that suits it."""
