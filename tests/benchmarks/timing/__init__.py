"""The inside of `speed.py`: its `plan` of inputs, their `drawing`, `measuring`, the `table`, and the `parts` timed."""
