"""What a chart says: its data, its scales and its words."""
