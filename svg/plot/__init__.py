"""A chart's axes and series as every output sees them: where a value lies, and what it is called."""
