"""What the data do: turns, extremes, crossings, clusters and outliers, each worked out once."""
