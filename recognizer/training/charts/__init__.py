"""The chart generator. Start at `generate.draw_chart`."""
