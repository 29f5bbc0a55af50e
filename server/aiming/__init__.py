"""Spoken guidance for a live camera: `cameras` is the web process's end, and `process` looks at the frames."""
