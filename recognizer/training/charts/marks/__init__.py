"""The series, as lines, points or bars."""
