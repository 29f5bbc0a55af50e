"""One module for each thing that is timed. Its `measure(plan)` runs in a process of its own, and yields rows."""
