"""From tick labels to the rule that turns pixels into values."""
