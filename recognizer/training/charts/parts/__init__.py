"""What stands around the series."""
