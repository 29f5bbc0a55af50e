"""The three networks, and what training and decoding must agree on about each."""
