"""Numbers, units, dates and sentences as a person would say them."""
