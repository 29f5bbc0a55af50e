"""Uploads, and the jobs that turn them into figures."""
